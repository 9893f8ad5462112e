"""The `combined` model: a product of all the experts, whose best tails boosted trees reorder.

The trees learn what a sum cannot, such as which expert to trust for which kind of query.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import lightgbm
import numpy as np

from findspot.kge.links import Cells
from findspot.prediction.panel import Opinions, expert_of
from findspot.prediction.product import Product
from findspot.prediction.scoring import Verdict, best, log_total, opened, shares_by_expert
from findspot.record.graph import Flags, Floats, Ints

SHORTLIST = 48
FEWEST_QUESTIONS = 100
MOST_TREES = 300
# One thread, for the reason given in `kge.cores`.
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
    features: Floats
    """Queries by tails by features: the signals, their gaps to the best, and the context."""
    summary: Floats
    """Each query's best value of every signal, its context, and the chance of its best tail."""


def shortlist(product: Product, block: Opinions, scores: Floats) -> Shortlist:
    candidates = opened(scores, block.closed)
    tails = best(candidates, SHORTLIST)
    rows = np.arange(len(tails))[:, None]
    listed = np.maximum(candidates[rows, tails], -1e9)
    values = np.stack([block.signals[signal][rows, tails] for signal in product.signals], axis=2)
    peaks = np.where(block.closed[rows, tails, None], -99, values).max(axis=1)
    sureness = listed.max(axis=1, keepdims=True) - log_total(candidates)
    summary = np.column_stack([peaks, block.context, sureness])
    return Shortlist(tails, listed, _features(values, summary[:, None]), summary)


def _features(values: Floats, summary: Floats) -> Floats:
    peaks, context = np.split(summary, [values.shape[-1]], axis=-1)
    context = np.broadcast_to(context, (*values.shape[:-1], context.shape[-1]))
    return np.concatenate([values, values - peaks, context], axis=-1)


@dataclass(frozen=True, eq=False)
class Combiner:
    product: Product
    order: lightgbm.Booster | None = None
    """What to add to the product's score. None where there was too little to fit it on."""
    wants: lightgbm.Booster | None = None
    """The logarithm of what to multiply a query's prior demand by."""

    @property
    def experts(self) -> set[str]:
        return self.product.experts

    def judge(self, block: Opinions) -> Verdict:
        scores = self.product.judge(block).scores
        listed = shortlist(self.product, block, scores)
        if self.order:
            features = listed.features.reshape(listed.tails.size, -1)
            new = listed.scores + _predicted(self.order, features).reshape(listed.tails.shape)
            # The shortlist keeps its share of the chances, so it stays on the others' scale.
            new += log_total(listed.scores) - log_total(new)
            rows = np.arange(len(new))[:, None]
            kept = scores[rows, listed.tails]
            scores[rows, listed.tails] = np.where(block.closed[rows, listed.tails], kept, new)
        return Verdict(scores, listed.summary)

    def demand(self, block: Opinions, verdict: Verdict, prior: Floats) -> Floats:
        if not self.wants:
            return prior
        return prior * np.exp(_predicted(self.wants, np.c_[verdict.summary, np.log(prior)]))

    def clues(self, block: Opinions, verdict: Verdict, cells: Cells) -> Floats:
        values = np.column_stack([block.signals[s][cells] for s in self.product.signals])
        features = _features(values, verdict.summary[cells.rows])
        return np.column_stack([self.product.clues(block, verdict, cells), features])

    def shares(self, clues: Floats) -> list[dict[str, float]]:
        """The product's terms, with the trees' SHAP values added."""
        count = len(self.product.signals)
        parts = clues[:, :count] * self.product.weights
        if self.order and len(clues):
            added = _predicted(self.order, clues[:, count:], pred_contrib=True)
            parts = parts + added[:, :count] + added[:, count : 2 * count]
        return shares_by_expert(parts, [expert_of(signal) for signal in self.product.signals])


def fit_order(
    features: Floats, scores: Floats, answers: Floats, seed: int
) -> lightgbm.Booster | None:
    """Trees under a softmax over each shortlist. `answers` is 1 at each hidden tail."""
    if len(answers) < FEWEST_QUESTIONS:
        return None
    checked = np.random.default_rng(seed).random(len(answers)) < 0.15

    def rows(chosen: Flags) -> lightgbm.Dataset:
        table = features[chosen].reshape(-1, features.shape[2])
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
        "learning_rate": 0.07,
        "num_leaves": int(np.clip(len(answers) // 200, 6, 40)),
        "min_sum_hessian_in_leaf": 5,
        "lambda_l2": 20,
        "feature_fraction": 0.3,
    }
    stop = lightgbm.early_stopping(30, verbose=False)
    trees = lightgbm.train(
        settings, rows(~checked), MOST_TREES, [rows(checked)], feval=loss, callbacks=[stop]
    )
    return lightgbm.Booster(model_str=trees.model_to_string())


def fit_wants(
    summaries: Floats, prior: Floats, missing: Floats, seed: int
) -> lightgbm.Booster | None:
    """A Poisson regression of the number of hidden tails, which most queries do not have."""
    if np.count_nonzero(missing) < FEWEST_QUESTIONS:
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
    return np.asarray(
        trees.predict(rows, raw_score=True, num_threads=1, **options), dtype=np.float32
    )
