"""Commands that train models and test them."""

from pathlib import Path
from typing import Annotated, Any

from typer import BadParameter, Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Shared, Task, command
from findspot.cli.scopes import Scope, limits
from findspot.cli.terminal import answer, say, table
from findspot.presentation.leads import by_class, conclusion
from findspot.presentation.wording import MRR, UNLINKED, best_model, decimal, ranked_models, trust
from findspot.util.words import count

Scores = Annotated[bool, Option("--scores", help="Also print every model's scores.")]


@command(Task.LEADS)
def train(
    case: o.Case,
    scope: Scope,
    model: o.OnlyModel = None,
    seed: o.Seed = 0,
    device: o.Device = None,
    cluster: o.Cluster = None,
    online: o.Online = False,
    scores: Scores = False,
    fresh: Annotated[
        bool, Option("--fresh", help="Start from nothing, however little has changed.")
    ] = False,
) -> None:
    """Train the models that find leads. Each is first tested on hidden facts."""
    where: dict[str, Any] = {"device": device, "cluster": cluster, "online": online}
    report = findspot.train(case, scope=scope, model=model, seed=seed, fresh=fresh, **where)
    answer(report, lambda _: _show_trained(report, model, scores), "models")


@command(Task.MODELS)
def scores(case: o.Case) -> None:
    """Show how every model did in the last training's test."""
    answer(findspot.scores(case), _show_report, "models")


@command(Task.MODELS)
def evaluate(
    case: o.Case,
    scope: Annotated["findspot.Scope", Shared(limits, ("before", "source", "stance", "view"))],
    split: Annotated[
        Path | None, Option(metavar="DIR", help="A folder with train.tsv, valid.tsv and test.tsv.")
    ] = None,
    documents: Annotated[
        Path | None, Option(metavar="FILE", help="With --split, texts that name its entities.")
    ] = None,
    before: Annotated[
        str | None, Option(metavar="DATE", help="Train on the case before this, test on the rest.")
    ] = None,
    model: Annotated[str | None, Option(metavar="NAME", help="With --split, one model.")] = None,
    seed: o.Seed = 0,
    device: o.Device = None,
    cluster: o.Cluster = None,
    online: o.Online = False,
) -> None:
    """Score the models on a fixed split, or on what came after a date."""
    limited = None if scope == findspot.Scope() else scope
    if bool(split) == bool(before) or (split and limited) or (before and (model or documents)):
        raise BadParameter("Give either --split, with any --model or --documents, or --before.")
    report = findspot.evaluate(
        case,
        split=split,
        documents=documents,
        before=before,
        model=model,
        scope=limited,
        seed=seed,
        device=device,
        cluster=cluster,
        online=online,
    )
    answer(report, _show_report, "models")


def show_scores(report: dict[str, Any]) -> None:
    if report["tested"]:
        rows = ([name, *_figures(figures)] for name, figures in ranked_models(report).items())
        headings = ["model", "MRR", "95% interval", "hits@10", "MRR, unlinked", "top 100, unlinked"]
        table(headings, rows, f"Back-test on {count(report['tested'], 'hidden fact')}")
        say(f"{MRR} {UNLINKED}", "dim")


def show_conclusion(report: dict[str, Any], model: str | None = None) -> None:
    figures = report["models"][model or best_model(report)]
    if figures["expected@20"] is not None:
        say(conclusion(figures), "bold")


def _show_trained(report: dict[str, Any], model: str | None, with_scores: bool) -> None:
    show_conclusion(report, model)
    say("\n".join([trust(report, model), *report["notes"]]))
    say("`findspot leads` lists the leads, and `findspot scores` how each model did.", "dim")
    if with_scores:
        show_scores(report)


def _show_report(report: dict[str, Any]) -> None:
    figures = report["models"][best_model(report)]
    show_conclusion(report)
    show_scores(report)
    for note in filter(None, [by_class(figures), *report["notes"]]):
        say(note)


def _figures(figures: dict[str, Any]) -> list[str | None]:
    interval, unlinked = figures["mrr_interval"], figures["unlinked"]
    return [
        decimal(figures["mrr"]),
        interval and f"{interval[0]:.3f}–{interval[1]:.3f}",
        *map(decimal, (figures["hits@10"], unlinked["mrr"], unlinked["precision@100"])),
    ]
