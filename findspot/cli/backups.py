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
    take: Annotated[
        list[str] | None, Option(metavar="ID", help="In this conflict, take theirs. Repeatable.")
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Only say what it would do.")] = False,
    by: o.By = None,
) -> None:
    """Take in the sources and decisions of a colleague's backup."""
    done = findspot.combine(case, file, take=take or (), dry_run=dry_run, by=by)
    answer(done, _show_combined, "conflicts")


def _show_combined(result: "findspot.Combined") -> None:
    say(summary(result))
    rows = [[x["about"], x["yours"], x["theirs"], _taking(x)] for x in result["conflicts"]]
    table(["about", "yours", "theirs", "to have theirs, combine with"], rows)
    if result["number"]:
        say(f"`findspot undo {result['number']}` takes it all back.", "dim")


def _taking(conflict: "findspot.Disagreement") -> str | None:
    id = (conflict["claim"] or "")[:8] or conflict["number"]
    return f"--take {id}" if id else None
