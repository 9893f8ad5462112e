"""Which entities could take which relation, judged by counts alone."""

import numpy as np
from scipy import sparse

from findspot.kge.triples import Triples
from findspot.prediction.experts.spreading import row_normalised
from findspot.record.graph import Floats, Ints


class Roles:
    """Counts of the relations and types that entities have together."""

    def __init__(self, links: Triples) -> None:
        self._counts = links.roles_by_relation
        # A type counts as one more role.
        played = sparse.hstack([links.roles.sign(), links.types[1]], format="csr")
        together = (played.T @ played).tocsr()
        players = together.diagonal()
        others = together - sparse.diags_array(players)
        self._implied = (others @ sparse.diags_array(1 / (players + 3))).tocsr()
        self._mixes = row_normalised(played)

    def affinity(self, relations: Ints) -> Floats:
        """Return, by relation and entity, how often the entity's other roles come with it."""
        result: Floats = (self._mixes @ self._implied[relations].toarray().T).T
        return result

    def good_turing(self, relations: Ints) -> Floats:
        """Return, by relation and entity, how many more tails as large a sample again would show.

        This is Good and Turing's estimate. It knows that a second birthplace is unlikely, and
        shares out the first tails of newcomers by their affinity.
        """
        result = self.affinity(relations) + 1e-4
        for row, counts in zip(result, self._counts[relations].toarray().astype(int), strict=True):
            having = np.bincount(counts, minlength=counts.max() + 2)
            new = counts == 0
            row[new] = np.minimum(1, row[new] * (having[1] + 0.1) / row[new].sum())
            known = counts[~new]
            row[~new] = np.minimum(known, (known + 1) * (having[known + 1] + 1) / having[known])
        return result
