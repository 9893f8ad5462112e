"""Groups of entities in a graph, and a test of who will be found together in later ones."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from findspot.kge.ranks import ranks
from findspot.kge.triples import IndexPairs, Triples, count_pairs
from findspot.latent.word2vec import fit_word2vec
from findspot.record.graph import Floats, Ints

HIDDEN_SHARE = 0.1
MIN_GROUPS = 10
MAX_PAIRS, PAIRS_PER_GROUP, PAIRS_AT_ONCE = 4000, 20, 100
Figures = dict[str, dict[str, float | None]]


class Groups(NamedTuple):
    """Sets of entities that occur together."""

    members: list[Ints]
    """Those of each group that has two or more."""
    days: Floats
    """When each group began, or NaN."""

    @classmethod
    def of(cls, links: Triples, relations: Sequence[int]) -> "Groups":
        """Return a group for each head, whose members are its tails under these relations."""
        rows = np.flatnonzero(np.isin(links.statements[:, 1], relations))
        parts = np.split(rows, np.flatnonzero(np.diff(links.statements[rows, 0])) + 1)
        found = [(np.unique(links.statements[part, 2]), part) for part in parts]
        found = [(members, part) for members, part in found if len(members) > 1]
        days = [np.fmin.reduce(links.days[part]) for _, part in found]
        return cls([members for members, _ in found], np.array(days))

    @property
    def are_dated(self) -> bool:
        return bool(np.isfinite(self.days).mean() >= 0.5 and len(np.unique(self.days)) > 2)

    def split(self, seed: int) -> tuple["Groups", "Groups"]:
        """Return the known and the hidden groups: the latest tenth, or else a random tenth."""
        if self.are_dated:
            cut = np.nanquantile(self.days, 1 - HIDDEN_SHARE)
            known, hidden = self.days < cut, self.days >= cut
        else:
            places = np.random.default_rng(seed).permutation(len(self.days))
            hidden = places < HIDDEN_SHARE * len(places)
            known = ~hidden
        first, second = (np.flatnonzero(rows) for rows in (known, hidden))
        return self._take(first), self._take(second)

    def incidence(self, members: Ints) -> sparse.csr_array:
        """Return the incidence matrix of these members by groups."""
        everyone = np.concatenate(self.members)
        groups = np.repeat(np.arange(len(self.members)), [len(each) for each in self.members])
        kept = np.isin(everyone, members)
        places = np.searchsorted(members, everyone[kept])
        return count_pairs(places, groups[kept], (len(members), len(self.members)))

    def _take(self, rows: Ints) -> "Groups":
        return Groups([self.members[row] for row in rows], self.days[rows])


def backtest_cooccurrence(
    known: Groups, hidden: Groups, methods: Sequence[str], seed: int
) -> tuple[Figures, int]:
    """Return how highly each model ranks one member of a hidden group given another, and the pairs.

    The rest of that group are no negatives. `mrr_new` counts only pairs that had never been
    together.
    """
    if min(len(known.members), len(hidden.members)) < MIN_GROUPS:
        return {}, 0
    learnt = {method: fit_word2vec(known.members, method, seed) for method in methods}
    members = learnt[methods[0]].members
    before, after = known.incidence(members), hidden.incidence(members).T.tocsr()
    pairs = _pairs(after, np.random.default_rng(seed))
    if not len(pairs):
        return {}, 0
    popularity, ranked, new = before.sum(axis=1), [], []
    for part in np.array_split(pairs, -(-len(pairs) // PAIRS_AT_ONCE)):
        groups, asked, answers = part.T
        counts = (before[asked] @ before.T).toarray()
        scores = [
            np.broadcast_to(popularity, counts.shape),
            # Most pairs have never met, so popularity breaks the ties, which helps this baseline.
            counts + popularity / (popularity.max() + 1),
            *(model.scores(asked) for model in learnt.values()),
        ]
        negatives = after[groups].toarray() == 0
        cells = IndexPairs(np.arange(len(part)), answers)
        ranked.append([ranks(each, cells, negatives) for each in scores])
        new.append(counts[cells] == 0)
    is_new = np.concatenate(new)
    names = ["popularity", "co-counts", *methods]
    figures: Figures = {
        name: {
            "mrr": float((1 / found).mean()),
            "hits@10": float((found <= 10).mean()),
            "mrr_new": float((1 / found[is_new]).mean()) if is_new.any() else None,
            "median_rank": float(np.median(found)),
        }
        for name, found in zip(names, np.concatenate(ranked, axis=1), strict=True)
    }
    return figures, len(pairs)


def _pairs(groups: sparse.csr_array, random: np.random.Generator) -> Ints:
    """Return rows of (group, member, another), few from each group lest large ones decide."""
    rows = [np.empty((0, 3), dtype=np.int64)]
    for group, members in enumerate(np.split(groups.indices, groups.indptr[1:-1])):
        if len(members) > 1:
            ring = random.permutation(members)[:PAIRS_PER_GROUP]
            rows.append(np.column_stack([np.full(len(ring), group), ring, np.roll(ring, 1)]))
    return random.permutation(np.concatenate(rows))[:MAX_PAIRS]
