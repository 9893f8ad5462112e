"""A fold's hidden facts as queries with answers."""

from dataclasses import dataclass

import numpy as np

from findspot.kge.triples import QueryBatch, evenly
from findspot.prediction.folds import Fold
from findspot.record.graph import Flags, Ints

UNDATED_EVERY = 3


@dataclass(frozen=True, eq=False)
class EvaluationSet:
    """Queries whose answers were hidden from the experts."""

    fold: Fold
    queries: QueryBatch
    """Each distinct query once, in order of relation."""
    rows: Ints
    """Each answer's query, in order."""
    answers: Ints

    @classmethod
    def of(cls, fold: Fold, *, also_undated: bool = False) -> "EvaluationSet":
        """Return a fold's hidden facts as queries.

        With `also_undated`, some dated facts are asked without their dates, as leads are.
        """
        heads, relations, tails = fold.hidden.statements.T
        days = np.nan_to_num(fold.hidden.days, nan=np.inf)
        table = np.column_stack([relations, heads, days, tails])
        if not fold.given:
            # Only hiding leaves an entity with no link, so such an answer would give itself away.
            table = table[(fold.known.degrees[tails] > 0)]
            first = np.unique(table[:, [0, 1, 3]], axis=0, return_index=True)[1]
            table = table[first]
            if also_undated:
                table[::UNDATED_EVERY, 2] = np.inf
        asked, rows = np.unique(table[:, :3], axis=0, return_inverse=True)
        relations, heads = asked[:, :2].astype(np.int64).T
        queries = QueryBatch(heads, relations, np.where(np.isinf(asked[:, 2]), np.nan, asked[:, 2]))
        order = np.argsort(rows, kind="stable")
        return cls(fold, queries, rows[order], table[order, 3].astype(np.int64))

    @property
    def edges(self) -> Ints:
        queries = self.queries[self.rows]
        return np.column_stack([queries.heads, queries.relations, self.answers])

    @property
    def counted(self) -> Flags:
        """The answers behind the headline figures. Those to a head with no link stand apart."""
        counted: Flags = (self.fold.known.degrees[self.edges[:, 0]] > 0) | self.fold.given
        return counted

    def sample(self, most: int) -> "EvaluationSet":
        """Return evenly spaced queries, with all their answers."""
        kept = evenly(len(self.queries), most)
        answered = np.isin(self.rows, kept)
        rows = np.searchsorted(kept, self.rows[answered])
        return EvaluationSet(self.fold, self.queries[kept], rows, self.answers[answered])

    def on_fewer_facts(self, most_queries: int) -> "EvaluationSet":
        """Return evenly spaced facts, each still asked from both its ends."""
        if len(self.queries) <= most_queries:
            return self
        facts = self.fold.known.fact_numbers(self.edges)
        kept = np.isin(facts, evenly(facts.max() + 1, most_queries // 2))
        asked, rows = np.unique(self.rows[kept], return_inverse=True)
        return EvaluationSet(self.fold, self.queries[asked], rows, self.answers[kept])
