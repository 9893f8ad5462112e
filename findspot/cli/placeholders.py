"""The command for names that stand for no one in particular."""

from typing import Annotated

from typer import Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer, table


@command(Task.IDENTITY)
def placeholders(
    case: o.Case,
    add: Annotated[list[str] | None, Option(metavar="NAME", help="Make it a placeholder.")] = None,
    keep: Annotated[list[str] | None, Option(metavar="NAME", help="Treat it as real.")] = None,
) -> None:
    """List and edit the names that stand for no one in particular."""
    found = findspot.placeholders(case, add=add or (), keep=keep or ())
    answer(found, _show, "placeholders", "proposed")


def _show(found: "findspot.PlaceholderList") -> None:
    listed = ([x["name"], x["facts"]] for x in found["placeholders"])
    proposed = ([x["name"], x["facts"]] for x in found["proposed"])
    title = "Left out of paths, centrality and leads (--keep NAME lets one in)"
    table(["name", "facts"], listed, title, empty="No name is left out as a placeholder.")
    table(["name", "facts"], proposed, "These may be placeholders too (--add NAME leaves one out)")
