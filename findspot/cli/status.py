"""The command that says where a case stands."""

from typing import Annotated

from typer import Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer, say
from findspot.presentation.hints import for_terminal


@command(Task.CASE, csv=False)
def status(
    case: o.Case,
    count: Annotated[
        bool, Option("--count", help="Also count the duplicates and the objects to research.")
    ] = False,
) -> None:
    """Say what the case holds, what waits for a decision, and what to do next."""
    answer(findspot.status(case, count=count), _show)


def _show(state: "findspot.Status") -> None:
    from findspot.presentation import status as words

    say(words.holdings(state), "bold")
    if state["failure"]:
        say(f"The dashboard's last job did not finish. {for_terminal(state['failure'])}", "red")
    say("\nWaiting for a decision", "bold")
    for task in words.waiting(state):
        say(f"{task.words}: `findspot {task.call}`")
    if caveat := words.caveat(state):
        say(caveat + " --count counts them." * (not state["counted"]))
    say("\nWhat to do next", "bold")
    for task in words.next_steps(state):
        say(f"{task.words} `findspot {task.call}`")
