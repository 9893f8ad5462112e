"""The one interface behind which every expert stands."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from findspot.kge.initialisation import Init
from findspot.kge.triples import QueryBatch, Triples
from findspot.record.graph import Floats, Graph

Arrays = dict[str, NDArray[Any]]
Features = dict[str, Floats]


@dataclass(frozen=True)
class TrainingConfig:
    """How to train. Fits on like graphs share one, so that only the first must try things out."""

    seed: int = 0
    device: str = "cpu"
    tuned: dict[str, tuple[Init, float]] = field(default_factory=dict)
    """For each model, the start that did best, and the share of the budget that it took."""


class Expert(ABC):
    """An expert is made from a graph, its entities' text, and the arrays that `learn` gave."""

    def __init__(self, name: str, links: Triples, text: Floats, learnt: Arrays) -> None:
        self.name, self.links, self.text, self.learnt = name, links, text, learnt

    @classmethod
    def suits(cls, name: str, graph: Graph) -> bool:
        """Whether the graph has what this expert reads."""
        return True

    @classmethod
    def learn(
        cls,
        name: str,
        links: Triples,
        text: Floats,
        config: TrainingConfig,
        held_out: Triples | None,
    ) -> Arrays:
        """All that is too slow to work out again from the graph."""
        return {}

    @abstractmethod
    def features(self, queries: QueryBatch) -> Features:
        """Finite matrices that broadcast to queries by entities, on the scale of log odds.

        `score` is the expert's own ranking. The others are for the combiner.
        """


def log1p_scaled(values: Floats, floor: float) -> Floats:
    """The logarithm of a count or a chance, with 0 for none at all."""
    result = np.empty(values.shape, dtype=np.float32)
    _log_nonzero(np.asarray(values, np.float32).ravel(), np.float32(1 / floor), result.ravel())
    return result


@njit(cache=True, nogil=True)
def _log_nonzero(values: Floats, scale: np.float32, result: Floats) -> None:
    """Most values are 0, and passing over them is ten times as fast as NumPy's logarithm."""
    for place, value in enumerate(values):
        result[place] = np.log(np.float32(1) + value * scale) if value else 0


def is_dated(graph: Graph) -> bool:
    return bool(np.isfinite(graph.spans).any())
