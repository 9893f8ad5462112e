"""Sizes and budgets, chosen from the graph. They count work and not time, so runs repeat."""

from dataclasses import dataclass, replace
from enum import Enum

import numpy as np

from findspot.kge.geometries import Geometry
from findspot.kge.triples import Triples

ANSWERS_PER_QUERY = 16
PASSES = 25
MIN_STEPS, MAX_STEPS = 40, 5000
# Beyond this many numbers in a table of entities, the dimension falls.
MAX_TABLE = 13_000_000
# Up to this many edges, training twice takes a moment.
CHEAP = 2500
# Beside other experts, more than this share of the budget adds next to nothing.
EFFORT = 0.4
# A budget of up to this many steps is never cut.
FEW_STEPS = 150
# A graph with fewer edges than this learns as well from shorter vectors and smaller batches.
SMALL = 30_000
SPARSE_DEGREE = 3


class Init(Enum):
    """How relation vectors are initialised, which matters more than any other hyperparameter."""

    NEUTRAL = 1
    """At no change, so that even one link draws its two ends together. It suits sparse graphs."""
    RANDOM = 2
    """Each somewhere else, which tells relations apart sooner where there are facts enough."""


@dataclass(frozen=True)
class Hyperparameters:
    """The settings of one fit. `penalty` weighs the regulariser."""

    dim: int
    steps: int
    batch: int
    """Queries in a step."""
    learning_rate: float
    penalty: float
    dropout: float
    answers_per_query: int = ANSWERS_PER_QUERY
    init: Init = Init.RANDOM

    def with_effort(self, effort: float) -> "Hyperparameters":
        """Return the settings for this share of the steps, unless they are few already."""
        return replace(self, steps=max(min(self.steps, FEW_STEPS), round(effort * self.steps)))


def hyperparameters_for(geometry: Geometry, links: Triples, init: Init) -> Hyperparameters:
    edges = len(links.edges)
    queries = len(links.statements) if geometry.temporal else links.roles.nnz
    queries += edges // ANSWERS_PER_QUERY
    batch = int(np.clip(queries // 2, 64, 256 if edges < SMALL else 512))
    max_dim = max(64, MAX_TABLE // links.size // 64 * 64)
    # The more entities there are and the fewer facts each has, the more a vector is held back.
    entities = (links.degrees > 0).sum()
    penalty = float(np.clip(max(0.2 * entities / edges, entities**0.5 / 5500), 0.007, 0.1))
    if init is Init.RANDOM and (geometry.by_distance or geometry.temporal):
        penalty /= 3
    return Hyperparameters(
        dim=min(128 if edges < SMALL else 256, max_dim),
        steps=int(np.clip(PASSES * queries // batch, MIN_STEPS, MAX_STEPS)),
        batch=batch,
        learning_rate=0.2,
        penalty=penalty,
        dropout=0 if geometry.by_distance else 0.1,
        init=init,
    )


def inits_for(links: Triples) -> list[Init]:
    """Return the initialisations that are worth trying on held-out facts, the likelier first."""
    is_sparse = len(links.edges) < SPARSE_DEGREE * (links.degrees > 0).sum()
    inits = [Init.NEUTRAL, Init.RANDOM] if is_sparse else [Init.RANDOM, Init.NEUTRAL]
    return inits if len(links.edges) <= CHEAP else inits[:1]
