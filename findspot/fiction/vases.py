"""Painted vases, drawn from a profile and a few strokes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy.interpolate import PchipInterpolator

Stroke = Sequence[tuple[float, float, float]]
"""The points that a brush passes, each as x, y and the brush's radius."""

SIDE = 900
CLAY, GLAZE = (205, 118, 62), (34, 27, 26)


class Shape(NamedTuple):
    """A vase's outline, in hundredths of the canvas, with x counted from its axis."""

    profile: dict[int, float]
    """The radius at each height."""
    frieze: tuple[int, int]
    handle: Stroke
    sides: tuple[int, ...] = (-1, 1)
    """Those that have a handle."""


KRATER = Shape(
    {10: 39, 13: 39, 17: 33, 30: 31, 52: 31, 68: 23, 80: 8, 85: 7, 89: 17, 92: 18},
    (28, 58),
    [(29, 58, 2), (40, 53, 1.8), (42, 43, 1.8), (31, 45, 1.8)],
)
AMPHORA = Shape(
    {4: 15, 7: 15, 10: 10, 22: 10, 32: 25, 46: 29, 68: 22, 87: 8, 91: 8, 94: 15, 96: 15},
    (38, 62),
    [(9, 13, 1.8), (21, 12, 1.8), (25, 20, 1.8), (23, 31, 1.8)],
)
JAR = Shape(
    {12: 19, 15: 19, 19: 15, 24: 17, 33: 32, 48: 35, 70: 27, 85: 14, 88: 17, 91: 17},
    (38, 62),
    [(31, 34, 1.8), (40, 31, 1.8), (42, 38, 1.8), (34, 45, 1.8)],
)
PITCHER = Shape(
    {6: 14, 9: 12, 18: 8, 28: 11, 40: 25, 58: 29, 78: 23, 89: 14, 91: 17, 94: 17},
    (46, 70),
    [(11, 10, 1.8), (26, 8, 1.8), (34, 22, 1.8), (26, 44, 1.8)],
    sides=(1,),
)
FLASK = Shape(
    {4: 10, 10: 8, 14: 4, 25: 5, 33: 21, 50: 22, 72: 19, 88: 7, 91: 7, 94: 14, 96: 14},
    (42, 66),
    [(4, 16, 1.4), (13, 15, 1.4), (17, 22, 1.4), (16, 31, 1.4)],
    sides=(1,),
)

# Each animal stands in a square of 100, and faces right.
HERON: list[Stroke] = [
    [(14, 62, 1), (30, 52, 9), (46, 44, 10), (58, 38, 4), (56, 22, 2.5), (62, 10, 4), (88, 16, 1)],
    [(40, 54, 2), (36, 76, 1.3), (38, 98, 1), (48, 98, 1)],
    [(46, 52, 2), (58, 70, 1.3), (50, 84, 1)],
    [(60, 7, 1), (44, 8, 0.5)],
]
GOOSE: list[Stroke] = [
    [(6, 52, 1), (26, 64, 14), (52, 64, 16), (68, 48, 5), (66, 26, 4), (74, 18, 6), (92, 22, 1)],
    [(38, 76, 2), (36, 97, 1.5), (48, 98, 1)],
    [(50, 76, 2), (54, 97, 1.5), (66, 98, 1)],
]
HARE: list[Stroke] = [
    [(12, 54, 4), (28, 60, 14), (56, 58, 11), (74, 46, 7), (92, 50, 3)],
    [(74, 42, 2), (64, 26, 4), (54, 14, 1)],
    [(78, 40, 2), (75, 24, 3.5), (70, 10, 1)],
    [(28, 66, 7), (20, 84, 3), (2, 92, 1.5)],
    [(60, 64, 4), (76, 80, 2), (92, 86, 1.5)],
]
HOUND: list[Stroke] = [
    [(4, 26, 1), (12, 46, 2), (26, 52, 7), (58, 54, 10), (74, 34, 6), (96, 38, 2)],
    [(24, 54, 6), (26, 74, 3), (14, 84, 2), (14, 98, 1.5)],
    [(58, 58, 4), (62, 80, 2), (62, 98, 1.5)],
    [(62, 56, 4), (80, 68, 2), (82, 82, 1.5)],
    [(74, 30, 3), (66, 20, 1)],
]
STAG: list[Stroke] = [
    [(10, 50, 1), (24, 56, 9), (56, 56, 9), (70, 34, 4.5), (86, 36, 2)],
    [(22, 60, 5), (16, 80, 2), (20, 98, 1.2)],
    [(56, 60, 4), (62, 80, 2), (60, 98, 1.2)],
    [(70, 30, 1.5), (60, 16, 1.2), (44, 8, 0.8)],
    [(62, 18, 1.2), (66, 4, 0.8)],
    [(54, 12, 1.2), (54, 2, 0.8)],
]
FISH: list[Stroke] = [
    [(16, 52, 2), (40, 50, 13), (68, 50, 15), (95, 52, 2)],
    [(18, 52, 3), (4, 30, 1)],
    [(18, 52, 3), (4, 74, 1)],
    [(58, 38, 5), (42, 22, 1)],
    [(60, 62, 4), (48, 78, 1)],
]


