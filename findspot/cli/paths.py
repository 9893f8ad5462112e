"""The command that shows how two entities are connected."""

from typing import Annotated

from typer import Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.entities import show_fact
from findspot.cli.scopes import Scope
from findspot.cli.search import show_hits
from findspot.cli.terminal import answer, say
from findspot.presentation import passages
from findspot.presentation.hints import for_terminal
from findspot.presentation.wording import path_heading

Avoid = Annotated[list[str] | None, Option(metavar="NAME", help="Not through this entity.")]
InTimeOrder = Annotated[
    bool, Option("--in-time-order", help="Only paths of dated steps, none before the last.")
]


@command(Task.LOOK)
def paths(
    case: o.Case,
    start: o.Name,
    end: o.Name,
    scope: Scope,
    top: o.Top = 3,
    avoid: Avoid = None,
    in_time_order: InTimeOrder = False,
) -> None:
    """Show how two entities are connected, with the source of each step."""
    from findspot.api.paths import connection
    from findspot.api.search import passages_naming

    found = connection(case, start, end, top, scope, avoid or (), in_time_order)
    if found.reason:
        say(for_terminal(found.reason))
    hits = passages_naming(case, found.start, found.end)

    def show(paths: list[list[list["findspot.CitedFact"]]]) -> None:
        _show_paths(paths)
        if hits:
            say(f"\n{passages.NAMING_BOTH}", "bold")
            say(for_terminal(f"{passages.NO_LINK} `findspot.search` lists all, with `naming=…`."))
            show_hits(hits)

    answer(found.paths, show)


def _show_paths(paths: list[list[list["findspot.CitedFact"]]]) -> None:
    for number, path in enumerate(paths, 1):
        say(path_heading(number, path), "bold")
        for step in path:
            for fact in step:
                show_fact(fact)
