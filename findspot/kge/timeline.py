"""Days as a limited number of periods, each with about as many dates as the next."""

import numpy as np

from findspot.kge.triples import Triples
from findspot.record.graph import Floats, Ints

MAX_PERIODS = 400
STATEMENTS_PER_PERIOD = 100


class Timeline:
    """The periods of a graph's time. The one after the last stands for undated facts."""

    def __init__(self, links: Triples) -> None:
        days = links.days[~np.isnan(links.days)]
        wanted = int(np.clip(len(days) // STATEMENTS_PER_PERIOD, 4, MAX_PERIODS))
        starts = np.unique(days)
        if len(starts) > wanted:
            starts = np.unique(np.quantile(days, np.arange(wanted) / wanted, method="lower"))
        self._starts = starts
        self.undated = len(starts)

    def periods(self, days: Floats) -> Ints:
        """Return each day's period. One outside the graph's time is in the first or the last."""
        found = np.maximum(np.searchsorted(self._starts, days, side="right") - 1, 0)
        return np.where(np.isnan(days), self.undated, found)

    def draw(self, spans: Floats, random: np.random.Generator) -> Ints:
        """Return the period of a random day in each span, so a vague date teaches them all."""
        first, last = np.fmin(spans[:, 0], spans[:, 1]), np.fmax(spans[:, 0], spans[:, 1])
        return self.periods(first + random.random(len(spans)) * (last - first))
