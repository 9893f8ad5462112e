"""The `combined` model: a product of all the experts, whose best tails boosted trees reorder.

The trees learn what a sum cannot, such as which expert to trust for which kind of query.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from findspot.kge.triples import IndexPairs
from findspot.prediction.ensemble.ensemble import ScoreBatch
from findspot.prediction.ensemble.product import Product
from findspot.prediction.ensemble.scoring import Model, Scores, best, log_total, masked
from findspot.prediction.ensemble.trees import Settings, Trees, boosted
from findspot.record.graph import Flags, Floats, Ints

SHORTLIST = 48
MIN_QUERIES = 100
RERANKER = Settings(trees=140, leaves=40, learning_rate=0.14, l2=20, least_rows=20, least_hessian=5)
MISSING_COUNT = Settings(trees=80, leaves=6, learning_rate=0.1, l2=10, least_rows=50)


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
    reranker: Trees | None = None
    """What to add to the product's score. None where there was too little to fit it on."""
    missing_count: Trees | None = None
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
            new = listed.scores + self.reranker.predict(inputs).reshape(listed.tails.shape)
            # The shortlist keeps its share of the chances, so it stays on the others' scale.
            new += log_total(listed.scores) - log_total(new)
            rows = np.arange(len(new))[:, None]
            kept = scores[rows, listed.tails]
            scores[rows, listed.tails] = np.where(batch.filter_mask[rows, listed.tails], kept, new)
        return Scores(scores, listed.summary)

    def expected_missing(self, batch: ScoreBatch, scored: Scores, prior: Floats) -> Floats:
        if not self.missing_count:
            return prior
        return prior * np.exp(self.missing_count.predict(np.c_[scored.summary, np.log(prior)]))

    def explanation(self, batch: ScoreBatch, scored: Scores, cells: IndexPairs) -> Floats:
        values = np.column_stack([batch.features[s][cells] for s in self._tree_features])
        inputs = _inputs(values, scored.summary[cells.rows])
        return np.column_stack([self.product.explanation(batch, scored, cells), inputs])

    def attributions(self, explanation: Floats) -> list[dict[str, float]]:
        """Return the product's attributions, with the reranker's contributions added."""
        terms, inputs = np.split(explanation, [len(self.product.features)], axis=1)
        if not (self.reranker and len(explanation)):
            return self.product.attributions(terms)
        moved = self.reranker.contributions(inputs)
        count, added = len(self._tree_features), np.zeros_like(terms)
        added[:, :count] = moved[:, :count] + moved[:, count : 2 * count]
        return self.product.attributions(terms, [added])


def fit_reranker(inputs: Floats, scores: Floats, answers: Floats, seed: int) -> Trees | None:
    """Fit boosted trees under a softmax over each shortlist. `answers` is 1 at a hidden tail."""
    if len(answers) < MIN_QUERIES:
        return None
    checked = np.random.default_rng(seed).random(len(answers)) < 0.15
    taught, asked = ((scores[own], answers[own]) for own in (~checked, checked))

    def rows(chosen: Flags) -> Floats:
        return inputs[chosen].reshape(-1, inputs.shape[2])

    def log_chances(start: Floats, added: Floats) -> Floats:
        raw = start + added.reshape(start.shape)
        return raw - log_total(raw)

    def slope(added: Floats) -> tuple[Floats, Floats]:
        chances = np.exp(log_chances(taught[0], added))
        expected = chances * taught[1].sum(axis=1, keepdims=True)
        return (expected - taught[1]).ravel(), (expected * (1 - chances) + 1e-6).ravel()

    def loss(added: Floats) -> float:
        return -float((log_chances(asked[0], added) * asked[1]).sum(dtype=float))

    leaves = int(np.clip(len(answers) // 200, 6, 40))
    return boosted(
        rows(~checked), slope, RERANKER._replace(leaves=leaves), seed, (rows(checked), loss)
    )


def fit_missing_count(summaries: Floats, prior: Floats, missing: Floats, seed: int) -> Trees | None:
    """Fit a Poisson regression of the number of hidden tails, which most queries do not have."""
    if np.count_nonzero(missing) < MIN_QUERIES:
        return None

    def slope(added: Floats) -> tuple[Floats, Floats]:
        expected = prior * np.exp(added)
        # Half of Newton's step, as a whole one overshoots where counts are small.
        return expected - missing, 2 * expected

    return boosted(np.c_[summaries, np.log(prior)], slope, MISSING_COUNT, seed)
