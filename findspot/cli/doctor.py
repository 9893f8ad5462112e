"""The command that checks the computer."""

from typer import Exit

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer, say


@command(Task.CASE)
def doctor(case: o.Case) -> None:
    """Check that this computer can run Findspot, and say what to do."""
    checks = findspot.doctor(case)
    failed = [own["check"] for own in checks if own["state"] == "failed"]

    def show(_: object) -> None:
        verdict = f"Mend this first: {', '.join(failed)}." if failed else "Findspot can run here."
        say(verdict, "bold")
        for own in checks:
            say(f"{own['state']:6}  {own['check']}: {own['found']}")
            if own["advice"]:
                say(f"{'':6}  {own['advice']}", "bold")

    answer(checks, show)
    if failed:
        raise Exit(1)
