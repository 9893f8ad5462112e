"""Sizes and budgets, chosen from the graph. They count work and not time, so runs repeat."""

from dataclasses import dataclass

import numpy as np

from findspot.kge.geometries import Geometry
from findspot.kge.links import Links
from findspot.kge.starts import Start

ANSWERS_A_QUERY = 16
PASSES = 25
FEWEST_STEPS, MOST_STEPS = 40, 6000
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
    # The fewer facts an entity has, the more its vector must be held back.
    penalty = float(np.clip(0.2 * (links.degrees > 0).sum() / edges, 0.007, 0.1))
    return Settings(
        width=min(128 if edges < 5000 else 256, widest),
        steps=int(np.clip(PASSES * queries // batch, FEWEST_STEPS, MOST_STEPS)),
        batch=batch,
        rate=0.2,
        penalty=penalty / 3 if geometry.by_distance and start is Start.RANDOM else penalty,
        dropout=0 if geometry.by_distance else 0.1,
        start=start,
    )
