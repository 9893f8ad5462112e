"""Commands for a person's verdicts on leads."""

from typing import Annotated

from typer import Argument, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer, table
from findspot.presentation.wording import statement

Predicate = Annotated[str, Argument(help="The lead's predicate.")]


@command(Task.LEADS, csv=False)
def confirm(
    case: o.Case,
    subject: o.Name,
    predicate: Predicate,
    object: o.Name,
    source: Annotated[str | None, Option(help="The work that proves it.")] = None,
    place: Annotated[str | None, Option(help="Or the place of one of its passages.")] = None,
    date: Annotated[str | None, Option(help="When it happened.")] = None,
    quote: Annotated[str | None, Option(help="The source's words.")] = None,
    by: o.By = None,
) -> None:
    """Make a lead a fact, on the word of a source. `withdraw` takes it back."""
    lead = subject, predicate, object
    _answer(
        findspot.confirm(case, *lead, source=source, place=place, date=date, quote=quote, by=by)
    )


@command(Task.LEADS, csv=False)
def reject(
    case: o.Case,
    subject: o.Name,
    predicate: Predicate,
    object: o.Name,
    note: o.Note = None,
    undo: Annotated[bool, Option("--undo", help="Let a rejected lead come back.")] = False,
    by: o.By = None,
) -> None:
    """Rule a lead out, so that it never returns."""
    _answer(findspot.reject(case, subject, predicate, object, note=note, by=by, undo=undo))


@command(Task.LEADS, csv=False)
def note(
    case: o.Case,
    subject: o.Name,
    predicate: Predicate,
    object: o.Name,
    text: Annotated[str, Argument(help="The remark.")],
    by: o.By = None,
) -> None:
    """Keep a remark on a lead, which stays open."""
    _answer(findspot.note(case, subject, predicate, object, text=text, by=by))


@command(Task.LEADS)
def verdicts(case: o.Case) -> None:
    """List who confirmed or rejected which lead, and when."""
    answer(findspot.verdicts(case), _show_verdicts)


def _answer(verdict: "findspot.Verdict") -> None:
    answer(verdict, f"{verdict['verdict'].capitalize()}: {statement(verdict)}")


def _show_verdicts(verdicts: list["findspot.Verdict"]) -> None:
    rows = (
        [v["at"][:10], v["by"], v["verdict"], statement(v), v["note"], v["status"]]
        for v in verdicts
    )
    table(["on", "by", "verdict", "lead", "note", "now"], rows, empty="No verdicts yet.")
