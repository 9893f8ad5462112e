"""How much of two aligned pictures really shows the same surface.

Matched points are not enough. Two plates of one album share its mount, two finds a scale bar, and
any two arrows an outline. All of a museum's photographs may bear its watermark.
"""

from typing import NamedTuple

import cv2
import numpy as np

from findspot.record.graph import Flags, Floats
from findspot.vision.features import Pixels, scaled
from findspot.vision.geometry import band, overlaid, scale_of
from findspot.vision.views import stretch

# The widths of the detail that is compared: the finest, and what survives a blur.
WIDTHS, WINDOW = (0.8, 1.6), 12
# The correlations at which a window agrees: as it is, and along its main edge.
ALIKE, ALIKE_ALONG = 0.6, 0.65
# A window is blank below this energy, or this share of the picture's mean.
BLANK, FAINT = 0.25, 0.04
# The spread of a picture's middle, as a share of its sides.
MIDDLE = 0.2
# A picture must have this much of its middle in the overlap.
OVERLAP = 0.6
# What an agreement needs to be verified. They were chosen on simulated prints.
FEWEST_WINDOWS, LEAST_STRENGTH, LEAST_CENTRAL = 8, 6.5, 0.75
# A pattern this square may be a scale card, if this share of its size differs in or beside it.
SQUARE, DIFFERS = 0.55, 0.03
# In pixels: the widest stroke of a watermark or a stamp.
STROKE = 19
# Strokes may be a mark if rubbing them out leaves under this share of the detail.
LEFT = 0.5
# What is left of a true pair must not differ so much, both among the strokes and beside them.
UNLIKE_AMONG, UNLIKE_BESIDE = 0.5, 0.8
# If no more than this share of it agrees among the strokes, less may differ in the whole.
UNSUPPORTED, UNLIKE_OVERALL = 0.12, 0.58
# Detail of this energy neither agrees nor differs.
NOISE = 2
PLACES_SHOWN = 24


class Agreement(NamedTuple):
    """How far two pictures agree."""

    is_verified: bool
    strength: float
    """About the number of windows in which even their texture agrees, less for what does not."""
    places: Floats
    """Some of those windows, as shares of the width and the height."""

    @property
    def order(self) -> tuple[bool, float]:
        return self.is_verified, self.strength


NONE = Agreement(False, 0, np.empty((0, 2)))


def agreement(ours: Pixels, homography: Floats, theirs: Pixels) -> Agreement:
    """Compare a picture with another that it lies on, at the resolution of the coarser."""
    scale = scale_of(homography, np.array(ours.shape[::-1]) / 2)
    coarse = scaled(theirs, int(max(theirs.shape) / scale)) if scale > 1 else theirs
    homography = stretch(theirs, coarse) @ homography
    laid, inside = overlaid(ours, homography, coarse)
    if inside.sum() < (2 * WINDOW) ** 2:
        return NONE
    own: Pixels = cv2.warpPerspective(middle_of(ours), homography, coarse.shape[::-1])
    middles = own / min(scale, 1) ** 2, middle_of(coarse)
    found = (_at_width(laid, coarse, inside > 0, middles, width) for width in WIDTHS)
    return max(found, key=lambda each: each.order)


