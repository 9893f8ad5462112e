"""Commands for a person's verdicts on leads."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from findspot.cli import options as o
from findspot.cli.terminal import answer, say, table
from findspot.presentation.wording import statement

if TYPE_CHECKING:
    from findspot.api.verdicts import Verdict

app = Typer()

End = Annotated[str, Argument(help="An entity's name, or its key.")]
Predicate = Annotated[str, Argument(help="The lead's predicate.")]


@app.command()
def confirm(
    subject: End,
    predicate: Predicate,
    object: End,
    source: Annotated[str, Option(help="The work that proves it.")],
    date: Annotated[str | None, Option(help="When it happened.")] = None,
    quote: Annotated[str | None, Option(help="The source's words.")] = None,
    by: o.By = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Make a lead a fact, on the word of a source. `withdraw` takes it back."""
    from findspot.api.verdicts import confirm

    verdict = confirm(
        o.opened(case), subject, predicate, object, source=source, date=date, quote=quote, by=by
    )
    answer(verdict, _show_verdict, as_json)


@app.command()
def reject(
    subject: End,
    predicate: Predicate,
    object: End,
    note: Annotated[str | None, Option(help="Why.")] = None,
    undo: Annotated[bool, Option("--undo", help="Let a rejected lead come back.")] = False,
    by: o.By = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Rule a lead out, so that it never returns."""
    from findspot.api.verdicts import reject

    verdict = reject(o.opened(case), subject, predicate, object, note=note, by=by, undo=undo)
    answer(verdict, _show_verdict, as_json)


@app.command()
def note(
    subject: End,
    predicate: Predicate,
    object: End,
    text: Annotated[str, Argument(help="The remark.")],
    by: o.By = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Keep a remark on a lead, which stays open."""
    from findspot.api.verdicts import note

    verdict = note(o.opened(case), subject, predicate, object, text=text, by=by)
    answer(verdict, _show_verdict, as_json)


@app.command()
def verdicts(case: o.CaseFolder = o.CASE, as_json: o.AsJson = False) -> None:
    """List who confirmed or rejected which lead, and when."""
    from findspot.api.verdicts import verdicts

    answer(verdicts(o.opened(case)), _show_verdicts, as_json)


def _show_verdict(verdict: "Verdict") -> None:
    say(f"{verdict['verdict'].capitalize()}: {statement(verdict)}")


def _show_verdicts(verdicts: list["Verdict"]) -> None:
    rows = (
        [v["at"][:10], v["by"], v["verdict"], statement(v), v["note"], v["status"]]
        for v in verdicts
    )
    table(["on", "by", "verdict", "lead", "note", "now"], rows)
