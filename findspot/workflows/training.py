"""Fitting a case's models, and testing them on its own facts."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

from findspot.errors import FindspotError
from findspot.notices import notify
from findspot.record.claim import Stance
from findspot.record.graph import Floats, Graph
from findspot.record.scope import Scope, View
from findspot.workflows.case import Case
from findspot.workflows.casebook import casebook
from findspot.workflows.folders import CACHE
from findspot.workflows.placeholders import say_left_out
from findspot.workflows.scopes import bounds, graph_of
from findspot.workflows.shelf import STALE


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
    from findspot.leads import training

    # Links between messages follow from their headers, so more experts would only take longer.
    model = model or ("graphsage" if scope.view is View.MESSAGES else None)
    trained = training.train(graph, encode, model=model, seed=seed, device=device)
    with case.writing() as writer:
        shelved = case.shelf.put(trained, revision, scope, model or "combined", seed)
        case.shelf.publish(writer.database, trained)
    return shelved.report


def evaluate_before(
    case: Case, date: str, *, scope: Scope | None = None, seed: int = 0, device: str = "cpu"
) -> dict[str, Any]:
    """Train on what came before a date and test on what came later. The case is not changed."""
    started, day = time.monotonic(), bounds(date)[0]
    graph, encode, _ = _inputs(case, scope)
    from findspot.leads import training

    report = training.backtest_before(graph, encode, day, seed=seed, device=device)
    return report.to_json() | {"seconds": round(time.monotonic() - started, 1)}


def is_stale(case: Case) -> bool:
    with case.reading() as reader:
        return case.shelf.last().revision != case.revision(reader)


def scores(case: Case) -> dict[str, Any]:
    """The last training's back-test."""
    if is_stale(case):
        notify(STALE)
    return case.shelf.last().report


def _inputs(case: Case, scope: Scope | None) -> tuple[Graph, Callable[[list[str]], Floats], str]:
    with case.reading() as reader:
        book, revision = casebook(case, reader), case.revision(reader)
    graph = graph_of(book.claims, book.rules, scope, stances=[Stance.ASSERTED])
    if not len(graph.without_placeholders().triples):
        raise FindspotError(
            "There is nothing to learn from: no claim in scope links two named entities. "
            "Models learn from asserted claims unless --stance names others, and from documents "
            "only through what `findspot extract` reads in them and you accept."
        )
    say_left_out(graph, "Leads")
    from findspot.gnn.text import encode

    return graph, partial(encode, cache=case.folder / CACHE), revision
