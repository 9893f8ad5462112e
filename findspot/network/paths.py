"""How two entities are connected."""

from collections.abc import Collection
from itertools import pairwise

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import yen

from findspot.network.betweenness import adjacency
from findspot.network.centrality import distinct
from findspot.network.steps import Search, Step
from findspot.network.time_order import TimeOrder
from findspot.record.graph import Graph

# Each further path searches the graph again, so a larger graph affords fewer.
MOST_WORK, WORK_A_PATH, FEWEST_AFFORDED = 20_000_000, 10_000, 10


def best_paths(
    graph: Graph,
    start: int,
    end: int,
    count: int,
    avoided: Collection[int] = (),
    in_time_order: bool = False,
) -> Search:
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
    afforded = min(count, max(FEWEST_AFFORDED, MOST_WORK // (costs.nnz + WORK_A_PATH)))
    if in_time_order:
        paths, is_whole = TimeOrder(graph, costs, start, end).search(afforded)
    else:
        paths, is_whole = _in_any_order(graph, costs, start, end, afforded), True
    return Search(paths, len(paths) == count or (is_whole and len(paths) < afforded))


def _in_any_order(
    graph: Graph, costs: sparse.csr_array, start: int, end: int, count: int
) -> list[list[Step]]:
    paths = []
    for before in yen(costs, start, end, count, return_predecessors=True)[1]:
        route = [end]
        while route[-1] != start:
            route.append(int(before[route[-1]]))
        paths.append([_step(graph, *pair) for pair in pairwise(route[::-1])])
    return paths


def _step(graph: Graph, one: int, other: int) -> Step:
    subjects, _, objects = graph.triples.T
    joining = ((subjects == one) & (objects == other)) | ((subjects == other) & (objects == one))
    return Step(sorted({(s, p, o) for s, p, o in graph.triples[joining].tolist()}))
