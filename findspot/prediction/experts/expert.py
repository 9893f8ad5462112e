"""The one interface behind which every expert stands."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numba import njit
from numpy.typing import NDArray

from findspot.kge.triples import QueryBatch, Triples
from findspot.record.graph import Floats, Graph

Arrays = dict[str, NDArray[Any]]
Features = dict[str, Floats]


@dataclass(frozen=True)
class TrainingConfig:
    """How to train."""

    seed: int = 0
    device: str | None = None
    """Without one, each machine takes its GPU if it has one."""
    effort: float = 1
    """The share of its budget that an embedding model gets."""
    further: float = 0.25
    """The share of those steps that it takes again, to go on from an earlier fit."""


class Expert(ABC):
    """One way to score the tails of (head, relation, ?) queries.

    A subclass's docstring is what users read about it: say what it can and cannot express.
    """

    name: ClassVar[str]
    """The name under which it is trained, reported and asked for leads."""
    reads_text: ClassVar[bool] = False
    """Whether it gets `self.text`, a sentence vector for each entity. Those are slow to make."""
    is_slow: ClassVar[bool] = False
    """Whether it is fitted in only one fold, and from then on goes on from what it has learnt."""

    def __init__(self, links: Triples, text: Floats, learnt: Arrays) -> None:
        self.links, self.learnt = links, learnt
        if self.reads_text:
            self.text = text

    @classmethod
    def suits(cls, graph: Graph) -> bool:
        """Return whether the graph has what this expert reads."""
        return True

    def learn(self, config: TrainingConfig, held_out: Triples | None) -> Arrays:
        """Return the arrays to save. The expert is then made anew, with them as `self.learnt`.

        Until then, a slow expert's `self.learnt` has what it learnt from fewer facts, if anything.
        """
        return {}

    @abstractmethod
    def features(self, queries: QueryBatch) -> Features:
        """Return finite matrices that broadcast to queries by entities, scaled as log odds.

        `score` is the expert's own ranking. The others are for the combiner.
        """

    def embeddings(self) -> Floats | None:
        """Return a vector for each entity, if the expert has them."""
        return self.text if self.reads_text else None


def log1p_scaled(values: Floats, floor: float) -> Floats:
    """Return log(1 + values / floor), which is 0 where a count or a chance is."""
    result = np.empty(values.shape, dtype=np.float32)
    _log_nonzero(np.asarray(values, np.float32).ravel(), np.float32(1 / floor), result.ravel())
    return result


@njit(cache=True, nogil=True)
def _log_nonzero(values: Floats, scale: np.float32, result: Floats) -> None:
    """Fill `result`, passing over zeros, which is ten times as fast as NumPy's logarithm."""
    for place, value in enumerate(values):
        result[place] = np.log(np.float32(1) + value * scale) if value else 0


def is_dated(graph: Graph) -> bool:
    return bool(np.isfinite(graph.spans).any())
