"""Commands that measure a model's precision on a random sample, and act on it."""

from typing import Annotated

from typer import Argument, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.reviews import show_sampled
from findspot.cli.terminal import answer, say, table
from findspot.presentation import reviews as words


@command(Task.TEXT)
def sample(
    case: o.Case,
    size: Annotated[int, Argument(min=1, help="How many drawn claims should wait.")] = 100,
    predicate: o.Predicate = None,
    seed: o.Seed = 0,
    by: o.By = None,
) -> None:
    """Draw new claims at random, to measure how often the model is right."""
    answer(findspot.sample(case, size, predicate=predicate, seed=seed, by=by), show_sampled)


@command(Task.TEXT)
def precision(case: o.Case) -> None:
    """Show how often the model was right in the sample, by predicate."""
    answer(findspot.precision(case), _show_precision)


@command(Task.TEXT)
def accept_above(
    case: o.Case,
    level: Annotated[float, Argument(help="The least precision, from 0.5 to 1, such as 0.8.")],
    dry_run: Annotated[bool, Option("--dry-run", help="Only say what would be accepted.")] = False,
    by: o.By = None,
) -> None:
    """Accept, unread, the rest of each predicate whose measured precision reaches a level."""
    answer(findspot.accept_above(case, level, dry_run=dry_run, by=by), _show_accepted, "predicates")


def _show_precision(rows: list["findspot.Precision"]) -> None:
    say(words.measured(rows), "bold")
    if cells := words.precision_table(rows):
        table([heading.lower() for heading in cells[0]], ([*row.values()] for row in cells))
        say(words.PRECISION, "dim")
    else:
        say("`findspot sample` draws one.")


def _show_accepted(result: "findspot.AcceptedRest") -> None:
    say(words.accepted_rest(result))
    if result["decision"]:
        say(f"`findspot undo {result['decision']}` takes them all back.")
    elif not result["ids"]:
        say("`findspot precision` shows the figures.")
