"""Leads that are no news, because names or a collection give them away."""

from functools import cached_property

import numpy as np

from findspot.kge.triples import Triples, among, matches
from findspot.record.graph import Flags, Ints
from findspot.record.kinds import COLLECTIVE, PARTIES, PLACE

NAMES, REPEAT, COLLECTION = range(3)
NO_CAUSE = -1


class Tidying:
    """Finds what gives a link away."""

    def __init__(self, links: Triples) -> None:
        self.links = links

    def causes(self, triples: Ints) -> Ints:
        """Return rows of (cause, entity, other entity), with NO_CAUSE for what is news.

        NAMES has the two ends. REPEAT has an end and its like, which a claim or a passage joins to
        the other end. COLLECTION has an end and the collection that it may be in.
        """
        found, pairs = np.full((len(triples), 3), NO_CAUSE), triples[:, ::2]
        for edges in (triples, self.links.turned(triples)):
            asked = edges[:, 0] * self.links.relations + edges[:, 1]
            rows, places = matches(self._to_collections[:, 0], asked)
            parts = np.c_[edges[rows, 2], self._to_collections[places, 1]]
            is_in = self._are_linked(parts) & self._is_thing[parts[:, 0]]
            found[rows[is_in]] = np.insert(parts[is_in], 0, COLLECTION, 1)
        rows, heads = self._with_likes(pairs[:, 0])
        again, tails = self._with_likes(pairs[rows, 1])
        rows, likes = rows[again], np.c_[heads[again], tails]
        is_other = likes != pairs[rows]
        # Two names that are both read in one sentence must not give each other away.
        is_read = self._are_read(likes) & ~self._are_read(pairs[rows])
        kept = np.flatnonzero(is_other.any(axis=1) & (self._are_linked(likes) | is_read))
        side = is_other[kept].argmax(axis=1)
        found[rows[kept]] = np.c_[
            np.full(len(kept), REPEAT), pairs[rows[kept], side], likes[kept, side]
        ]
        is_named = among(self._codes(pairs), self._alike)
        found[is_named] = np.insert(pairs[is_named], 0, NAMES, 1)
        return found

    def _with_likes(self, entities: Ints) -> tuple[Ints, Ints]:
        """Return each entity and each that may stand for it, with the first one's place."""
        rows, places = matches(self._likes[:, 0], entities)
        return np.r_[: len(entities), rows], np.r_[entities, self._likes[places, 1]]

    def _are_linked(self, pairs: Ints) -> Flags:
        return among(self._codes(pairs), self._linked)

    def _are_read(self, pairs: Ints) -> Flags:
        return among(self._codes(pairs), self._read)

    def _both_ways(self, pairs: Ints) -> Ints:
        return np.unique(self._codes(np.r_[pairs, pairs[:, ::-1]]))

    def _codes(self, pairs: Ints) -> Ints:
        codes: Ints = pairs[:, 0] * self.links.size + pairs[:, 1]
        return codes

    @cached_property
    def _is_thing(self) -> Flags:
        return ~np.isin(self.links.graph.kinds or [""] * self.links.size, [*PARTIES, PLACE])

    @cached_property
    def _linked(self) -> Ints:
        return self._both_ways(np.r_[self.links.graph.triples, self.links.graph.excluded][:, ::2])

    @cached_property
    def _read(self) -> Ints:
        return self._both_ways(self.links.graph.corpus.readings[:, [0, 2]])

    @cached_property
    def _alike(self) -> Ints:
        return self._both_ways(self.links.graph.variants[:, :2])

    @cached_property
    def _likes(self) -> Ints:
        """The pairs of which one may be the other or a part of it, both ways round, in order."""
        variants = self.links.graph.variants
        pairs = variants[variants[:, 2] > 0, :2]
        return np.unique(np.r_[pairs, pairs[:, ::-1]], axis=0)

    @cached_property
    def _to_collections(self) -> Ints:
        """Rows of (a query's code, a collection that answers it), in order."""
        links = self.links
        is_collective = np.array([bool(COLLECTIVE.search(name)) for name in links.graph.names])
        heads, relations, tails = links.edges[is_collective[links.edges[:, 2]]].T
        return np.column_stack([heads * links.relations + relations, tails])
