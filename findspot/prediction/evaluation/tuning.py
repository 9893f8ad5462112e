"""Fits the models that join experts, on facts that those experts have not seen."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from findspot.kge.parallel import Result
from findspot.kge.triples import IndexPairs, QueryBatch
from findspot.prediction.budget import FOR_MISSING_COUNT, FOR_RERANKER, FOR_WEIGHTS, Budget
from findspot.prediction.ensemble import combiner
from findspot.prediction.ensemble.ensemble import Ensemble, ScoreBatch, expert_of
from findspot.prediction.ensemble.product import (
    Product,
    TrainingSample,
    extend_product,
    fit_product,
    sample,
)
from findspot.prediction.ensemble.scoring import Model, SingleExpert
from findspot.prediction.ensemble.trees import Trees
from findspot.prediction.evaluation.evaluation_set import EvaluationSet
from findspot.prediction.folds import Fold
from findspot.prediction.names import BASELINES, COMBINED, KBLRN
from findspot.prediction.ranking.candidates import CandidateQueries
from findspot.record.graph import Flags, Floats
from findspot.util.cluster import overlapping
from findspot.util.progress import step

KBLRN_FEATURES = ("complex/score", "rules/all paths", "rules/best constant", "numbers/score")


class FittedFold(NamedTuple):
    """An ensemble, and queries whose answers it has not seen."""

    ensemble: Ensemble
    evaluation: EvaluationSet

    def ask(
        self, read: Callable[[ScoreBatch, IndexPairs, Flags], Result], title: str | None = None
    ) -> list[Result]:
        """Return what `read` makes of each batch, with its answers and their negatives."""
        asked, fold = self.evaluation, self.evaluation.fold

        def answer(batch: ScoreBatch) -> Result:
            start, stop = asked.rows.searchsorted([batch.start, batch.start + len(batch.queries)])
            answers = IndexPairs(asked.rows[start:stop] - batch.start, asked.answers[start:stop])
            # The negatives are the tails that no part of the fold holds true.
            negatives = ~batch.filter_mask
            for links in fold.true:
                negatives[links.answers(batch.queries, same_day=fold.given)] = False
            return read(batch, answers, negatives)

        return self.ensemble.ask(asked.queries, answer, same_day=fold.given, title=title)


def fit_models(
    ensemble: Ensemble,
    folds: Sequence[FittedFold],
    names: Collection[str],
    seed: int,
    without: Collection[str] = (),
) -> dict[str, Model]:
    """Fit the named models, `without` some experts or features.

    With no query to fit on, the experts get equal weights.
    """
    models: dict[str, Model] = {n: SingleExpert(n) for n in names if n in ensemble.experts}
    if len(models) == len(names):
        return models
    folds = [each for each in folds if len(each.evaluation.answers)]
    whole = [each for each in folds if each.ensemble.experts.keys() == ensemble.experts.keys()]
    quick = [each for each in folds if each not in whole]
    features = _features(ensemble, without)
    with step("Fitting the combiner", 3) as advance:
        samples = _samples(whole, seed, features) if whole else None

        def product(wanted: list[str]) -> Product:
            return fit_product(features, wanted, samples) if samples else Product.even(wanted)

        if KBLRN in names:
            models[KBLRN] = product([feature for feature in features if feature in KBLRN_FEATURES])
        if COMBINED in names:
            if quick:
                common = _features(quick[0].ensemble, without)
                base = fit_product(common, common, _samples(folds, seed, common))
                extended = extend_product(base, features, samples) if samples else base
                model = combiner.Combiner(extended, quick=base)
            else:
                model = combiner.Combiner(product(features))
            advance()
            reranker = _reranker(model, folds, seed) if folds else None
            advance()
            missing_count = _missing_count(model, folds, seed) if folds else None
            advance()
            models[COMBINED] = replace(model, reranker=reranker, missing_count=missing_count)
    return models


def experts_for(model: str, suited: Collection[str]) -> list[str]:
    """Return the experts that a model needs, and the baselines."""
    needed = set(map(expert_of, KBLRN_FEATURES)) if model == KBLRN else {model}
    return [name for name in suited if model == COMBINED or name in {*BASELINES, *needed}]


def _features(ensemble: Ensemble, without: Collection[str]) -> list[str]:
    nothing = np.zeros(1, dtype=np.int64)
    names = ensemble.score_batch(QueryBatch.undated(nothing, nothing)).features
    return [name for name in names if name not in without and expert_of(name) not in without]


def _sampled(folds: Sequence[FittedFold], budget: Budget) -> list[FittedFold]:
    most = budget.on(folds[0].ensemble.links) // len(folds)
    return [FittedFold(ensemble, asked.sample(most)) for ensemble, asked in folds]


def _of_each(
    folds: Sequence[FittedFold], ask: Callable[[FittedFold], list[Result]]
) -> list[Result]:
    """Return the answers of all the folds, which a cluster works on at once."""
    return [part for parts in overlapping(ask, folds) for part in parts]


def _samples(folds: Sequence[FittedFold], seed: int, features: list[str]) -> TrainingSample:
    def read(batch: ScoreBatch, answers: IndexPairs, negatives: Flags) -> TrainingSample:
        batch = batch._replace(features={name: batch.features[name] for name in features})
        return sample(batch, answers, negatives, np.random.default_rng([seed, batch.start]))

    parts = _of_each(_sampled(folds, FOR_WEIGHTS), lambda each: each.ask(read))
    return TrainingSample(*map(np.concatenate, zip(*parts, strict=True)))


def _reranker(model: combiner.Combiner, folds: Sequence[FittedFold], seed: int) -> Trees | None:
    def read(batch: ScoreBatch, answers: IndexPairs, _: Flags) -> tuple[Floats, Floats, Flags]:
        listed = model.shortlisted(batch)[1]
        hidden = np.take_along_axis(_hidden(batch, answers), listed.tails, axis=1)
        found = hidden.any(axis=1)
        return listed.inputs[found], listed.scores[found], hidden[found]

    parts = _of_each(_sampled(folds, FOR_RERANKER), lambda each: each.ask(read))
    inputs, scores, answers = map(np.concatenate, zip(*parts, strict=True))
    return combiner.fit_reranker(inputs, scores, answers.astype(np.float32), seed)


def _missing_count(
    model: combiner.Combiner, folds: Sequence[FittedFold], seed: int
) -> Trees | None:
    def read(fold: Fold, asked: CandidateQueries, batch: ScoreBatch) -> tuple[Floats, ...]:
        summary = model.shortlisted(batch)[1].summary
        hidden = _hidden(batch, fold.hidden.answers(batch.queries))
        return summary, asked.prior_of(batch), hidden[:, fold.known.degrees > 0].sum(axis=1)

    def asked(each: FittedFold) -> list[tuple[Floats, ...]]:
        ensemble, evaluation = each
        most = FOR_MISSING_COUNT.on(ensemble.links) // len(folds)
        candidates = CandidateQueries.of(ensemble.links).thinned(most)
        return ensemble.ask(candidates.queries, partial(read, evaluation.fold, candidates))

    parts = _of_each(folds, asked)
    summaries, prior, missing = map(np.concatenate, zip(*parts, strict=True))
    return combiner.fit_missing_count(summaries, prior, missing, seed)


def _hidden(batch: ScoreBatch, answers: IndexPairs) -> Flags:
    hidden = np.zeros_like(batch.filter_mask)
    hidden[answers] = True
    return hidden & ~batch.filter_mask
