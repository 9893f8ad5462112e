"""Whether predicted edges move an entity more than random edges would, and how likely that is."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from findspot.network.betweenness import adjacency, affordable, betweenness
from findspot.network.centrality import NetworkChange, ranked
from findspot.record.graph import Floats, Ints
from findspot.util.progress import track

DRAWS = 99
OUTCOMES = 100
STEPS_PER_DRAW = 40_000_000
# Degrees within this ratio count as alike.
LIKE_DEGREES = 1.25
REDRAWS = 20
TIE = 1e-12


class Likelihood(NamedTuple):
    """What becomes of each entity when every predicted edge is true only at its hit rate."""

    probabilities: Floats
    """How often it moves at least half as far as under all the edges, and in the same direction."""
    shifts: Floats
    """Its mean change in betweenness."""
    ranks: Ints
    """Rows of the best and the worst rank, among the middle nine outcomes in ten."""


def p_values(change: NetworkChange) -> Floats:
    """Return a p-value for each entity's shift, adjusted for the number of entities.

    This is Westfall and Young's step-down maxT. An entity's excess is how much further it moves
    than is usual under random edges. Its p-value is the share of rewirings in which any entity has
    as great an excess, of those that the real edges move no more than it.

    The excesses are not standardised. Most entities move in only one rewiring of a hundred, so
    some entity in every rewiring would have the greatest possible score.
    """
    random, matching, measure = np.random.default_rng(0), DegreeMatching(change), _measure(change)
    drawn = (matching.draw(random) for _ in track(range(DRAWS), "Comparing with random edges"))
    before = measure(change.network.pairs)
    # The real edges are row 0, and are treated as the others are, which makes the test exact.
    moved = np.array([measure(np.r_[change.kept, own]) - before for own in (change.added, *drawn)])
    excess = np.sign(moved.round(12)) * (moved - np.median(moved, axis=0))
    order = np.argsort(excess[0], kind="stable")
    greatest = np.maximum.accumulate(excess[:, order], axis=1)
    shares = (greatest >= excess[0, order] - TIE).mean(axis=0)
    adjusted = np.empty_like(shares)
    adjusted[order] = np.maximum.accumulate(shares[::-1])[::-1]
    return np.where(excess[0] > TIE, adjusted, 1)


def likelihood(change: NetworkChange, hit_rates: Floats, before: Floats) -> Likelihood:
    """Draw each edge at its hit rate many times, apart from the others, and sum up the outcomes.

    `before` is the betweenness on the facts.
    """
    measure, random = _measure(change), np.random.default_rng(0)
    # Each edge is drawn in just its share of the outcomes, which takes out much of the noise.
    lots = random.permuted(np.tile(np.arange(OUTCOMES) + 0.5, (len(hit_rates), 1)), axis=1)
    outcomes, which = np.unique(OUTCOMES * hit_rates > lots.T, axis=0, return_inverse=True)
    base = measure(change.network.pairs)
    drawn = track([*outcomes], "Drawing the edges at their hit rates")
    moved = np.array([measure(np.r_[change.kept, change.added[own]]) - base for own in drawn])[
        which
    ]
    whole = measure(change.after) - base
    is_reached = (np.sign(whole) * moved >= abs(whole) / 2 - TIE) & (abs(whole) > TIE)
    ranks = np.array([ranked(before + own) for own in moved])
    middle = np.quantile(ranks, [0.05, 0.95], axis=0, method="nearest")
    return Likelihood(is_reached.mean(axis=0), moved.mean(axis=0), middle.T)


def _measure(change: NetworkChange) -> Callable[[Ints], Floats]:
    """On a large graph every rewiring is measured from one sample of starts, which is fair."""
    size = change.network.size
    sample = affordable(size, change.after, STEPS_PER_DRAW)
    return lambda pairs: betweenness(size, pairs, sample).values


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
