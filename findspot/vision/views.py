"""The ways of looking at a query: as it is, within its frames, as a negative, and in a mirror."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from findspot.record.graph import Floats
from findspot.vision.features import Features, Pixels, features_of, grey, signs_of
from findspot.vision.frames import frames_in

# A print may be blurred, or show a detail, so that only its coarse features are in the other.
SIZES = 150, 256


class View:
    """One way of looking at a picture."""

    def __init__(self, colours: Pixels, back: Floats, *, is_mirrored: bool) -> None:
        self.colours, self.is_mirrored = colours, is_mirrored
        self.shades = grey(colours)
        self.back = back @ stretch(self.shades, colours)
        """The homography from `shades` to the picture."""

    @cached_property
    def found(self) -> tuple[Features, Floats]:
        sizes = {*SIZES, max(self.shades.shape)}
        features, projected = zip(
            *(features_of(self.shades, x) for x in sorted(sizes)), strict=True
        )
        return np.concatenate(features), np.concatenate(projected)

    @cached_property
    def signs(self) -> Floats:
        return signs_of(self.found[0])


def views_of(colours: Pixels) -> Iterator[View]:
    whole, *frames = (colours, np.eye(3)), *frames_in(colours)
    # Dealers kept negatives too.
    innermost, to_it = frames[0] if frames else whole
    for own, back in [whole, *frames, (255 - innermost, to_it)]:
        yield View(own, back, is_mirrored=False)
        mirror = np.array([[-1, 0, own.shape[1] - 1], [0, 1, 0], [0, 0, 1]])
        yield View(np.ascontiguousarray(own[:, ::-1]), back @ mirror, is_mirrored=True)


def stretch(one: Pixels, other: Pixels) -> Floats:
    """Return the homography that lays one whole picture on another."""
    down, across = np.divide(other.shape[:2], one.shape[:2])
    return np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])
