"""The search for empty balls in a cloud of three-dimensional points.

A ball is judged against the shell around it, along the axis on which that shell is emptiest. So
the cloud's outside and the valley between two clusters, which are open on some side, score nothing.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from findspot.record.graph import Floats

SHELL = 1.6
"""The shell's outer radius, in radii of the ball."""
STRAYS = (0, 3, 8)
"""Noise blurs a void's edge, so balls that hold this many points are tried."""
AXES, CAP_COSINE = 10, 0.7
# The volume of the shell's two caps on an axis, in volumes of the ball.
CAPS = (SHELL**3 - 1) * (1 - CAP_COSINE)
CLOSED = 0.35
"""A shell is open if its emptiest axis has less than this share of the mean."""
CLIMBERS, CLIMBING_STEPS, STRIDE = 64, 30, 0.2


class Void(NamedTuple):
    """A nearly empty ball, with `inside` points in it."""

    centre: Floats
    radius: float
    score: float
    """The log likelihood ratio of a dip in density against none."""
    expected: float
    """The points that the ball would hold at the shell's density, over all its axes."""
    inside: int


def find_voids(points: Floats, starts: Floats, random: np.random.Generator) -> list[Void]:
    """Return empty balls that do not overlap, best first, by hill climbing from `starts`."""
    columns = np.ascontiguousarray(points.T, dtype=np.float32)
    steps = random.standard_normal((CLIMBERS, CLIMBING_STEPS, 3), np.float32) * np.float32(STRIDE)
    found = _search(columns, starts.astype(np.float32), steps, directions(AXES))
    voids: list[Void] = []
    for *centre, score, radius, expected, inside in found[np.argsort(-found[:, 3], kind="stable")]:
        void = Void(np.array(centre), float(radius), float(score), float(expected), int(inside))
        if score > 0 and not any(_overlap(void, other) for other in voids):
            voids.append(void)
    return voids


def directions(count: int) -> Floats:
    """Return unit vectors spread over half the sphere, along a golden spiral."""
    heights = (np.arange(count) + 0.5) / count
    angles, across = np.pi * (3 - 5**0.5) * np.arange(count), np.sqrt(1 - heights**2)
    spiral = np.column_stack([across * np.cos(angles), across * np.sin(angles), heights])
    return spiral.astype(np.float32)


def _overlap(first: Void, second: Void) -> bool:
    return bool(np.linalg.norm(first.centre - second.centre) < first.radius + second.radius)


@njit(cache=True, nogil=True)
def _search(columns: Floats, starts: Floats, steps: Floats, axes: Floats) -> Floats:
    """Return rows of a centre and what `_best_ball` makes of it."""
    squares = np.empty(columns.shape[1], np.float32)
    scores = np.array([_best_ball(columns, start, axes, squares)[0] for start in starts])
    climbers = np.argsort(-scores)[: len(steps)]
    found = np.empty((len(climbers), 7))
    for number, start in enumerate(climbers):
        centre = starts[start]
        best = _best_ball(columns, centre, axes, squares)
        for step in steps[number]:
            moved = centre + step * np.float32(best[1])
            tried = _best_ball(columns, moved, axes, squares)
            if tried[0] > best[0]:
                centre, best = moved, tried
        found[number, :3], found[number, 3:] = centre, best
    return found


@njit(cache=True, nogil=True, fastmath=True)
def _best_ball(
    columns: Floats, centre: Floats, axes: Floats, squares: Floats
) -> tuple[float, float, float, float]:
    """Return the best ball at a centre: its score, radius, expected points and strays."""
    x, y, z = centre[0], centre[1], centre[2]
    for n in range(len(squares)):
        squares[n] = (columns[0, n] - x) ** 2 + (columns[1, n] - y) ** 2 + (columns[2, n] - z) ** 2
    nearest = _smallest(squares, STRAYS[-1] + 1)
    counts = np.zeros((len(STRAYS), len(axes), 2))
    reach = np.float32(SHELL**2 * nearest[-1])
    for n in range(len(squares)):
        if squares[n] < reach:
            a, b, c = columns[0, n] - x, columns[1, n] - y, columns[2, n] - z
            least = CAP_COSINE * np.sqrt(squares[n])
            for axis in range(len(axes)):
                along = a * axes[axis, 0] + b * axes[axis, 1] + c * axes[axis, 2]
                if abs(along) > least:
                    for level, strays in enumerate(STRAYS):
                        if nearest[strays] <= squares[n] < SHELL**2 * nearest[strays]:
                            counts[level, axis, int(along > 0)] += 1
    best = 0.0, 0.0, 0.0, 0.0
    for level, strays in enumerate(STRAYS):
        # On a smooth slope, the density midway is the geometric mean of that on the two sides.
        around = 2 * np.sqrt(counts[level, :, 0] * counts[level, :, 1])
        score = _surprise(strays, around.min())
        if score > best[0] and around.min() >= CLOSED * around.mean():
            radius = np.sqrt(np.float64(nearest[strays]))
            best = score, radius, around.mean() / CAPS, 1.0 * strays
    return best


@njit(cache=True, nogil=True)
def _smallest(values: Floats, count: int) -> Floats:
    kept, largest = np.full(count, 1e30, np.float32), np.float32(1e30)
    for value in values:
        if value < largest:
            place = count - 1
            while place and kept[place - 1] > value:
                kept[place], place = kept[place - 1], place - 1
            kept[place] = value
            largest = kept[-1]
    return kept


@njit(cache=True, nogil=True)
def _surprise(inside: int, around: float) -> float:
    if around <= inside * CAPS:
        return 0.0
    share = (inside + around) / (1 + CAPS)
    lack = inside * np.log(inside / share) if inside else 0.0
    return float(lack + around * np.log(around / (share * CAPS)))
