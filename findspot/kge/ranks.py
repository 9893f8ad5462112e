"""Where a model puts the right answer among its rivals."""

import numpy as np
from numba import njit

from findspot.kge.links import Cells
from findspot.record.graph import Flags, Floats, Ints


def ranks(scores: Floats, answers: Cells, rivals: Flags) -> Floats:
    """Filtered ranks, in which a tie takes its mean."""
    found: Floats = _ranks(np.require(scores, np.float32, ["C", "W"]), *answers, rivals)
    return found


@njit(cache=True, nogil=True)
def _ranks(scores: Floats, rows: Ints, tails: Ints, rivals: Flags) -> Floats:
    result = np.empty(len(rows))
    for number in range(len(rows)):
        row, counts = scores[rows[number]], rivals[rows[number]]
        own, halves = row[tails[number]], 0
        for tail in range(len(row)):
            # Counted down from 2, so that a score that is not a number comes last.
            halves += counts[tail] * (2 - (row[tail] < own) - (row[tail] <= own))
        result[number] = 1 + halves / 2
    return result
