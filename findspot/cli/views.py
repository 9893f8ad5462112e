"""Commands that keep views of the graph, and write them as figures."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.scopes import ClaimScope
from findspot.cli.terminal import answer, table

ViewName = Annotated[str, Argument(help="The view's name.")]


@command(Task.LOOK, csv=False)
def save_view(
    case: o.Case,
    name: ViewName,
    scope: ClaimScope,
    entities: Annotated[
        list[str] | None, Argument(help="Those to draw. With none, the whole case by community.")
    ] = None,
    type: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only neighbours of this type. Repeatable.")
    ] = None,
    predicate: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this predicate. Repeatable.")
    ] = None,
    predicted: Annotated[bool, Option("--predicted", help="Draw the predicted edges too.")] = False,
    replace: Annotated[bool, Option("--replace", help="Save over the view of that name.")] = False,
) -> None:
    """Save a view of the graph around some entities, for the dashboard, a figure or a report."""
    saved = findspot.save_view(
        case,
        name,
        entities or (),
        scope=scope,
        types=type or (),
        predicates=predicate or (),
        predicted=predicted,
        replace=replace,
    )
    answer(saved, f"Saved “{saved['name']}”. In the dashboard it is at /{saved['address']}")


@command(Task.LOOK)
def saved_views(
    case: o.Case,
    delete: Annotated[str | None, Option(metavar="NAME", help="First delete this one.")] = None,
) -> None:
    """List the saved views of the graph."""
    if delete is not None:
        findspot.delete_view(case, delete)
    answer(findspot.saved_views(case), _show)


@command(Task.SHARE, csv=False)
def export_view(
    case: o.Case,
    name: ViewName,
    file: Annotated[Path, Argument(help="Where to write it: a name that ends in .svg or .png.")],
    overwrite: Annotated[bool, Option("--overwrite", help="Replace someone's own file.")] = False,
) -> None:
    """Write a saved view as a figure, with a legend."""
    written = findspot.export_view(case, name, file, overwrite=overwrite)
    answer(written, f"Wrote {written['file']}: {written['contents']}")


def _show(views: list["findspot.SavedView"]) -> None:
    rows = ([view["name"], view["saved"][:10], f"/{view['address']}"] for view in views)
    table(["name", "saved", "address in the dashboard"], rows, empty="No view is saved.")
