"""Sizes and budgets, chosen from the graph. They count work and not time, so runs repeat."""

from dataclasses import dataclass

import numpy as np

from findspot.kge.geometries import Geometry
from findspot.kge.links import Links
from findspot.kge.starts import Start

ANSWERS_A_QUERY = 16
PASSES = 25
FEWEST_STEPS, MOST_STEPS = 40, 5000
# Beyond this many numbers in a table of entities, vectors get narrower.
LARGEST_TABLE = 13_000_000


@dataclass(frozen=True)
class Settings:
    width: int
    steps: int
    batch: int
    """Queries in a step."""
    rate: float
    penalty: float
    dropout: float
    answers_a_query: int = ANSWERS_A_QUERY
    start: Start = Start.RANDOM


def settings_for(geometry: Geometry, links: Links, start: Start) -> Settings:
    edges = len(links.edges)
    queries = len(links.statements) if geometry.temporal else links.roles.nnz
    queries += edges // ANSWERS_A_QUERY
    batch = int(np.clip(queries // 2, 64, 512))
    widest = max(64, LARGEST_TABLE // links.size // 64 * 64)
    # The more entities there are and the fewer facts each has, the more a vector is held back.
    entities = (links.degrees > 0).sum()
    penalty = float(np.clip(max(0.2 * entities / edges, entities**0.5 / 5500), 0.007, 0.1))
    if start is Start.RANDOM and (geometry.by_distance or geometry.temporal):
        penalty /= 3
    return Settings(
        width=min(128 if edges < 5000 else 256, widest),
        steps=int(np.clip(PASSES * queries // batch, FEWEST_STEPS, MOST_STEPS)),
        batch=batch,
        rate=0.2,
        penalty=penalty,
        dropout=0 if geometry.by_distance else 0.1,
        start=start,
    )
