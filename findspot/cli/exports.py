"""The command that writes a case for other tools."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.redaction import Hide, Redact
from findspot.cli.scopes import ClaimScope
from findspot.cli.terminal import Overwrite, answer, say


@command(Task.SHARE, csv=False)
def export(
    case: o.Case,
    file: Annotated[Path, Argument(help="The file to write. Its suffix chooses the format.")],
    scope: ClaimScope,
    format: Annotated[str | None, Option(help="A format, such as pykeen.")] = None,
    predictions: Annotated[
        bool, Option("--predictions", help="Add the PREDICTED edges, marked as such.")
    ] = False,
    redact: Redact = False,
    hide: Hide = None,
    overwrite: Overwrite = False,
) -> None:
    """Write the case as CSV, xlsx, JSON, GEXF, GraphML, RDF or PyKEEN's TSV."""
    written = findspot.export(
        case,
        file,
        format=format,
        scope=scope,
        predictions=predictions,
        redact=redact,
        hide=hide or (),
        overwrite=overwrite,
    )
    answer(written, show_file)


def show_file(summary: "findspot.Backup | findspot.Exported") -> None:
    counts = (f"{name} {number:,}" for name, number in summary.items() if isinstance(number, int))
    say(f"{summary['file']}: {', '.join(counts)}.")
