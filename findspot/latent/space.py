"""Entities as points, whichever model placed them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from sklearn.decomposition import PCA

from findspot.errors import FindspotError, NotFound
from findspot.kge.triples import Triples
from findspot.kge.vectors import Vectors
from findspot.latent.traits import Traits
from findspot.record.graph import Floats, Ints

MIN_ENTITIES = 4
# Clusters and the neighbour-preserving map work in this many dimensions, to save time.
REDUCED_DIM = 48


@dataclass(frozen=True, eq=False)
class Space:
    """One model's entity vectors, with their principal components."""

    model: str
    links: Triples
    entities: Ints
    """The entities that have a place, in order. A *place* is an index into this."""
    points: Floats
    by_distance: bool
    """Whether the model compares points by their distance, or else by their direction."""

    @classmethod
    def of(cls, model: str, vectors: Vectors, without: Iterable[int] = ()) -> "Space":
        entities = np.setdiff1d(np.flatnonzero(vectors.links.degrees), [*without])
        points = vectors.entities.numpy()[entities]
        return cls(model, vectors.links, entities, points, vectors.geometry.by_distance)

    def __post_init__(self) -> None:
        if len(self.entities) < MIN_ENTITIES:
            raise FindspotError(
                f"A latent space needs at least {MIN_ENTITIES} linked entities, "
                f"and this one has {len(self.entities)}."
            )

    def names(self, places: Iterable[int]) -> list[str]:
        return [self.links.graph.names[self.entities[place]] for place in places]

    def place_of(self, entity: int) -> int:
        if entity not in self.entities:
            raise NotFound(
                f"“{self.links.graph.names[entity]}” has no place in this space: it is a "
                "placeholder, or the model learnt no link of it."
            )
        return int(np.searchsorted(self.entities, entity))

    def nearest(self, point: Floats, top: int, without: Ints) -> tuple[Ints, Floats]:
        """Return the nearest places and their distances. Two random entities are 1 apart."""
        apart = np.linalg.norm(self._comparable - self._compared(point), axis=1) / self._spread
        order = np.argsort(apart, kind="stable")
        places = order[~np.isin(order, without)][:top]
        return places, apart[places]

    @cached_property
    def degrees(self) -> Ints:
        return self.links.degrees[self.entities]

    @cached_property
    def traits(self) -> Traits:
        return Traits(self.links, self.entities)

    @cached_property
    def principal(self) -> PCA:
        return _fitted(self.points, 3)

    @cached_property
    def projected(self) -> Floats:
        """Each place on the first three principal components."""
        projected: Floats = self.principal.transform(self.points)
        return projected

    @cached_property
    def reduced(self) -> Floats:
        """Few dimensions, in which plain distance is the model's own idea of nearness."""
        reduced: Floats = _fitted(self._comparable, REDUCED_DIM).transform(self._comparable)
        return reduced

    @cached_property
    def _comparable(self) -> Floats:
        return self._compared(self.points)

    @cached_property
    def _spread(self) -> float:
        return max(float(np.sqrt(2 * self._comparable.var(axis=0).sum())), 1e-12)

    def _compared(self, points: Floats) -> Floats:
        if self.by_distance:
            return points
        unit: Floats = points / (np.linalg.norm(points, axis=-1, keepdims=True) + 1e-12)
        return unit


def _fitted(points: Floats, dim: int) -> PCA:
    return PCA(min(dim, *points.shape), svd_solver="covariance_eigh").fit(points)
