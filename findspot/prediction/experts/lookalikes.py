"""Entities that have the same links as others tend to have the rest of their links too."""

from functools import cached_property

import numpy as np
from scipy import sparse

from findspot.kge.triples import QueryBatch, count_pairs
from findspot.prediction.experts.expert import Expert, Features, log1p_scaled
from findspot.prediction.experts.spreading import answers_of_peers, known_tails, scaled


class LookalikesExpert(Expert):
    """Suggests the links of other entities that share rare links with this one.

    It has nothing to say about an entity that shares none.
    """

    name = "lookalikes"

    def features(self, queries: QueryBatch) -> Features:
        profiles, turned = self._profiles
        likeness = (profiles[queries.heads] @ turned).toarray()
        tails = known_tails(self.links, queries) @ profiles
        of_closest = answers_of_peers(self.links, queries, likeness, 6)
        return {
            "score": log1p_scaled(answers_of_peers(self.links, queries, likeness, 2), 0.003),
            "tails of the closest": log1p_scaled(of_closest, 0.003),
            "like the head": log1p_scaled(likeness, 0.02),
            "like known tails": log1p_scaled((tails @ turned).toarray(), 0.01),
        }

    @cached_property
    def _profiles(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        """Unit vectors over (relation, tail) pairs, in which a rare pair counts for more."""
        size, heads = self.links.size, self.links.edges[:, 0]
        _, items, counts = self.links.items()
        turned = scaled(count_pairs(items, heads, (len(counts), size)), np.log1p(size / counts))
        profiles = turned.T.tocsr()
        profiles = scaled(profiles, 1 / np.sqrt(profiles.power(2).sum(axis=1) + 1e-9))
        return profiles, profiles.T.tocsr()
