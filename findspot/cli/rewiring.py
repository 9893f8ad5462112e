"""Commands that write runs of predicted edges, and list them."""

from typing import Annotated

from typer import Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.shifts import NO_RUNS, show_shifts
from findspot.cli.terminal import answer, say, table
from findspot.presentation.shifts import method
from findspot.util.words import count


@command(Task.REWIRE)
def rewire(
    case: o.Case,
    model: o.Model = None,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="How many edges: one for 20 facts by default.")
    ] = None,
    name: Annotated[str | None, Option(help="Keep this run beside others, by name.")] = None,
    cosine: Annotated[
        float | None, Option(help="Join all pairs whose GraphSAGE vectors are closer than this.")
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help="With --cosine, count those pairs in place of the facts.")
    ] = False,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace that run or file.")] = False,
    undo: Annotated[bool, Option("--undo", help="Remove the newest run, or --name.")] = False,
) -> None:
    """Write the best leads as PREDICTED edges, and compare betweenness before and after."""
    from findspot.api.rewiring import DEFAULT_NAME

    if undo:
        done = findspot.undo_rewiring(case, name=name)
    else:
        name = name or DEFAULT_NAME
        done = findspot.rewire(
            case,
            model=model,
            top=top,
            name=name,
            cosine=cosine,
            replace=replace,
            overwrite=overwrite,
        )
    answer(done, _show_rewired, "shifts")


@command(Task.REWIRE)
def runs(case: o.Case) -> None:
    """List the runs of predicted edges."""
    answer(findspot.runs(case), _show_runs)


def _show_rewired(result: "findspot.Rewired") -> None:
    if result["model"] is None:
        say(f"Removed {count(result['removed'], 'PREDICTED edge')}.")
        return
    say(f"Wrote {count(result['added'], 'PREDICTED edge')} from {result['model']}.")
    show_shifts(result)


def _show_runs(held: list["findspot.RunRow"]) -> None:
    rows = ([r["name"], r["at"][:16], method(r), r["view"], r["edges"]] for r in held)
    table(["name", "made (UTC)", "from", "view", "edges"], rows, empty=NO_RUNS)
