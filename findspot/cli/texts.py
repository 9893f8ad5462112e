"""Commands that open a text, and record what it says."""

from typing import Annotated

from typer import Argument, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer, say, say_marked
from findspot.presentation import passages
from findspot.presentation.wording import citation


@command(Task.LOOK, csv=False)
def read(
    case: o.Case,
    place: Annotated[str, Argument(help="A place that `search` gave, or a document's name.")],
) -> None:
    """Print the text around a passage."""
    answer(findspot.read(case, place), _show_text)


@command(Task.TEXT, csv=False)
def record_claim(
    case: o.Case,
    subject: o.Name,
    predicate: Annotated[str, Argument(help="What the subject did.")],
    object: o.Name,
    place: Annotated[str, Option(help="The passage's place, as `search` gave it.")],
    quote: Annotated[str | None, Option(help="Quote only these words of it.")] = None,
    stance: Annotated[o.Stance, Option(help="How the text stands to it.")] = "asserted",
    attributed_to: Annotated[str | None, Option(metavar="NAME", help="Who says so.")] = None,
    date: Annotated[str | None, Option(help="When it happened.")] = None,
    by: o.By = None,
) -> None:
    """Record what a passage says, with its quotation."""
    claim = findspot.record_claim(
        case,
        subject,
        predicate,
        object,
        place=place,
        quote=quote,
        stance=stance,
        attributed_to=attributed_to,
        date=date,
        by=by,
    )
    answer(claim, f"{passages.recorded(claim)}\n{citation(claim)}")


def _show_text(opened: "findspot.OpenText") -> None:
    say(passages.cited(opened), "bold")
    say_marked((part.words.replace("\f", "\n"), part.is_chosen) for part in passages.parts(opened))
    if names := passages.names_in(opened):
        say(f"\nNames: {'; '.join(names)}", "dim")
    for way, place in ("before", opened["earlier"]), ("after", opened["later"]):
        if place:
            say(f"The text {way} this is at {place}", "dim")