def _at_width(
    ours: Pixels, theirs: Pixels, inside: Flags, middles: tuple[Floats, Floats], width: float
) -> Agreement:
    side = int(WINDOW * width) | 1
    one, other = band(ours, width) * inside, band(theirs, width) * inside
    energies = _mean(one * one, side), _mean(other * other, side)
    shown = [inside & (own > max(BLANK, FAINT * own[inside].mean())) for own in energies]
    is_alike = shown[0] & shown[1] & (_correlation(_mean(one * other, side), *energies) > ALIKE)
    is_same = is_alike & (_along_edges(one, other, side) > ALIKE_ALONG)
    # Stray windows agree by chance, and would stretch the outline.
    solid = cv2.morphologyEx(is_same.astype(np.uint8), cv2.MORPH_OPEN, np.ones((side // 2,) * 2))
    if not solid.any():
        return NONE
    points = cv2.findNonZero(solid).reshape(-1, 2)
    hull = cv2.fillConvexPoly(np.zeros_like(solid), cv2.convexHull(points), 1) > 0
    # A shared mount agrees all round something that does not.
    within = (is_alike & hull).sum() / ((shown[0] | shown[1]) & hull).sum()
    textured = (is_same & hull).sum() / (is_alike & hull).sum()
    # The broken edge of a fragment is in only one of the two, and says nothing against it.
    is_far = cv2.distanceTransform((~hull).astype(np.uint8), cv2.DIST_L2, 3) > side
    # A shared scale bar agrees beside something that does not.
    central = max(
        np.average(is_alike, weights=middle * (own & (hull | is_far | is_alike)) + 1e-15)
        * min(1, middle[inside].sum() / OVERLAP)
        for middle, own in zip(middles, shown, strict=True)
    )
    windows = solid.sum() / side**2
    strength = float(windows * width / WIDTHS[0] * (within * textured * central) ** 2)
    # A card may fill the middle itself. The two objects then disagree beside it.
    differs = (shown[0] & shown[1] & (hull | is_far) & ~is_alike).sum() / (is_alike & hull).sum()
    is_card = differs > DIFFERS and _squareness(other, is_alike & hull) > SQUARE
    is_enough = windows >= FEWEST_WINDOWS and central >= LEAST_CENTRAL and not is_card
    places = np.random.default_rng(0).permutation(points)[:PLACES_SHOWN] / solid.shape[::-1]
    is_verified = bool(is_enough and strength >= LEAST_STRENGTH)
    if is_verified and _shares_only_a_mark(ours, theirs, inside, hull):
        return NONE
    return Agreement(is_verified, strength, places)


def _shares_only_a_mark(ours: Pixels, theirs: Pixels, inside: Flags, hull: Flags) -> bool:
    """Return whether two pictures differ once their light or their dark strokes are rubbed out."""
    pen, width = np.ones((STROKE, STROKE), np.uint8), WIDTHS[-1]
    # At the rim, the rubbing draws in the broken edge of a fragment.
    core = cv2.erode((hull & inside).astype(np.uint8), np.ones((7, 7))) > 0
    if not core.any():
        return False
    contrasts = [band(own, width)[core].std() for own in (ours, theirs)]
    contrast = np.sqrt(np.prod(contrasts))
    for rubbing in cv2.MORPH_OPEN, cv2.MORPH_CLOSE:
        rubbed = [cv2.morphologyEx(own, rubbing, pen) for own in (ours, theirs)]
        one, other = (band(x, width) * contrast / y for x, y in zip(rubbed, contrasts, strict=True))
        apart, energy = (one - other) ** 2, one**2 + other**2 + NOISE
        if (one**2 + other**2)[core].mean() > 2 * (LEFT * contrast) ** 2:
            continue
        # Where bold letters run together, a part of them survives the rubbing, and agrees.
        strokes = np.minimum(cv2.absdiff(ours, rubbed[0]), cv2.absdiff(theirs, rubbed[1]))
        is_stroke = (core & (strokes > strokes[core].max() / 2)).astype(np.uint8)
        rest = inside & (cv2.dilate(is_stroke, np.ones((9, 9))) == 0)
        among, beside, overall = (
            apart[x].sum() / (energy[x].sum() + 1) for x in (core, rest, inside)
        )
        support = 2 * (one * other)[core].sum() / energy[core].sum()
        if among > UNLIKE_AMONG and beside > UNLIKE_BESIDE:
            return True
        if support < UNSUPPORTED and overall > UNLIKE_OVERALL:
            return True
    return False


def _squareness(detail: Floats, within: Flags) -> float:
    """Return, from 0 to 1, how nearly all edges run in two directions at right angles."""
    slopes = (cv2.Sobel(detail, -1, 1, 0) + 1j * cv2.Sobel(detail, -1, 0, 1))[within]
    return float(abs(np.average(np.exp(4j * np.angle(slopes)), weights=abs(slopes) ** 2)))


def _along_edges(one: Floats, other: Floats, side: int) -> Floats:
    """Return the correlation of how the two vary along each window's main edge, and not across."""
    ours, theirs = ([cv2.Sobel(x, -1, 1, 0), cv2.Sobel(x, -1, 0, 1)] for x in (one, other))

    def products(a: list[Pixels], b: list[Pixels]) -> list[Floats]:
        return [_mean(x, side) for x in (a[0] * b[0], a[1] * b[1], a[0] * b[1] + a[1] * b[0])]

    xx, yy, xy = own = products(theirs, theirs)
    angle = np.arctan2(xy, xx - yy) / 2
    across, down = -np.sin(angle), np.cos(angle)
    along = (
        across**2 * xx + down**2 * yy + across * down * xy
        for xx, yy, xy in (products(ours, theirs), products(ours, ours), own)
    )
    return _correlation(*along)


def _correlation(product: Floats, one: Floats, other: Floats) -> Floats:
    found: Floats = product / np.sqrt(np.maximum(one * other, 0) + 1e-3)
    return found


def _mean(values: Pixels, side: int) -> Pixels:
    return cv2.blur(values, (side, side))


def middle_of(shades: Pixels) -> Floats:
    """Return weights that add up to 1, and are greatest where a photograph has its subject."""
    down, across = (np.exp(-((np.linspace(-0.5, 0.5, n) / MIDDLE) ** 2) / 2) for n in shades.shape)
    return np.outer(down / down.sum(), across / across.sum()).astype(np.float32)
