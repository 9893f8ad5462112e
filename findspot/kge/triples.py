"""A graph as the models see it: each fact both ways round, so all queries ask for a tail."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from findspot.record.graph import Flags, Floats, Graph, Ints

# One is found, born or buried in one place, however few such facts a graph has.
ONCE = re.compile(
    r"(?i)(?:was[ _])?(?:found|discovered|unearthed|born|died|buried)[ _](?:at|in|near)|"
    r"(?:has[ _])?(?:find[ _]?spot|birth[ _]?place|place[ _]of[ _](?:birth|death|discovery))"
)


@dataclass(frozen=True, eq=False)
class QueryBatch:
    """Rows of (head, relation, ?). A day is NaN where the query is about no time."""

    heads: Ints
    relations: Ints
    days: Floats

    @classmethod
    def undated(cls, heads: Ints, relations: Ints) -> "QueryBatch":
        return cls(heads, relations, np.full(len(heads), np.nan))

    def __len__(self) -> int:
        return len(self.heads)

    def __getitem__(self, rows: slice | Ints | Flags) -> "QueryBatch":
        return QueryBatch(self.heads[rows], self.relations[rows], self.days[rows])


class IndexPairs(NamedTuple):
    """Places in a matrix of queries by entities. It indexes such a matrix as it is."""

    rows: Ints
    tails: Ints


class CsrGraph(NamedTuple):
    """Compressed sparse rows, for compiled code: each entity's edges, in order of relation."""

    starts: Ints
    relations: Ints
    tails: Ints
    inverse: Ints


