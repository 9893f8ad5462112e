"""Whether a picture may have writing in it, at a small part of the cost of OCR."""

import cv2
import numpy as np
from PIL import Image

from findspot.vision.features import Pixels

GLANCE = 1400
# In pixels: the heights of a letter or a word, and the widest stroke of one.
SHORTEST, TALLEST, STROKE = 4, 80, 11
FEWEST_MARKS = 14


def may_have_writing(picture: Image.Image) -> bool:
    """Return whether it has rows of small marks on a plain ground, dark or light."""
    shades = np.asarray(picture.convert("L"))
    return any(_marks_in_rows(own) >= FEWEST_MARKS for own in (shades, 255 - shades))


def _marks_in_rows(shades: Pixels) -> int:
    paper = _paper(shades)
    ink = cv2.subtract(paper, shades)
    is_ink = ink > max(12, 0.35 * np.quantile(ink[::3, ::3], 0.9995))
    _, _, boxes, centres = cv2.connectedComponentsWithStats(is_ink.astype(np.uint8))
    _, _, width, height, _ = boxes[1:].T
    across, down = centres[1:].round().astype(int).T
    # On a carved or a woven surface, what lies between the marks is uneven too.
    uneven = cv2.blur(cv2.morphologyEx(paper, cv2.MORPH_GRADIENT, _pen(STROKE)), (STROKE, STROKE))
    depth = cv2.dilate(ink, _pen(STROKE))[down, across]
    size = np.minimum(width, height), np.maximum(width, height)
    is_mark = (size[0] > 1) & (size[1] > SHORTEST) & (size[0] < TALLEST)
    is_mark &= uneven[down, across] < 0.25 * depth
    marks = np.c_[across, down, width, height][is_mark][:2000]
    apart, sizes = abs(marks[:, None, :2] - marks[:, :2]), (marks[:, None, 2:] + marks[:, 2:]) / 2
    is_beside = (apart < sizes + sizes[..., ::-1]) & (apart < sizes / 2)[..., ::-1]
    return int((is_beside.sum(axis=1) > 2).sum(axis=0).max())


def _paper(shades: Pixels) -> Pixels:
    return cv2.morphologyEx(shades, cv2.MORPH_CLOSE, _pen(STROKE))


def _pen(width: int) -> Pixels:
    return np.ones((width, width), np.uint8)
