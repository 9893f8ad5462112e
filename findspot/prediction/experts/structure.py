"""Random walks from the head, and how well a tail's type and other relations suit a relation."""

from functools import cached_property

import numpy as np
from scipy import sparse

from findspot.kge.triples import QueryBatch, count_pairs
from findspot.prediction.experts.expert import Expert, Features, log1p_scaled
from findspot.prediction.experts.roles import roles_in
from findspot.prediction.experts.spreading import answers_of_peers, known_tails, row_normalised
from findspot.record.graph import Floats


class WalksExpert(Expert):
    """Suggests entities that many short paths lead to.

    It finds close circles, but cannot say which predicate would join them.
    """

    name = "walks"

    def features(self, queries: QueryBatch) -> Features:
        links, floor = self.links, 0.05 / self.links.size
        first = self._steps[queries.heads]
        one, two = first.toarray(), (first @ self._steps).toarray()
        # A walk that comes back only repeats the shorter ones.
        two[np.arange(len(queries)), queries.heads] = 0
        three = self._back @ np.ascontiguousarray(two.T)
        four = self._back @ three
        beside = (known_tails(links, queries) @ self._steps).toarray()
        return {
            "score": log1p_scaled(two + (three + four / 2).T / 2, floor),
            "linked": np.sign(one),
            "two steps": log1p_scaled(two, floor),
            "three steps": log1p_scaled(three.T, floor),
            "beside known tails": log1p_scaled(beside, floor),
            "tails of neighbours": log1p_scaled(answers_of_peers(links, queries, one), 0.01),
            "tails two steps off": log1p_scaled(answers_of_peers(links, queries, two), 0.003),
        }

    @cached_property
    def _steps(self) -> sparse.csr_array:
        return row_normalised(self.links.adjacency)

    @cached_property
    def _back(self) -> sparse.csr_array:
        return self._steps.T.tocsr()


class RolesExpert(Expert):
    """Asks whether an entity's type and other predicates suit it to this one.

    It knows that museums receive gifts, but not from whom.
    """

    name = "roles"

    def features(self, queries: QueryBatch) -> Features:
        roles = roles_in(self.links)
        inverses, rows = np.unique(self.links.inverse[queries.relations], return_inverse=True)
        itself = np.zeros((len(queries), self.links.size), dtype=np.float32)
        itself[np.arange(len(queries)), queries.heads] = 1
        by_kind = {"kinds": self._by_kind(queries)} if self.links.graph.kinds else {}
        return by_kind | {
            "score": log1p_scaled(roles.affinity(inverses), 0.002)[rows],
            "good-turing": log1p_scaled(roles.good_turing(inverses), 0.002)[rows],
            "degree": self._degrees,
            "unseen": (self._degrees == 0).astype(np.float32),
            "itself": itself,
        }

    def _by_kind(self, queries: QueryBatch) -> Floats:
        """Return the log odds of each tail's kind, given the relation and the head's kind."""
        kinds = self.links.graph.kind_numbers
        usual, (with_head, with_any) = np.bincount(kinds) / len(kinds), self._kind_counts
        own = with_head[queries.relations * len(usual) + kinds[queries.heads]].toarray()
        chances = _smoothed(own, _smoothed(with_any[queries.relations].toarray(), usual))
        return np.asarray(np.log(chances / usual), np.float32)[:, kinds]

    @cached_property
    def _kind_counts(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        """The tails of each kind: by relation and the head's kind, and by relation alone."""
        kinds, (heads, relations, tails) = self.links.graph.kind_numbers, self.links.edges.T
        count, rows = kinds.max() + 1, self.links.relations
        return (
            count_pairs(relations * count + kinds[heads], kinds[tails], (rows * count, count)),
            count_pairs(relations, kinds[tails], (rows, count)),
        )

    @cached_property
    def _degrees(self) -> Floats:
        return log1p_scaled(self.links.degrees[None].astype(np.float32), 1)


def _smoothed(counts: Floats, prior: Floats) -> Floats:
    """Return each row's shares, with three imagined cases that follow the prior."""
    shares: Floats = (counts + 3 * prior) / (counts.sum(axis=1, keepdims=True) + 3)
    return shares
