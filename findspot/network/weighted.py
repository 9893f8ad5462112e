"""Brandes' betweenness where a tie's length is 1 / its strength, as Newman proposed."""

from heapq import heappop, heappush

import numba
import numpy as np
from scipy import sparse

from findspot.network.betweenness import GROUPS, MAX_STEPS, Betweenness, sampled, summed
from findspot.record.graph import Floats, Ints

# Lengths such as 1/3 + 1/6 and 1/2 are equal, but for rounding.
TOLERANCE = 1e-10
# A step of Dijkstra's search costs about this many of a breadth-first one.
COST = 5


def weighted_betweenness(
    size: int, pairs: Ints, strengths: Floats, max_steps: int = MAX_STEPS
) -> Betweenness:
    """Return each entity's betweenness, from a sample of starts if all would take too long.

    The strengths must be positive. Those of one pair add up, whichever way round it is.
    """
    if size < 3:
        return Betweenness(np.zeros(size), np.zeros(size))
    is_tie = pairs[:, 0] != pairs[:, 1]
    one_way = sparse.csr_array((strengths[is_tie], tuple(pairs[is_tie].T)), shape=(size, size))
    ties = one_way + one_way.T
    most = max(GROUPS, max_steps // (COST * max(1, ties.nnz)) // GROUPS * GROUPS)
    sample = most if most < size else None
    starts = sampled(size, sample or size)
    rows = ties.indptr.astype(np.int64), ties.indices.astype(np.int64), 1 / ties.data

    def search(group: int) -> Floats:
        totals: Floats = _dependencies(*rows, starts[group::GROUPS].copy())
        return totals * size / len(starts)

    return summed(search, size, sample)


@numba.njit(cache=True, nogil=True)
def _dependencies(offsets: Ints, neighbours: Ints, lengths: Floats, starts: Ints) -> Floats:
    size = len(offsets) - 1
    totals, order = np.zeros(size), np.empty(size, dtype=np.int64)
    for start in starts:
        distance, paths, onward = np.full(size, np.inf), np.zeros(size), np.zeros(size)
        distance[start], paths[start] = 0.0, 1.0
        waiting, reached = [(0.0, start)], 0
        while waiting:
            own, node = heappop(waiting)
            if own > distance[node]:
                continue
            order[reached] = node
            reached += 1
            for edge in range(offsets[node], offsets[node + 1]):
                other, through = neighbours[edge], own + lengths[edge]
                if through < distance[other] * (1 - TOLERANCE):
                    distance[other], paths[other] = through, paths[node]
                    heappush(waiting, (through, other))
                elif through <= distance[other] * (1 + TOLERANCE):
                    paths[other] += paths[node]
        for node in order[reached - 1 : 0 : -1]:
            dependency = 0.0
            for edge in range(offsets[node], offsets[node + 1]):
                other = neighbours[edge]
                if distance[node] + lengths[edge] <= distance[other] * (1 + TOLERANCE):
                    dependency += paths[node] * onward[other]
            onward[node] = (1 + dependency) / paths[node]
            totals[node] += dependency
    return totals
