"""Which text in a PDF is each picture's caption, on its own page or on the one next to it."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Collection, Container, Iterator, Mapping
from typing import Any, NamedTuple

from findspot.util.words import shortened

Box = tuple[float, float, float, float]
"""Left, bottom, right and top, in points."""
Way = Callable[[Box, Box], bool]
"""Whether a line stands in one of a caption's places: under a picture, beside it or over it."""

# In points: how far a caption may stand from its picture, and one of its lines from the next.
REACH, LEADING = 50, 9
LONGEST_CAPTION = 300
# A picture that comes within this share of a page's edge may have left no room for its caption.
EDGE = 0.25
MARGIN = 0.07
# On another page, nothing else tells a caption from a heading or from the running text.
NUMBERED = re.compile(
    r"(?i:lot(?:to|e)?|los|fig(?:ure|ura)?|pl(?:ate|anche)?|no|nr|n°|cat|ill|abb(?:ildung)?|"
    r"taf(?:el)?|tav(?:ola)?|photo(?:graph)?|item)\.? ?(?:\d+|[IVXLC]+\b)"
    r"|\d{1,4}[a-z]?[.):]? [A-ZÀ-Þ]"
)


class Line(NamedTuple):
    """A run of text on a page."""

    box: Box
    text: str


class Page(NamedTuple):
    """A page's pictures, and the lines that are not yet any picture's caption."""

    height: float
    pictures: list[Box]
    free: list[Line]


Overleaf = dict[Box, tuple[list[Line], Page]]
"""For a picture, the block on a neighbouring page that may be its caption, and that page."""


def captions_in(
    document: Any, pictures: Mapping[int, list[Box]], scanned: Container[int]
) -> dict[int, list[str]]:
    """Return the caption of each picture of these pages, which count from 1."""
    pages = {}
    for number in {n + step for n in pictures for step in (-1, 0, 1)}:
        if 1 <= number <= len(document) and number not in scanned:
            page = document[number - 1]
            lines = sorted(_lines(page), key=lambda own: (-own.box[3], own.box[0]))
            pages[number] = Page(page.get_height(), pictures.get(number, []), lines)
    _drop_furniture(pages.values())

    def usage(way: Way) -> tuple[int, int]:
        own = sum(_count(way, page, {}) for page in pages.values())
        return sum(_count(way, pages[n], _overleaf(way, pages, n)) for n in pages), own

    # Text on another page is looked for only on the side where the whole document has its captions.
    under, over = usage(_under), usage(_over)
    usual = _under if under > over else _over if over > under else None
    found = {number: [""] * len(boxes) for number, boxes in pictures.items()}
    for number in sorted(pages.keys() & pictures.keys()):
        overleaf = {way: _overleaf(way, pages, number) if way is usual else {} for way in WAYS}
        found[number] = _captions(pages[number], overleaf, usual)
    return found


def _drop_furniture(pages: Collection[Page]) -> None:
    """Take out the pages' numbers, and the running heads and feet."""

    def in_margin(page: Page) -> dict[Line, str]:
        low, high = MARGIN * page.height, (1 - MARGIN) * page.height
        outer = (x for x in page.free if x.box[3] < low or x.box[1] > high)
        return {x: re.sub(r"[\W\d]", "", x.text) for x in outer if not NUMBERED.match(x.text)}

    seen = Counter(letters for page in pages for letters in {*in_margin(page).values()})
    for page in pages:
        for line, letters in in_margin(page).items():
            if not letters or seen[letters] > 1:
                page.free.remove(line)


def _captions(page: Page, overleaf: Mapping[Way, Overleaf], usual: Way | None) -> list[str]:
    """Return the block of text under each picture, or else beside it, or else over it."""
    captions = [""] * len(page.pictures)
    # Where the first picture has a caption over it and the last has none under it, all have so.
    for way in sorted(WAYS, key=lambda way: (-_count(way, page, overleaf[way]), way is not usual)):
        for place, box in enumerate(page.pictures):
            if not captions[place]:
                block, home = overleaf[way].get(box) or (_near(way, box, page), page)
                captions[place] = shortened(_words(block), LONGEST_CAPTION)
                home.free[:] = [own for own in home.free if own not in block]
    return captions


def _count(way: Way, page: Page, overleaf: Overleaf) -> int:
    return sum(box in overleaf or any(way(box, x.box) for x in page.free) for box in page.pictures)


def _overleaf(way: Way, pages: Mapping[int, Page], number: int) -> Overleaf:
    """Find the captions that ran over to the next page, or were left on the one before."""
    page, is_after = pages[number], way is _under
    other = pages.get(number + (1 if is_after else -1))
    if not (page.pictures and other) or way is _beside:
        return {}
    # Measured from the edge at which the two pages meet, so that both ways are alike.
    ours = {box: box[1] if is_after else page.height - box[3] for box in page.pictures}

    def depth(box: Box) -> float:
        return other.height - box[3] if is_after else box[1]

    last_row = [
        box
        for box, room in ours.items()
        if room < min(ours.values()) + REACH
        and (not page.free or room < EDGE * page.height)
        and not _near(way, box, page)
    ]
    reach = min(map(depth, other.pictures), default=other.height)
    blocks = _blocks([line for line in other.free if depth(line.box) < reach])
    numbered = [block for block in blocks if NUMBERED.match(_words(block))]
    # Among more entries than pictures, any choice would be a guess.
    if len(numbered) != len(last_row):
        return {}
    numbered.sort(key=lambda block: min(line.box[0] for line in block))
    return {box: (block, other) for box, block in zip(sorted(last_row), numbered, strict=True)}


def _near(way: Way, picture: Box, page: Page) -> list[Line]:
    return _block([line for line in page.free if way(picture, line.box)], page.free)


def _words(block: list[Line]) -> str:
    in_order = sorted(block, key=lambda own: (-round(own.box[1] / LEADING), own.box[0]))
    return " ".join(own.text for own in in_order)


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


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
    while block := _block(lines, lines):
        yield block
        lines = [line for line in lines if line not in block]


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


WAYS: tuple[Way, ...] = _under, _beside, _over
