"""The photograph within a picture of a mount, a page or a table top, cut out and made square."""

from collections.abc import Iterator

import cv2
import numpy as np

from findspot.record.graph import Floats
from findspot.vision.features import Pixels, scaled

SEARCH_SIZE, LEAST_AREA, MOST_FRAMES = 320, 0.03, 3
# An outline is a frame if it fills this much of the four straight sides around it.
LEAST_FILL = 0.93
# Of two frames that are closer in area than this, as a print and its white edge are, one will do.
NESTED = 1.25


def frames_in(colours: Pixels) -> Iterator[tuple[Pixels, Pixels]]:
    """Yield what each frame holds, innermost first, with the homography from it to the picture."""
    for corners in _frames(colours)[:MOST_FRAMES]:
        top, right, bottom, left = np.linalg.norm(np.roll(corners, -1, 0) - corners, axis=1)
        width, height = max(8, int(top + bottom) // 2), max(8, int(left + right) // 2)
        square = np.array([(-1, -1), (width, -1), (width, height), (-1, height)], np.float32)
        back = cv2.getPerspectiveTransform(square, corners)
        how = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        size = width, height
        yield cv2.warpPerspective(colours, back, size, None, how, cv2.BORDER_REPLICATE), back


def _frames(colours: Pixels) -> list[Floats]:
    small = cv2.GaussianBlur(scaled(colours, SEARCH_SIZE), (0, 0), 0.8)
    scale, kept, last = max(colours.shape[:2]) / SEARCH_SIZE, [], 0.0
    for area, corners in sorted(_outlines(small), key=lambda each: each[0]):
        # A scale bar or a label has straight sides too, but stands to one side.
        is_central = cv2.pointPolygonTest(corners, (small.shape[1] / 2, small.shape[0] / 2), False)
        if is_central > 0 and area > NESTED * last:
            kept.append(_from_top_left(corners * np.float32(scale)))
            last = area
    return kept


def _outlines(small: Pixels) -> Iterator[tuple[float, Floats]]:
    """Yield the area and the corners of each closed outline with four straight sides."""
    for faintest in 8, 25, 60:
        edges = cv2.dilate(cv2.Canny(small, faintest, faintest * 2.5), np.ones((2, 2), np.uint8))
        for outline in cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            area = cv2.contourArea(outline)
            if area > LEAST_AREA * edges.size and len(hull := cv2.convexHull(outline)) > 3:
                corners = cv2.approxPolyN(hull, 4).reshape(-1, 2).astype(np.float32)
                if len(corners) == 4 and area > LEAST_FILL * cv2.contourArea(corners):
                    yield area, corners


def _from_top_left(corners: Floats) -> Floats:
    across, down = (corners - corners.mean(axis=0)).T
    corners = corners[np.argsort(np.arctan2(down, across))]
    sides = np.roll(corners, -1, axis=0) - corners
    return np.roll(corners, -np.argmax(sides[:, 0] / np.linalg.norm(sides, axis=1)), axis=0)
