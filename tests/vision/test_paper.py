"""Which pages show something, and which are only paper."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from findspot.vision.paper import is_illustrated
from tests.drawing import pot, sheet, stamped
from tests.typescript import scanned, typed

LETTER = scanned(typed("I enclose photographs of the pieces that we discussed. " * 30))
INK = 40, 30, 90


def drawn(page, **shapes):
    for shape, each in shapes.items():
        for own in each:
            getattr(ImageDraw.Draw(page), shape)(*own)
    return page


def pasted(picture):
    (page := sheet()).paste(picture, (150, 60))
    return stamped(page)


def handwriting(top):
    steps = np.arange(200)
    across, down = 60 + 2.8 * steps + 8 * np.cos(steps / 2), top + 16 * np.sin(steps / 2)
    return np.c_[across, down].ravel().tolist(), INK, 2


def outline():
    """A vase in thin lines."""
    down = np.arange(60, 360)
    half = 70 + 35 * np.sin(down / 35)
    points = np.r_[np.c_[340 - half, down], np.c_[340 + half, down][::-1]]
    return points.ravel().tolist(), None, INK, 2


PAPER = {
    "grain": sheet(6),
    "holes and a dark edge": drawn(
        sheet(),
        rectangle=[((0, 0, 14, 880), "black")],
        circle=[((70, y), 13, "black") for y in (250, 630)],
    ),
    "a stamp and handwriting": drawn(
        stamped(sheet()),
        rectangle=[((230, 400, 450, 480), None, INK, 3)],
        line=[handwriting(300), handwriting(490)],
    ),
    "a round stamp": drawn(stamped(sheet()), circle=[((340, 440), 120, None, INK, 4)]),
    "a table": drawn(
        stamped(sheet()),
        rectangle=[((x, y, x + 270, y + 90), None, INK, 2) for x in (70, 340) for y in (90, 180)],
    ),
    "a letter": LETTER,
    "a microfilm": ImageOps.invert(LETTER),
    "a back on a scanner's bed": ImageOps.expand(stamped(sheet()), 150, "black"),
}
ILLUSTRATED = {
    "a photograph": pot(1),
    "a pale one": pasted(Image.blend(pot(1), Image.new("RGB", (320, 320), (238, 232, 215)), 0.85)),
    "a narrow one": pasted(pot(1).resize((30, 320))),
    "a ring": drawn(stamped(sheet()), circle=[((340, 200), 130, None, (200, 160, 140), 22)]),
    "a line drawing": drawn(stamped(sheet()), polygon=[outline()]),
}


@pytest.mark.parametrize("name", [*PAPER, *ILLUSTRATED])
def test_a_page_is_illustrated_if_it_has_more_than_writing(name):
    assert is_illustrated((PAPER | ILLUSTRATED)[name]) == (name in ILLUSTRATED)
