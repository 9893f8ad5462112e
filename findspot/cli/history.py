"""The command that lists all that was done to a case."""

from typing import Annotated

from typer import Argument, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer, table


@command(Task.CASE)
def history(
    case: o.Case,
    text: Annotated[str, Argument(help="Only what has all these words.")] = "",
    kind: Annotated[
        list[str] | None, Option(help="Only this kind, such as verdict or load. Repeat for more.")
    ] = None,
    by: Annotated[str | None, Option(metavar="NAME", help="Only what this person did.")] = None,
    about: Annotated[
        str | None, Option(metavar="NAME", help="Only the decisions about this entity.")
    ] = None,
    standing: Annotated[bool, Option("--standing", help="Only what still stands.")] = False,
    top: o.Top = 100,
) -> None:
    """List every decision, undo, load, withdrawal and rewiring run, the latest first."""
    found = findspot.history(
        case, text, kind=kind or (), by=by, about=about, standing=standing, top=top
    )
    answer(found, _show)


def _show(found: list["findspot.Event"]) -> None:
    from findspot.presentation.status import mark, when

    rows = (
        [x["number"], when(x), x["by"], x["what"], x["about"], x["note"], mark(x)] for x in found
    )
    headings = ["number", "on", "by", "what", "about", "note", "since"]
    table(headings, rows, empty="The history has nothing of that sort.")