class Triples:
    """A graph's triples with their inverses, sorted and indexed.

    Relation r is predicate r as stated, and R + r its inverse. A symmetric one is its own.
    The `edges` of the same graph may be given, which spares sorting them.
    """

    def __init__(self, graph: Graph, edges: Ints | None = None) -> None:
        self.graph = graph
        self.size = len(graph.keys)
        stated = np.arange(len(graph.predicates))
        self.relations = 2 * len(stated)
        self.inverse: Ints = np.r_[np.where(graph.symmetric, stated, stated + len(stated)), stated]
        if edges is None:
            edges = self.statements[np.unique(self.codes(self.statements), return_index=True)[1]]
        self.edges: Ints = edges
        self.degrees: Ints = np.bincount(self.edges[:, 0], minlength=self.size)

    @cached_property
    def statements(self) -> Ints:
        """Rows of (head, relation, tail) in order, with a fact once for each of its dates."""
        return self.both_ways(self.graph.triples)[self._order]

    @cached_property
    def spans(self) -> Floats:
        return np.tile(self.graph.spans, (2, 1))[self._order]

    @cached_property
    def days(self) -> Floats:
        return middles(self.spans)

    def both_ways(self, triples: Ints) -> Ints:
        """Return the triples, followed by their inverses."""
        return np.concatenate([triples, self.turned(triples)])

    def turned(self, edges: Ints) -> Ints:
        """Return the inverse of each edge."""
        return np.column_stack([edges[:, 2], self.inverse[edges[:, 1]], edges[:, 0]])

    def as_stored(self, edges: Ints) -> Ints:
        """Return edges as (subject, predicate, object), a symmetric one's lower entity first."""
        heads, relations, tails = edges.T
        backward = np.where(
            self.inverse[relations] == relations, heads > tails, relations >= self.relations // 2
        )
        return np.where(backward[:, None], self.turned(edges), edges)

    def codes(self, edges: Ints) -> Ints:
        """Return one number for each edge, in the edges' own order."""
        codes: Ints = (edges[:, 0] * self.relations + edges[:, 1]) * self.size + edges[:, 2]
        return codes

    def fact_numbers(self, edges: Ints) -> Ints:
        """Return a number for each edge, which it shares with its inverse."""
        return np.unique(self.codes(self.as_stored(edges)), return_inverse=True)[1]

    def items(self) -> tuple[Ints, Ints, Ints]:
        """Return the codes of the distinct (relation, tail) pairs, each edge's, and their uses."""
        codes = self.edges[:, 1] * self.size + self.edges[:, 2]
        return np.unique(codes, return_inverse=True, return_counts=True)

    def answers(self, queries: QueryBatch, *, same_day: bool = False) -> IndexPairs:
        """Return each query's known tails: with `same_day`, only those of a dated one's day."""
        rows, places = matches(self._asked, queries.heads * self.relations + queries.relations)
        if same_day:
            keep = np.isnan(queries.days[rows]) | (queries.days[rows] == self.days[places])
            rows, places = rows[keep], places[keep]
        return IndexPairs(rows, self.statements[places, 2])

    @cached_property
    def csr(self) -> CsrGraph:
        starts = np.r_[0, np.cumsum(self.degrees)]
        return CsrGraph(starts, self.edges[:, 1].copy(), self.edges[:, 2].copy(), self.inverse)

    @cached_property
    def adjacency(self) -> sparse.csr_array:
        """Entities by entities: 1 where any fact joins the two."""
        return count_pairs(self.edges[:, 0], self.edges[:, 2], (self.size, self.size)).sign()

    @cached_property
    def roles(self) -> sparse.csr_array:
        """Entities by relations: how many tails the entity has under each."""
        return count_pairs(self.edges[:, 0], self.edges[:, 1], (self.size, self.relations))

    @cached_property
    def roles_by_relation(self) -> sparse.csr_array:
        return self.roles.T.tocsr()

    @cached_property
    def types(self) -> tuple[list[str], sparse.csr_array]:
        """Their names, and entities by types: 1 where the entity has it."""
        names, kinds = np.unique(self.graph.types, return_inverse=True)
        typed = np.flatnonzero(names[kinds] != "")
        return names.tolist(), count_pairs(typed, kinds[typed], (self.size, len(names)))

    @cached_property
    def has_one_answer(self) -> Flags:
        """For each relation, whether hardly any head has a second tail."""
        return self._is_single(fewest_heads=10, most_tails=1.1)

    @cached_property
    def has_no_second(self) -> Flags:
        """For each relation, whether no head has a second tail, and that is no accident."""
        return self._is_single(fewest_heads=20, most_tails=1)

    def _is_single(self, fewest_heads: int, most_tails: float) -> Flags:
        heads = np.diff(self.roles_by_relation.indptr)
        is_shown = heads >= fewest_heads
        is_shown[[n for n, own in enumerate(self.graph.predicates) if ONCE.fullmatch(own)]] = True
        single: Flags = is_shown & (self.roles_by_relation.sum(axis=1) <= most_tails * heads)
        return single

    @cached_property
    def loop_shares(self) -> Floats:
        """For each relation, the share of its facts that join an entity to itself. Never 0."""
        heads, relations, tails = self.edges.T
        loops = np.bincount(relations, heads == tails, self.relations)
        facts = np.bincount(relations, minlength=self.relations)
        return (loops + 0.01 / self.size) / (facts + 1)

    @cached_property
    def by_relation(self) -> list[Ints]:
        """Each relation's rows of (head, tail)."""
        ordered = self.edges[np.argsort(self.edges[:, 1], kind="stable")]
        starts = np.searchsorted(ordered[:, 1], np.arange(1, self.relations))
        return np.split(ordered[:, [0, 2]], starts)

    @cached_property
    def _order(self) -> Ints:
        return np.argsort(self.codes(self.both_ways(self.graph.triples)))

    @cached_property
    def _asked(self) -> Ints:
        return self.statements[:, 0] * self.relations + self.statements[:, 1]


def middles(spans: Floats) -> Floats:
    """Return the middle day of each span, or its one known bound."""
    days: Floats = (np.fmin(spans[:, 0], spans[:, 1]) + np.fmax(spans[:, 0], spans[:, 1])) / 2
    return days


def matches(ordered: Ints, wanted: Ints) -> tuple[Ints, Ints]:
    """Return every pair of places, in `wanted` and in `ordered`, that hold the same value."""
    starts = np.searchsorted(ordered, wanted)
    counts = np.searchsorted(ordered, wanted, side="right") - starts
    rows = np.repeat(np.arange(len(wanted)), counts)
    return rows, np.arange(len(rows)) + (starts - np.cumsum(counts) + counts)[rows]


def among(values: Ints, ordered: Ints) -> Flags:
    """Return which values are in a sorted array, without reading all of it."""
    found: Flags = np.searchsorted(ordered, values, "right") > np.searchsorted(ordered, values)
    return found


def count_pairs(rows: Ints, columns: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    """Return a sparse matrix of how often each (row, column) occurs."""
    return sparse.csr_array((np.ones(len(rows), dtype=np.float32), (rows, columns)), shape=shape)


def evenly(count: int, most: int) -> Ints:
    """Return at most `most` places, spread evenly over `count`."""
    return np.linspace(0, count, min(count, most), endpoint=False).astype(np.int64)
