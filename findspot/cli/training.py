"""Commands that train models and test them."""

from pathlib import Path
from typing import Annotated, Any

from typer import BadParameter, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Shared, Task, command
from findspot.cli.scopes import Scope, limits
from findspot.cli.terminal import answer, say, table
from findspot.presentation.wording import MRR, UNLINKED, decimal, ranked_models
from findspot.util.words import count


@command(Task.LEADS)
def train(
    case: o.Case,
    scope: Scope,
    model: o.OnlyModel = None,
    seed: o.Seed = 0,
    device: o.Device = "cpu",
) -> None:
    """Train the models that find leads. Each is first tested on hidden facts."""
    answer(findspot.train(case, scope=scope, model=model, seed=seed, device=device), show_scores)


@command(Task.MODELS)
def evaluate(
    case: o.Case,
    scope: Annotated["findspot.Scope", Shared(limits, ("before", "source", "stance", "view"))],
    split: Annotated[
        Path | None, Option(metavar="DIR", help="A folder with train.tsv, valid.tsv and test.tsv.")
    ] = None,
    before: Annotated[
        str | None, Option(metavar="DATE", help="Train on the case before this, test on the rest.")
    ] = None,
    model: Annotated[str | None, Option(metavar="NAME", help="With --split, one model.")] = None,
    seed: o.Seed = 0,
    device: o.Device = "cpu",
) -> None:
    """Score the models on a fixed split, or on what came after a date."""
    if split and not before and scope == findspot.Scope():
        from findspot.case.files import user_cache

        cache = user_cache() / "text"
        report = findspot.evaluate_split(split, model=model, seed=seed, device=device, cache=cache)
    elif before and not split and not model:
        report = findspot.evaluate_before(case, before, scope=scope, seed=seed, device=device)
    else:
        raise BadParameter("Give either --split, with or without --model, or --before.")
    answer(report, show_scores)


def show_scores(report: dict[str, Any]) -> None:
    if report["tested"]:
        rows = ([name, *_figures(figures)] for name, figures in ranked_models(report).items())
        table(
            ["model", "MRR", "95% interval", "hits@10", "MRR, unlinked", "top 100, unlinked"],
            rows,
            f"Back-test on {count(report['tested'], 'hidden fact')}",
        )
        say(f"{MRR} {UNLINKED}", "dim")
    for note in report["notes"]:
        say(note)


def _figures(figures: dict[str, Any]) -> list[str | None]:
    interval, unlinked = figures["mrr_interval"], figures["unlinked"]
    return [
        decimal(figures["mrr"]),
        interval and f"{interval[0]:.3f}–{interval[1]:.3f}",
        *map(decimal, (figures["hits@10"], unlinked["mrr"], unlinked["precision@100"])),
    ]
