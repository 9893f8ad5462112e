"""The command that adds files to a case."""

from typing import Annotated

from typer import Option, Typer

from findspot.cli import options as o
from findspot.cli import views
from findspot.cli.terminal import answer

app = Typer()


@app.command()
def load(
    files: o.Files,
    mapping: o.Mapping = None,
    date_order: o.Order = None,
    text_column: Annotated[
        str | None, Option(metavar="HEADING", help="Read this column of a table as prose.")
    ] = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Add files as sources. Loading one again adds nothing."""
    from findspot.workflows.loading import load

    loaded = load(
        o.opened(case), *files, mapping=mapping, date_order=date_order, text_column=text_column
    )
    answer(loaded, views.loaded, as_json)
