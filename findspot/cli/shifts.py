"""Commands that say what a run of predicted edges would change."""

from typing import Annotated

from typer import Argument, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer, say, table
from findspot.presentation.wording import CHANCE, risers, statement
from findspot.util.words import count

MAX_SHIFTS = 10
NO_RUNS = "The graph holds no predicted edges. `findspot rewire` adds the best leads."
RunName = Annotated[str, Argument(help="A run's name.")]


@command(Task.REWIRE)
def shifts(
    case: o.Case,
    name: Annotated[str | None, Option(help="A run's name: the newest by default.")] = None,
    top: Annotated[int | None, Option(min=1, metavar="N", help="Only its N best edges.")] = None,
) -> None:
    """Show how a run's edges would shift betweenness, and write nothing."""
    result = findspot.shifts(case, name=name, top=top)
    answer(result, _show_run if result["name"] else NO_RUNS, "shifts")


@command(Task.REWIRE)
def compare(case: o.Case, first: RunName, second: RunName) -> None:
    """Show what two runs share, and whom they place most differently."""
    answer(findspot.compare(case, first, second), _show_compared, "entities")


def show_shifts(moved: list["findspot.Shift"]) -> None:
    _table(moved, "Top brokers, if the predicted edges were true")
    _show_gains(risers(moved), "Largest gains")
    if len(moved) > MAX_SHIFTS:
        rest = "`findspot shifts --csv` lists them all."
        say(f"These are the first {MAX_SHIFTS} of {len(moved):,} entities. {rest}", "dim")


def show_notable_shifts(moved: list["findspot.Shift"]) -> None:
    """Print only the gains that are beyond chance, and large enough to show in the table."""
    visible = (shift for shift in risers(moved) if round(shift["after"] - shift["before"], 4))
    if gained := [shift for shift in visible if shift["beyond_chance"]]:
        first = f", the first {MAX_SHIFTS} of {len(gained):,}" * (len(gained) > MAX_SHIFTS)
        _show_gains(gained, f"Gains beyond chance, if the predicted edges were true{first}")
    else:
        say("\nIf the predicted edges were true, no one would gain as a broker beyond chance.")


def _show_gains(gained: list["findspot.Shift"], title: str) -> None:
    _table(gained, title)
    for shift in gained[:3]:
        causes = "; ".join(f"{statement(cause)}?" for cause in shift["causes"])
        say(f"{shift['entity']} gains most by these guesses: {causes}")
    say(CHANCE, "dim")


def _table(moved: list["findspot.Shift"], title: str) -> None:
    rows = []
    for x in moved[:MAX_SHIFTS]:
        figures = f"{x['before']:.4f}", f"{x['after']:.4f}", x["rank_before"], x["rank_after"]
        rows.append([x["entity"], *figures, "beyond" if x["beyond_chance"] else "within"])
    table(["entity", "betweenness", "if true", "rank", "if true", "chance"], rows, title)


def _show_run(result: "findspot.Shifts") -> None:
    say(f"Run “{result['name']}”: {count(result['added'], 'edge')} from {result['model']}.")
    show_shifts(result["shifts"])


def _show_compared(compared: "findspot.Compared") -> None:
    names, (first, second) = compared["names"], compared["edges"]
    say(f"Of {first:,} and {second:,} edges, {compared['shared_pairs']:,} join the same pairs.")
    rows = (
        [row["entity"], *(f"{value:.4f}" for value in row["after"]), *row["rank_after"]]
        for row in compared["entities"][:MAX_SHIFTS]
    )
    table(["entity", *names, "rank", "rank"], rows, "Betweenness, if each run's edges were true")
