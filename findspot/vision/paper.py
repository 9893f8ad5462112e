"""Whether a page shows something, or is only paper: blank, written on, ruled or stamped."""

from collections.abc import Iterator

import cv2
import numpy as np
from PIL import Image

from findspot.vision.features import Pixels, scaled

# In pixels: the size at which a page is looked at, and the widest stroke of a pen or a letter.
SIZE, STROKE = 700, 11
# A figure is longer than a punched hole, and a drawing is broader than a line of writing.
SMALLEST = 45
# Canny's thresholds for the edge of a pale object, and the depth of a faint line. Grain is less.
PALE, FAINT = (8, 18), 16
# As shares of a page: the margin that a scanner may darken, and the least that a sheet covers.
MARGIN, SHEET = 0.08, 0.3
# A straight line this long is a rule, a fold, or the edge of a sheet or of a stamp.
RULE = 50
# The share of a figure that must lie off its rules, and off the rim of a round stamp.
FREEHAND = 0.3


def is_illustrated(picture: Image.Image) -> bool:
    """Return whether a page has a photograph or a drawing on it. If in doubt, it has."""
    page = cv2.GaussianBlur(scaled(np.asarray(picture.convert("RGB")), SIZE), (0, 0), 0.6)
    # The writing on a microfilm is light.
    page = 255 - page if page.mean() > np.median(page) + 1 else page
    paper = cv2.morphologyEx(page, cv2.MORPH_CLOSE, np.ones((STROKE, STROKE), np.uint8))
    return _has_shape(paper) or _has_drawing(cv2.subtract(paper, page).max(axis=2))


def _has_shape(paper: Pixels) -> bool:
    """Return whether an outline is left once the writing is rubbed out, besides the sheet's own."""
    edges = cv2.Canny(cv2.GaussianBlur(paper, (0, 0), 1.5), *PALE, L2gradient=True)
    return any(
        cv2.contourArea(cv2.convexHull(_points(own))) < SHEET * edges.size or _is_freehand(own)
        for own in _figures(cv2.dilate(edges, np.ones((2, 2))))
    )


def _has_drawing(ink: Pixels) -> bool:
    """Return whether some strokes join into more than writing, a table or a stamp."""
    # Measured against the strokes nearby, so that the blur between two lines does not join them.
    is_ink = (ink > FAINT) & (ink > cv2.dilate(ink, np.ones((5, 5))) // 2)
    return any(
        _breadth(own) > SMALLEST and not _is_ring(_points(own)) and _is_freehand(own)
        for own in _figures(is_ink.astype(np.uint8))
    )


def _figures(marks: Pixels) -> Iterator[Pixels]:
    """Yield a mask of each connected figure that is neither small nor wholly in the margin."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(marks)
    down, across = (int(MARGIN * side) + 1 for side in marks.shape)
    for label in np.unique(labels[down:-down, across:-across]):
        left, top, width, height, _ = boxes[label]
        if label and max(width, height) > SMALLEST:
            yield (labels[top : top + height, left : left + width] == label).astype(np.uint8)


def _breadth(figure: Pixels) -> float:
    """Return the span that two thirds of it have, across or down, whichever is less."""
    spans = (len(x) - x.argmax(axis=0) - x[::-1].argmax(axis=0) for x in (figure, figure.T))
    return float(min(np.quantile(own, 1 / 3) for own in spans))


def _is_freehand(figure: Pixels) -> bool:
    free = figure.copy()
    rules = cv2.HoughLinesP(figure, 1, np.pi / 360, RULE, None, RULE, 1)
    for rule in () if rules is None else rules.reshape(-1, 4).astype(int).tolist():
        cv2.line(free, rule[:2], rule[2:], 0, 3)
    return bool(free.sum() > FREEHAND * figure.sum())


def _is_ring(points: Pixels) -> bool:
    """Return whether the points have an ellipse for an outline, and few lie well within it."""
    hull = cv2.convexHull(points).reshape(-1, 2)
    if len(hull) < 5:
        return False
    centre, axes, angle = cv2.fitEllipse(hull)

    def radii(own: Pixels) -> Pixels:
        turned = (own - centre) @ [1, 1j] * np.exp(-1j * np.radians(angle))
        return np.asarray(2 * np.hypot(turned.real / axes[0], turned.imag / axes[1]))

    return bool(radii(hull).std() < 0.02 and (radii(points) < 0.7).mean() < FREEHAND)


def _points(figure: Pixels) -> Pixels:
    return cv2.findNonZero(figure).reshape(-1, 2)
