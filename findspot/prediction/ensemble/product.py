"""KBlrn's product of experts: weighted scores, summed under one softmax."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.linalg.blas import saxpy

from findspot.kge.triples import IndexPairs
from findspot.prediction.ensemble.ensemble import ScoreBatch, expert_of
from findspot.prediction.ensemble.scoring import Model, Scores, best, log_total, masked
from findspot.record.graph import Flags, Floats

BEST_OF_EACH = 12
DRAWN = 64
# The pull towards equal weights, as a number of queries.
PRIOR_STRENGTH = 10.0


@dataclass(frozen=True, eq=False)
class Product(Model):
    """KBlrn's product of experts, which sums their scores under a softmax.

    Alone, it reads ComplEx, the rules and the numbers. Any one of them can veto a link. Their
    weights are the same for every query.
    """

    features: list[str]
    weights: Floats

    @classmethod
    def even(cls, features: list[str]) -> "Product":
        """Return equal weights on each expert's own score, for a graph too small to fit on."""
        own = np.array([feature.endswith("/score") for feature in features], dtype=np.float32)
        return cls(features, own / own.sum() ** 0.5 / 2)

    @property
    def experts(self) -> set[str]:
        return set(map(expert_of, self.features))

    def score(self, batch: ScoreBatch) -> Scores:
        total = np.zeros(batch.filter_mask.size, dtype=np.float32)
        for feature, weight in zip(self.features, self.weights, strict=True):
            total = saxpy(batch.features[feature].ravel(), total, a=weight)
        return Scores(total.reshape(batch.filter_mask.shape))

    def explanation(self, batch: ScoreBatch, scored: Scores, cells: IndexPairs) -> Floats:
        """Return each feature, less its mean over the query's tails."""
        matrices = [batch.features[feature] for feature in self.features]
        return np.column_stack([m[cells] - m.mean(axis=1)[cells.rows] for m in matrices])

    def attributions(
        self, explanation: Floats, added: Sequence[Floats] = ()
    ) -> list[dict[str, float]]:
        """Sum each expert's terms and any `added` to them, and share out what is positive."""
        names, parts = sorted(self.experts), sum(added, explanation * self.weights)
        raised = np.maximum(parts @ np.equal.outer([*map(expert_of, self.features)], names), 0)
        raised[raised.sum(axis=1) == 0] = 1
        shares = raised.astype(np.float64) / raised.sum(axis=1, keepdims=True, dtype=np.float64)
        return [
            {names[column]: float(row[column]) for column in np.argsort(-row) if row[column] > 0}
            for row in shares
        ]


class TrainingSample(NamedTuple):
    """Queries by tails by features. The first tail is the answer, and the rest are negatives."""

    values: Floats
    log_weights: Floats


def sample(
    batch: ScoreBatch, answers: IndexPairs, negatives: Flags, random: np.random.Generator
) -> TrainingSample:
    """Draw negatives: each expert's best tails, and random ones weighted to stand for the rest."""
    rows, first = np.unique(answers.rows, return_index=True)
    negatives, size = negatives[rows], negatives.shape[1]
    favourites = [
        best(masked(values[rows], ~negatives), BEST_OF_EACH)
        for feature, values in batch.features.items()
        if feature.endswith("/score")
    ]
    chosen = np.sort(np.concatenate(favourites, axis=1), axis=1)
    counts = np.take_along_axis(negatives, chosen, axis=1) & (np.diff(chosen, prepend=-1) != 0)
    np.put_along_axis(negatives, chosen, False, axis=1)
    drawn = random.integers(size, size=(len(rows), DRAWN))
    log_weights = [
        np.zeros((len(rows), 1)),
        np.where(counts, 0, -np.inf),
        np.where(np.take_along_axis(negatives, drawn, axis=1), np.log(size / DRAWN), -np.inf),
    ]
    picked = first + random.integers(np.diff(first, append=len(answers.rows)))
    tails = np.column_stack([answers.tails[picked], chosen, drawn])
    values = np.stack([values[rows[:, None], tails] for values in batch.features.values()], axis=2)
    return TrainingSample(values, np.concatenate(log_weights, axis=1).astype(np.float32))


def fit_product(features: list[str], wanted: Iterable[str], samples: TrainingSample) -> Product:
    """Fit the weights of the `wanted` features."""
    start = Product.even(list(wanted))
    values = samples.values[:, :, [*map(features.index, start.features)]]
    return Product(start.features, _fitted(values, samples.log_weights, start.weights))


def extend_product(product: Product, features: list[str], samples: TrainingSample) -> Product:
    """Add the rest of the features to a product, whose weights all change by one factor.

    That leaves so few weights to fit that one fold is enough.
    """
    added = [feature for feature in features if feature not in product.features]
    own, others = (
        samples.values[:, :, [*map(features.index, part)]] for part in (product.features, added)
    )
    values = np.dstack([own @ product.weights, others])
    weights = _fitted(values, samples.log_weights, np.r_[1, np.zeros(len(added))])
    return Product([*product.features, *added], np.r_[weights[0] * product.weights, weights[1:]])


def _fitted(values: Floats, log_weights: Floats, prior: Floats) -> Floats:
    """Return the weights that make the first tails likeliest, by Newton's method."""
    values = np.ascontiguousarray(values - values[:, :1])
    flat = values.reshape(-1, len(prior))
    pull = PRIOR_STRENGTH * np.maximum(values.var(axis=1).mean(axis=0), 0.05).astype(np.float64)

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = (flat @ weights.astype(np.float32)).reshape(values.shape[:2]) + log_weights
        total = log_total(scores)
        value = total.sum(dtype=np.float64) + pull @ (weights - prior) ** 2 / 2
        return float(value), np.exp(np.maximum(scores - total, -40))

    weights = prior.astype(np.float64)
    least, chances = loss(weights)
    for _ in range(30):
        weighted = values * chances[:, :, None]
        means = weighted.sum(axis=1)
        curvature = weighted.reshape(flat.shape).T @ flat - means.T @ means + np.diag(pull)
        step = np.linalg.solve(curvature, means.sum(axis=0) + pull * (weights - prior))
        while (tried := loss(weights - step))[0] > least and abs(step).max() > 1e-6:
            step /= 2
        weights, gain, (least, chances) = weights - step, least - tried[0], tried
        if gain < 1e-4 * len(values):
            break
    return weights.astype(np.float32)
