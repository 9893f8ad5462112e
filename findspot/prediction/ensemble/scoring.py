"""What every model does with the experts' opinions, and the simplest models: one expert alone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from findspot.kge.triples import IndexPairs, QueryBatch
from findspot.prediction.ensemble.ensemble import ScoreBatch
from findspot.record.graph import Flags, Floats, Ints

Scorer = Callable[[QueryBatch], Floats]


class Scores(NamedTuple):
    scores: Floats
    """Queries by entities: the log odds of each tail against the query's other tails."""
    summary: Floats
    """Whatever else the model worked out about each query, for its own later use."""


class Model(Protocol):
    @property
    def experts(self) -> set[str]:
        """The experts whose opinions it reads."""

    def score(self, batch: ScoreBatch) -> Scores: ...

    def expected_missing(self, batch: ScoreBatch, scored: Scores, prior: Floats) -> Floats:
        """How many tails each query is missing. It makes scores compare across queries."""

    def explanation(self, batch: ScoreBatch, scored: Scores, cells: IndexPairs) -> Floats:
        """A row for each cell, with all that `attributions` needs."""

    def attributions(self, explanation: Floats) -> list[dict[str, float]]:
        """For each row, every expert's part in what raised the score."""


@dataclass(frozen=True)
class SingleExpert:
    name: str

    @property
    def experts(self) -> set[str]:
        return {self.name}

    def score(self, batch: ScoreBatch) -> Scores:
        return Scores(batch.features[f"{self.name}/score"], np.empty((len(batch.queries), 0)))

    def expected_missing(self, batch: ScoreBatch, scored: Scores, prior: Floats) -> Floats:
        return prior

    def explanation(self, batch: ScoreBatch, scored: Scores, cells: IndexPairs) -> Floats:
        return np.empty((len(cells.rows), 0), dtype=np.float32)

    def attributions(self, explanation: Floats) -> list[dict[str, float]]:
        return [{self.name: 1.0} for _ in explanation]


@dataclass(frozen=True)
class ExternalScorer(SingleExpert):
    """One expert, whose scores another program works out."""

    scorer: Scorer

    @property
    def experts(self) -> set[str]:
        return set()

    def score(self, batch: ScoreBatch) -> Scores:
        return Scores(self.scorer(batch.queries), np.empty((len(batch.queries), 0)))


def masked(scores: Floats, filter_mask: Flags) -> Floats:
    return np.where(filter_mask, np.float32(-np.inf), scores)


def best(scores: Floats, count: int) -> Ints:
    """The columns of each row's highest scores, in no order."""
    count = min(count, scores.shape[1])
    return np.argpartition(scores, -count, axis=1)[:, -count:]


def log_total(scores: Floats) -> Floats:
    """Each row's log-sum-exp, as a column. It is finite even where all tails are closed."""
    peak = np.maximum(scores.max(axis=1, keepdims=True), -1e9)
    total: Floats = peak + np.log(np.exp(np.maximum(scores - peak, -60)).sum(axis=1, keepdims=True))
    return total


def attributions_by_expert(parts: Floats, experts: list[str]) -> list[dict[str, float]]:
    """Sum each expert's columns, and share out what is positive, largest first."""
    names = sorted(set(experts))
    raised = np.maximum(parts @ np.equal.outer(np.array(experts), np.array(names)), 0)
    raised[raised.sum(axis=1) == 0] = 1
    attributions = raised.astype(np.float64) / raised.sum(axis=1, keepdims=True, dtype=np.float64)
    return [
        {names[column]: float(row[column]) for column in np.argsort(-row) if row[column] > 0}
        for row in attributions
    ]
