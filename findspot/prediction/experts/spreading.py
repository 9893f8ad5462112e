"""Two moves that several experts make: from a query's tails, and from likeness to answers."""

import numpy as np
from numba import njit
from scipy import sparse

from findspot.kge.triples import QueryBatch, Triples, count_pairs
from findspot.record.graph import Floats, Ints


def known_tails(links: Triples, queries: QueryBatch) -> sparse.csr_array:
    """Return queries by entities, with 1 shared among the tails that each already has."""
    return row_normalised(count_pairs(*links.answers(queries), (len(queries), links.size)).sign())


def row_normalised(matrix: sparse.csr_array) -> sparse.csr_array:
    """Return the matrix with each row that is not empty scaled to a sum of 1."""
    return scaled(matrix, 1 / np.maximum(matrix.sum(axis=1), 1e-9))


def scaled(matrix: sparse.csr_array, by_row: Floats) -> sparse.csr_array:
    """Return the matrix with each row multiplied by its factor."""
    data = (matrix.data * np.repeat(by_row, np.diff(matrix.indptr))).astype(np.float32)
    return sparse.csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def answers_of_peers(
    links: Triples, queries: QueryBatch, likeness: Floats, power: int = 1
) -> Floats:
    """Return, for each tail, the weighted share of the head's peers that have it.

    A peer's weight is its `likeness` to the head, to a `power` that favours the closest.
    """
    result = np.zeros((len(queries), links.size), dtype=np.float32)
    for relation in np.unique(queries.relations):
        rows = np.flatnonzero(queries.relations == relation)
        _vote(links.by_relation[relation], rows, queries.heads, likeness, power, result)
    return result


@njit(cache=True, nogil=True)
def _vote(
    pairs: Ints, rows: Ints, heads: Ints, likeness: Floats, power: int, result: Floats
) -> None:
    for row in rows:
        total, last, weight = 1e-9, -1, 0.0
        for peer, tail in pairs:
            if peer != last:
                weight = 0.0 if peer == heads[row] else max(likeness[row, peer], 0.0) ** power
                total, last = total + weight, peer
            result[row, tail] += weight
        result[row] *= np.float32(1 / total)