class Vase(NamedTuple):
    shape: Shape
    animal: Sequence[Stroke]
    seed: int
    """It decides the ornaments, the cracks and the wear, which make each vase's surface its own."""
    is_red_figure: bool = True


def draw_vase(vase: Vase) -> Image.Image:
    """Return the vase, lit from the left, on a transparent square."""
    shape, unit = vase.shape, SIDE / 100
    heights = np.arange(SIDE) / unit
    outline = PchipInterpolator([*shape.profile], [*shape.profile.values()], extrapolate=False)
    radii = np.nan_to_num(outline(heights), nan=1e-6)[:, None]
    across = np.linspace(-50, 50, SIDE) / radii
    turn = np.arcsin(across.clip(-1, 1))
    # The painting is wrapped round the vase, so it narrows towards the edges.
    columns = ((turn / np.pi + 0.5) * (SIDE - 1)).astype(int)
    surface = np.take_along_axis(np.array(_painting(vase)), columns[..., None], axis=1)
    light = 0.45 + 0.6 * np.cos(turn + 0.35).clip(0)
    gloss = 38 * np.exp(-(((turn + 0.5) / 0.16) ** 2))
    lit = (surface * light[..., None] + gloss[..., None]).clip(0, 255)
    body = Image.fromarray(np.dstack([lit, 255 * (abs(across) <= 1)]).astype(np.uint8))

    whole = Image.new("RGBA", body.size)
    for side in shape.sides:
        handle = np.array(shape.handle) * (side, 1, 1) + (50, 0, 0)
        _brush(ImageDraw.Draw(whole), handle * unit, GLAZE)
    return Image.alpha_composite(whole, body)


def _painting(vase: Vase) -> Image.Image:
    """Return the half of the vase's surface that faces us, unrolled."""
    random = np.random.default_rng(vase.seed)
    top, bottom = (round(height * SIDE / 100) for height in vase.shape.frieze)
    ground, paint = (GLAZE, CLAY) if vase.is_red_figure else (CLAY, GLAZE)
    painting = Image.new("RGB", (SIDE, SIDE), GLAZE)
    pen = ImageDraw.Draw(painting)
    pen.rectangle((0, top, SIDE, bottom), ground)
    for y in top - 56, bottom + 4:
        _border(pen, y, random)

    size = bottom - top - 16
    for middle in 0.24, 0.5, 0.76:
        place = (middle * SIDE - size / 2, top + 12, 0)
        for stroke in vase.animal:
            unsteady = np.array(stroke) + random.normal(0, 1.2, (len(stroke), 3)) * (1, 1, 0)
            _brush(pen, unsteady * size / 100 + place, paint)

    for _ in range(7):
        steps = random.normal(random.normal(0, 9, 2), 9, (30, 2))
        crack = random.uniform(0, SIDE, 2) + steps.cumsum(axis=0)
        pen.line(crack.ravel().tolist(), (150, 122, 98), 2)
    for x, y, radius in random.uniform((0, 0, 1), (SIDE, SIDE, 5), (260, 3)):
        pen.ellipse((x - radius, y - radius * 0.7, x + radius, y + radius * 0.7), (168, 124, 88))
    return painting


def _border(pen: ImageDraw.ImageDraw, y: int, random: np.random.Generator) -> None:
    """Paint a band of one ornament, repeated by an unsteady hand."""
    ornaments = [
        [(0, 44), (0, 8), (30, 8), (30, 32), (14, 32), (14, 20)],
        [(0, 42), (20, 10), (40, 42)],
        [(4, 8), (24, 26), (4, 44)],
        [(4, 6), (6, 36), (18, 46), (30, 36), (32, 6)],
    ]
    ornament = np.array(ornaments[random.integers(len(ornaments))])
    pen.rectangle((0, y, SIDE, y + 52), CLAY)
    for x in range(0, SIDE, int(random.integers(40, 52))):
        line = ornament + np.array([x, y]) + random.normal(0, 1.5, ornament.shape)
        pen.line(line.ravel().tolist(), GLAZE, 6, "curve")


def _brush(pen: ImageDraw.ImageDraw, stroke: NDArray[np.float64], colour: tuple[int, ...]) -> None:
    path = PchipInterpolator(np.linspace(0, 1, len(stroke)), stroke)
    for x, y, radius in path(np.linspace(0, 1, 50 * len(stroke))):
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)
