"""What training leaves: a vector for each entity, relation and period, scored by a geometry."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from findspot.kge.geometries import Geometry, Time
from findspot.kge.softmax import nearness_bias
from findspot.kge.timeline import Timeline
from findspot.kge.triples import QueryBatch, Triples
from findspot.record.graph import Floats, Ints

TABLES = ("entities", "relations", "periods")


@dataclass(frozen=True, eq=False)
class Vectors:
    """A geometry with its trained embeddings."""

    geometry: Geometry
    links: Triples
    entities: Tensor
    relations: Tensor
    periods: Tensor

    def scores(self, queries: QueryBatch) -> Tensor:
        """Return log-probabilities, as queries by entities."""
        heads = torch.tensor(queries.heads, device=self.entities.device)
        scores = self.fits(self._expected(self.entities[heads], queries.relations, queries.days))
        scores = scores.scatter_(1, heads[:, None], -torch.inf).log_softmax(dim=1)
        loops = scores.new_tensor(self.links.loop_shares[queries.relations]).log()
        return scores.scatter_(1, heads[:, None], loops[:, None])

    def expected_from(self, point: Floats, relations: Ints) -> Tensor:
        """Return where each relation expects the tail of a head at this point, at no set time."""
        heads = self.entities.new_tensor(point).expand(len(relations), -1)
        return self._expected(heads, relations, np.full(len(relations), np.nan))

    def fits(self, expected: Tensor) -> Tensor:
        """Return the log odds of each entity being the tail at each point."""
        scores = expected @ self.entities.T
        return scores.add_(self._bias) if self.geometry.by_distance else scores

    def _expected(self, heads: Tensor, relations: Ints, days: Floats) -> Tensor:
        periods = self._timeline.periods(days) if self._timeline else 0 * relations
        asked, moments = (torch.tensor(part, device=heads.device) for part in (relations, periods))
        time = Time.of(self.periods, moments)
        return self.geometry.interaction(heads, self.relations[asked], time)

    @cached_property
    def _timeline(self) -> Timeline | None:
        return Timeline(self.links) if self.geometry.temporal else None

    @cached_property
    def _bias(self) -> Tensor:
        return nearness_bias(self.entities)
