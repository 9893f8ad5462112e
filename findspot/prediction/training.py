"""From a graph to trained models: back-test on hidden facts, then fit on all of them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from findspot.errors import BadArgument, FindspotError, NotFound
from findspot.kge.trainer import check_device
from findspot.kge.triples import Triples
from findspot.prediction import folds
from findspot.prediction.evaluation.backtest import (
    MIN_TESTED,
    BacktestResult,
    TrainingSetup,
    backtest,
    can_test,
    find_doubts,
    model_names,
)
from findspot.prediction.evaluation.tuning import experts_for, fit_models
from findspot.prediction.experts.catalogue import EXPERTS
from findspot.prediction.experts.expert import TrainingConfig
from findspot.prediction.names import BASELINES, COMBINED
from findspot.prediction.ranking.candidates import CandidateQueries
from findspot.prediction.ranking.search import KnownTriples, search, shortened
from findspot.prediction.report import BacktestReport, untested_figures
from findspot.prediction.text_features import narrowed
from findspot.prediction.trained import TrainedModels
from findspot.record.graph import Floats, Graph
from findspot.record.when import Day

Encoder = Callable[[list[str]], Floats]


def train(
    graph: Graph, encode: Encoder, *, model: str | None = None, seed: int = 0, device: str = "cpu"
) -> TrainedModels:
    """Back-test and then fit every model, or one and the baselines."""
    links = Triples(_usable(graph))
    setup = _setup(links.graph, encode, model, seed, device)
    plan = folds.plan_at_random(links.graph, seed)
    outcome = backtest(plan, setup) if can_test(plan.test) else None
    doubts: Floats = np.empty((0, 4))
    if outcome:
        doubts = find_doubts(outcome.fitted, outcome.models[model or COMBINED])
        # Their experts take as much memory as those that are fitted next.
        outcome.fitted.clear()
    ensemble = setup.fit(links, "Training on all facts")
    if outcome is None:
        report = _untested(links.graph, setup.models, _why_untested(links.graph))
        outcome = BacktestResult(report, fit_models(ensemble, [], setup.models, seed), {}, [])
    known = KnownTriples.of(links)
    rankings = search(ensemble, CandidateQueries.of(links), outcome.models, known)
    trained = TrainedModels(
        graph=graph,
        text=setup.text,
        report=outcome.report,
        learnt=ensemble.learnt,
        models=outcome.models,
        rankings={name: shortened(ranking, known) for name, ranking in rankings.items()},
        hit_rates=outcome.hit_rates,
        doubted=doubts,
        edges=links.edges,
    )
    for name, figures in trained.report.models.items():
        figures["expected@20"] = trained.expected(20, name)
    return trained


def backtest_before(
    graph: Graph, encode: Encoder, day: Day, *, seed: int = 0, device: str = "cpu"
) -> BacktestReport:
    """Train on what ended before `day`, and test on the facts that are first stated after."""
    graph = _usable(graph)
    earliest, latest = graph.spans.T
    past, later = int((latest < day.number).sum()), int((earliest >= day.number).sum())
    if not past or not later:
        raise BadArgument(
            f"A test at {day.iso} needs dated statements on both sides of it. "
            f"There are {past} before it and {later} from it on."
        )
    plan = folds.plan_by_time(graph, day.number)
    if can_test(plan.test):
        report = backtest(plan, _setup(graph, encode, None, seed, device)).report
    else:
        why = (
            f"Too few to back-test: under {MIN_TESTED} new facts from {day.iso} on "
            "join entities that were known before it."
        )
        report = _untested(graph, model_names(graph), why)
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
) -> BacktestReport:
    """Back-test on given train, valid and test graphs: every model, or one and the baselines."""
    _usable(split[0])
    setup = _setup(split[0], encode, model, seed, device)
    return backtest(folds.plan_given(*split, seed), setup).report


def descriptions(trained: TrainedModels) -> dict[str, str]:
    """Return what each model can and cannot express: the docstring of its class."""
    classes = {name: EXPERTS.get(name, type(model)) for name, model in trained.models.items()}
    return {name: " ".join((own.__doc__ or "").split()) for name, own in classes.items()}


def _setup(
    graph: Graph, encode: Encoder, model: str | None, seed: int, device: str
) -> TrainingSetup:
    if seed < 0:
        raise BadArgument(f"The seed must be 0 or more, not {seed}.")
    check_device(device)
    names = model_names(graph)
    if model is not None and model not in names:
        raise NotFound(f"This graph has no model “{model}”. It has: {', '.join(names)}.")
    experts = experts_for(model or COMBINED, [name for name in names if name in EXPERTS])
    # Encoding is slow, so it is left out where no expert would read it.
    reads_text = any(EXPERTS[name].reads_text for name in experts)
    text = narrowed(encode(graph.texts)) if reads_text else np.empty((len(graph.texts), 0), "f4")
    reported = [*dict.fromkeys([*BASELINES, model])] if model else names
    return TrainingSetup(reported, experts, text, TrainingConfig(seed, device))


def _usable(graph: Graph) -> Graph:
    usable = folds.learnable(graph)
    if not len(usable.triples):
        raise FindspotError(
            "There are no facts to train on. Load some that join two different entities, "
            "neither of them a placeholder."
        )
    return usable


def _why_untested(graph: Graph) -> str:
    facts = len(graph.facts)
    few = "1 fact is" if facts == 1 else f"{facts} facts are"
    which = few if facts * folds.HIDDEN_SHARE < MIN_TESTED else "The facts that can be hidden are"
    return (
        f"{which} too few to back-test: a tenth is hidden, and at least {MIN_TESTED} of those "
        "must join entities that have other links. Leads are ranked, but they are untested and "
        "have no hit rate."
    )


def _untested(graph: Graph, names: list[str], why: str) -> BacktestReport:
    figures = {name: untested_figures() for name in names}
    return BacktestReport(figures, 0, [why], list(graph.predicates))
