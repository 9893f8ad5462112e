"""Commands that run Cypher."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, BadParameter, Option, Typer

from findspot.cli import options as o
from findspot.cli.terminal import answer, say, table
from findspot.util.words import count, shortened

if TYPE_CHECKING:
    from findspot.api.queries import KeptQuery

app = Typer()

LONGEST_CELL = 1000


@app.command()
def query(
    cypher: Annotated[str, Argument(help="One statement that only reads, or a kept query's name.")],
    param: Annotated[
        list[str] | None, Option(metavar="NAME=TEXT", help="Sets $NAME. Repeatable.")
    ] = None,
    limit: Annotated[int, Option(min=1, help="The most rows to return.")] = 10_000,
    timeout: Annotated[float, Option(min=0.001, help="The most seconds to run.")] = 30,
    save: Annotated[
        str | None, Option(metavar="NAME", help="Also keep it in the case, if it runs.")
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help="Save it in place of the query of that name.")
    ] = False,
    after: o.After = None,
    before: o.Before = None,
    source: o.Sources = None,
    stance: o.Stances = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Run read-only Cypher. $facts holds the ids of the facts within the limits given."""
    from findspot.api.queries import cypher_of, query, save_query
    from findspot.case.parameters import from_text

    if not all("=" in pair for pair in param or ()):
        raise BadParameter("Write each as NAME=TEXT.", param_hint="--param")
    cypher = cypher_of(opened := o.opened(case), cypher)
    parameters = from_text(cypher, dict(pair.split("=", 1) for pair in param or ()))
    scope = o.scope(after, before, source, stance)
    rows = query(opened, cypher, parameters, scope=scope, limit=limit, seconds=timeout)
    if save is not None:
        save_query(opened, save, cypher, replace=replace)
    answer(rows, _show_rows, as_json)


@app.command()
def queries(
    delete: Annotated[
        str | None, Option(metavar="NAME", help="First delete this saved query.")
    ] = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """List the ready queries and those saved in the case. `query NAME` runs one."""
    from findspot.api.queries import delete_query, queries

    opened = o.opened(case)
    if delete is not None:
        delete_query(opened, delete)
    answer(queries(opened), _show_queries, as_json)


def _show_rows(rows: list[dict[str, Any]]) -> None:
    from findspot.api.queries import as_table

    whole = [[None if x is None else str(x) for x in row.values()] for row in as_table(rows)]
    shown = [[x and shortened(x, LONGEST_CELL) for x in row] for row in whole]
    if rows:
        table(list(rows[0]), shown)
    if any(len(x or "") > LONGEST_CELL for row in whole for x in row):
        say(f"Cells are cut at {LONGEST_CELL:,} characters. --json gives them whole.", "dim")
    say(f"{count(len(rows), 'row')}.", "dim")


def _show_queries(kept: list["KeptQuery"]) -> None:
    rows = ([query["name"], query["title"], ", ".join(query["parameters"])] for query in kept)
    table(["name", "finds", "parameters"], rows)
