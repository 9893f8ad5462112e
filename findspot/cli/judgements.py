"""Commands that say whether two names are one."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.decisions import marked
from findspot.cli.terminal import answer, say, table
from findspot.presentation.hints import for_terminal
from findspot.presentation.wording import ORPHANED, judged
from findspot.util.words import count

Predicates = Annotated[bool, Option("--predicates", help="Of predicates, not of entities.")]


@command(Task.IDENTITY)
def judge(
    case: o.Case,
    left: Annotated[str | None, Argument(help="An entity's name or key, or a predicate.")] = None,
    right: Annotated[str | None, Argument(help="The other.")] = None,
    judgement: Annotated[
        str | None,
        Argument(
            help="same, different, unsure, branch-of, part-of or undo; for predicates, inverse."
        ),
    ] = None,
    file: Annotated[Path | None, Option(help="A table of left, right and judgement.")] = None,
    predicates: Predicates = False,
    note: o.Note = None,
    overrule: Annotated[bool, Option("--overrule", help="Replace a standing `different`.")] = False,
    by: o.By = None,
) -> None:
    """Say whether two are one. `same` merges them, and `undo` parts them again."""
    how: dict[str, Any] = {"predicates": predicates, "by": by, "overrule": overrule}
    if file and not left:
        answer(findspot.judge_file(case, file, **how), _show_file, "judged", "refused")
    elif left and right and judgement and not file:
        row = findspot.judge(case, left, right, judgement, note=note, **how)
        answer(row, judged(row))
    else:
        raise BadParameter("Give two names and a judgement, or else --file.")


@command(Task.IDENTITY)
def judgements(case: o.Case) -> None:
    """List who judged which pair, and when."""
    answer(findspot.judgements(case), show_judgements)


def show_judgements(given: list["findspot.JudgementRow"]) -> None:
    rows = []
    for x in given:
        judgement = marked(x["judgement"], x.get("orphaned", False))
        rows.append([x["at"][:10], x["by"], x["left"], judgement, x["right"], x["note"]])
    table(["on", "by", "one", "judgement", "the other", "note"], rows)
    say(f"{count(len(given), 'judgement')}.")
    if any(x.get("orphaned") for x in given):
        say(ORPHANED, "dim")


def _show_file(result: "findspot.JudgedFile") -> None:
    show_judgements(result["judged"])
    rows = ([x["locator"], for_terminal(x["reason"])] for x in result["refused"])
    table(["place", "reason"], rows, "Refused")
