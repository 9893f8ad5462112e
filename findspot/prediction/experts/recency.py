"""What the two ends did around the time of the query."""

from functools import cached_property

import numpy as np
from scipy import sparse

from findspot.kge.triples import QueryBatch, count_pairs, matches
from findspot.prediction.experts.expert import Expert, Features, is_dated, log1p_scaled
from findspot.record.graph import Floats, Graph, Ints

# Each reach is a share of the time that the graph covers.
REACHES = {"at once": 0.001, "near": 0.01, "far": 0.1}
STEPS = 512


class RecencyExpert(Expert):
    """Counts what the two ends did around the date in question.

    It finds ties that recur and parties that were active then. Without a date it knows only that a
    pair has met.
    """

    name = "recency"

    @classmethod
    def suits(cls, graph: Graph) -> bool:
        return is_dated(graph)

    def features(self, queries: QueryBatch) -> Features:
        links = self.links
        rows, places = matches(links.statements[:, 0], queries.heads)
        _, relations, tails = links.statements[places].T
        asked = queries.relations[rows]
        same, mirrored = relations == asked, relations == links.inverse[asked]
        apart = self._apart(queries.days[rows], places)

        def summed(weights: Floats) -> Floats:
            result = np.zeros((len(queries), links.size), dtype=np.float32)
            np.add.at(result, (rows, tails), weights.astype(np.float32))
            return result

        found = {"pair ever": log1p_scaled(summed(np.ones(len(rows))), 0.5)}
        found["fact ever"] = log1p_scaled(summed(1.0 * same), 0.5)
        likeness = self._cooccurrence[asked, relations]
        for name, reach in REACHES.items():
            weights = np.exp(-apart / (reach * self._period[1]))
            found[f"pair {name}"] = log1p_scaled(summed(weights), 0.1)
            found[f"fact {name}"] = log1p_scaled(summed(weights * same), 0.1)
            found[f"kindred {name}"] = log1p_scaled(summed(weights * likeness), 0.003)
            found[f"tail {name}"] = log1p_scaled(self._activity(queries.days, reach), 0.2)
        found["mirror"] = log1p_scaled(summed((apart == 0) * mirrored * 1.0), 1)
        parts = ("kindred at once", "kindred near", "kindred far", "tail near", "tail far")
        return {"score": sum((found[part] for part in parts), found["fact far"]) / 2, **found}

    def _apart(self, days: Floats, places: Ints) -> Floats:
        """Return the days from each date to a span: 0 inside it, infinite if one is unknown."""
        spans = self.links.spans[places]
        first, last = np.fmin(spans[:, 0], spans[:, 1]), np.fmax(spans[:, 0], spans[:, 1])
        return np.nan_to_num(np.maximum(0, np.maximum(first - days, days - last)), nan=np.inf)

    def _activity(self, days: Floats, reach: float) -> Floats:
        """Count each entity's statements, for less the further they are from the day."""
        start, length = self._period
        moments = np.clip((days - start) / length, 0, 1)[:, None]
        weights = np.nan_to_num(np.exp(-abs(moments - np.arange(STEPS) / (STEPS - 1)) / reach))
        result: Floats = (self._calendar @ weights.T.astype(np.float32)).T
        return result

    @cached_property
    def _period(self) -> tuple[float, float]:
        days = self.links.days[np.isfinite(self.links.days)]
        return (days.min(), max(float(np.ptp(days)), 1)) if len(days) else (0, 1)

    @cached_property
    def _calendar(self) -> sparse.csr_array:
        dated, (start, length) = np.isfinite(self.links.days), self._period
        steps = np.rint((self.links.days[dated] - start) / length * (STEPS - 1)).astype(np.int64)
        return count_pairs(self.links.statements[dated, 0], steps, (self.links.size, STEPS))

    @cached_property
    def _cooccurrence(self) -> Floats:
        """Relations by relations: how often the first joins a pair at the time the second does."""
        links = self.links
        heads, relations, tails = links.statements[np.isfinite(links.days)].T
        days = links.days[np.isfinite(links.days)]
        moments = np.column_stack([heads, tails, days // (REACHES["near"] * self._period[1])])
        meetings = np.unique(moments, axis=0, return_inverse=True)[1]
        present = count_pairs(meetings, relations, (len(meetings), links.relations))
        together = (present.T @ present.sign()).toarray()
        counts = present.sign().sum(axis=0)
        cooccurrence: Floats = (together - np.diag(counts) + 0.05) / (counts + 5)
        return cooccurrence
