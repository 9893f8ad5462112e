"""From a graph to trained models: back-test on hidden facts, then fit on all of them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from findspot.errors import FindspotError
from findspot.kge.links import Links
from findspot.kge.trainer import check_device
from findspot.prediction.backtest import FEWEST_TESTED, Outcome, backtest, can_test, model_names
from findspot.prediction.doubts import find_doubts
from findspot.prediction.experts.catalogue import EXPERTS
from findspot.prediction.experts.expert import Lesson
from findspot.prediction.features import narrowed
from findspot.prediction.folds import (
    HIDDEN_SHARE,
    learnable,
    plan_at_random,
    plan_by_time,
    plan_given,
)
from findspot.prediction.listing import Ruled, search, shortened
from findspot.prediction.panel import Panel
from findspot.prediction.pool import Pool
from findspot.prediction.report import BASELINES, Report, untested_figures
from findspot.prediction.trained import Trained
from findspot.prediction.tuning import experts_for, fit_models
from findspot.record.graph import Floats, Graph
from findspot.record.when import Day

Encoder = Callable[[list[str]], Floats]


def train(
    graph: Graph, encode: Encoder, *, model: str | None = None, seed: int = 0, device: str = "cpu"
) -> Trained:
    """Every model, or one and the baselines."""
    links, lesson = Links(_usable(graph)), _lesson(seed, device)
    names, experts = _chosen(links.graph, model)
    text, plan = _text(graph, experts, encode), plan_at_random(links.graph, seed)
    outcome = backtest(plan, text, lesson, names, experts) if can_test(plan.test) else None
    doubts: Floats = np.empty((0, 4))
    if outcome:
        doubts = find_doubts(outcome.rounds, outcome.models[model or "combined"])
        # Their experts take as much memory as those that are fitted next.
        outcome.rounds.clear()
    panel = Panel.fit(links, text, experts, lesson, title="Training on all facts")
    if outcome is None:
        report = _untested(links.graph, names, _why_untested(links.graph))
        outcome = Outcome(report, fit_models(panel, [], names, seed), {}, [])
    ruled = Ruled(links)
    listings = search(panel, Pool.of(links), outcome.models, ruled)
    return Trained(
        graph=graph,
        text=text,
        report=outcome.report,
        learnt=panel.learnt,
        judges=outcome.models,
        listings={name: shortened(listing, ruled) for name, listing in listings.items()},
        hit_rates=outcome.hit_rates,
        doubted=doubts,
    )


def backtest_before(
    graph: Graph, encode: Encoder, day: Day, *, seed: int = 0, device: str = "cpu"
) -> Report:
    """Train on what ended before `day`, and test on the facts that are first stated after."""
    graph, lesson = _usable(graph), _lesson(seed, device)
    earliest, latest = graph.spans.T
    past, later = int((latest < day.number).sum()), int((earliest >= day.number).sum())
    if not past or not later:
        raise FindspotError(
            f"A test at {day.iso} needs dated statements on both sides of it. "
            f"There are {past} before it and {later} from it on."
        )
    plan = plan_by_time(graph, day.number)
    names, experts = _chosen(graph, None)
    if can_test(plan.test):
        report = backtest(plan, _text(graph, experts, encode), lesson, names, experts).report
    else:
        why = (
            f"Too few to back-test: under {FEWEST_TESTED} new facts from {day.iso} on "
            "join entities that were known before it."
        )
        report = _untested(graph, names, why)
    counts = (
        f"{past} statements lie before {day.iso} and {later} from it on. "
        f"{len(earliest) - past - later} are undated or straddle it, and are on neither side."
    )
    return replace(report, notes=[counts, *report.notes])


def backtest_split(
    split: tuple[Graph, Graph, Graph],
    encode: Encoder,
    *,
    model: str | None = None,
    seed: int = 0,
    device: str = "cpu",
) -> Report:
    """Back-test on given train, valid and test graphs: every model, or one and the baselines."""
    _usable(split[0])
    names, experts = _chosen(split[0], model)
    lesson = _lesson(seed, device)
    text = _text(split[0], experts, encode)
    return backtest(plan_given(*split, seed), text, lesson, names, experts).report


def _chosen(graph: Graph, model: str | None) -> tuple[list[str], list[str]]:
    """The models to report, and the experts that they need."""
    names = model_names(graph)
    if model is not None and model not in names:
        raise FindspotError(f"This graph has no model “{model}”. It has: {', '.join(names)}.")
    experts = experts_for(model or "combined", [name for name in names if name in EXPERTS])
    return list(dict.fromkeys([*BASELINES, model])) if model else names, experts


def _text(graph: Graph, experts: list[str], encode: Encoder) -> Floats:
    """Encoding is slow, so it is left out where no expert would read it."""
    if {"graphsage", "text"} & {*experts}:
        return narrowed(encode(graph.texts))
    return np.empty((len(graph.texts), 0), dtype=np.float32)


def _lesson(seed: int, device: str) -> Lesson:
    if seed < 0:
        raise FindspotError(f"The seed must be 0 or more, not {seed}.")
    check_device(device)
    return Lesson(seed, device)


def _usable(graph: Graph) -> Graph:
    usable = learnable(graph)
    if not len(usable.triples):
        raise FindspotError(
            "There are no facts to train on. Load some that join two different entities, "
            "neither of them a placeholder."
        )
    return usable


def _why_untested(graph: Graph) -> str:
    facts = len(graph.facts)
    if facts * HIDDEN_SHARE < FEWEST_TESTED:
        cause = (
            f"{facts} facts are too few to back-test"
            if facts > 1
            else "1 fact is too few to back-test"
        )
    else:
        cause = "The facts that can be hidden are too few to back-test"
    return (
        f"{cause}: a tenth is hidden, and at least {FEWEST_TESTED} of those must join entities "
        "that have other links. Leads are ranked, but they are untested and have no hit rate."
    )


def _untested(graph: Graph, names: list[str], why: str) -> Report:
    return Report({name: untested_figures() for name in names}, 0, [why], list(graph.predicates))
