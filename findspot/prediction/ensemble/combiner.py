"""The `combined` model: a product of all the experts, whose best tails boosted trees reorder.

The trees learn what a sum cannot, such as which expert to trust for which kind of query.
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import lightgbm
import numpy as np

from findspot.kge.triples import IndexPairs
from findspot.prediction.ensemble.ensemble import ScoreBatch
from findspot.prediction.ensemble.product import Product
from findspot.prediction.ensemble.scoring import Model, Scores, best, log_total, masked
from findspot.record.graph import Flags, Floats, Ints

SHORTLIST = 48
MIN_QUERIES = 100
MAX_TREES = 140
# One thread, for the reason given in `kge.parallel`.
TREES = {
    "num_threads": 1,
    "verbosity": -1,
    "deterministic": True,
    "force_col_wise": True,
    "max_bin": 63,
}


class Shortlist(NamedTuple):
    """Each query's best open tails by the product."""

    tails: Ints
    scores: Floats
    inputs: Floats
    """Queries by tails by features: the experts' own, their gaps to the best, and the context."""
    summary: Floats
    """Each query's best value of every feature, its context, and the chance of its best tail."""


def shortlist(features: list[str], batch: ScoreBatch, scores: Floats) -> Shortlist:
    """Return each query's best tails, with the reranker's inputs for them."""
    candidates = masked(scores, batch.filter_mask)
    tails = best(candidates, SHORTLIST)
    rows = np.arange(len(tails))[:, None]
    listed = np.maximum(candidates[rows, tails], -1e9)
    values = np.stack([batch.features[name][rows, tails] for name in features], axis=2)
    peaks = np.where(batch.filter_mask[rows, tails, None], -99, values).max(axis=1)
    sureness = listed.max(axis=1, keepdims=True) - log_total(candidates)
    summary = np.column_stack([peaks, batch.context, sureness])
    return Shortlist(tails, listed, _inputs(values, summary[:, None]), summary)


def _inputs(values: Floats, summary: Floats) -> Floats:
    peaks, context = np.split(summary, [values.shape[-1]], axis=-1)
    context = np.broadcast_to(context, (*values.shape[:-1], context.shape[-1]))
    return np.concatenate([values, values - peaks, context], axis=-1)


@dataclass(frozen=True, eq=False)
class Combiner(Model):
    """All the experts, weighed on facts that were hidden from them.

    Each is trusted more where it does well. Like them, it finds what resembles the record, gaps and
    biases included. It cannot know what is true.
    """

    product: Product
    reranker: lightgbm.Booster | None = None
    """What to add to the product's score. None where there was too little to fit it on."""
    missing_count: lightgbm.Booster | None = None
    """The logarithm of what to multiply a query's prior count of missing tails by."""
    quick: Product | None = None
    """The product of the experts that every fold had, unless that is all of them.

    Its features come first in `product`, and the trees read no others.
    """

    @property
    def experts(self) -> set[str]:
        return self.product.experts

    @property
    def in_every_fold(self) -> "Combiner":
        return replace(self, product=self.quick or self.product)

    @property
    def _tree_features(self) -> list[str]:
        return (self.quick or self.product).features

    def shortlisted(self, batch: ScoreBatch) -> tuple[Floats, Shortlist]:
        """Return the scores before reranking, by the experts that the batch has, and their best."""
        is_whole = batch.features.keys() >= {*self.product.features}
        scores = (self if is_whole else self.in_every_fold).product.score(batch).scores
        return scores, shortlist(self._tree_features, batch, scores)

    def score(self, batch: ScoreBatch) -> Scores:
        scores, listed = self.shortlisted(batch)
        if self.reranker:
            inputs = listed.inputs.reshape(listed.tails.size, -1)
            new = listed.scores + _predicted(self.reranker, inputs).reshape(listed.tails.shape)
            # The shortlist keeps its share of the chances, so it stays on the others' scale.
            new += log_total(listed.scores) - log_total(new)
            rows = np.arange(len(new))[:, None]
            kept = scores[rows, listed.tails]
            scores[rows, listed.tails] = np.where(batch.filter_mask[rows, listed.tails], kept, new)
        return Scores(scores, listed.summary)

    def expected_missing(self, batch: ScoreBatch, scored: Scores, prior: Floats) -> Floats:
        if not self.missing_count:
            return prior
        return prior * np.exp(_predicted(self.missing_count, np.c_[scored.summary, np.log(prior)]))

    def explanation(self, batch: ScoreBatch, scored: Scores, cells: IndexPairs) -> Floats:
        values = np.column_stack([batch.features[s][cells] for s in self._tree_features])
        inputs = _inputs(values, scored.summary[cells.rows])
        return np.column_stack([self.product.explanation(batch, scored, cells), inputs])

    def attributions(self, explanation: Floats) -> list[dict[str, float]]:
        """Return the product's attributions, with the reranker's SHAP values added."""
        terms, inputs = np.split(explanation, [len(self.product.features)], axis=1)
        if not (self.reranker and len(explanation)):
            return self.product.attributions(terms)
        shap = _predicted(self.reranker, inputs, pred_contrib=True)
        count, added = len(self._tree_features), np.zeros_like(terms)
        added[:, :count] = shap[:, :count] + shap[:, count : 2 * count]
        return self.product.attributions(terms, [added])


