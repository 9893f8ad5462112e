"""How much of each entity's shift in betweenness is owed to each predicted edge.

When a pair's shortest path comes to use predicted edges, those edges share the credit for every
entity on the new path and the blame for every entity on the old. Over all pairs and paths these
parts add up to the shift. They are estimated from random trees of shortest paths.
"""

import numba
import numpy as np
from scipy import sparse

from findspot.network.betweenness import adjacency
from findspot.network.centrality import NetworkChange
from findspot.record.graph import Floats, Ints

# Trees times their size: about two seconds' work.
MAX_STEPS = 60_000_000
MIN_TREES, MAX_ROUNDS = 30, 50
A_FACT = -1


def effects(change: NetworkChange) -> sparse.csr_array:
    """Return each predicted edge's part in each entity's shift, as entities by edges."""
    size, count = change.network.size, len(change.added)
    if size < 3 or not count:
        return sparse.csr_array((size, count))
    before, after = adjacency(size, change.network.pairs), adjacency(size, change.after)
    trees = np.clip(MAX_STEPS // (after.nnz + 20 * size), MIN_TREES, MAX_ROUNDS * size)
    random = np.random.default_rng(0)
    roots = np.resize(random.permutation(size), trees - (trees % size if trees > size else 0))
    predicted = _predicted(change, after)
    cells, totals = _credited(_rows(before), _rows(after), predicted, count, roots, random)
    scale = size / len(roots) / ((size - 1) * (size - 2))
    return sparse.csr_array((totals * scale, np.divmod(cells, count)), shape=(size, count))


def _rows(links: sparse.csr_array) -> tuple[Ints, Ints]:
    return links.indptr.astype(np.int64), links.indices.astype(np.int64)


def _predicted(change: NetworkChange, after: sparse.csr_array) -> Ints:
    """Return each edge's index among the predicted ones, or A_FACT."""
    size = change.network.size
    codes = np.repeat(np.arange(size), np.diff(after.indptr)) * size + after.indices
    numbers = np.full(after.nnz, A_FACT)
    for pairs, number in (change.added, np.arange(len(change.added))), (change.kept, A_FACT):
        for first, second in pairs.T, pairs.T[::-1]:
            numbers[np.searchsorted(codes, first * size + second)] = number
    return numbers


@numba.njit(cache=True, nogil=True)
def _credited(
    before: tuple[Ints, Ints],
    after: tuple[Ints, Ints],
    predicted: Ints,
    count: int,
    roots: Ints,
    random: np.random.Generator,
) -> tuple[Ints, Floats]:
    totals = {0: 0.0}
    used = np.empty(len(after[0]), dtype=np.int64)
    for root in roots:
        old, _ = _tree(before[0], before[1], root, random)
        new, edges = _tree(after[0], after[1], root, random)
        for end in range(len(new)):
            node, found = end, 0
            while new[node] >= 0:
                used[found] = predicted[edges[node]]
                found += used[found] != A_FACT
                node = new[node]
            for edge in used[:found]:
                for parents, part in (new, 1 / found), (old, -1 / found):
                    node = parents[end]
                    while node >= 0 and node != root:
                        totals[node * count + edge] = totals.get(node * count + edge, 0.0) + part
                        node = parents[node]
    return np.array(list(totals.keys())), np.array(list(totals.values()))


@numba.njit(cache=True, nogil=True)
def _tree(
    offsets: Ints, neighbours: Ints, root: int, random: np.random.Generator
) -> tuple[Ints, Ints]:
    """Draw a shortest-path tree uniformly. Return each entity's parent and the edge from it."""
    size = len(offsets) - 1
    parents, edges, distance = np.full(size, -1), np.full(size, -1), np.full(size, -1)
    paths, order = np.zeros(size), [root]
    distance[root], paths[root] = 0, 1.0
    for node in order:
        for edge in range(offsets[node], offsets[node + 1]):
            other = neighbours[edge]
            if distance[other] < 0:
                distance[other] = distance[node] + 1
                order.append(other)
            if distance[other] == distance[node] + 1:
                paths[other] += paths[node]
                if random.random() * paths[other] < paths[node]:
                    parents[other], edges[other] = node, edge
    return parents, edges
