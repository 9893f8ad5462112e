"""The queries that are worth asking: those most likely to be missing a tail."""

from dataclasses import dataclass, replace

import numpy as np

from findspot.kge.links import Links, Queries, evenly
from findspot.prediction.budget import FOR_LEADS, Budget
from findspot.prediction.experts.roles import Roles
from findspot.prediction.folds import HIDDEN_SHARE
from findspot.prediction.panel import Opinions
from findspot.record.graph import Floats, Ints

# On a small graph, queries are cheap enough for more than the budget's.
MORE_FOR_LEADS = Budget(4000, 60_000_000)


@dataclass(frozen=True, eq=False)
class Pool:
    queries: Queries
    prior: Floats
    """How many tails each query would lose, by counts alone, with a tenth of the facts hidden."""

    @classmethod
    def of(
        cls,
        links: Links,
        heads: Ints | None = None,
        relations: Ints | None = None,
        most: int = MORE_FOR_LEADS.queries,
    ) -> "Pool":
        """The best queries, among these heads and relations if they are given."""
        if heads is None:
            heads = np.flatnonzero(~links.graph.placeholder)
        if relations is None:
            relations = np.flatnonzero(np.diff(links.roles_by_relation.indptr))
        most = min(most, max(FOR_LEADS.on(links), MORE_FOR_LEADS.on(links)))
        roles = Roles(links)
        table = np.empty((0, 3))
        for relation in relations:
            room = roles.room(np.array([relation]))[0, heads]
            table = np.concatenate([table, np.c_[np.full(len(heads), relation), heads, room]])
            if len(table) > most:
                table = table[np.argpartition(-table[:, 2], most)[:most]]
        table = table[np.lexsort((table[:, 1], table[:, 0]))]
        queries = Queries.undated(table[:, 1].astype(np.int64), table[:, 0].astype(np.int64))
        return cls(queries, table[:, 2] * HIDDEN_SHARE + 1e-9)

    def __add__(self, other: "Pool") -> "Pool":
        ours, theirs = self.queries, other.queries
        heads, relations = np.r_[ours.heads, theirs.heads], np.r_[ours.relations, theirs.relations]
        return Pool(Queries.undated(heads, relations), np.r_[self.prior, other.prior])

    def thinned(self, most: int) -> "Pool":
        kept = evenly(len(self.prior), most)
        return Pool(self.queries[kept], self.prior[kept])

    def behind(self, edges: Ints) -> "Pool":
        """The queries that these edges answer."""
        asked = np.column_stack([self.queries.heads, self.queries.relations])
        wanted = set(map(tuple, edges[:, :2].tolist()))
        kept = np.array([tuple(query) in wanted for query in asked.tolist()], dtype=bool)
        return Pool(self.queries[kept], self.prior[kept])

    def at(self, day: float) -> "Pool":
        return Pool(replace(self.queries, days=np.full(len(self.prior), day)), self.prior)

    def prior_of(self, block: Opinions) -> Floats:
        return self.prior[block.start : block.start + len(block.queries)]
