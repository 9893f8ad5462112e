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
    century: o.Century = None,
    text_column: o.TextColumn = None,
    format: o.Format = None,
    delimiter: o.Delimiter = None,
    encoding: o.Encoding = None,
    skip_bad: o.SkipBad = False,
    replaces: Annotated[
        str | None,
        Option(metavar="SOURCE", help="The source or folder that this corrects, if it has moved."),
    ] = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Add files as sources. A corrected file replaces its claims, and keeps its options."""
    from findspot.api.loading import load

    loaded = load(
        o.opened(case),
        *files,
        mapping=mapping,
        date_order=date_order,
        century=century,
        text_column=text_column,
        format=format,
        delimiter=delimiter,
        encoding=encoding,
        skip_bad=skip_bad,
        replaces=replaces,
    )
    answer(loaded, views.loaded, as_json)
