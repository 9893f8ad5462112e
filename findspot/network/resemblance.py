"""The pairs whose vectors point the same way, found in blocks so that memory stays small."""

from typing import NamedTuple

import numpy as np

from findspot.network.betweenness import adjacency
from findspot.record.graph import Floats, Ints
from findspot.util.progress import track

CELLS_PER_BLOCK = 8_000_000


class Resembling(NamedTuple):
    """The pairs of vectors whose cosine is over a threshold."""

    total: int
    """How many there are."""
    pairs: Ints
    """The closest of them, first to last."""
    cosines: Floats


def resembling(vectors: Floats, threshold: float, linked: Ints, most: int) -> Resembling:
    """Return the `most` closest pairs whose cosine is over the threshold, but none in `linked`."""
    size, known = len(vectors), adjacency(len(vectors), linked)
    unit = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    count, pairs, cosines = 0, np.empty((0, 2), dtype=np.int64), np.empty(0, dtype=unit.dtype)
    rows = max(1, CELLS_PER_BLOCK // max(size, 1))
    for start in track(range(0, size, rows), "Comparing vectors"):
        block = unit[start : start + rows] @ unit[start:].T
        over = np.triu(block > threshold, k=1)
        over[known[start : start + rows, start:].nonzero()] = False
        count += int(over.sum())
        if len(pairs) == most:
            over &= block > cosines[-1]
        pairs, cosines = np.r_[pairs, np.argwhere(over) + start], np.r_[cosines, block[over]]
        best = np.argsort(-cosines, kind="stable")[:most]
        pairs, cosines = pairs[best], cosines[best]
    return Resembling(count, pairs, cosines)
