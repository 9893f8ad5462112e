"""An index of many pictures, which finds those worth comparing closely with one more."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from findspot.record.graph import Floats, Ints
from findspot.vision.embedding import DIM
from findspot.vision.features import FEATURE, Features

# A feature is filed under its first bits, and compared with this many others however many exist.
FILING_BITS, COMPARED, NEAREST = 11, 50_000, 10
BINS = (np.arange(2**FILING_BITS)[:, None] >> np.arange(FILING_BITS) & 1).astype(np.float32)


class Description(NamedTuple):
    """All that is kept of a picture to find it by."""

    vector: Floats
    features: Features

    def to_bytes(self) -> bytes:
        return self.vector.astype("<f2").tobytes() + self.features.tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Description":
        return cls(np.frombuffer(data, "<f2", DIM), np.frombuffer(data, FEATURE, offset=2 * DIM))


class Index:
    """Pictures, numbered in the order given."""

    def __init__(self, descriptions: Sequence[Description]) -> None:
        self.descriptions = descriptions
        self.vectors = np.array([own.vector for own in descriptions], np.float32).reshape(-1, DIM)

    def votes(self, features: Features, projected: Floats) -> Floats:
        """Return how strongly each picture has these features, in one arrangement."""
        filed, bits, owners, starts = self.filed
        # Nearest first are the bins that differ only in bits which could easily have been flipped.
        costs = (projected[:, :FILING_BITS] @ BINS.T * -2000).astype(np.int16)
        bins = np.argsort(costs, axis=1, kind="stable")
        places, distances = _nearest(np.ascontiguousarray(features["bits"]), bins, bits, starts)
        # A scale bar's features have many near neighbours, so that none stands out.
        weights = (distances[:, -1:] - distances + 1).ravel()
        order = np.flatnonzero(places.ravel() >= 0)
        order = order[np.argsort(owners[places.ravel()[order]], kind="stable")]
        found = places.ravel()[order]
        ours, theirs = _poses(features[order // NEAREST]), _poses(filed[found])
        votes: Floats = _agreeing(owners[found], *ours, *theirs, weights[order], len(self.vectors))
        return votes

    @cached_property
    def filed(self) -> tuple[Features, Ints, NDArray[np.int32], Ints]:
        """All features by bin, their bits and their pictures, and where each bin starts."""
        every = np.frombuffer(b"".join(own.features.data for own in self.descriptions), FEATURE)
        sizes = [len(own.features) for own in self.descriptions]
        bins = (every["bits"][:, 0] % len(BINS)).astype(np.uint16)
        order = np.argsort(bins, kind="stable")
        filed, owners = every.take(order), np.arange(len(sizes), dtype=np.int32).repeat(sizes)
        starts = np.r_[0, np.cumsum(np.bincount(bins, minlength=len(BINS)))]
        return filed, np.ascontiguousarray(filed["bits"]), owners[order], starts


def _poses(features: Features) -> tuple[Floats, Floats]:
    """Return the places, and the sizes and angles, as complex numbers."""
    places = features["at"].astype(np.float64) @ [1, 1j]
    return places, features["size"] * np.exp(1j * features["angle"].astype(np.float64))


@njit(cache=True, nogil=True)
def _nearest(asked: Ints, bins: Ints, bits: Ints, starts: Ints) -> tuple[Ints, Ints]:
    places, distances = np.full((len(asked), NEAREST), -1), np.full((len(asked), NEAREST), 64)
    for row in range(len(asked)):
        compared, best, (first, second) = 0, distances[row], asked[row]
        for bin in bins[row]:
            for place in range(starts[bin], starts[bin + 1]):
                distance = _ones(first ^ bits[place, 0]) + _ones(second ^ bits[place, 1])
                if distance < best[-1]:
                    at = NEAREST - 1
                    while at and best[at - 1] > distance:
                        best[at], places[row, at] = best[at - 1], places[row, at - 1]
                        at -= 1
                    best[at], places[row, at] = distance, place
            compared += starts[bin + 1] - starts[bin]
            if compared >= COMPARED:
                break
    return places, distances


@njit(cache=True, nogil=True, inline="always")
def _ones(bits: np.uint64) -> np.int64:
    """Count the bits that are set. The compiler makes one instruction of this."""
    bits -= bits >> np.uint64(1) & np.uint64(0x5555555555555555)
    pairs = np.uint64(0x3333333333333333)
    bits = (bits & pairs) + (bits >> np.uint64(2) & pairs)
    bits = bits + (bits >> np.uint64(4)) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int64(bits * np.uint64(0x0101010101010101) >> np.uint64(56))


@njit(cache=True, nogil=True)
def _agreeing(
    owners: NDArray[np.int32],
    places: Floats,
    poses: Floats,
    their_places: Floats,
    their_poses: Floats,
    weights: Ints,
    size: int,
) -> Floats:
    """Return, by picture, the weight of the most matches that one of them puts in their places."""
    votes, turns = np.zeros(size), their_poses / poses
    for one in range(len(owners)):
        total, other = 0.0, np.searchsorted(owners, owners[one])
        while other < len(owners) and owners[other] == owners[one]:
            ours, theirs = places[other] - places[one], their_places[other] - their_places[one]
            is_alike = abs(turns[other] / turns[one] - 1) < 0.4 and min(abs(ours), abs(theirs)) > 3
            if is_alike and abs(turns[one] * ours - theirs) < 3 + abs(theirs) / 4:
                total += (weights[one] * weights[other]) ** 0.5
            other += 1
        votes[owners[one]] = max(votes[owners[one]], total)
    return votes
