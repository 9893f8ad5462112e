"""Commands that write a case to one file, and fill a case from one."""

from pathlib import Path
from typing import Annotated

from typer import Argument

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.exports import show_file
from findspot.cli.terminal import Overwrite, answer

File = Annotated[Path, Argument(help="The backup, such as case.findspot.")]


@command(Task.SHARE, csv=False)
def backup(case: o.Case, file: File, overwrite: Overwrite = False) -> None:
    """Write the whole record, decisions included, to one file."""
    answer(findspot.backup(case, file, overwrite=overwrite), show_file)


@command(Task.SHARE, csv=False)
def restore(case: o.Case, file: File) -> None:
    """Fill a new case from a backup."""
    answer(findspot.restore(case, file), show_file)
