"""The links that an entity would most likely have, if there were one at a point."""

from typing import NamedTuple

import numpy as np

from findspot.kge.vectors import Vectors
from findspot.latent.space import Space
from findspot.record.graph import Floats, Ints

RELATIONS_TRIED, TAILS_PER_RELATION = 16, 2


class DecodedLink(NamedTuple):
    """A relation from an imagined entity to the one at `place`."""

    relation: int
    place: int
    score: float


def likely_links(
    vectors: Vectors, space: Space, point: Floats, around: Ints, top: int
) -> list[DecodedLink]:
    """Return the links that an entity at this point would most likely have.

    A geometry says which tail a relation would have, but not whether there would be one. That comes
    from the share of the real entities `around` the point that have the relation.
    """
    shares = space.traits.held[around][:, : space.links.relations].sum(axis=0) / len(around)
    relations = np.argsort(-shares, kind="stable")[: min(RELATIONS_TRIED, (shares > 0).sum())]
    if not space.by_distance:
        # Length is confidence here, and arithmetic changes it at will.
        length = np.median(np.linalg.norm(space.points[around], axis=1))
        point = point * length / (np.linalg.norm(point) + 1e-12)
    scores = vectors.fits(vectors.expected_from(point, relations))[:, space.entities]
    chances = scores.softmax(dim=1).numpy() * shares[relations, None]
    found = [
        DecodedLink(int(relation), int(place), float(row[place]))
        for relation, row in zip(relations, chances, strict=True)
        for place in np.argsort(-row, kind="stable")[:TAILS_PER_RELATION]
    ]
    return sorted(found, key=lambda link: -link.score)[:top]
