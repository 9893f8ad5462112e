"""The command that audits provenance."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer, say, table
from findspot.presentation.wording import QUESTIONS
from findspot.util.notices import cut


@command(Task.TEXT)
def audit(
    case: o.Case,
    period: Annotated[
        list[str] | None, Option(help="Years such as 1933-45, or before-1970. By default both.")
    ] = None,
    watch: Annotated[Path | None, Option(metavar="FILE", help="Names to flag, one a line.")] = None,
    watch_name: Annotated[list[str] | None, Option(help="One more. Repeatable.")] = None,
    top: Annotated[int, Option(min=1, help="How many of each kind to print. CSV has all.")] = 15,
) -> None:
    """List objects whose provenance has a gap, an impossible order or a watched name."""
    found = findspot.audit(case, periods=period or (), watch=watch, watch_names=watch_name or ())
    answer(found, lambda questions: _show_questions(questions, top))


def _show_questions(questions: list["findspot.ProvenanceQuestion"], top: int) -> None:
    for kind, number in Counter(row["kind"] for row in questions).items():
        own = [x for x in questions if x["kind"] == kind]
        shown = cut(own, top, f"questions of the kind “{kind}”")
        rows = ([x["object"], x["question"], f"{x['source']}, {x['locator']}"] for x in shown)
        table(["object", "question", "statement"], rows, f"{kind.capitalize()}: {number:,}")
    say(QUESTIONS if questions else "Nothing here raises a question.")
