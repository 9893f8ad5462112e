"""Paths on which each step is dated, and could have happened no earlier than the one before."""

import heapq
from collections import Counter
from collections.abc import Iterator
from itertools import count as counting
from math import inf
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from findspot.network.steps import Search, Step
from findspot.record.graph import Graph, Ints

# How often the search may come back to an entity, for each path that is wanted.
VISITS_A_PATH = 4
# In edges looked at. Taking a route from the queue costs as much as many of them.
MOST_WORK, WORK_A_ROUTE = 10_000_000, 100


class Route(NamedTuple):
    cost_in_all: float
    """What it has cost, and the least that the rest can."""
    now: float
    cost: float
    entities: tuple[int, ...]
    rows: tuple[int, ...]


class TimeOrder:
    def __init__(self, graph: Graph, costs: sparse.csr_array, start: int, end: int) -> None:
        self.graph, self.costs, self.start, self.end = graph, costs, start, end
        earliest, latest = graph.spans.T
        self.firsts = np.where(np.isnan(earliest), -inf, earliest)
        self.lasts = np.where(np.isnan(latest), inf, latest)
        ends = graph.triples[:, [0, 2]]
        self.end_sums = ends.sum(axis=1)
        # Each entity's rows lie together, the earliest first.
        order = np.lexsort((self.firsts.repeat(2), ends.ravel()))
        self.rows = order // 2
        self.offsets = np.searchsorted(ends.ravel()[order], np.arange(len(graph.keys) + 1))
        self.ahead = dijkstra(costs, indices=end)
        self.deadlines = np.full(len(graph.keys), np.nan)
        self.onward = np.full(len(graph.keys), -1)
        self._work_back()

    def search(self, wanted: int) -> Search:
        """An A*. It may be cut off, but finds a path if there is any."""
        if self.onward[self.start] < 0:
            return Search([], True)
        found: list[tuple[int, ...]] = []
        visits, soonest = Counter[int](), dict[int, float]()
        queue: list[tuple[Route, int, Iterator[Route]]] = []
        ticket, work, is_whole = counting(), 0, True

        def queue_next(routes: Iterator[Route]) -> None:
            if route := next(routes, None):
                heapq.heappush(queue, (route, next(ticket), routes))

        queue_next(iter([Route(0, -inf, 0, (self.start,), ())]))
        while queue and len(found) < wanted and work < MOST_WORK:
            route, _, siblings = heapq.heappop(queue)
            queue_next(siblings)
            here, work = route.entities[-1], work + WORK_A_ROUTE + len(route.rows)
            if here == self.end:
                found.append(route.rows)
            # An earlier arrival opens steps that no other did, however dear it was.
            elif visits[here] >= VISITS_A_PATH * wanted and route.now >= soonest[here]:
                is_whole = False
            else:
                visits[here] += 1
                soonest[here] = min(route.now, soonest.get(here, inf))
                work += len(self._rows_of(here))
                queue_next(self._longer(route))
        return Search([*map(self._steps, found or [self._any_path()])], is_whole and not queue)

    def _work_back(self) -> None:
        """Note how late one may be at each entity and still reach the end, and by which row."""
        self.deadlines[self.end] = inf
        queue = [(-inf, self.end)]
        while queue:
            negated, here = heapq.heappop(queue)
            if -negated < self.deadlines[here] or here == self.start:
                continue
            rows = self._rows_of(here)
            rows = rows[self.firsts[rows] <= -negated]
            others, days = self.end_sums[rows] - here, np.minimum(self.lasts[rows], -negated)
            is_later = ~(days <= self.deadlines[others])
            for row, other, day in zip(
                *(x[is_later].tolist() for x in (rows, others, days)), strict=True
            ):
                if not day <= self.deadlines[other]:
                    self.deadlines[other], self.onward[other] = day, row
                    heapq.heappush(queue, (-day, other))

    def _longer(self, route: Route) -> Iterator[Route]:
        """The routes of one more step, cheapest first. Each is made only when it is wanted."""
        here = route.entities[-1]
        rows = self._rows_of(here)
        others = self.end_sums[rows] - here
        is_in_time = np.maximum(route.now, self.firsts[rows]) <= self.deadlines[others]
        rows = rows[is_in_time & (self.lasts[rows] >= route.now) & ~np.isin(others, route.entities)]
        others, first_of_each = np.unique(self.end_sums[rows] - here, return_index=True)
        rows = rows[first_of_each]
        own = slice(*self.costs.indptr[here : here + 2])
        costs = route.cost + self.costs.data[own][np.searchsorted(self.costs.indices[own], others)]
        order = np.lexsort((self.firsts[rows], costs + self.ahead[others]))
        rows, costs = rows[order], costs[order]
        return (
            self._extended(route, int(row), cost) for row, cost in zip(rows, costs, strict=True)
        )

    def _extended(self, route: Route, row: int, cost: float) -> Route:
        other = int(self.end_sums[row]) - route.entities[-1]
        now = max(route.now, self.firsts[row])
        return Route(
            cost + self.ahead[other], now, cost, (*route.entities, other), (*route.rows, row)
        )

    def _any_path(self) -> tuple[int, ...]:
        here, rows = self.start, []
        while here != self.end:
            rows.append(row := int(self.onward[here]))
            here = int(self.end_sums[row]) - here
        return tuple(rows)

    def _steps(self, rows: tuple[int, ...]) -> list[Step]:
        """Each step's window opens with the steps before it, and closes with those after."""
        triples = self.graph.triples
        facts = triples[[*rows]]
        alike = [
            own[(triples[own] == fact).all(axis=1)]
            for fact in facts
            for own in [self._rows_of(fact[0])]
        ]
        opens, closes = [-inf], [inf]
        for own in alike[:-1]:
            opens.append(max(opens[-1], self.firsts[own][self.lasts[own] >= opens[-1]].min()))
        for own in alike[:0:-1]:
            closes.append(min(closes[-1], self.lasts[own][self.firsts[own] <= closes[-1]].max()))
        windows = zip(opens, closes[::-1], strict=True)
        return [
            Step([(s, p, o)], days) for (s, p, o), days in zip(facts.tolist(), windows, strict=True)
        ]

    def _rows_of(self, entity: int) -> Ints:
        rows: Ints = self.rows[self.offsets[entity] : self.offsets[entity + 1]]
        return rows
