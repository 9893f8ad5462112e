"""Commands that write predicted edges, and say what those would change."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from findspot.cli import options as o
from findspot.cli import views
from findspot.cli.terminal import answer, say, table
from findspot.presentation.wording import method
from findspot.util.words import count

if TYPE_CHECKING:
    from findspot.api.rewiring import RunRow
    from findspot.api.shifts import Compared, Shifts

app = Typer()

RunName = Annotated[str, Argument(help="A run's name.")]


@app.command()
def rewire(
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
    overwrite: Annotated[bool, Option("--overwrite", help="Replace the run of that name.")] = False,
    undo: Annotated[bool, Option("--undo", help="Remove the newest run, or --name.")] = False,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Write the best leads as PREDICTED edges, and compare betweenness before and after."""
    from findspot.api.rewiring import DEFAULT_NAME, rewire, undo_rewiring

    opened = o.opened(case)
    if undo:
        done = undo_rewiring(opened, name=name)
    else:
        name = name or DEFAULT_NAME
        done = rewire(
            opened,
            model=model,
            top=top,
            name=name,
            cosine=cosine,
            replace=replace,
            overwrite=overwrite,
        )
    answer(done, views.rewired, as_json)


@app.command()
def runs(case: o.CaseFolder = o.CASE, as_json: o.AsJson = False) -> None:
    """List the runs of predicted edges."""
    from findspot.api.rewiring import runs

    answer(runs(o.opened(case)), _show_runs, as_json)


@app.command()
def shifts(
    name: Annotated[str | None, Option(help="A run's name: the newest by default.")] = None,
    top: Annotated[
        int | None, Option(min=1, metavar="N", help="Count only the run's N best edges.")
    ] = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Show how a run's edges would shift betweenness, and write nothing."""
    from findspot.api.shifts import shifts

    answer(shifts(o.opened(case), name=name, top=top), _show_shifts, as_json)


@app.command()
def compare(
    first: RunName, second: RunName, case: o.CaseFolder = o.CASE, as_json: o.AsJson = False
) -> None:
    """Show what two runs share, and whom they place most differently."""
    from findspot.api.shifts import compare_runs

    answer(compare_runs(o.opened(case), first, second), _show_compared, as_json)


def _show_runs(held: list["RunRow"]) -> None:
    rows = ([r["name"], r["at"][:16], method(r), r["view"], r["edges"]] for r in held)
    table(["name", "made (UTC)", "from", "view", "edges"], rows)


def _show_shifts(result: "Shifts") -> None:
    if result["name"] is None:
        say("The graph holds no predicted edges. `findspot rewire` adds the best leads.")
        return
    say(f"Run “{result['name']}”: {count(result['added'], 'edge')} from {result['model']}.")
    views.shifts(result["shifts"])


def _show_compared(compared: "Compared") -> None:
    names, (first, second) = compared["names"], compared["edges"]
    say(f"Of {first:,} and {second:,} edges, {compared['shared_pairs']:,} join the same pairs.")
    rows = (
        [row["entity"], *(f"{value:.4f}" for value in row["after"]), *row["rank_after"]]
        for row in compared["entities"][: views.MOST_SHIFTS]
    )
    table(["entity", *names, "rank", "rank"], rows, "Betweenness, if each run's edges were true")
