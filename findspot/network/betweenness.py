"""Brandes' betweenness on an undirected graph, on NetworkX's normalised scale.

Twins, entities with exactly the same neighbours, have the same betweenness and see the same
shortest paths, so each set of them is searched from and walked through only once.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numba
import numpy as np
from scipy import sparse

from findspot.record.graph import Floats, Ints

# Searches times edges: under a minute's work. Past it, the searches start from a sample.
MAX_STEPS = 5_000_000_000
# The searches run in this many groups, side by side. A sample's error comes from their spread.
GROUPS = 16


class Betweenness(NamedTuple):
    """Each entity's betweenness, with its sampling error."""

    values: Floats
    errors: Floats
    """Standard errors, which are 0 where the values are exact."""


def betweenness(size: int, pairs: Ints, sample: int | None = None) -> Betweenness:
    """Return each entity's betweenness: exact, or estimated from a `sample` of starting points.

    The sample is the same for every graph of this size.
    Direction, repeats and self-loops in `pairs` make no difference.
    """
    if size < 3:
        return Betweenness(np.zeros(size), np.zeros(size))
    twin_set, members, quotient = _without_twins(adjacency(size, pairs))
    starts, weights = np.arange(len(members)), members
    if sample:
        starts, weights = twin_set[sampled(size, sample)], np.full(sample, size / sample)
    offsets, neighbours = quotient.indptr.astype(np.uint32), quotient.indices.astype(np.uint32)

    def search(group: int) -> Floats:
        own = starts[group::GROUPS].copy(), weights[group::GROUPS].copy()
        totals: Floats = _dependencies(offsets, neighbours, members, *own)
        return totals[twin_set]

    return summed(search, size, sample)


def sampled(size: int, sample: int) -> Ints:
    return np.random.default_rng(0).permutation(size)[:sample]


def summed(search: Callable[[int], Floats], size: int, sample: int | None) -> Betweenness:
    """Run each group's searches, and return their sum on the normalised scale."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        parts = np.array([*pool.map(search, range(GROUPS))]) / ((size - 1) * (size - 2))
    unsampled = 1 - sample / size if sample else 0
    return Betweenness(parts.sum(axis=0), parts.std(axis=0, ddof=1) * (GROUPS * unsampled) ** 0.5)


def affordable(size: int, pairs: Ints, max_steps: int = MAX_STEPS) -> int | None:
    """Return the size of sample that fits in this many steps, or None if the exact values do."""
    if size < 3:
        return None
    _, members, quotient = _without_twins(adjacency(size, pairs))
    sample = max(GROUPS, max_steps // max(1, quotient.nnz) // GROUPS * GROUPS)
    return sample if sample < len(members) else None


def adjacency(size: int, pairs: Ints) -> sparse.csr_array:
    """Return the symmetric adjacency matrix of these pairs, without self-loops."""
    pairs = pairs[pairs[:, 0] != pairs[:, 1]]
    both_ways = np.concatenate([pairs, pairs[:, ::-1]])
    marks = np.ones(len(both_ways), dtype=bool)
    return sparse.csr_array((marks, tuple(both_ways.T)), shape=(size, size))


def _without_twins(links: sparse.csr_array) -> tuple[Ints, Floats, sparse.csr_array]:
    """Return each entity's set of twins, each set's size, and the graph of the sets."""
    # A sum of random 64-bit numbers, one for each neighbour, is a hash of the neighbours.
    sums = links @ np.random.default_rng(0).integers(2**64, size=links.shape[0], dtype=np.uint64)
    _, first, twin_set, members = np.unique_all(sums)
    return twin_set, members.astype(np.float64), links[first][:, first]


@numba.njit(cache=True, nogil=True, error_model="numpy")
def _dependencies(
    offsets: Ints, neighbours: Ints, members: Floats, starts: Ints, weights: Floats
) -> Floats:
    size = len(members)
    totals, paths, onward = np.zeros(size), np.zeros(size), np.zeros(size)
    distance, order = np.full(size, size, dtype=np.int32), np.empty(size + 1, dtype=np.uint32)
    # The edges that lead away from the start are listed, without a branch for the processor to
    # guess wrongly. The paths are then counted along that list, and the dependencies back along it.
    away = np.empty((len(neighbours) + 1, 2), dtype=np.uint32)
    for place, start in enumerate(starts):
        order[0], distance[start], paths[start] = start, 0, 1 / members[start]
        visited, reached, listed = 0, 1, 0
        while visited < reached:
            node = order[visited]
            further = distance[node] + 1
            for edge in range(offsets[node], offsets[node + 1]):
                other = neighbours[edge]
                known = distance[other]
                order[np.uint64(reached)], distance[other] = other, min(known, further)
                away[np.uint64(listed), 0], away[np.uint64(listed), 1] = node, other
                reached += known == size
                listed += known >= further
            visited += 1
        for edge in range(listed):
            node, other = away[edge, 0], away[edge, 1]
            paths[other] += paths[node] * members[node]
        for edge in range(listed - 1, -1, -1):
            node, other = away[edge, 0], away[edge, 1]
            onward[node] += members[other] * (1 / paths[other] + onward[other])
        onward[start] = 0
        for node in order[:reached]:
            totals[node] += weights[place] * paths[node] * onward[node]
            distance[node], paths[node], onward[node] = size, 0, 0
        # The start's own twins lie two steps away, through any of its neighbours.
        around = neighbours[offsets[start] : offsets[start + 1]]
        totals[around] += weights[place] * (members[start] - 1) / members[around].sum()
    return totals
