"""What the record says of each entity, as yes-or-no traits that can be put into words."""

from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from findspot.kge.triples import Triples, count_pairs
from findspot.record.graph import Ints

ISLAND = 10


class Traits:
    """Entities by their yes-or-no traits.

    Trait r is having relation r. Then come the types, lying on an island, and each link.
    """

    def __init__(self, links: Triples, entities: Ints) -> None:
        self._links = links
        types, by_type = links.types
        self._pairs, pairs, _ = links.items()
        islands = connected_components(links.adjacency, directed=False)[1]
        sizes = np.bincount(islands)
        # Small islands have nothing to hold them, and often drift into one cluster.
        adrift = sizes[islands] <= min(ISLAND, sizes.max() / 10)
        self._labels = [*(f"X is of type {name}" for name in types), "X is on a small island"]
        parts = [
            links.roles.sign(),
            by_type,
            sparse.csr_array(adrift[:, None], dtype=np.float32),
            count_pairs(links.edges[:, 0], pairs, (links.size, len(self._pairs))),
        ]
        self.held: sparse.csr_array = sparse.hstack(parts, format="csr")[entities]
        """Places by traits."""
        self.holders: Ints = self.held.sum(axis=0).astype(np.int64)

    def words(self, trait: int) -> str:
        """Return the trait as a statement about X."""
        links, graph = self._links, self._links.graph
        pair = trait - links.relations - len(self._labels)
        if trait < links.relations:
            relation, other = trait, "…"
        elif pair < 0:
            return self._labels[pair]
        else:
            relation, tail = divmod(int(self._pairs[pair]), links.size)
            other = f"“{graph.names[tail]}”"
        inverted, predicate = divmod(relation, len(graph.predicates))
        subject, target = (other, "X") if inverted else ("X", other)
        return f"{subject} {graph.predicates[predicate]} {target}"

    def setting_apart(self, places: Ints, top: int) -> list[tuple[int, float, float]]:
        """Return traits that these places have and others lack, with the share of each."""
        having = self.held[places].sum(axis=0)
        others = self.held.shape[0] - len(places)
        inside, outside = having / len(places), (self.holders - having) / max(others, 1)
        telling = inside * np.log((inside + 0.01) / (outside + 0.01))
        telling[(having < 2) | (inside < 1.5 * outside)] = 0
        best = np.argsort(-telling, kind="stable")[:top]
        return [(int(n), float(inside[n]), float(outside[n])) for n in best if telling[n] > 0]

    def shared(self, first: int, second: int, top: int) -> list[int]:
        """Return the rarest traits that two places both have."""
        both = np.intersect1d(self.held[[first]].indices, self.held[[second]].indices)
        # Of two traits that are as rare, the later says more.
        return [int(trait) for trait in both[np.lexsort((-both, self.holders[both]))][:top]]

    @cached_property
    def distinct(self) -> Ints:
        """One place for each set of traits."""
        marks = np.random.default_rng(0).random(self.held.shape[1])
        return np.sort(np.unique(self.held @ marks, return_index=True)[1])
