"""Fitting a case's models, and testing them on its own facts."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

from findspot.case.case import Case
from findspot.case.files import CACHE
from findspot.case.models import STALE
from findspot.case.scopes import bounds, graph_of, say_left_out
from findspot.errors import FindspotError
from findspot.gnn.text import encode
from findspot.loaders.split import read_split
from findspot.record.claim import Stance
from findspot.record.graph import Floats, Graph
from findspot.record.scope import Scope, View
from findspot.util.notices import notify


def train(
    case: Case,
    *,
    scope: Scope | None = None,
    model: str | None = None,
    seed: int = 0,
    device: str = "cpu",
) -> dict[str, Any]:
    """Back-test every model, or one, on hidden facts, then fit it on all. Returns the back-test."""
    scope = scope or Scope()
    graph, encode, revision = _inputs(case, scope)
    from findspot.prediction import training

    # Links between messages follow from their headers, so more experts would only take longer.
    model = model or ("graphsage" if scope.view is View.MESSAGES else None)
    trained = training.train(graph, encode, model=model, seed=seed, device=device)
    with case.writing() as writer:
        shelved = case.models.put(trained, revision, scope, model or "combined", seed)
        case.models.publish(writer.database, trained)
    return shelved.report


def evaluate_before(
    case: Case, date: str, *, scope: Scope | None = None, seed: int = 0, device: str = "cpu"
) -> dict[str, Any]:
    """Train on what came before a date and test on what came later. The case is not changed."""
    started, day = time.monotonic(), bounds(date)[0]
    graph, encode, _ = _inputs(case, scope)
    from findspot.prediction import training

    report = training.backtest_before(graph, encode, day, seed=seed, device=device)
    return report.to_json() | {"seconds": round(time.monotonic() - started, 1)}


def is_stale(case: Case) -> bool:
    with case.reading() as reader:
        return case.models.last().revision != case.revision(reader)


def scores(case: Case) -> dict[str, Any]:
    """The last training's back-test."""
    if is_stale(case):
        notify(STALE)
    return case.models.last().report


def _inputs(case: Case, scope: Scope | None) -> tuple[Graph, Callable[[list[str]], Floats], str]:
    with case.reading() as reader:
        record, revision = case.record(reader), case.revision(reader)
    graph = graph_of(record.claims, record.rules, scope, stances=[Stance.ASSERTED])
    if not len(graph.without_placeholders().triples):
        raise FindspotError(
            "There is nothing to learn from: no claim in scope links two named entities. "
            "Models learn from asserted claims unless `stances=…` names others, and from documents "
            "only through what `findspot.extract` reads in them and you accept."
        )
    say_left_out(graph, "Leads")
    from findspot.gnn.text import encode

    return graph, partial(encode, cache=case.folder / CACHE), revision


def evaluate_split(
    folder: Path,
    *,
    model: str | None = None,
    seed: int = 0,
    device: str = "cpu",
    cache: Path | None = None,
) -> dict[str, Any]:
    """The report on every model, or on one beside popularity, and the `seconds` that it took."""
    started = perf_counter()
    split = read_split(folder)
    # Imported late, so that a wrong folder is refused before torch loads.
    from findspot.prediction.training import backtest_split

    report = backtest_split(
        split, partial(encode, cache=cache), model=model, seed=seed, device=device
    )
    return {**report.to_json(), "seconds": perf_counter() - started}
