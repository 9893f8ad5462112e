"""Commands that list a case's decisions and undo them."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from findspot.cli import options as o
from findspot.cli.terminal import answer, say, table
from findspot.presentation.wording import ORPHANED, undone

if TYPE_CHECKING:
    from findspot.api.decisions import Standing

app = Typer()


@app.command()
def decisions(
    orphaned: Annotated[
        bool, Option("--orphaned", help="Only those about something that has left the case.")
    ] = False,
    top: o.Top = 100,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """List the verdicts, judgements, reviews and links that stand, the latest first."""
    from findspot.api.decisions import decisions

    answer(decisions(o.opened(case), orphaned=orphaned, top=top), _show_decisions, as_json)


@app.command()
def undo(
    number: Annotated[
        int | None, Argument(help="As `decisions` lists it. By default, the latest.")
    ] = None,
    by: o.By = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Take back a decision, and restore the word before it."""
    from findspot.api.decisions import undo

    answer(undo(o.opened(case), number, by=by), lambda result: say(undone(result)), as_json)


def _show_decisions(found: list["Standing"]) -> None:
    rows = [
        [
            x["number"],
            x["at"][:10],
            x["by"],
            x["decision"] + " (orphaned)" * x["orphaned"],
            x["about"],
            x["note"],
        ]
        for x in found
    ]
    if not rows:
        say("There are no such decisions.")
        return
    table(["number", "on", "by", "decision", "about", "note"], rows)
    if any(x["orphaned"] for x in found):
        say(ORPHANED, "dim")
