"""Local features: SIFT keypoints, each with a signature of 128 bits."""

from functools import cache
from hashlib import sha256
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.linalg import hadamard

from findspot.record.graph import Floats

Pixels = NDArray[Any]
Features = NDArray[np.void]
FEATURE = np.dtype([("at", "<f2", 2), ("size", "<f2"), ("angle", "<f2"), ("bits", "<u8", 2)])
"""Places and sizes are in pixels of the picture as `grey` gives it."""

SMALLEST, LARGEST, MOST_FEATURES = 256, 384, 300
# What a RootSIFT descriptor has on average, in the eight directions of each of its cells.
USUAL = np.tile(np.float32([0.12, 0.08, 0.06, 0.06, 0.08, 0.06, 0.06, 0.08]), 16)  # type: ignore[arg-type]


def scaled(pixels: Pixels, longest: int) -> Pixels:
    scale = longest / max(pixels.shape[:2])
    return resized(pixels, *(max(8, round(scale * side)) for side in pixels.shape[1::-1]))


def resized(pixels: Pixels, width: int, height: int) -> Pixels:
    is_smaller = width * height < pixels.shape[0] * pixels.shape[1]
    how = cv2.INTER_AREA if is_smaller else cv2.INTER_CUBIC
    return cv2.resize(pixels, (width, height), interpolation=how)


def grey(colours: Pixels) -> Pixels:
    """Return a picture in grey, at its full contrast, and at the size at which it is compared."""
    longest = int(np.clip(max(colours.shape[:2]), SMALLEST, LARGEST))
    shades = scaled(cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY), longest)
    return cv2.normalize(shades, shades, 0, 255, cv2.NORM_MINMAX)


def features_of(shades: Pixels, longest: int | None = None) -> tuple[Features, Floats]:
    """Return the strongest features at some size, and the numbers whose signs are their bits."""
    shrunk = scaled(shades, longest) if longest else shades
    # The usual thresholds find nothing on a plain pot or a faded drawing.
    sift = cv2.SIFT.create(MOST_FEATURES, 3, 0.008, 15, 1.6, cv2.CV_8U, True)
    points, described = sift.detectAndCompute(shrunk, None)
    found, scale = np.zeros(len(points), FEATURE), max(shades.shape) / max(shrunk.shape)
    if not points:
        return found, np.zeros((0, 128), np.float32)
    roots = np.sqrt(described / np.maximum(described.sum(axis=1, keepdims=True), 1), dtype="f")
    projected = (roots - USUAL) @ _rotation()
    found["at"] = (np.array([point.pt for point in points]) + 0.5) * scale - 0.5
    found["size"] = [point.size * scale for point in points]
    found["angle"] = np.radians([point.angle for point in points])
    found["bits"] = np.packbits(projected > 0, axis=1, bitorder="little").view("<u8")
    return found, projected


def signs_of(features: Features) -> Floats:
    """Return the bits as 1 and -1, so that one product compares every pair."""
    bits = np.unpackbits(np.ascontiguousarray(features["bits"]).view(np.uint8), axis=1)
    return bits.astype(np.float32) * 2 - 1


@cache
def _rotation() -> Floats:
    """Return a rotation that looks random, and is the same on every machine."""
    signs = np.unpackbits(np.frombuffer(sha256(b"findspot").digest(), np.uint8)) * 2.0 - 1
    mixing = hadamard(128) / 128**0.5
    return np.asarray((signs[:128, None] * mixing * signs[128:]) @ mixing, np.float32)
