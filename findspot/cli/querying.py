"""Commands that run Cypher."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, BadParameter, Option, Typer

from findspot.cli import options as o
from findspot.cli.terminal import answer, say, table
from findspot.workflows.wording import (
    cell,
    count,
)

if TYPE_CHECKING:
    from findspot.workflows.querying import KeptQuery

app = Typer()


@app.command()
def query(
    cypher: Annotated[str, Argument(help="One statement that only reads, or a kept query's name.")],
    param: Annotated[
        list[str] | None, Option(metavar="NAME=TEXT", help="Sets $NAME. Repeatable.")
    ] = None,
    limit: Annotated[int, Option(min=1, help="The most rows to return.")] = 10_000,
    timeout: Annotated[float, Option(min=0.001, help="The most seconds to run.")] = 30,
    after: o.After = None,
    before: o.Before = None,
    source: o.Sources = None,
    stance: o.Stances = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Run read-only Cypher. $facts holds the ids of the facts within the limits given."""
    from findspot.workflows.querying import query

    if not all("=" in pair for pair in param or ()):
        raise BadParameter("Write each as NAME=TEXT.", param_hint="--param")
    parameters = dict(pair.split("=", 1) for pair in param or ())
    scope = o.scope(after, before, source, stance)
    rows = query(o.opened(case), cypher, parameters, scope=scope, limit=limit, seconds=timeout)
    answer(rows, _show_rows, as_json)


@app.command()
def queries(case: o.CaseFolder = o.CASE, as_json: o.AsJson = False) -> None:
    """List the ready queries and those saved in the case. `query NAME` runs one."""
    from findspot.workflows.querying import queries

    answer(queries(o.opened(case)), _show_queries, as_json)


def _show_rows(rows: list[dict[str, Any]]) -> None:
    if rows:
        table(list(rows[0]), ([cell(value) for value in row.values()] for row in rows))
    say(f"{count(len(rows), 'row')}.", "dim")


def _show_queries(kept: list["KeptQuery"]) -> None:
    rows = ([query["name"], query["title"], ", ".join(query["parameters"])] for query in kept)
    table(["name", "finds", "parameters"], rows)
