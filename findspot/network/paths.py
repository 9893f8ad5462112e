"""How two entities are connected."""

import heapq
from collections import Counter
from collections.abc import Collection
from itertools import pairwise
from math import inf

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra, yen

from findspot.network.betweenness import adjacency
from findspot.network.centrality import distinct
from findspot.record.graph import Graph

Step = list[tuple[int, int, int]]
"""The facts that join two neighbours on a path."""

# How often the search in time order may come back to an entity, for each path that is wanted.
VISITS_A_PATH = 4


def best_paths(
    graph: Graph,
    start: int,
    end: int,
    count: int,
    avoided: Collection[int] = (),
    in_time_order: bool = False,
) -> list[list[Step]]:
    """The shortest paths, where a step costs more the busier its ends are.

    That two people both lived in Italy says less than that both knew one restorer.
    """
    graph = graph.without_placeholders()
    ends = graph.triples[:, [0, 2]]
    degrees = np.bincount(distinct(ends).ravel(), minlength=len(graph.keys))
    is_open = np.isin(ends, [*avoided]).sum(axis=1) == 0
    if in_time_order:
        is_open &= ~np.isnan(graph.spans).all(axis=1)
    graph = graph.with_rows(is_open)
    links = adjacency(len(graph.keys), distinct(ends[is_open])).tocoo()
    weights = 1 + np.log(degrees[links.row] * degrees[links.col]) / 2
    places = links.row.astype(np.int32), links.col.astype(np.int32)
    costs = sparse.csr_array((weights, places), links.shape)
    if in_time_order:
        return _in_time_order(graph, costs, start, end, count)
    paths = []
    for before in yen(costs, start, end, count, return_predecessors=True)[1]:
        route = [end]
        while route[-1] != start:
            route.append(int(before[route[-1]]))
        paths.append([_facts(graph, *pair) for pair in pairwise(route[::-1])])
    return paths


def _facts(graph: Graph, one: int, other: int) -> Step:
    subjects, _, objects = graph.triples.T
    joining = ((subjects == one) & (objects == other)) | ((subjects == other) & (objects == one))
    return sorted({(s, p, o) for s, p, o in graph.triples[joining].tolist()})


def _in_time_order(
    graph: Graph, costs: sparse.csr_array, start: int, end: int, count: int
) -> list[list[Step]]:
    """Each step is dated, and could have happened no earlier than the one before. It is an A*."""
    ahead, visits = dijkstra(costs, indices=end), Counter[int]()
    firsts, lasts = (
        np.nan_to_num(graph.spans[:, 0], nan=-inf),
        np.nan_to_num(graph.spans[:, 1], nan=inf),
    )
    subjects, _, objects = graph.triples.T
    soonest: dict[int, float] = {}
    found: list[list[Step]] = []
    queue: list[tuple[float, float, float, tuple[int, ...], tuple[int, ...]]]
    queue = [(0, -inf, 0, (start,), ())]
    while queue and len(found) < count:
        _, now, spent, route, rows = heapq.heappop(queue)
        here = route[-1]
        if here == end:
            found.append([[(s, p, o)] for s, p, o in graph.triples[[*rows]].tolist()])
            continue
        # An earlier arrival opens steps that no other did, however dear it was.
        if visits[here] >= VISITS_A_PATH * count and now >= soonest[here]:
            continue
        visits[here], soonest[here] = visits[here] + 1, min(now, soonest.get(here, inf))
        usable = np.flatnonzero(((subjects == here) | (objects == here)) & (lasts >= now))
        usable = usable[np.argsort(firsts[usable], kind="stable")]
        others, first_of_each = np.unique((subjects + objects)[usable] - here, return_index=True)
        prices = costs[[here]].toarray()[0]
        for other, row in zip(others.tolist(), usable[first_of_each].tolist(), strict=True):
            if other not in route and ahead[other] < inf:
                cost, then = spent + prices[other], max(now, firsts[row])
                heapq.heappush(
                    queue, (cost + ahead[other], then, cost, (*route, other), (*rows, row))
                )
    return found
