"""Lays one picture over another, by their local features or by their frames."""

from contextlib import suppress
from typing import NamedTuple

import cv2
import numpy as np

from findspot.record.graph import Floats
from findspot.vision.features import Features, Pixels, resized, scaled, signs_of
from findspot.vision.views import View, stretch

# Signatures match if no more of their 128 bits differ.
MOST_BITS = 40
# In pixels: how far a point may lie from where a rough fit, and then a homography, puts it.
ROUGH, CLOSE = 8, 3
FEWEST_POINTS, FOR_PERSPECTIVE = 4, 12
MOST_SCALING, FITTING_SIZE, THUMBNAIL = 8, 128, 32


class Alignment(NamedTuple):
    """A way to lay a view over a picture."""

    view: View
    homography: Floats
    ours: Floats
    theirs: Floats
    """The matched points in each, whether or not the homography fits them."""

    @property
    def fitting(self) -> tuple[Floats, Floats]:
        """The matched points that the homography fits, each place once."""
        is_near = np.linalg.norm(moved(self.ours, self.homography) - self.theirs, axis=1) < CLOSE
        first = np.unique(self.theirs[is_near] // 2, axis=0, return_index=True)[1]
        return self.ours[is_near][first], self.theirs[is_near][first]

    def points(self, places: Floats) -> tuple[Floats, Floats]:
        """Return the fitting points or, on too plain a surface, these places of the picture."""
        if len((fitting := self.fitting)[0]) >= FOR_PERSPECTIVE:
            return fitting
        return moved(places, np.linalg.pinv(self.homography)), places


def by_frames(view: View, features: Features, shades: Pixels) -> Alignment:
    return Alignment(view, stretch(view.shades, shades), *_matched(view, features))


def by_features(view: View, features: Features) -> Alignment | None:
    ours, theirs = _matched(view, features)
    if len(ours) < FEWEST_POINTS:
        return None
    rough, kept = cv2.estimateAffinePartial2D(ours, theirs, None, cv2.RANSAC, ROUGH, 500)
    if rough is None or kept.sum() < FEWEST_POINTS:
        return None
    found = Alignment(view, np.r_[rough, [[0, 0, 1]]], ours, theirs)
    is_near = np.linalg.norm(moved(ours, found.homography) - theirs, axis=1) < 3 * ROUGH
    if kept.sum() >= FOR_PERSPECTIVE:
        exact, _ = cv2.findHomography(ours[is_near], theirs[is_near], cv2.USAC_MAGSAC, CLOSE)
        found = found if exact is None else found._replace(homography=exact)
    return found if _is_plausible(found.homography, ours[kept.ravel() > 0]) else None


def likeness(one: Pixels, other: Pixels) -> float:
    """Return the correlation of two pictures' outlines, each stretched to a small square."""
    ours, theirs = (band(resized(own, THUMBNAIL, THUMBNAIL), 0.7).ravel() for own in (one, other))
    return float(ours @ theirs / (np.linalg.norm(ours) * np.linalg.norm(theirs) + 1e-6))


def refined(alignment: Alignment, shades: Pixels) -> Alignment:
    """Return the alignment at which the two correlate best, starting from this one."""
    small = scaled(shades, FITTING_SIZE)
    shrink = stretch(shades, small)
    laid, inside = overlaid(alignment.view.shades, shrink @ alignment.homography, small)
    enough = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 1e-3
    # OpenCV raises an error if the correlation would only fall.
    with suppress(cv2.error):
        _, rest = cv2.findTransformECC(
            band(small, 1), band(laid, 1), np.eye(3, dtype="f"), cv2.MOTION_HOMOGRAPHY,
            enough, inside, 1,
        )  # fmt: skip
        better = np.linalg.inv(rest @ shrink) @ shrink @ alignment.homography
        return alignment._replace(homography=better)
    return alignment


def overlaid(shades: Pixels, homography: Floats, onto: Pixels) -> tuple[Pixels, Pixels]:
    """Return a picture as it lies on another, and a mask of where it does."""
    scale = scale_of(homography, np.array(shades.shape[::-1]) / 2)
    # Shrinking without this would alias.
    smooth = cv2.GaussianBlur(shades, (0, 0), 0.4 / scale) if scale < 0.8 else shades
    size = onto.shape[1], onto.shape[0]
    laid = cv2.warpPerspective(smooth, homography, size, borderMode=cv2.BORDER_REPLICATE)
    inside = cv2.warpPerspective(np.ones_like(shades), homography, size, flags=cv2.INTER_NEAREST)
    return laid, cv2.erode(inside, np.ones((5, 5), np.uint8))


def band(shades: Pixels, width: float) -> Pixels:
    """Return the detail of about that width in pixels, without the lighting."""
    values = shades.astype(np.float32)
    return cv2.GaussianBlur(values, (0, 0), width) - cv2.GaussianBlur(values, (0, 0), 2.5 * width)


def moved(points: Floats, homography: Floats) -> Floats:
    found = np.c_[points, np.ones(len(points))] @ homography.T
    return np.asarray(found[:, :2] / np.maximum(found[:, 2:], 1e-6))


def scale_of(homography: Floats, point: Floats) -> float:
    """Return how much a homography enlarges what is at a point, within the limit."""
    depth = max(homography[2] @ [*point, 1], 1e-6)
    scale = abs(np.linalg.det(homography) / depth**3) ** 0.5
    return float(np.clip(scale, 1 / MOST_SCALING, MOST_SCALING))


def _matched(view: View, features: Features) -> tuple[Floats, Floats]:
    """Return the places of the features that are each other's nearest."""
    if not (len(features) and len(view.signs)):
        return np.zeros((0, 2), np.float32), np.zeros((0, 2), np.float32)
    alike = signs_of(features) @ view.signs.T
    nearest = alike.argmax(axis=1)
    is_mutual = alike.argmax(axis=0)[nearest] == np.arange(len(features))
    kept = is_mutual & (alike.max(axis=1) >= 128 - 2 * MOST_BITS)
    return view.found[0]["at"][nearest[kept]].astype("f"), features["at"][kept].astype("f")


def _is_plausible(homography: Floats, points: Floats) -> bool:
    scale = scale_of(homography, points.mean(axis=0))
    return bool(np.linalg.det(homography) > 0) and 1 / MOST_SCALING < scale < MOST_SCALING
