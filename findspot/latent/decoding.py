"""The links that an entity would most likely have, if there were one at a point."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from findspot.kge.triples import Triples
from findspot.kge.vectors import Vectors
from findspot.latent.space import Space
from findspot.record.accusations import Bars
from findspot.record.graph import Flags, Floats, Graph, Ints

RELATIONS_TRIED, TAILS_PER_RELATION = 16, 2


class DecodedLink(NamedTuple):
    """A relation from an imagined entity to the one at `place`."""

    relation: int
    place: int
    score: float


def likely_links(
    vectors: Vectors, space: Space, point: Floats, around: Ints, top: int, bars: Bars
) -> list[DecodedLink]:
    """Return the links that an entity at this point would most likely have.

    A geometry says which tail a relation would have, but not whether there would be one. That comes
    from the share of the real entities `around` the point that have the relation, nearest first.
    It is taken to be of their kind, and has no link that a lead of that kind could not have.
    """
    links, like = space.links, _typical(space.links.graph, space.entities[around])
    every = np.arange(links.relations)
    shares = space.traits.held[around][:, : links.relations].sum(axis=0) / len(around)
    shares[~links.graph.can_play(every)[:, like] | bars.on_kinds(every, np.r_[like])] = 0
    relations = np.argsort(-shares, kind="stable")[: min(RELATIONS_TRIED, (shares > 0).sum())]
    if not space.by_distance:
        # Length is confidence here, and arithmetic changes it at will.
        length = np.median(np.linalg.norm(space.points[around], axis=1))
        point = point * length / (np.linalg.norm(point) + 1e-12)
    scores = vectors.fits(vectors.expected_from(point, relations))[:, space.entities]
    chances = scores.softmax(dim=1).numpy() * shares[relations, None]
    parts = links.inverse[relations]
    chances *= (links.graph.can_play(parts) & _of_a_type_seen(links, parts))[:, space.entities]
    chances *= ~bars.on_ends(parts[:, None], space.entities)
    found = [
        DecodedLink(int(relation), int(place), float(row[place]))
        for relation, row in zip(relations, chances, strict=True)
        for place in np.argsort(-row, kind="stable")[:TAILS_PER_RELATION]
        if row[place] > 0
    ]
    return sorted(found, key=lambda link: -link.score)[:top]


def _of_a_type_seen(links: Triples, parts: Ints) -> Flags:
    """Return, by part and entity, whether it has no type, or one of its type has had the part."""
    _, types = links.types
    seen = (links.roles[:, parts].T @ types @ types.T).toarray() > 0
    return np.asarray(seen | (np.array(links.graph.types) == ""))


def _typical(graph: Graph, entities: Ints) -> int:
    """Return one of the entities that is of their usual kind. The first count for most."""
    votes: dict[str, float] = defaultdict(float)
    kinds = [graph.kinds[entity] if graph.kinds else "" for entity in entities]
    for rank, kind in enumerate(kinds, 1):
        votes[kind] += bool(kind) / rank
    return int(entities[kinds.index(max(votes, key=votes.__getitem__))])
