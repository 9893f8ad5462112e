"""How alike two objects look, where no surface of one can be laid on the other."""

from typing import NamedTuple

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter

from findspot.record.graph import Floats
from findspot.vision.features import Pixels, resized
from findspot.vision.surfaces import middle_of

GRID, CELL = 16, 8
# A patch belongs to the backdrop as far as this many patches at the edge are like it.
BACKDROP = 8
COLOUR_SHARE = 0.2


class Appearance(NamedTuple):
    """An object's patches and colours, with its backdrop weighed down."""

    patches: Floats
    weights: Floats
    colours: Floats

    @classmethod
    def of(cls, picture: Pixels, tokens: Floats) -> "Appearance":
        grid = (patches := tokens[1:]).reshape(GRID, GRID, -1)
        edge = np.concatenate([grid[0], grid[-1], grid[:, 0], grid[:, -1]])
        weights = 1.001 - np.sort(patches @ edge.T, axis=1)[:, -BACKDROP]
        by_cell = weights.reshape(GRID, GRID) ** 2 * middle_of(grid[..., 0])
        lab = cv2.cvtColor(resized(picture, GRID * CELL, GRID * CELL), cv2.COLOR_RGB2LAB)
        counts, _ = np.histogramdd(
            lab.reshape(-1, 3).clip((0, 104, 104), (255, 199, 199)),
            (6, 24, 24),
            [(0, 256), (104, 200), (104, 200)],
            weights=np.kron(by_cell, np.ones((CELL, CELL))).ravel(),
        )
        shares = gaussian_filter(counts, 0.6).ravel()
        return cls(patches, weights / weights.sum(), np.sqrt(shares / shares.sum()))

    def found_in(self, other: "Appearance") -> float:
        """Return, from 0 to 1, how well the other has each of this one's patches and colours."""
        patches = (self.patches @ other.patches.T).max(axis=1) @ self.weights
        return float((1 - COLOUR_SHARE) * patches + COLOUR_SHARE * self.colours @ other.colours)
