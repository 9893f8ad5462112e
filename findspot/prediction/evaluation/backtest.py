"""Every model, tried on facts that neither the experts nor their combiner have seen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from findspot.kge.ranks import ranks
from findspot.kge.triples import IndexPairs, Triples
from findspot.prediction.budget import FOR_DOUBTS, FOR_THE_TEST
from findspot.prediction.ensemble.ensemble import Ensemble, ScoreBatch
from findspot.prediction.ensemble.scoring import Model, log_total, masked
from findspot.prediction.evaluation.calibration import BLANKS, HitRates, list_names
from findspot.prediction.evaluation.evaluation_set import EvaluationSet
from findspot.prediction.evaluation.tuning import FittedFold, fit_models
from findspot.prediction.experts.catalogue import EXPERTS
from findspot.prediction.experts.expert import Arrays, TrainingConfig
from findspot.prediction.experts.roles import NO_BLANK
from findspot.prediction.folds import Fold, FoldPlan
from findspot.prediction.lead import Group
from findspot.prediction.names import BASELINE, COMBINED, KBLRN
from findspot.prediction.ranking.search import (
    KnownTriples,
    Ranking,
    ranking_depth,
    search,
    selected,
)
from findspot.prediction.report import BacktestReport, Figures, by_degree, interval, rank_figures
from findspot.record.graph import NO_EVENT, Flags, Floats, Graph, Ints
from findspot.util.cluster import overlapping

MIN_TESTED = 10
FEW_TESTED = 100


class TrainingSetup(NamedTuple):
    """The models to report, the experts that they need, and what every fit of those shares."""

    models: list[str]
    experts: list[str]
    text: Floats
    config: TrainingConfig
    directions: Floats | None = None
    """What the text vectors were reduced to, if they were."""

    def fit(
        self,
        links: Triples,
        title: str,
        held_out: Triples | None = None,
        earlier: Mapping[str, Arrays] | None = None,
    ) -> Ensemble:
        return Ensemble.fit(links, self.text, self.experts, self.config, held_out, title, earlier)

    def quick(self) -> "TrainingSetup":
        """Return the setup without its slow experts."""
        return self._replace(experts=[name for name in self.experts if not EXPERTS[name].is_slow])


class Tried(NamedTuple):
    """The share of hidden facts among a model's first hundred leads, and its rates by list."""

    precision: float | None
    unlinked: float | None
    stated: float | None
    rates: dict[str, HitRates]


class BacktestResult(NamedTuple):
    """A back-test's report, and all that was fitted for it."""

    report: BacktestReport
    models: dict[str, Model]
    hit_rates: dict[str, dict[str, HitRates]]
    """By model and by list."""
    fitted: list[FittedFold]
    """Every set of experts that was trained, with the facts hidden from it."""


def model_names(graph: Graph) -> list[str]:
    """Return the names of the models that suit a graph."""
    suited = [name for name, expert in EXPERTS.items() if expert.suits(graph)]
    return [*suited, KBLRN, COMBINED]


def can_test(fold: Fold) -> bool:
    """Return whether the fold hides enough facts for a back-test."""
    return fold.given or _tested_facts(EvaluationSet.of(fold)) >= MIN_TESTED


def backtest(plan: FoldPlan, setup: TrainingSetup) -> BacktestResult:
    """Fit the experts on each fold, and the models on what the folds hide. Then test them."""
    fitted, ensemble = fit_folds(plan, setup)
    return try_models(
        plan, fitted, ensemble, fit_models(ensemble, fitted, setup.models, setup.config.seed)
    )


def fit_folds(plan: FoldPlan, setup: TrainingSetup) -> tuple[list[FittedFold], Ensemble]:
    """Return the experts of each tuning fold, and those to test. Only one fold has slow ones."""

    def fitted_on(number: int) -> FittedFold:
        fold, own = folds[number], setup.quick() if number else setup
        ensemble = own.fit(fold.known, f"Training without fold {number + 1}", fold.hidden)
        return FittedFold(ensemble, EvaluationSet.of(fold, also_undated=True))

    folds = [fold for fold in plan.tuning if len(fold.known.edges) and len(fold.hidden.edges)]
    fitted = [*overlapping(fitted_on, range(len(folds if COMBINED in setup.models else folds[:1])))]
    if fitted and fitted[0].ensemble.links is plan.test.known:
        return fitted, fitted[0].ensemble
    earlier = fitted[0].ensemble.learnt if fitted else None
    return fitted, setup.fit(plan.test.known, "Training to test", earlier=earlier)


