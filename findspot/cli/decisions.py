"""Commands that list a case's decisions and undo them."""

from typing import Annotated

from typer import Argument, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer, say, table
from findspot.presentation.wording import ORPHANED, undone


@command(Task.CASE)
def decisions(
    case: o.Case,
    orphaned: Annotated[
        bool, Option("--orphaned", help="Only those about something that has left the case.")
    ] = False,
    top: o.Top = 100,
) -> None:
    """List the verdicts, judgements and other decisions that stand, the latest first."""
    answer(findspot.decisions(case, orphaned=orphaned, top=top), _show_decisions)


@command(Task.CASE, csv=False)
def undo(
    case: o.Case,
    number: Annotated[int | None, Argument(help="As `decisions` lists it, or the latest.")] = None,
    together: Annotated[bool, Option("--together", help="With all made in that step.")] = False,
    by: o.By = None,
) -> None:
    """Take back a decision, and restore the one before it."""
    result = findspot.undo(case, number, together=together, by=by)
    answer(result, undone(result))


def marked(word: str, is_orphaned: bool) -> str:
    return f"{word} (orphaned)" if is_orphaned else word


def _show_decisions(found: list["findspot.Standing"]) -> None:
    rows = []
    for x in found:
        decision = marked(x["decision"], x["orphaned"])
        rows.append([x["number"], x["at"][:10], x["by"], decision, x["about"], x["note"]])
    headings = ["number", "on", "by", "decision", "about", "note"]
    table(headings, rows, empty="There are no such decisions.")
    if any(x["orphaned"] for x in found):
        say(ORPHANED, "dim")
