"""Brandes' betweenness on an undirected graph, on NetworkX's normalised scale.

Twins, entities with exactly the same neighbours, have the same betweenness and see the same
shortest paths, so each set of them is searched from and walked through only once.
"""

from typing import NamedTuple

import numba
import numpy as np
from scipy import sparse

from findspot.record.graph import Floats, Ints

# Searches times edges: about a minute's work. Past it, the searches start from a sample.
MOST_STEPS = 5_000_000_000


class Betweenness(NamedTuple):
    values: Floats
    sampled: float | None = None
    """The share of starting points used, if the values are estimates."""


def betweenness(size: int, pairs: Ints, most_steps: int = MOST_STEPS) -> Betweenness:
    """Direction, repeats and self-loops in `pairs` make no difference."""
    if size < 3:
        return Betweenness(np.zeros(size))
    adjacency = _adjacency(size, pairs)
    twin_set, first, members = _twins(adjacency)
    quotient = adjacency[first][:, first]
    starts, weights = np.arange(len(first)), members
    share = min(1.0, most_steps / max(1, len(first) * quotient.nnz))
    if share < 1:
        # Chosen among entities, so that two graphs on the same entities start from the same ones.
        chosen = np.random.default_rng(0).permutation(size)[: max(1, int(size * share))]
        starts, counts = np.unique(twin_set[chosen], return_counts=True)
        weights = counts * size / len(chosen)
    totals = _dependencies(quotient.indptr, quotient.indices, members, starts, weights)
    return Betweenness(totals[twin_set] / ((size - 1) * (size - 2)), share if share < 1 else None)


def _adjacency(size: int, pairs: Ints) -> sparse.csr_array:
    pairs = pairs[pairs[:, 0] != pairs[:, 1]]
    both_ways = np.concatenate([pairs, pairs[:, ::-1]])
    marks = np.ones(len(both_ways), dtype=bool)
    return sparse.csr_array((marks, tuple(both_ways.T)), shape=(size, size))


def _twins(adjacency: sparse.csr_array) -> tuple[Ints, Ints, Floats]:
    """Each entity's set of twins, each set's first member, and its size."""
    sets: dict[bytes, int] = {}
    neighbourhoods = np.split(adjacency.indices, adjacency.indptr[1:-1])
    twin_set = np.array([sets.setdefault(row.tobytes(), len(sets)) for row in neighbourhoods])
    _, first, members = np.unique(twin_set, return_index=True, return_counts=True)
    return twin_set, first, members.astype(np.float64)


@numba.njit(cache=True, nogil=True)
def _dependencies(
    offsets: Ints, neighbours: Ints, members: Floats, starts: Ints, weights: Floats
) -> Floats:
    size = len(members)
    totals, paths, onward = np.zeros(size), np.zeros(size), np.zeros(size)
    distance = np.full(size, -1, dtype=np.int32)
    order = np.empty(size, dtype=np.int32)
    for place in range(len(starts)):
        start = starts[place]
        order[0], distance[start], paths[start] = start, 0, 1.0
        visited, reached, degree = 0, 1, 0.0
        while visited < reached:
            node = order[visited]
            visited += 1
            through = 1.0 if node == start else paths[node] * members[node]
            for other in neighbours[offsets[node] : offsets[node + 1]]:
                if distance[other] < 0:
                    distance[other], paths[other] = distance[node] + 1, 0.0
                    order[reached] = other
                    reached += 1
                if distance[other] == distance[node] + 1:
                    paths[other] += through
            degree += members[node] if distance[node] == 1 else 0.0
        for node in order[reached - 1 : 0 : -1]:
            dependency = 0.0
            for other in neighbours[offsets[node] : offsets[node + 1]]:
                if distance[other] == distance[node] + 1:
                    dependency += paths[node] * onward[other]
            onward[node] = members[node] * (1 + dependency) / paths[node]
            if distance[node] == 1:
                # The start's own twins lie two steps away, through any of its neighbours.
                dependency += (members[start] - 1) / degree
            totals[node] += weights[place] * dependency
        distance[order[:reached]] = -1
    return totals
