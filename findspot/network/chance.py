"""Whether predicted edges move an entity more than as many random edges would."""

import numpy as np

from findspot.network.betweenness import adjacency, affordable, betweenness
from findspot.network.centrality import NetworkChange
from findspot.record.graph import Flags, Floats, Ints
from findspot.util.progress import track

DRAWS = 99
STEPS_PER_DRAW = 40_000_000
# Degrees within this ratio count as alike.
LIKE_DEGREES = 1.25
REDRAWS = 20
TIE = 1e-12


def p_values(change: NetworkChange, rose: Flags) -> Floats:
    """Return a two-sided p-value for each entity's shift, from random rewirings.

    It is twice the share of them that take the entity as far in its own direction.
    On a large graph, the real rewiring and the random ones are all measured on one sample of
    starting points. That costs the test some power, but keeps it fair.
    """
    size, random = change.network.size, np.random.default_rng(0)
    sample = affordable(size, change.after, STEPS_PER_DRAW)
    observed, direction = betweenness(size, change.after, sample).values, np.where(rose, 1, -1)
    matching = DegreeMatching(change)
    as_far = np.ones(size)
    for _ in track(range(DRAWS), "Comparing with random edges"):
        pairs = np.concatenate([change.kept, matching.draw(random)])
        as_far += direction * (betweenness(size, pairs, sample).values - observed) >= -TIE
    return np.minimum(1, 2 * as_far / (DRAWS + 1))


class DegreeMatching:
    """Random edges, each with ends about as well connected as one predicted edge's."""

    def __init__(self, change: NetworkChange) -> None:
        self._size = change.network.size
        degrees = np.diff(adjacency(self._size, change.network.pairs).indptr)
        classes = (np.log1p(degrees) / np.log(LIKE_DEGREES)).astype(np.int64)
        self._by_class = np.argsort(classes, kind="stable")
        self._first, self._last = (
            np.searchsorted(classes[self._by_class], classes[change.added], side)
            for side in ("left", "right")
        )
        self._taken = np.sort(np.r_[self._codes(change.kept), self._size**2])

    def draw(self, random: np.random.Generator) -> Ints:
        """Return one random set of edges. Loops, repeats and known pairs are drawn again."""
        pairs: Ints = np.empty_like(self._first)
        bad = np.ones(len(pairs), dtype=bool)
        for _ in range(REDRAWS):
            pairs[bad] = self._by_class[random.integers(self._first[bad], self._last[bad])]
            codes = self._codes(pairs)
            bad[:] = True
            bad[np.unique(codes, return_index=True)[1]] = False
            bad |= pairs[:, 0] == pairs[:, 1]
            bad |= self._taken[np.searchsorted(self._taken, codes)] == codes
            if not bad.any():
                break
        return pairs

    def _codes(self, pairs: Ints) -> Ints:
        codes: Ints = pairs.min(axis=1) * self._size + pairs.max(axis=1)
        return codes
