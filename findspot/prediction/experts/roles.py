"""Which entities could take which relation, judged by counts alone."""

import numpy as np
from scipy import sparse

from findspot.kge.triples import Triples
from findspot.prediction.experts.spreading import row_normalised
from findspot.record.graph import Flags, Floats, Ints
from findspot.util.caching import cached_on_owner

# An entity is taken to have an unrecorded tail if this share of its like have a recorded one.
USUAL = 0.75
# Where entities have more tails than this on average, some have none by chance.
FEW_TAILS = 1.5
NO_BLANK = -1


class Roles:
    """Counts of the relations and types that entities have together."""

    def __init__(self, links: Triples) -> None:
        self._counts, self._degrees = links.roles_by_relation, links.degrees
        self._has_few = self._counts.sum(axis=1) <= FEW_TAILS * np.diff(self._counts.indptr)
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

    def are_blank(self, heads: Ints, relations: Ints) -> Flags:
        """Return which queries have no answer, though most entities like the head have one."""
        if not len(heads):
            return np.empty(0, dtype=bool)
        distinct, places = np.unique(relations, return_inverse=True)
        affinity = (self._mixes[heads] @ self._implied[distinct].T)[np.arange(len(heads)), places]
        is_new = (self._counts[relations, heads] == 0) & (self._degrees[heads] > 0)
        found: Flags = is_new & self._has_few[relations] & (affinity >= USUAL)
        return found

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


@cached_on_owner()
def roles_in(links: Triples) -> Roles:
    return Roles(links)
