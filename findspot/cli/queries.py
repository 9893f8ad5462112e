"""Commands that run Cypher."""

from typing import Annotated, Any

from typer import Argument, BadParameter, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.scopes import ClaimScope
from findspot.cli.terminal import answer, say, table
from findspot.util.words import count, shortened

MAX_CELL_LENGTH = 1000


@command(Task.LOOK)
def query(
    case: o.Case,
    cypher: Annotated[str, Argument(help="One statement that only reads, or a kept query's name.")],
    scope: ClaimScope,
    param: Annotated[
        list[str] | None, Option(metavar="NAME=TEXT", help="Sets $NAME. Repeatable.")
    ] = None,
    limit: Annotated[int, Option(min=1, help="The most rows to return.")] = 10_000,
    timeout: Annotated[float, Option(min=0.001, help="The most seconds to run.")] = 30,
    save: Annotated[str | None, Option(metavar="NAME", help="Also keep it, if it runs.")] = None,
    replace: Annotated[bool, Option("--replace", help="Save over the query of that name.")] = False,
) -> None:
    """Run read-only Cypher. $facts holds the ids of the facts within the limits given."""
    from findspot.api.queries import cypher_of, from_text

    if not all("=" in pair for pair in param or ()):
        raise BadParameter("Write each as NAME=TEXT.", param_hint="--param")
    cypher = cypher_of(case, cypher)
    parameters = from_text(cypher, dict(pair.split("=", 1) for pair in param or ()))
    rows = findspot.query(case, cypher, parameters, scope=scope, limit=limit, seconds=timeout)
    if save is not None:
        findspot.save_query(case, save, cypher, replace=replace)
    answer(rows, _show_rows)


@command(Task.LOOK)
def queries(
    case: o.Case,
    delete: Annotated[str | None, Option(metavar="NAME", help="First delete this one.")] = None,
) -> None:
    """List the ready queries and those saved in the case. `query NAME` runs one."""
    if delete is not None:
        findspot.delete_query(case, delete)
    answer(findspot.queries(case), _show_queries)


def _show_rows(rows: list[dict[str, Any]]) -> None:
    from findspot.api.queries import as_table

    whole = [[None if x is None else str(x) for x in row.values()] for row in as_table(rows)]
    shown = [[x and shortened(x, MAX_CELL_LENGTH) for x in row] for row in whole]
    if rows:
        table(list(rows[0]), shown)
    if any(len(x or "") > MAX_CELL_LENGTH for row in whole for x in row):
        say(f"Cells are cut at {MAX_CELL_LENGTH:,} characters. --csv gives them whole.", "dim")
    say(f"{count(len(rows), 'row')}.", "dim")


def _show_queries(kept: list["findspot.NamedQuery"]) -> None:
    rows = ([query["name"], query["title"], query["parameters"]] for query in kept)
    table(["name", "finds", "parameters"], rows)
