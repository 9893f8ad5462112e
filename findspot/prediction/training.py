"""From a graph to trained models: back-test on hidden facts, then fit on all of them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from findspot.errors import BadArgument, FindspotError, NotFound
from findspot.kge.hyperparameters import EFFORT
from findspot.kge.trainer import check_device
from findspot.kge.triples import Triples
from findspot.prediction import folds
from findspot.prediction.ensemble.ensemble import Ensemble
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
from findspot.prediction.giveaways import with_batches, with_copies
from findspot.prediction.growth import Growth
from findspot.prediction.names import BASELINES, COMBINED, GRAPHSAGE, RULES
from findspot.prediction.ranking.search import NO_RANKING, KnownTriples, search, shortened
from findspot.prediction.report import BacktestReport, untested_figures
from findspot.prediction.text_features import main_directions, narrowed
from findspot.prediction.trained import TrainedModels
from findspot.record.graph import Floats, Graph
from findspot.record.when import Day

Encoder = Callable[[list[str]], Floats]
# A back-test stands until the graph has grown by this share.
MOST_GROWTH = 0.03
# The share of its steps that an embedding model takes to learn a few more facts.
FURTHER = 0.12


def train(
    graph: Graph,
    encode: Encoder,
    *,
    model: str | None = None,
    seed: int = 0,
    device: str | None = None,
) -> TrainedModels:
    """Back-test and then fit every model, or one and the baselines."""
    links = Triples(_usable(graph))
    setup = _setup(links.graph, encode, model, seed, device)
    plan = folds.plan_at_random(with_copies(with_batches(links.graph)), seed)
    outcome = backtest(plan, setup) if can_test(plan.test) else None
    doubts: Floats = np.empty((0, 4))
    earlier = outcome.fitted[-1].ensemble.learnt if outcome else None
    if outcome:
        doubts = find_doubts(outcome.fitted, outcome.models[model or COMBINED])
        # Their experts take as much memory as those that are fitted next.
        outcome.fitted.clear()
    ensemble = setup.fit(links, "Training on all facts", earlier=earlier)
    if outcome is None:
        report = _untested(links.graph, setup.models, _why_untested(links.graph))
        outcome = BacktestResult(report, fit_models(ensemble, [], setup.models, seed), {}, [])
    trained = TrainedModels(
        graph=graph,
        text=setup.text,
        report=outcome.report,
        learnt=ensemble.learnt,
        models=outcome.models,
        rankings={},
        hit_rates=outcome.hit_rates,
        doubted=doubts,
        statements_tested=len(graph.triples) if outcome.report.tested else 0,
        directions=setup.directions,
    )
    return _ranked(trained, ensemble)


def update(
    earlier: TrainedModels,
    graph: Graph,
    encode: Encoder,
    *,
    seed: int = 0,
    device: str | None = None,
) -> TrainedModels | None:
    """Bring models up to date with a few more facts, under the back-test that they have.

    It returns None if the graph has changed in any other way, or has grown too much for that test.
    """
    growth, tested = Growth(earlier.graph, graph), earlier.statements_tested
    added = len(graph.triples) - tested
    if not 0 <= added <= MOST_GROWTH * tested or not growth.only_adds:
        return None
    if model_names(folds.learnable(graph)) != model_names(folds.learnable(earlier.graph)):
        return None
    check_device(device)
    further = FURTHER if len(graph.triples) > len(earlier.graph.triples) else 0
    config = TrainingConfig(seed, device, EFFORT if COMBINED in earlier.models else 1, further)
    text, ensemble = _resumed(earlier, growth, encode, [*earlier.learnt], config)
    doubted = np.c_[growth.renumbered(earlier.doubted[:, :3].astype(int)), earlier.doubted[:, 3]]
    report = earlier.report.after(added, {*graph.predicates} - {*earlier.graph.predicates})
    updated = replace(earlier, graph=graph, text=text, report=report, doubted=doubted)
    return _ranked(replace(updated, learnt=ensemble.learnt), ensemble)


def for_newcomers(earlier: TrainedModels, graph: Graph, encode: Encoder) -> TrainedModels:
    """Return GraphSAGE as it was trained, reading a later graph. Its leads have no hit rate."""
    growth, config = Growth(earlier.graph, graph), TrainingConfig(further=0)
    text, ensemble = _resumed(earlier, growth, encode, [GRAPHSAGE, RULES], config)
    models, rankings = {GRAPHSAGE: earlier.models[GRAPHSAGE]}, {GRAPHSAGE: NO_RANKING}
    return TrainedModels(
        graph, text, earlier.report, ensemble.learnt, models, rankings, {}, np.empty((0, 4))
    )


def backtest_before(
    graph: Graph, encode: Encoder, day: Day, *, seed: int = 0, device: str | None = None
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
    device: str | None = None,
) -> BacktestReport:
    """Back-test on given train, valid and test graphs: every model, or one and the baselines."""
    _usable(split[0])
    setup = _setup(split[0], encode, model, seed, device)
    return backtest(folds.plan_given(*split, seed), setup).report


def descriptions(trained: TrainedModels) -> dict[str, str]:
    """Return what each model can and cannot express: the docstring of its class."""
    classes = {name: EXPERTS.get(name, type(model)) for name, model in trained.models.items()}
    return {name: " ".join((own.__doc__ or "").split()) for name, own in classes.items()}


def _resumed(
    earlier: TrainedModels,
    growth: Growth,
    encode: Encoder,
    names: list[str],
    config: TrainingConfig,
) -> tuple[Floats, Ensemble]:
    texts, links = growth.later.texts, Triples(_usable(growth.later))
    text = np.empty((len(texts), 0), "f4")
    if earlier.text.shape[1]:
        text = narrowed(encode(texts), earlier.directions)
    start = {name: growth.carried(earlier.learnt[name]) for name in names if EXPERTS[name].is_slow}
    return text, Ensemble.fit(links, text, names, config, None, "Learning the new facts", start)


def _ranked(trained: TrainedModels, ensemble: Ensemble) -> TrainedModels:
    """Return the models with their best leads, and with how many of those should be right."""
    links, known = ensemble.links, KnownTriples.of(ensemble.links)
    found = search(ensemble, known.open_queries(), trained.models, known)
    rankings = {name: shortened(ranking, known) for name, ranking in found.items()}
    trained = replace(trained, rankings=rankings, edges=links.edges)
    for name, figures in trained.report.models.items():
        figures["expected@20"] = trained.expected(20, name)
    return trained


def _setup(
    graph: Graph, encode: Encoder, model: str | None, seed: int, device: str | None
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
    text = encode(graph.texts) if reads_text else np.empty((len(graph.texts), 0), "f4")
    text = narrowed(text, directions := main_directions(text))
    reported = [*dict.fromkeys([*BASELINES, model])] if model else names
    effort = EFFORT if model in {None, COMBINED} else 1
    return TrainingSetup(reported, experts, text, TrainingConfig(seed, device, effort), directions)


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
