"""Commands that put the record in order by hand."""

from typing import Annotated

from typer import Argument, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer
from findspot.presentation import passages
from findspot.presentation.wording import citation, merged, tidied

Names = Annotated[list[str], Argument(help="The entities' names or keys.")]


@command(Task.IDENTITY, csv=False)
def merge(
    case: o.Case,
    names: Names,
    name: Annotated[str | None, Option(help="What to call the whole.")] = None,
    note: o.Note = None,
    by: o.By = None,
) -> None:
    """Merge a group of spellings at once."""
    result = findspot.merge(case, names, name=name, note=note, by=by)
    answer(result, merged(result))


@command(Task.IDENTITY, csv=False)
def rename(
    case: o.Case,
    name: o.Name,
    new_name: Annotated[str, Argument(help="What to call it.")],
    note: o.Note = None,
    by: o.By = None,
) -> None:
    """Give an entity the name by which it is shown."""
    row = findspot.rename(case, name, new_name, note=note, by=by)
    answer(row, tidied([row]))


@command(Task.IDENTITY, csv=False)
def set_type(
    case: o.Case,
    names: Names,
    type: Annotated[str, Argument(help="Such as Person, Organisation, Place or Object.")],
    note: o.Note = None,
    by: o.By = None,
) -> None:
    """Give entities a type, in place of any that the sources give them."""
    rows = findspot.set_type(case, names, type, note=note, by=by)
    answer(rows, tidied(rows))


@command(Task.CASE, csv=False)
def add_claim(
    case: o.Case,
    subject: o.Name,
    predicate: Annotated[str, Argument(help="What the subject did.")],
    object: Annotated[str, Argument(help="An entity's name or key, or a value.")],
    source: Annotated[str, Option(help="The work that says so.")],
    value: Annotated[bool, Option("--value", help="The object is a value, and no entity.")] = False,
    locator: Annotated[str | None, Option(help="Where in the work, such as a page.")] = None,
    quote: Annotated[str | None, Option(help="The source's own words.")] = None,
    stance: Annotated[o.Stance, Option(help="How the source stands to it.")] = "asserted",
    attributed_to: Annotated[str | None, Option(metavar="NAME", help="Who says so.")] = None,
    date: Annotated[str | None, Option(help="When it happened.")] = None,
    by: o.By = None,
) -> None:
    """Add a claim by hand, with its source."""
    claim = findspot.add_claim(
        case,
        subject,
        predicate,
        object,
        source=source,
        value=value,
        locator=locator,
        quote=quote,
        stance=stance,
        attributed_to=attributed_to,
        date=date,
        by=by,
    )
    answer(claim, f"{passages.recorded(claim)}\n{citation(claim)}")
