"""KBlrn's product of experts: weighted scores, summed under one softmax."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.linalg.blas import saxpy

from findspot.kge.links import Cells
from findspot.prediction.panel import Opinions, expert_of
from findspot.prediction.scoring import Verdict, best, log_total, opened, shares_by_expert
from findspot.record.graph import Flags, Floats

BEST_OF_EACH = 12
DRAWN = 64
# The pull towards an even vote, as a number of questions.
CAUTION = 10.0


@dataclass(frozen=True, eq=False)
class Product:
    signals: list[str]
    weights: Floats

    @classmethod
    def even(cls, signals: list[str]) -> "Product":
        """Every expert's own score with the same weight, for a graph too small to fit on."""
        own = np.array([signal.endswith("/score") for signal in signals], dtype=np.float32)
        return cls(signals, own / own.sum() ** 0.5 / 2)

    @property
    def experts(self) -> set[str]:
        return set(map(expert_of, self.signals))

    def judge(self, block: Opinions) -> Verdict:
        total = np.zeros(block.closed.size, dtype=np.float32)
        for signal, weight in zip(self.signals, self.weights, strict=True):
            total = saxpy(block.signals[signal].ravel(), total, a=weight)
        return Verdict(total.reshape(block.closed.shape), np.empty((len(block.queries), 0)))

    def demand(self, block: Opinions, verdict: Verdict, prior: Floats) -> Floats:
        return prior

    def clues(self, block: Opinions, verdict: Verdict, cells: Cells) -> Floats:
        """Each signal, less its mean over the query's tails."""
        matrices = [block.signals[signal] for signal in self.signals]
        return np.column_stack([m[cells] - m.mean(axis=1)[cells.rows] for m in matrices])

    def shares(self, clues: Floats) -> list[dict[str, float]]:
        return shares_by_expert(clues * self.weights, [expert_of(s) for s in self.signals])


class Sample(NamedTuple):
    """Questions by tails by signals. The first tail is the answer and the rest stand for all."""

    values: Floats
    log_weights: Floats


def sample(block: Opinions, answers: Cells, rivals: Flags, random: np.random.Generator) -> Sample:
    """Each expert's favourite tails, and random ones weighted to stand for the others."""
    rows, first = np.unique(answers.rows, return_index=True)
    rivals, size = rivals[rows], rivals.shape[1]
    favourites = [
        best(opened(values[rows], ~rivals), BEST_OF_EACH)
        for signal, values in block.signals.items()
        if signal.endswith("/score")
    ]
    chosen = np.sort(np.concatenate(favourites, axis=1), axis=1)
    counts = np.take_along_axis(rivals, chosen, axis=1) & (np.diff(chosen, prepend=-1) != 0)
    np.put_along_axis(rivals, chosen, False, axis=1)
    drawn = random.integers(size, size=(len(rows), DRAWN))
    log_weights = [
        np.zeros((len(rows), 1)),
        np.where(counts, 0, -np.inf),
        np.where(np.take_along_axis(rivals, drawn, axis=1), np.log(size / DRAWN), -np.inf),
    ]
    picked = first + random.integers(np.diff(first, append=len(answers.rows)))
    tails = np.column_stack([answers.tails[picked], chosen, drawn])
    values = np.stack([values[rows[:, None], tails] for values in block.signals.values()], axis=2)
    return Sample(values, np.concatenate(log_weights, axis=1).astype(np.float32))


def fit_product(signals: list[str], wanted: Iterable[str], samples: Sample) -> Product:
    """The likeliest weights for the `wanted` signals, by Newton's method on a convex loss."""
    start = Product.even(list(wanted))
    values = samples.values[:, :, [signals.index(signal) for signal in start.signals]]
    values = np.ascontiguousarray(values - values[:, :1])
    flat = values.reshape(-1, len(start.signals))
    pull = CAUTION * np.maximum(values.var(axis=1).mean(axis=0), 0.05).astype(np.float64)

    def loss(weights: Floats) -> tuple[float, Floats]:
        scores = (flat @ weights.astype(np.float32)).reshape(values.shape[:2]) + samples.log_weights
        total = log_total(scores)
        value = total.sum(dtype=np.float64) + pull @ (weights - start.weights) ** 2 / 2
        return float(value), np.exp(np.maximum(scores - total, -40))

    weights = start.weights.astype(np.float64)
    least, chances = loss(weights)
    for _ in range(30):
        weighted = values * chances[:, :, None]
        means = weighted.sum(axis=1)
        curvature = weighted.reshape(flat.shape).T @ flat - means.T @ means + np.diag(pull)
        step = np.linalg.solve(curvature, means.sum(axis=0) + pull * (weights - start.weights))
        while (tried := loss(weights - step))[0] > least and abs(step).max() > 1e-6:
            step /= 2
        weights, gain, (least, chances) = weights - step, least - tried[0], tried
        if gain < 1e-4 * len(values):
            break
    return Product(start.signals, weights.astype(np.float32))