def fit_reranker(
    inputs: Floats, scores: Floats, answers: Floats, seed: int
) -> lightgbm.Booster | None:
    """Fit boosted trees under a softmax over each shortlist. `answers` is 1 at a hidden tail."""
    if len(answers) < MIN_QUERIES:
        return None
    checked = np.random.default_rng(seed).random(len(answers)) < 0.15

    def rows(chosen: Flags) -> lightgbm.Dataset:
        table = inputs[chosen].reshape(-1, inputs.shape[2])
        return lightgbm.Dataset(table, answers[chosen].ravel(), init_score=scores[chosen].ravel())

    def log_chances(raw: Floats) -> Floats:
        raw = raw.reshape(-1, answers.shape[1])
        return raw - log_total(raw)

    taught, asked = answers[~checked], answers[checked]

    def slope(raw: Floats, _: lightgbm.Dataset) -> tuple[Floats, Floats]:
        chances = np.exp(log_chances(raw))
        expected = chances * taught.sum(axis=1, keepdims=True)
        return (expected - taught).ravel(), (expected * (1 - chances) + 1e-6).ravel()

    def loss(raw: Floats, _: lightgbm.Dataset) -> tuple[str, float, bool]:
        return "loss", -float((log_chances(raw) * asked).sum()), False

    settings = {
        **TREES,
        "objective": slope,
        "seed": seed,
        "learning_rate": 0.14,
        "num_leaves": int(np.clip(len(answers) // 200, 6, 40)),
        "min_sum_hessian_in_leaf": 5,
        "lambda_l2": 20,
        "feature_fraction": 0.3,
    }
    stop = lightgbm.early_stopping(15, verbose=False)
    trees = lightgbm.train(
        settings, rows(~checked), MAX_TREES, [rows(checked)], feval=loss, callbacks=[stop]
    )
    return lightgbm.Booster(model_str=trees.model_to_string())


def fit_missing_count(
    summaries: Floats, prior: Floats, missing: Floats, seed: int
) -> lightgbm.Booster | None:
    """Fit a Poisson regression of the number of hidden tails, which most queries do not have."""
    if np.count_nonzero(missing) < MIN_QUERIES:
        return None
    settings = {
        **TREES,
        "objective": "poisson",
        "seed": seed,
        "learning_rate": 0.1,
        "num_leaves": 6,
        "min_data_in_leaf": 50,
        "lambda_l2": 10,
        "feature_fraction": 0.3,
    }
    rows = lightgbm.Dataset(np.c_[summaries, np.log(prior)], missing, init_score=np.log(prior))
    return lightgbm.Booster(model_str=lightgbm.train(settings, rows, 80).model_to_string())


def _predicted(trees: lightgbm.Booster, rows: Floats, **options: Any) -> Floats:
    raw = trees.predict(rows, raw_score=True, num_threads=1, **options)
    return np.asarray(raw, dtype=np.float32)
