"""The command that opens the terminal screen."""

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer


@command(Task.TEXT, csv=False)
def screen(case: o.Case, by: o.By = None) -> None:
    """Choose files, watch them being read, and review beside the passage, by keyboard."""
    done = findspot.screen(case, by=by)
    answer(done, ", ".join(f"{word} {number}" for word, number in done.items()).capitalize() + ".")
