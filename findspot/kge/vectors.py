"""What training leaves: a vector for each entity, relation and period, scored by a geometry."""

from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor

from findspot.kge.geometries import Geometry, Time
from findspot.kge.links import Links, Queries
from findspot.kge.softmax import nearness_bias
from findspot.kge.timeline import Timeline


@dataclass(frozen=True, eq=False)
class Vectors:
    geometry: Geometry
    links: Links
    entities: Tensor
    relations: Tensor
    periods: Tensor

    def scores(self, queries: Queries) -> Tensor:
        """Queries by entities. Each is the logarithm of a chance."""
        periods = self._timeline.periods(queries.days) if self._timeline else 0 * queries.heads
        heads, relations, moments = (
            torch.tensor(part, device=self.entities.device)
            for part in (queries.heads, queries.relations, periods)
        )
        time = Time.of(self.periods, moments)
        expected = self.geometry.expect(self.entities[heads], self.relations[relations], time)
        scores = expected @ self.entities.T
        if self.geometry.by_distance:
            scores += self._bias
        scores = scores.scatter_(1, heads[:, None], -torch.inf).log_softmax(dim=1)
        loops = scores.new_tensor(self.links.loop_shares[queries.relations]).log()
        return scores.scatter_(1, heads[:, None], loops[:, None])

    @cached_property
    def _timeline(self) -> Timeline | None:
        return Timeline(self.links) if self.geometry.temporal else None

    @cached_property
    def _bias(self) -> Tensor:
        return nearness_bias(self.entities)
