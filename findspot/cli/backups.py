"""Commands that write a case to one file, and fill a case or add to it from one."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.exports import show_file
from findspot.cli.terminal import Overwrite, answer, say, table
from findspot.presentation.combining import summary

File = Annotated[Path, Argument(help="The backup, such as case.findspot.")]


@command(Task.SHARE, csv=False)
def backup(case: o.Case, file: File, overwrite: Overwrite = False) -> None:
    """Write the whole record, decisions included, to one file."""
    answer(findspot.backup(case, file, overwrite=overwrite), show_file)


@command(Task.SHARE, csv=False)
def restore(case: o.Case, file: File) -> None:
    """Fill a new case from a backup."""
    answer(findspot.restore(case, file), show_file)


@command(Task.SHARE)
def combine(
    case: o.Case,
    file: File,
    dry_run: Annotated[bool, Option("--dry-run", help="Only say what it would do.")] = False,
    by: o.By = None,
) -> None:
    """Take in the sources and decisions of a colleague's backup."""
    answer(findspot.combine(case, file, dry_run=dry_run, by=by), _show_combined, "conflicts")


def _show_combined(result: "findspot.Combined") -> None:
    say(summary(result))
    rows = [[x["about"], x["yours"], x["theirs"], _undoing(x)] for x in result["conflicts"]]
    table(["about", "yours", "theirs", "to have theirs, run this and combine again"], rows)
    if result["number"]:
        say(f"`findspot undo {result['number']}` takes it all back.", "dim")


def _undoing(conflict: "findspot.Disagreement") -> str | None:
    if conflict["claim"]:
        return f"findspot review undo {conflict['claim'][:8]}"
    return f"findspot undo {conflict['number']}" if conflict["number"] else None
