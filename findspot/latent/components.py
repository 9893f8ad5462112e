"""What the first three principal components of a space stand for."""

import numpy as np
from scipy.stats import rankdata

from findspot.latent.atlas import Axis
from findspot.latent.space import Space
from findspot.record.graph import Floats, Ints

POLE = 5
TRACKING = 0.6


def components(space: Space) -> list[Axis]:
    """Return each component's variance, its poles, and whether it only tracks degree."""
    found = []
    shares = space.principal.explained_variance_ratio_
    for variance, positions in zip(shares, space.projected.T, strict=True):
        order, pole = np.argsort(positions, kind="stable"), min(POLE, len(positions) // 2)
        # Hubs may lie at one pole, or at both with everyone else between them.
        ways = positions, abs(positions - np.median(positions))
        correlation = max((_correlation(way, space.degrees) for way in ways), key=abs)
        found.append(
            Axis(
                variance=float(variance),
                low=space.names(order[:pole]),
                high=space.names(order[::-1][:pole]),
                degree_correlation=correlation,
                tracks_degree=abs(correlation) >= TRACKING,
            )
        )
    return found


def _correlation(positions: Floats, degrees: Ints) -> float:
    first, second = (rankdata(values) - (len(values) + 1) / 2 for values in (positions, degrees))
    return float(first @ second / max(np.linalg.norm(first) * np.linalg.norm(second), 1e-12))
