"""The command that writes a report."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.paths import Avoid, InTimeOrder
from findspot.cli.scopes import ClaimScope
from findspot.cli.terminal import Overwrite, answer


@command(Task.SHARE, csv=False)
def report(
    case: o.Case,
    file: Annotated[Path, Argument(help="The file to write, ending in .html.")],
    scope: ClaimScope,
    names: Annotated[
        list[str] | None, Argument(help="One for a dossier, two for paths, none for the leads.")
    ] = None,
    top: Annotated[int | None, Option(min=1, help="How many paths or leads.")] = None,
    avoid: Avoid = None,
    in_time_order: InTimeOrder = False,
    overwrite: Overwrite = False,
) -> None:
    """Write one self-contained page, with figures, footnotes and methods."""
    about_paths: dict[str, Any] = {"avoid": avoid or (), "in_time_order": in_time_order}
    written = findspot.report(
        case, file, *(names or ()), top=top, scope=scope, overwrite=overwrite, **about_paths
    )
    answer(written, f"{written['file']}: {written['title']}")