def try_models(
    plan: FoldPlan, fitted: list[FittedFold], ensemble: Ensemble, models: dict[str, Model]
) -> BacktestResult:
    asked = EvaluationSet.of(plan.test)
    # A benchmark's figure is for the whole of its split.
    if not plan.test.given:
        asked = asked.on_fewer_facts(FOR_THE_TEST.on(ensemble.links))
    test = FittedFold(ensemble, asked)
    tried = _try_leads(test, models)
    report = _report(test, rank_answers(test, models), tried)
    hit_rates = {x: tried[x].rates for x in models if report.models[x]["beats_popularity"]}
    return BacktestResult(report, models, hit_rates, [*fitted, test])


def rank_answers(test: FittedFold, models: Mapping[str, Model]) -> dict[str, Floats]:
    """Return each model's filtered rank of every hidden answer."""

    def read(batch: ScoreBatch, answers: IndexPairs, negatives: Flags) -> list[Floats]:
        return [ranks(model.score(batch).scores, answers, negatives) for model in models.values()]

    parts = test.ask(read, "Ranking the hidden facts")
    return dict(zip(models, np.concatenate(parts, axis=1), strict=True))


def find_doubts(folds: Sequence[FittedFold], model: Model) -> Floats:
    """Return rows of (subject, predicate, object, plausibility), least plausible first.

    Plausibility is the geometric mean of the chance of each end, given the other. A rank would not
    do: even a wrong town outranks all that is no town. Both ends must have other links.
    """

    def read(batch: ScoreBatch, answers: IndexPairs, negatives: Flags) -> tuple[Ints, Floats]:
        scores = model.in_every_fold.score(batch).scores
        own, others = scores[answers], log_total(masked(scores, ~negatives))[answers.rows, 0]
        queries = batch.queries[answers.rows]
        edges = np.column_stack([queries.heads, queries.relations, answers.tails])
        return edges, own - np.logaddexp(own, others)

    found: dict[tuple[int, ...], list[float]] = {}
    for ensemble, evaluation in folds:
        asked = evaluation.on_fewer_facts(FOR_DOUBTS.on(ensemble.links) // len(folds))
        parts = FittedFold(ensemble, asked).ask(read, "Looking for doubtful facts")
        for edges, log_chances in parts:
            triples = ensemble.links.as_stored(edges).tolist()
            for triple, log_chance in zip(triples, log_chances, strict=True):
                found.setdefault(tuple(triple), []).append(log_chance)
    rows = [(*triple, np.exp(np.mean(ends))) for triple, ends in found.items() if len(ends) > 1]
    return np.array(sorted(rows, key=lambda row: row[3]), dtype=np.float64).reshape(-1, 4)


def _try_leads(test: FittedFold, models: Mapping[str, Model]) -> dict[str, Tried]:
    fold = test.evaluation.fold
    known = KnownTriples.of(fold.known, *([fold.aside.graph.triples] if fold.aside else []))
    rankings = search(test.ensemble, known.open_queries(), models, known, title="Trying the leads")
    return {name: _tried(ranking, known, fold.hidden) for name, ranking in rankings.items()}


def _tried(ranking: Ranking, known: KnownTriples, hidden: Triples) -> Tried:
    def hits(leads: Ranking) -> Flags:
        return np.isin(hidden.codes(leads.triples), hidden.codes(hidden.edges))

    def precision(leads: Ranking) -> float | None:
        return float(hits(leads)[:100].mean()) if len(leads.scores) else None

    blanks, weights = known.blanks(ranking.triples), np.ones(len(ranking.scores))
    if (is_blank := blanks[:, 0] != NO_BLANK).any():
        weights[is_blank] = _weights(hidden)[*blanks[is_blank].T]
    # Where the record itself has a blank, nothing can show whether a guess is right.
    ranking, blanks, weights = ranking.take(weights > 0), blanks[weights > 0], weights[weights > 0]
    names, rates = list_names(ranking.groups, known.links_pair(ranking.triples), blanks), {}
    for name in {*names.tolist()} - {""}:
        rows = np.flatnonzero(names == name)[: ranking_depth(known.links)]
        own, counts = ranking.take(rows), weights[rows] if name.startswith(BLANKS) else None
        if curve := HitRates.measured(hits(own), own.scores, counts):
            rates[name] = curve
    hypotheses, stated = (
        precision(selected(ranking.of(group), known, 100, include_linked=False))
        for group in (Group.HYPOTHESES, Group.STATED)
    )
    return Tried(precision(ranking.of(Group.HYPOTHESES)), hypotheses, stated, rates)


def _weights(hidden: Triples) -> sparse.csr_array:
    """Return, by head and relation, 1 shared among the hidden queries of one event, or else 0."""
    events = hidden.graph.events
    events = np.where(events == NO_EVENT, -1 - np.arange(len(events)), events)
    rows = np.unique(
        np.c_[hidden.both_ways(hidden.graph.triples)[:, :2], np.tile(events, 2)], axis=0
    )
    _, batches, sizes = np.unique(rows[:, 1:], axis=0, return_inverse=True, return_counts=True)
    first = np.unique(rows[:, :2], axis=0, return_index=True)[1]
    return sparse.csr_array((1 / sizes[batches[first]], rows[first, :2].T), hidden.roles.shape)


def _tested_facts(evaluation: EvaluationSet) -> int:
    return -(-int(evaluation.counted.sum()) // 2)


def _report(test: FittedFold, ranked: dict[str, Floats], tried: dict[str, Tried]) -> BacktestReport:
    evaluation = test.evaluation
    known, edges, counted = evaluation.fold.known, evaluation.edges, evaluation.counted
    recorded = KnownTriples.of(known)
    is_linked = recorded.links_pair(edges)
    unlinked = counted & ~is_linked
    stated = counted & recorded.screen.are_stated(known.as_stored(edges), is_linked)
    facts = known.fact_numbers(edges[counted])
    degrees = known.degrees[edges[:, [0, 2]]].min(axis=1)

    def figures(name: str) -> Figures:
        own, baseline = 1 / ranked[name][counted], 1 / ranked[BASELINE][counted]
        low, high = interval(own, facts)
        return {
            **rank_figures(ranked[name][counted]),
            "mrr_interval": [max(low, 0.0), min(high, 1.0)],
            "beats_popularity": interval(own - baseline, facts)[0] > 0,
            "precision@100": tried[name].precision,
            "unlinked": {
                **rank_figures(ranked[name][unlinked]),
                "precision@100": tried[name].unlinked,
            },
            "stated": {
                **rank_figures(ranked[name][stated]),
                "precision@100": tried[name].stated,
            },
            "unstated": rank_figures(ranked[name][counted & ~stated]),
            "expected@20": None,
            "by_degree": by_degree(ranked[name], degrees),
        }

    models = {name: figures(name) for name in ranked}
    predicates = known.graph.predicates
    asked = set((edges[counted, 1] % len(predicates)).tolist())
    untested = [name for index, name in enumerate(predicates) if index not in asked]
    tested = _tested_facts(evaluation)
    return BacktestReport(models, tested, _notes(models, tested), untested)


def _notes(models: dict[str, Figures], tested: int) -> list[str]:
    notes = []
    if tested < FEW_TESTED:
        notes.append(f"Only {tested} hidden facts could be tested, so these figures are rough.")
    others = [name for name in models if name != BASELINE]
    if others and not any(models[name]["beats_popularity"] for name in others):
        notes.append(
            "No model clearly beats popularity on this graph, so leads have no hit rate. "
            "Treat them as prompts for research and no more."
        )
    elif COMBINED in models and not models[COMBINED]["beats_popularity"]:
        notes.append(
            "The combined model does not clearly beat popularity on this graph, "
            "so its leads have no hit rate."
        )
    return notes
