"""Hit rates, from how many of the back-test's leads at each depth were hidden facts.

Facts that the record itself lacks are in that list too, where they count as misses. The user's
list has them without the hidden ones. So its rate is the back-test's hits for each miss, and not
for each lead, times the number of missing facts for each one that was hidden.
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import isotonic_regression
from scipy.special import betaincinv

from findspot.record.graph import Flags, Floats, Ints

# The first band is wide enough that one lucky hit cannot make it look good.
FIRST_BAND = 50
HIGHEST_RATE = 0.9
# A record that lacks a tenth of the facts lacks one for every nine, and one in ten is hidden.
MISSING_FOR_EACH_HIDDEN = 10 / 9


class HitRates(NamedTuple):
    """Bands of the back-test's list, each twice as deep as the last."""

    ends: list[int]
    """The misses down to each band's end, which are places in the user's list."""
    least_scores: list[float]
    rates: list[float]

    @classmethod
    def measured(cls, hits: Flags, scores: Floats) -> "HitRates":
        """Return the rates of a back-test's list, in which `hits` were hidden facts."""
        doublings = int(np.log2(max(len(hits), 1) / FIRST_BAND) + 1) * (len(hits) >= FIRST_BAND)
        if not doublings:
            return cls([], [], [])
        depths = FIRST_BAND * 2 ** np.arange(doublings)
        depths[-1] = len(hits)
        sizes, found = np.diff(depths, prepend=0), np.cumsum(hits, dtype=np.int64)[depths - 1]
        # A deeper band that did better did so by chance, so it is pooled with the one above.
        shares = isotonic_regression(
            np.diff(found, prepend=0) / sizes, weights=sizes, increasing=False
        ).x
        odds = shares / np.maximum(1 - shares, 1 / len(hits))
        rates = np.minimum(_missing_for_each_hidden(found, depths - found) * odds, HIGHEST_RATE)
        return cls((depths - found).tolist(), scores[depths - 1].tolist(), rates.tolist())

    def at(self, place: int, score: float) -> float | None:
        """Return the rate for a lead with this many above it, or None below the tested depth.

        A lead that tops a weak list has the rate of the back-test's leads that were as weak.
        """
        by_place = int(np.searchsorted(self.ends, place, side="right"))
        by_score = sum(score < least for least in self.least_scores[:-1])
        return self.rates[max(by_place, by_score)] if by_place < len(self.rates) else None


def _missing_for_each_hidden(hits: Ints, misses: Ints) -> float:
    """Return the missing facts assumed for each hidden one.

    It is lower where the best leads were so surely hidden facts that there is no room for as many.
    """
    surely_hidden = betaincinv(np.maximum(hits, 1), misses + 1, 0.01).max()
    return float(min(MISSING_FOR_EACH_HIDDEN, (1 - surely_hidden) / surely_hidden))
