"""The filtered rank of the right answer among its negatives."""

import numpy as np
from numba import njit

from findspot.kge.triples import IndexPairs
from findspot.record.graph import Flags, Floats, Ints


def ranks(
    scores: Floats, answers: IndexPairs, negatives: Flags, *, pessimistic: bool = False
) -> Floats:
    """Return filtered ranks. A tie takes its mean rank, or its worst if `pessimistic`."""
    scores = np.require(scores, np.float32, ["C", "W"])
    found: Floats = _ranks(scores, *answers, negatives, int(not pessimistic))
    return found


@njit(cache=True, nogil=True)
def _ranks(scores: Floats, rows: Ints, tails: Ints, negatives: Flags, tie: int) -> Floats:
    result = np.empty(len(rows))
    for number in range(len(rows)):
        row, counts = scores[rows[number]], negatives[rows[number]]
        own, halves = row[tails[number]], 0
        for tail in range(len(row)):
            # Counted down from 2, so that a score that is not a number comes last.
            halves += counts[tail] * (2 - 2 * (row[tail] < own) - tie * (row[tail] == own))
        result[number] = 1 + halves / 2
    return result
