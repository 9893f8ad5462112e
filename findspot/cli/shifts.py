"""Commands that say what a run of predicted edges would change."""

from typing import Annotated

from typer import Argument, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer, say, table
from findspot.presentation import shifts as words
from findspot.util.words import count

MAX_SHIFTS = 10
NO_RUNS = "The graph holds no predicted edges. `findspot rewire` adds the best leads."
RunName = Annotated[str, Argument(help="A run's name.")]
Budget = Annotated[int | None, Option(min=1, metavar="N", help="Only a run's N best edges.")]


@command(Task.REWIRE)
def shifts(
    case: o.Case,
    name: Annotated[str | None, Option(help="A run's name: the newest by default.")] = None,
    top: Budget = None,
) -> None:
    """Show how a run's edges would shift betweenness, and write nothing."""
    result = findspot.shifts(case, name=name, top=top)
    answer(result, _show_run if result["name"] else NO_RUNS, "shifts")


@command(Task.REWIRE)
def compare(case: o.Case, first: RunName, second: RunName, top: Budget = None) -> None:
    """Show what two runs share, and whom they place most differently."""
    answer(findspot.compare(case, first, second, top=top), _show_compared, "entities")


def show_shifts(result: "findspot.Shifts") -> None:
    moved = result["shifts"]
    say(words.expected(result))
    show_notable_shifts(moved)
    _table(words.risers(moved), "Largest gains, if the predicted edges were true")
    say(words.CHANCE, "dim")
    if result["expected_true"] is not None:
        say(words.LIKELY, "dim")
    say(f"`findspot shifts --csv` lists all {count(len(moved), 'entity')}.", "dim")


def show_notable_shifts(moved: list["findspot.Shift"]) -> None:
    """Print the shifts that are beyond chance, or that there are none."""
    say(f"\n{words.verdict(moved)}", "bold")
    notable = words.beyond_chance(moved)
    _table(notable, f"The first {MAX_SHIFTS}" * (len(notable) > MAX_SHIFTS))
    for shift in (shift for shift in notable[:3] if shift["causes"]):
        causes = "; ".join(map(words.guess, shift["causes"]))
        say(f"{shift['entity']} moves most by these guesses: {causes}")


def _table(moved: list["findspot.Shift"], title: str) -> None:
    rows = []
    for x in moved[:MAX_SHIFTS]:
        figures = f"{x['before']:.4f}", f"{x['after']:.4f}", x["rank_before"], x["rank_after"]
        rows.append([x["entity"], *figures, words.against_chance(x), words.likelihood(x)])
    headings = ["entity", "betweenness", "if true", "rank", "if true", "chance", "how likely"]
    table(headings, rows, title)


def _show_run(result: "findspot.Shifts") -> None:
    say(f"Run “{result['name']}”: {count(result['added'], 'edge')} from {result['model']}.")
    show_shifts(result)


def _show_compared(compared: "findspot.Compared") -> None:
    names, (first, second) = compared["names"], compared["edges"]
    say(f"Of {first:,} and {second:,} edges, {compared['shared_pairs']:,} join the same pairs.")
    rows = (
        [row["entity"], *(f"{value:.4f}" for value in row["after"]), *row["rank_after"]]
        for row in compared["entities"][:MAX_SHIFTS]
    )
    table(["entity", *names, "rank", "rank"], rows, "Betweenness, if each run's edges were true")
