"""The command that ranks entities by betweenness."""

from typing import Annotated

from typer import Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.scopes import Scope
from findspot.cli.terminal import answer, table
from findspot.util.notices import cut


@command(Task.LOOK)
def centrality(
    case: o.Case,
    scope: Scope,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="How many to list: 20, or all in JSON and CSV.")
    ] = None,
) -> None:
    """Rank entities by betweenness on the facts."""
    ranked = findspot.centrality(case, scope=scope)
    answer(cut(ranked, top, "entities"), lambda own: _show(cut(own, top or 20, "entities")))


def _show(ranked: list["findspot.Central"]) -> None:
    rows = ([row["rank"], row["entity"], f"{row['betweenness']:.4f}"] for row in ranked)
    table(["rank", "entity", "betweenness"], rows)
