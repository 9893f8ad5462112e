"""Gradient-boosted trees on binned features, grown leaf by leaf, under any loss.

On a Mac, LightGBM and XGBoost need Homebrew's OpenMP, which clashes with torch's. CatBoost takes
ten times as long to fit these.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from findspot.record.graph import Floats, Ints
from findspot.util.threads import check_wanted

Bins = NDArray[np.uint8]
Slope = Callable[[Floats], tuple[Floats, Floats]]
"""Gives the loss's first and second derivatives at each row's prediction."""

BINS, ROWS_FOR_BINS, SHARE_OF_FEATURES, PATIENCE = 64, 100_000, 0.3, 15


class Settings(NamedTuple):
    """How much the trees may learn."""

    trees: int
    leaves: int
    learning_rate: float
    l2: float
    least_rows: int
    least_hessian: float = 1e-3


class Trees(NamedTuple):
    """The nodes of all the trees. A right child follows its sister, and a leaf has `left` 0."""

    roots: Ints
    left: Ints
    features: Ints
    thresholds: Floats
    values: Floats

    def predict(self, rows: Floats) -> Floats:
        return _predict(np.ascontiguousarray(rows, np.float32), *self)

    def contributions(self, rows: Floats) -> Floats:
        """Return how far the splits on each feature moved each prediction (Saabas's method)."""
        return _contributions(np.ascontiguousarray(rows, np.float32), *self)


def boosted(
    rows: Floats,
    slope: Slope,
    settings: Settings,
    seed: int,
    held_out: tuple[Floats, Callable[[Floats], float]] | None = None,
) -> Trees:
    """Fit trees, and keep as many as give the least loss on any `held_out` rows."""
    random, (size, width) = np.random.default_rng(seed), rows.shape
    cuts = np.array([*map(_cuts, rows[random.permutation(size)[:ROWS_FOR_BINS]].T)])
    bins = _binned(np.ascontiguousarray(rows, np.float32), cuts)
    grown: list[Trees] = []
    predicted, checked = np.zeros(size, "f4"), np.zeros(len(held_out[0]) if held_out else 0, "f4")
    least, best = np.inf, 0
    while len(grown) < min(settings.trees, best + PATIENCE):
        check_wanted()
        offered = np.sort(random.permutation(width)[: max(1, round(SHARE_OF_FEATURES * width))])
        slopes = np.stack(slope(predicted), axis=1, dtype=np.float32)
        grown.append(_grown(bins, cuts, offered, slopes, predicted, settings))
        if held_out:
            checked += grown[-1].predict(held_out[0])
        if (loss := held_out[1](checked) if held_out else -len(grown)) < least:
            least, best = loss, len(grown)
    return _joined(grown[: max(best, 1)])


class _Leaf(NamedTuple):
    """A leaf of a growing tree, with the best way to split it."""

    rows: Ints
    sums: NDArray[Any]
    gain: float
    feature: int
    last_bin: int


def _grown(
    bins: Bins, cuts: Floats, offered: Ints, slopes: Floats, predicted: Floats, settings: Settings
) -> Trees:
    """Grow one tree by splitting the leaf that gains most, and add its values to `predicted`."""
    left, features = np.zeros((2, 2 * settings.leaves - 1), np.int64)
    thresholds, values = np.zeros((2, len(left)), np.float32)
    leaves: dict[int, _Leaf] = {}

    def add(node: int, rows: Ints, sums: NDArray[Any]) -> None:
        gradient, hessian = sums[0].sum(axis=0)
        values[node] = -settings.learning_rate * gradient / (hessian + settings.l2)
        least = max(settings.least_hessian, settings.least_rows * hessian / len(rows))
        gain, place, last_bin = _best_split(
            sums, gradient, hessian, float(settings.l2), float(least)
        )
        leaves[node] = _Leaf(rows, sums, gain, offered[place], last_bin)

    add(0, every := np.arange(len(slopes)), _histograms(bins, offered, slopes, every))
    for child in range(1, len(left), 2):
        if leaves[node := max(leaves, key=lambda own: leaves[own].gain)].gain <= 0:
            break
        rows, sums, _, feature, last_bin = leaves.pop(node)
        left[node], features[node], thresholds[node] = child, feature, cuts[feature, last_bin]
        is_left = bins[feature].take(rows) <= last_bin
        parts = {child: rows.compress(is_left), child + 1: rows.compress(~is_left)}
        # Only the smaller child is counted. The other has what remains.
        smaller, larger = sorted(parts, key=lambda own: len(parts[own]))
        own = _histograms(bins, offered, slopes.take(parts[smaller], axis=0), parts[smaller])
        add(smaller, parts[smaller], own)
        add(larger, parts[larger], sums - own)
    for node, leaf in leaves.items():
        predicted[leaf.rows] += values[node]
    return Trees(np.zeros(1, np.int64), left, features, thresholds, values)


def _cuts(column: Floats) -> Floats:
    """Return the upper ends of a feature's bins. A common value, such as 0, takes up only a few."""
    values, counts = np.unique(column, return_counts=True)
    shares = np.minimum(counts, len(column) / BINS).cumsum()
    ends = np.unique(shares.searchsorted(np.linspace(0, shares[-1], BINS + 1)[1:-1]))
    ends = ends[ends < len(values) - 1]
    between = (values[ends] + values[ends + 1]) / 2
    return np.pad(between, (0, BINS - len(ends)), constant_values=np.inf).astype(np.float32)


def _joined(trees: list[Trees]) -> Trees:
    roots = np.cumsum([0, *(len(tree.left) for tree in trees[:-1])])
    moved = (
        x._replace(left=(x.left + n) * (x.left > 0)) for x, n in zip(trees, roots, strict=True)
    )
    return Trees(*map(np.concatenate, zip(*moved, strict=True)))._replace(roots=roots)


@njit(cache=True, nogil=True)
def _binned(rows: Floats, cuts: Floats) -> Bins:
    """Return each value's bin, a feature to a row."""
    bins = np.empty(rows.shape[::-1], np.uint8)
    for row in range(len(rows)):
        for feature in range(len(cuts)):
            found, half = 0, BINS // 2
            while half:
                found += half * (cuts[feature, found + half - 1] < rows[row, feature])
                half //= 2
            bins[feature, row] = found
    return bins


@njit(cache=True, nogil=True)
def _histograms(bins: Bins, offered: Ints, slopes: Floats, rows: Ints) -> NDArray[Any]:
    """Return the sums of both derivatives by feature and bin. `slopes` are those of the `rows`."""
    sums = np.zeros((len(offered), BINS, 2))
    for place, feature in enumerate(offered):
        column, into = bins[feature], sums[place]
        for number in range(len(rows)):
            found = column[np.uint64(rows[number])]
            into[found, 0] += slopes[number, 0]
            into[found, 1] += slopes[number, 1]
    return sums


@njit(cache=True, nogil=True)
def _best_split(
    sums: NDArray[Any], gradient: float, hessian: float, l2: float, least: float
) -> tuple[float, int, int]:
    """Return the best split's gain, its feature's place, and the last bin that goes left."""
    best, unsplit = (0.0, 0, 0), gradient**2 / (hessian + l2)
    for place in range(len(sums)):
        g, h = 0.0, 0.0
        for last in range(BINS - 1):
            g, h = g + sums[place, last, 0], h + sums[place, last, 1]
            gain = g**2 / (h + l2) + (gradient - g) ** 2 / (hessian - h + l2) - unsplit
            if gain > best[0] and min(h, hessian - h) >= least:
                best = gain, place, last
    return best


@njit(cache=True, nogil=True)
def _predict(
    rows: Floats, roots: Ints, left: Ints, features: Ints, thresholds: Floats, values: Floats
) -> Floats:
    found = np.zeros(len(rows), np.float32)
    for number, row in enumerate(rows):
        for node in roots:
            while left[node]:
                node = left[node] + (row[features[node]] > thresholds[node])
            found[number] += values[node]
    return found


@njit(cache=True, nogil=True)
def _contributions(
    rows: Floats, roots: Ints, left: Ints, features: Ints, thresholds: Floats, values: Floats
) -> Floats:
    found = np.zeros(rows.shape, np.float32)
    for number, row in enumerate(rows):
        for node in roots:
            while left[node]:
                child = left[node] + (row[features[node]] > thresholds[node])
                found[number, features[node]] += values[child] - values[node]
                node = child
    return found
