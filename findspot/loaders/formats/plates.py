"""The pictures in a PDF, such as an auction's catalogue, each with its page and its caption."""

import sys
from collections import Counter
from collections.abc import Container, Iterator
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np

from findspot.record.pictures import photograph_claims
from findspot.record.source import Reading, Rejected
from findspot.util.limits import MAX_PIXELS
from findspot.util.words import shortened
from findspot.vision.decoding import TOO_LARGE, as_jpeg, in_colour

Box = tuple[float, float, float, float]
"""Left, bottom, right and top, in points."""

# Anything smaller, in points or in pixels, is an ornament. A picture on more pages is a logo.
SMALLEST, FEWEST_PIXELS, MOST_PAGES = 40, 80, 3
# In points: how far a caption may stand from its picture, and one of its lines from the next.
REACH, LEADING = 50, 9
LONGEST_SIDE, LONGEST_CAPTION, LONGEST_NAME = 2000, 300, 80


class Line(NamedTuple):
    """A run of text on a page."""

    box: Box
    text: str


def add_plates(document: Any, scanned: Container[int], reading: Reading) -> None:
    """Add the pictures of each page. One that was `scanned` counts only if it is illustrated."""
    found = {number: [*pictures_on(document[number - 1])] for number in range(1, len(document) + 1)}
    ids = {
        number: [sha256(bytes(own.get_data())).hexdigest() for own, _ in pictures]
        for number, pictures in found.items()
    }
    pages = Counter(id for own in ids.values() for id in {*own})
    for number, pictures in found.items():
        own = zip(ids[number], pictures, strict=True)
        kept = [(id, *pair) for id, pair in own if pages[id] <= MOST_PAGES and _is_large(*pair)]
        lines = [*_lines(document[number - 1])] if kept and number not in scanned else []
        captions = _captions([box for *_, box in kept], lines)
        for place, ((id, image, _), caption) in enumerate(zip(kept, captions, strict=True), 1):
            locator = f"page {number}" + f", picture {place}" * bool(kept[1:])
            if np.prod(image.get_px_size(), dtype=float) > MAX_PIXELS:
                reading.rejected.append(Rejected(locator, TOO_LARGE))
            elif data := _jpeg(image, is_scan=number in scanned):
                reading.pictures[hash := sha256(data).hexdigest()] = data
                name = f"{reading.title}, {locator}"
                title = shortened(caption, LONGEST_NAME) or name
                typed, shown = photograph_claims(name, hash, locator, identity=id, title=title)
                reading.claims += typed, shown._replace(quote=caption or None)


def pictures_on(page: Any) -> Iterator[tuple[Any, Box]]:
    """Yield each picture of a page, with where it stands."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    for picture in page.get_objects([FPDF_PAGEOBJ_IMAGE]):
        bounds, inner = picture.get_bounds(), picture
        while inner := inner.container:
            bounds = inner.get_matrix().on_rect(*bounds)
        yield picture, bounds


def _is_large(image: Any, box: Box) -> bool:
    sides = box[2] - box[0], box[3] - box[1]
    return (
        min(sides) > SMALLEST / 2 < SMALLEST < max(sides)
        and max(image.get_px_size()) > FEWEST_PIXELS
    )


def _jpeg(image: Any, *, is_scan: bool) -> bytes | None:
    from findspot.loaders.formats.scans.looks import is_illustrated

    picture = in_colour(image.get_bitmap(render=True).to_pil())
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    darkest, lightest = np.quantile(np.asarray(picture.convert("L"))[::4, ::4], (0.002, 0.998))
    is_blank = lightest - darkest < 16
    return None if is_blank or (is_scan and not is_illustrated(picture)) else as_jpeg(picture)


def _lines(page: Any) -> Iterator[Line]:
    """Yield the runs of letters that stand on one line, with no wide gap between them."""
    from pypdfium2.raw import FPDFText_GetUnicode

    text, words, run = page.get_textpage(), "", (0.0, 0.0, 0.0, 0.0)
    for place in range(text.count_chars()):
        letter = chr(min(FPDFText_GetUnicode(text, place), sys.maxunicode))
        if letter.isspace() or not letter.isprintable():
            words += " " * bool(words)
            continue
        left, bottom, right, top = box = text.get_charbox(place, loose=True)
        if words and run[1] < (bottom + top) / 2 < run[3] and abs(left - run[2]) < top - bottom:
            words, run = words + letter, (run[0], min(run[1], bottom), right, max(run[3], top))
        else:
            yield from [Line(run, " ".join(words.split()))] * bool(words)
            words, run = letter, box
    yield from [Line(run, " ".join(words.split()))] * bool(words)


def _captions(boxes: list[Box], lines: list[Line]) -> list[str]:
    """Return the block of text under each picture, or else beside it, or else over it."""
    captions, free = [""] * len(boxes), sorted(lines, key=lambda own: (-own.box[3], own.box[0]))
    # Where the first picture has a caption over it and the last has none under it, all have so.
    ways = [_under, _beside, _over]
    ways.sort(key=lambda way: -sum(any(way(box, x.box) for x in free) for box in boxes))
    for way in ways:
        for place, box in enumerate(boxes):
            if not captions[place] and (
                block := _block([x for x in free if way(box, x.box)], free)
            ):
                block.sort(key=lambda own: (-round(own.box[1] / LEADING), own.box[0]))
                words = " ".join(own.text for own in block)
                captions[place] = shortened(words, LONGEST_CAPTION)
                free = [own for own in free if own not in block]
    return captions


def _block(near: list[Line], lines: list[Line]) -> list[Line]:
    """Return the first of these lines, and those that it runs on into."""
    block = near[:1]
    for line in block:
        left, bottom, right, top = line.box
        block += (
            other
            for other in lines
            if other not in block
            and other.box[0] < right + LEADING
            and other.box[2] > left - LEADING
            and other.box[1] < top + LEADING
            and other.box[3] > bottom - LEADING
        )
    return block


def _under(picture: Box, line: Box) -> bool:
    return line[0] < picture[2] and line[2] > picture[0] and -2 < picture[1] - line[3] < REACH


def _over(picture: Box, line: Box) -> bool:
    return _under(line, picture)


def _beside(picture: Box, line: Box) -> bool:
    gap = max(line[0] - picture[2], picture[0] - line[2])
    return line[1] < picture[3] and line[3] > picture[1] and -2 < gap < REACH
