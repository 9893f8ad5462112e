"""The queries that are worth asking: those most likely to be missing a tail."""

from dataclasses import dataclass, replace

import numpy as np

from findspot.kge.triples import QueryBatch, Triples, evenly
from findspot.prediction.budget import FOR_LEADS, Budget
from findspot.prediction.ensemble.ensemble import ScoreBatch
from findspot.prediction.experts.roles import roles_in
from findspot.prediction.folds import HIDDEN_SHARE
from findspot.record.graph import Floats, Ints

# On a small graph, queries are cheap enough for more than the budget's.
MORE_FOR_LEADS = Budget(4000, 60_000_000)
# This many of the likeliest queries come first.
LIKELIEST = 768


@dataclass(frozen=True, eq=False)
class CandidateQueries:
    """The queries from which leads are drawn."""

    queries: QueryBatch
    prior: Floats
    """How many tails each query would lose, by counts alone, with a tenth of the facts hidden."""

    @classmethod
    def of(
        cls,
        links: Triples,
        heads: Ints | None = None,
        relations: Ints | None = None,
        most: int = MORE_FOR_LEADS.queries,
    ) -> "CandidateQueries":
        """Return the best queries, among these heads and relations if they are given."""
        if heads is None:
            heads = np.flatnonzero(~links.graph.placeholder)
        if relations is None:
            relations = np.flatnonzero(np.diff(links.roles_by_relation.indptr))
        most = min(most, max(FOR_LEADS.on(links), MORE_FOR_LEADS.on(links)))
        roles = roles_in(links)
        table = np.empty((0, 3))
        for relation in relations:
            good_turing = roles.good_turing(np.array([relation]))[0, heads]
            rows = np.c_[np.full(len(heads), relation), heads, good_turing]
            table = np.concatenate([table, rows])
            if len(table) > most:
                table = table[np.argpartition(-table[:, 2], most)[:most]]
        places = np.argsort(np.argsort(-table[:, 2], kind="stable"))
        table = table[np.lexsort((table[:, 1], table[:, 0], places >= LIKELIEST))]
        queries = QueryBatch.undated(table[:, 1].astype(np.int64), table[:, 0].astype(np.int64))
        return cls(queries, table[:, 2] * HIDDEN_SHARE + 1e-9)

    @classmethod
    def given(cls, links: Triples, heads: Ints, relations: Ints) -> "CandidateQueries":
        """Return just these queries."""
        distinct, rows = np.unique(relations, return_inverse=True)
        good_turing = roles_in(links).good_turing(distinct)[rows, heads]
        return cls(QueryBatch.undated(heads, relations), good_turing * HIDDEN_SHARE + 1e-9)

    def __add__(self, other: "CandidateQueries") -> "CandidateQueries":
        ours, theirs = self.queries, other.queries
        heads, relations = np.r_[ours.heads, theirs.heads], np.r_[ours.relations, theirs.relations]
        prior = np.r_[self.prior, other.prior]
        return CandidateQueries(QueryBatch.undated(heads, relations), prior)

    def thinned(self, most: int) -> "CandidateQueries":
        """Return at most this many, evenly spaced."""
        kept = evenly(len(self.prior), most)
        return CandidateQueries(self.queries[kept], self.prior[kept])

    def behind(self, edges: Ints) -> "CandidateQueries":
        """Return the queries that these edges answer."""
        asked = np.column_stack([self.queries.heads, self.queries.relations])
        wanted = set(map(tuple, edges[:, :2].tolist()))
        kept = np.array([tuple(query) in wanted for query in asked.tolist()], dtype=bool)
        return CandidateQueries(self.queries[kept], self.prior[kept])

    def at(self, day: float) -> "CandidateQueries":
        """Return the same queries, asked about one day."""
        return replace(self, queries=replace(self.queries, days=np.full(len(self.prior), day)))

    def prior_of(self, batch: ScoreBatch) -> Floats:
        return self.prior[batch.start : batch.start + len(batch.queries)]
