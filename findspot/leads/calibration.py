"""Hit rates by rank: how many of the back-test's leads at each depth were hidden facts."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import isotonic_regression

from findspot.record.graph import Flags

# The first band is wide enough that one lucky hit cannot make it look good.
FIRST_BAND = 50


class HitRates(NamedTuple):
    ends: list[int]
    """Bands of ranks, each twice as deep as the last."""
    rates: list[float]

    @classmethod
    def measured(cls, hits: Flags) -> "HitRates":
        doublings = int(np.log2(max(len(hits), 1) / FIRST_BAND) + 1) * (len(hits) >= FIRST_BAND)
        if not doublings:
            return cls([], [])
        ends = FIRST_BAND * 2 ** np.arange(doublings)
        ends[-1] = len(hits)
        sizes = np.diff(ends, prepend=0)
        shares = np.add.reduceat(hits.astype(np.float64), ends - sizes) / sizes
        # A deeper band that did better did so by chance, so it is pooled with the one above.
        rates = isotonic_regression(shares, weights=sizes, increasing=False).x
        return cls(ends.tolist(), rates.tolist())

    def at(self, place: int) -> float | None:
        """The rate for a lead with this many above it, or None below the tested depth."""
        band = int(np.searchsorted(self.ends, place, side="right"))
        return self.rates[band] if band < len(self.rates) else None
