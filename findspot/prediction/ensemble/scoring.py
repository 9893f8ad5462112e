"""The interface of every model, and the simplest models: one expert alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from findspot.kge.triples import IndexPairs, QueryBatch
from findspot.prediction.ensemble.ensemble import ScoreBatch
from findspot.record.graph import Flags, Floats, Ints

Scorer = Callable[[QueryBatch], Floats]


class Scores(NamedTuple):
    """A model's scores for one batch of queries."""

    scores: Floats
    """Queries by entities: the log odds of each tail against the query's other tails."""
    summary: Floats = np.empty((0, 0))
    """Whatever else the model worked out about each query, for its own later use."""


class Model(ABC):
    """A ranking of tails that is made from the experts' features."""

    @property
    def experts(self) -> set[str]:
        """The experts whose features it reads."""
        return set()

    @property
    def in_every_fold(self) -> "Model":
        """The model without the experts that some of the folds lack."""
        return self

    @abstractmethod
    def score(self, batch: ScoreBatch) -> Scores: ...

    def expected_missing(self, batch: ScoreBatch, scored: Scores, prior: Floats) -> Floats:
        """Return how many tails each query lacks, which makes scores compare across queries."""
        return prior

    def explanation(self, batch: ScoreBatch, scored: Scores, cells: IndexPairs) -> Floats:
        """Return, for each (query, tail), the features that `attributions` needs."""
        return np.empty((len(cells.rows), 0), dtype=np.float32)

    def attributions(self, explanation: Floats) -> list[dict[str, float]]:
        """Return, for each row, every expert's share in what raised the score."""
        return [dict.fromkeys(self.experts, 1.0) for _ in explanation]


@dataclass(frozen=True)
class SingleExpert(Model):
    """A model that ranks by one expert's own score."""

    name: str

    @property
    def experts(self) -> set[str]:
        return {self.name}

    def score(self, batch: ScoreBatch) -> Scores:
        return Scores(batch.features[f"{self.name}/score"])


@dataclass(frozen=True)
class ExternalScorer(Model):
    """A model whose scores another program works out."""

    scorer: Scorer

    def score(self, batch: ScoreBatch) -> Scores:
        return Scores(self.scorer(batch.queries))


def masked(scores: Floats, filter_mask: Flags) -> Floats:
    """Return the scores with minus infinity where the mask is set."""
    return np.where(filter_mask, np.float32(-np.inf), scores)


def best(scores: Floats, count: int) -> Ints:
    """Return the columns of each row's highest scores, in no order."""
    count = min(count, scores.shape[1])
    return np.argpartition(scores, -count, axis=1)[:, -count:]


def log_total(scores: Floats) -> Floats:
    """Return each row's log-sum-exp as a column, which is finite even if all is masked."""
    peak = np.maximum(scores.max(axis=1, keepdims=True), -1e9)
    total: Floats = peak + np.log(np.exp(np.maximum(scores - peak, -60)).sum(axis=1, keepdims=True))
    return total
