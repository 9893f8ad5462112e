"""Every model, tried on facts that neither the experts nor their combiner have seen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from findspot.kge.links import Cells
from findspot.kge.ranks import ranks
from findspot.prediction.budget import FOR_THE_TEST
from findspot.prediction.calibration import HitRates
from findspot.prediction.experts.catalogue import EXPERTS
from findspot.prediction.experts.expert import Lesson
from findspot.prediction.folds import Fold, Plan
from findspot.prediction.listing import Listing, Ruled, listing_depth, search, selected
from findspot.prediction.panel import Opinions, Panel
from findspot.prediction.pool import Pool
from findspot.prediction.questions import Questions
from findspot.prediction.report import BASELINE, Figures, Report, by_degree, interval, rank_figures
from findspot.prediction.scoring import Model
from findspot.prediction.tuning import Round, fit_models
from findspot.record.graph import Flags, Floats, Graph

FEWEST_TESTED = 10
FEW_TESTED = 100


class Tried(NamedTuple):
    """A model's leads, in the order that a user would see them."""

    hits: Flags
    """Which were hidden facts."""
    scores: Floats


class Outcome(NamedTuple):
    report: Report
    models: dict[str, Model]
    hit_rates: dict[str, dict[str, HitRates]]
    """By model, for its `unlinked` list and for the list of `all` pairs."""
    rounds: list[Round]
    """Every set of experts that was trained, with the facts hidden from it."""


def model_names(graph: Graph) -> list[str]:
    suited = [name for name, expert in EXPERTS.items() if expert.suits(name, graph)]
    return [*suited, "kblrn", "combined"]


def can_test(fold: Fold) -> bool:
    questions = Questions.of(fold)
    return fold.given or _tested_facts(questions) >= FEWEST_TESTED


def backtest(
    plan: Plan, text: Floats, lesson: Lesson, names: Sequence[str], experts: Sequence[str]
) -> Outcome:
    """Fit the `experts` on each fold, and the models of these `names` on what the folds hide."""
    rounds = []
    folds = [fold for fold in plan.tuning if len(fold.known.edges) and len(fold.hidden.edges)]
    for number, fold in enumerate(folds if {"kblrn", "combined"} & {*names} else folds[:1], 1):
        title = f"Training without fold {number}"
        panel = Panel.fit(fold.known, text, experts, lesson, fold.hidden, title)
        rounds.append(Round(panel, Questions.of(fold, also_undated=True)))
    if rounds and rounds[0].panel.links is plan.test.known:
        panel = rounds[0].panel
    else:
        panel = Panel.fit(plan.test.known, text, experts, lesson, title="Training for the test")
    models = fit_models(panel, rounds, names, lesson.seed)
    asked = Questions.of(plan.test)
    # A benchmark's figure is for the whole of its split.
    test = Round(
        panel, asked if plan.test.given else asked.on_fewer_facts(FOR_THE_TEST.on(panel.links))
    )
    tried = _try_leads(test, models)
    report = _report(test, rank_answers(test, models), tried)
    hit_rates = {
        name: {kind: HitRates.measured(*leads) for kind, leads in tried[name].items()}
        for name in models
        if report.models[name]["beats_popularity"]
    }
    return Outcome(report, models, hit_rates, [*rounds, test])


def rank_answers(test: Round, models: Mapping[str, Model]) -> dict[str, Floats]:
    def read(block: Opinions, answers: Cells, rivals: Flags) -> list[Floats]:
        return [ranks(model.judge(block).scores, answers, rivals) for model in models.values()]

    parts = test.ask(read, "Ranking the hidden facts")
    return dict(zip(models, np.concatenate(parts, axis=1), strict=True))


def _try_leads(test: Round, models: Mapping[str, Model]) -> dict[str, dict[str, Tried]]:
    fold = test.questions.fold
    ruled = _on_record(fold)
    hidden = fold.hidden.codes(fold.hidden.edges)
    depth = listing_depth(fold.known)
    listings = search(test.panel, Pool.of(fold.known), models, ruled, title="Trying the leads")

    def tried(listing: Listing, kind: str) -> Tried:
        leads = selected(listing, ruled, depth, include_linked=kind == "all")
        return Tried(np.isin(fold.known.codes(leads.triples), hidden), leads.scores)

    return {
        name: {kind: tried(listing, kind) for kind in ("unlinked", "all")}
        for name, listing in listings.items()
    }


def _on_record(fold: Fold) -> Ruled:
    return Ruled(fold.known, *([fold.aside.graph.triples] if fold.aside else []))


def _tested_facts(questions: Questions) -> int:
    return -(-int(questions.counted.sum()) // 2)


def _report(test: Round, ranked: dict[str, Floats], tried: dict[str, dict[str, Tried]]) -> Report:
    questions = test.questions
    known, edges, counted = questions.fold.known, questions.edges, questions.counted
    unlinked = counted & ~Ruled(known).links_pair(edges)
    facts = known.fact_numbers(edges[counted])
    degrees = known.degrees[edges[:, [0, 2]]].min(axis=1)

    def figures(name: str) -> Figures:
        own, baseline = 1 / ranked[name][counted], 1 / ranked[BASELINE][counted]
        low, high = interval(own, facts)
        precision = {
            kind: float(hits[:100].mean()) if len(hits) else None
            for kind, (hits, _) in tried[name].items()
        }
        return {
            **rank_figures(ranked[name][counted]),
            "mrr_interval": [max(low, 0.0), min(high, 1.0)],
            "beats_popularity": interval(own - baseline, facts)[0] > 0,
            "precision@100": precision["all"],
            "unlinked": {
                **rank_figures(ranked[name][unlinked]),
                "precision@100": precision["unlinked"],
            },
            "by_degree": by_degree(ranked[name], degrees),
        }

    models = {name: figures(name) for name in ranked}
    predicates = known.graph.predicates
    asked = set((edges[counted, 1] % len(predicates)).tolist())
    untested = [name for index, name in enumerate(predicates) if index not in asked]
    tested = _tested_facts(questions)
    return Report(models, tested, _notes(models, tested), untested)


def _notes(models: dict[str, Figures], tested: int) -> list[str]:
    notes = []
    if tested < FEW_TESTED:
        notes.append(f"Only {tested} hidden facts could be tested, so these figures are rough.")
    rivals = [name for name in models if name != BASELINE]
    if rivals and not any(models[name]["beats_popularity"] for name in rivals):
        notes.append(
            "No model clearly beats popularity on this graph, so leads have no hit rate. "
            "Treat them as prompts for research and no more."
        )
    elif "combined" in models and not models["combined"]["beats_popularity"]:
        notes.append(
            "The combined model does not clearly beat popularity on this graph, "
            "so its leads have no hit rate."
        )
    return notes
