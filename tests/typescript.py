"""Pages as a typewriter and a careless scanner would make them."""

import textwrap
from pathlib import Path

import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from rapidfuzz.distance import Levenshtein

FONTS = Path(matplotlib.get_data_path(), "fonts/ttf")
# At 200 dots to the inch, type of 12 points and the width of A4.
TYPE_SIZE, WIDTH, MARGIN = 33, 1654, 150


def typed(*columns, font="DejaVuSansMono", letters=62, heading="", height=None, seed=0):
    """A page with these texts side by side, in unevenly inked and unevenly set letters."""
    random, face = np.random.default_rng(seed), ImageFont.truetype(FONTS / f"{font}.ttf", TYPE_SIZE)
    wrapped = [
        [line for part in text.split("\n") for line in textwrap.wrap(part, letters) or [""]]
        for text in columns
    ]
    pitch, top = 1.4 * TYPE_SIZE, MARGIN + 3 * TYPE_SIZE * bool(heading)
    height = height or int(top + MARGIN + pitch * max(map(len, wrapped)))
    draw = ImageDraw.Draw(page := Image.new("L", (WIDTH, height), 235))
    draw.text((WIDTH / 2, MARGIN), heading, 30, face, anchor="ma")
    for column, lines in enumerate(wrapped):
        for row, line in enumerate(lines):
            x = MARGIN + column * (WIDTH - 2 * MARGIN + 40) / len(columns)
            for letter in line:
                y = top + row * pitch + random.normal(0, 0.6)
                draw.text((x, y), letter, int(random.integers(10, 90)), face)
                x += face.getlength(letter)
    return page


def scanned(page, skew=2.0, blur=1.2, noise=8, dpi=200, seed=0):
    """The page turned by `skew` degrees, blurred by so many pixels, and speckled."""
    page = page.rotate(skew, Image.Resampling.BICUBIC, expand=True, fillcolor=235)
    page = page.filter(ImageFilter.GaussianBlur(blur))
    page = page.resize([side * dpi // 200 for side in page.size])
    speckled = np.random.default_rng(seed).normal(np.asarray(page), noise)
    return Image.fromarray(speckled.clip(0, 255).astype(np.uint8))


def error_rate(read, true):
    """The edits that would put it right, for each character. Any white space is one space."""
    read, true = " ".join(read.split()), " ".join(true.split())
    return Levenshtein.distance(read, true) / len(true)
