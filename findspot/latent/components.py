"""What the first three principal components of a space stand for."""

from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

from findspot.latent.space import Space
from findspot.record.graph import Floats, Ints

POLE = 5
TRACKING = 0.6


class Component(NamedTuple):
    variance: float
    """Its share of the whole."""
    low: Ints
    high: Ints
    """The places at its pole, the farthest first."""
    degree_correlation: float
    """Spearman's, of the number of links with the position or, if greater, with its size."""

    @property
    def tracks_degree(self) -> bool:
        return abs(self.degree_correlation) >= TRACKING


def components(space: Space) -> list[Component]:
    found = []
    shares = space.principal.explained_variance_ratio_
    for variance, positions in zip(shares, space.projected.T, strict=True):
        order, pole = np.argsort(positions, kind="stable"), min(POLE, len(positions) // 2)
        # Hubs may lie at one pole, or at both with everyone else between them.
        ways = positions, abs(positions - np.median(positions))
        correlation = max((_correlation(way, space.degrees) for way in ways), key=abs)
        found.append(Component(float(variance), order[:pole], order[::-1][:pole], correlation))
    return found


def _correlation(positions: Floats, degrees: Ints) -> float:
    first, second = (rankdata(values) - (len(values) + 1) / 2 for values in (positions, degrees))
    return float(first @ second / max(np.linalg.norm(first) * np.linalg.norm(second), 1e-12))
