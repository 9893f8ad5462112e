"""Entities that have the same links as others tend to have the rest of their links too."""

from functools import cached_property

import numpy as np
from scipy import sparse

from findspot.kge.links import Queries, count_pairs
from findspot.prediction.experts.expert import Expert, Signals, logged
from findspot.prediction.experts.spreading import answers_of_peers, known_tails, scaled


class Lookalikes(Expert):
    def signals(self, queries: Queries) -> Signals:
        profiles, turned = self._profiles
        likeness = (profiles[queries.heads] @ turned).toarray()
        tails = known_tails(self.links, queries) @ profiles
        return {
            "score": logged(answers_of_peers(self.links, queries, likeness, 2), 0.003),
            "tails of the closest": logged(
                answers_of_peers(self.links, queries, likeness, 6), 0.003
            ),
            "like the head": logged(likeness, 0.02),
            "like known tails": logged((tails @ turned).toarray(), 0.01),
        }

    @cached_property
    def _profiles(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        """Unit vectors over (relation, tail) pairs, in which a rare pair counts for more."""
        size = self.links.size
        heads, relations, tails = self.links.edges.T
        _, items, counts = np.unique(
            relations * size + tails, return_inverse=True, return_counts=True
        )
        turned = scaled(count_pairs(items, heads, (len(counts), size)), np.log1p(size / counts))
        profiles = turned.T.tocsr()
        profiles = scaled(profiles, 1 / np.sqrt(profiles.power(2).sum(axis=1) + 1e-9))
        return profiles, profiles.T.tocsr()
