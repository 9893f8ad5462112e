"""What every model does with the experts' opinions, and the simplest models: one expert alone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from findspot.kge.links import Cells, Queries
from findspot.prediction.panel import Opinions
from findspot.record.graph import Flags, Floats, Ints

Scorer = Callable[[Queries], Floats]


class Verdict(NamedTuple):
    scores: Floats
    """Queries by entities: the log odds of each tail against the query's other tails."""
    summary: Floats
    """Whatever else the model worked out about each query, for its own later use."""


class Model(Protocol):
    @property
    def experts(self) -> set[str]:
        """The experts whose opinions it reads."""

    def judge(self, block: Opinions) -> Verdict: ...

    def demand(self, block: Opinions, verdict: Verdict, prior: Floats) -> Floats:
        """How many tails each query is missing. It makes scores compare across queries."""

    def clues(self, block: Opinions, verdict: Verdict, cells: Cells) -> Floats:
        """A row for each cell, with all that `shares` needs."""

    def shares(self, clues: Floats) -> list[dict[str, float]]:
        """For each row, every expert's part in what raised the score."""


@dataclass(frozen=True)
class Alone:
    name: str

    @property
    def experts(self) -> set[str]:
        return {self.name}

    def judge(self, block: Opinions) -> Verdict:
        return Verdict(block.signals[f"{self.name}/score"], np.empty((len(block.queries), 0)))

    def demand(self, block: Opinions, verdict: Verdict, prior: Floats) -> Floats:
        return prior

    def clues(self, block: Opinions, verdict: Verdict, cells: Cells) -> Floats:
        return np.empty((len(cells.rows), 0), dtype=np.float32)

    def shares(self, clues: Floats) -> list[dict[str, float]]:
        return [{self.name: 1.0} for _ in clues]


@dataclass(frozen=True)
class Elsewhere(Alone):
    """One expert, whose scores another program works out."""

    scorer: Scorer

    @property
    def experts(self) -> set[str]:
        return set()

    def judge(self, block: Opinions) -> Verdict:
        return Verdict(self.scorer(block.queries), np.empty((len(block.queries), 0)))


def opened(scores: Floats, closed: Flags) -> Floats:
    return np.where(closed, np.float32(-np.inf), scores)


def best(scores: Floats, count: int) -> Ints:
    """The columns of each row's highest scores, in no order."""
    count = min(count, scores.shape[1])
    return np.argpartition(scores, -count, axis=1)[:, -count:]


def log_total(scores: Floats) -> Floats:
    """Each row's log-sum-exp, as a column. It is finite even where all tails are closed."""
    peak = np.maximum(scores.max(axis=1, keepdims=True), -1e9)
    total: Floats = peak + np.log(np.exp(np.maximum(scores - peak, -60)).sum(axis=1, keepdims=True))
    return total


def shares_by_expert(parts: Floats, experts: list[str]) -> list[dict[str, float]]:
    """Sum each expert's columns, and share out what is positive, largest first."""
    names = sorted(set(experts))
    raised = np.maximum(parts @ np.equal.outer(np.array(experts), np.array(names)), 0)
    raised[raised.sum(axis=1) == 0] = 1
    shares = raised.astype(np.float64) / raised.sum(axis=1, keepdims=True, dtype=np.float64)
    return [
        {names[column]: float(row[column]) for column in np.argsort(-row) if row[column] > 0}
        for row in shares
    ]
