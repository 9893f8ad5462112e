"""Sizes and budgets, chosen from the graph. They count work and not time, so runs repeat."""

from dataclasses import dataclass

import numpy as np

from findspot.kge.links import Links


@dataclass(frozen=True)
class Settings:
    width: int
    steps: int
    batch: int
    rivals: int
    answers_a_query: int
    rate: float
    penalty: float
    dropout: float = 0.0
    init: float = 0.01
    rinit: float = 0.5
    decay: float = 2
    smooth: float = 0.01


def settings_for(name: str, links: Links) -> Settings:
    edges = len(links.edges)
    queries = links.roles.nnz + edges // 16
    batch = int(np.clip(queries // 2, 64, 512))
    return Settings(
        width=64 if edges < 5000 else 256,
        steps=int(np.clip(15 * queries // batch, 30, 3000)),
        batch=batch,
        rivals=1024,
        answers_a_query=16,
        rate=0.1,
        penalty=0.05,
    )
