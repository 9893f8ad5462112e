"""The command that divides the case into communities."""

from typing import Annotated

from typer import Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.scopes import Scope
from findspot.cli.terminal import answer, say, table
from findspot.util.notices import cut

LISTED, NAMED = 20, 3


@command(Task.LOOK)
def communities(
    case: o.Case,
    scope: Scope,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="How many to list: 20, or all in JSON and CSV.")
    ] = None,
) -> None:
    """Divide the case into communities of entities that are linked mostly to one another."""
    from findspot.presentation.communities import CAUTION, divided

    found = findspot.communities(case, scope=scope)

    def show(listed: list["findspot.Community"]) -> None:
        say(divided(found), "bold")
        rows = (
            [own["number"], own["size"], own["facts_within"], own["members"][:NAMED]]
            for own in cut(listed, top or LISTED, "communities")
        )
        table(["community", "entities", "facts within", "best connected"], rows)
        say(CAUTION, "dim")

    answer(cut(found, top, "communities"), show)
