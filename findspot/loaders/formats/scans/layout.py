"""The order in which a page's lines are read: column by column, but a table row by row."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

FEWEST_LINES, FEWEST_WORDS = 2, 3
# Of the usual distance between rows.
PARAGRAPH_GAP = 1.4


class TextLine(NamedTuple):
    """A line of text, or a piece of one, on a page that has been set straight."""

    words: str
    left: float
    right: float
    middle: float
    """How far down the page it is."""
    height: float


def in_reading_order(lines: Sequence[TextLine]) -> str:
    """Return the page's text, with an empty line between paragraphs."""
    gutters = {line.right for line in lines}
    gutter = max(sorted(gutters), key=lambda x: _lines_in_columns(lines, x), default=0)
    if not _lines_in_columns(lines, gutter):
        return _across(lines)
    parts: list[str] = []
    plain: list[TextLine] = []
    for band in _bands(lines, gutter):
        if _are_columns(*(sides := _sides(band, gutter))):
            parts += [_across(plain), "\n".join(map(in_reading_order, sides))]
            plain = []
        else:
            plain += band
    return "\n\n".join(filter(None, [*parts, _across(plain)]))


def _lines_in_columns(lines: Sequence[TextLine], gutter: float) -> int:
    return sum(len(band) for band in _bands(lines, gutter) if _are_columns(*_sides(band, gutter)))


def _bands(lines: Sequence[TextLine], gutter: float) -> list[list[TextLine]]:
    """Cut the page above and below each line that crosses the gutter, such as a heading."""
    bands: list[list[TextLine]] = [[]]
    for line in sorted(lines, key=lambda line: line.middle):
        if line.left < gutter < line.right:
            bands += [[line], []]
        else:
            bands[-1].append(line)
    return bands


def _sides(band: Sequence[TextLine], gutter: float) -> tuple[list[TextLine], list[TextLine]]:
    return [x for x in band if x.right <= gutter], [x for x in band if x.right > gutter]


def _are_columns(left: Sequence[TextLine], right: Sequence[TextLine]) -> bool:
    if not (_is_prose(left) and _is_prose(right)):
        return False
    tops, bottoms = ([end(x.middle for x in side) for side in (left, right)] for end in (min, max))
    return max(tops) < min(bottoms)


def _is_prose(lines: Sequence[TextLine]) -> bool:
    """Return whether sentences run on from line to line, as a table's cells do not."""
    long = [line.words for line in lines if len(line.words.split()) >= FEWEST_WORDS]
    running_on = sum(words[0].islower() for words in long)
    return len(long) >= max(FEWEST_LINES, 0.6 * len(lines)) and running_on >= len(long) / 4


def _across(lines: Sequence[TextLine]) -> str:
    """Return the text row by row."""
    rows: list[list[TextLine]] = []
    for line in sorted(lines, key=lambda line: line.middle):
        if rows and line.middle - rows[-1][0].middle < min(line.height, rows[-1][0].height) / 2:
            rows[-1].append(line)
        else:
            rows.append([line])
    gaps = [below[0].middle - above[0].middle for above, below in pairwise(rows)]
    # A letter's head and foot have wide gaps, so the narrower half shows the spacing of lines.
    usual = median(sorted(gaps)[: len(gaps) // 2 + 1] or [0])
    breaks = ["\n\n" if gap > PARAGRAPH_GAP * usual else "\n" for gap in gaps]
    texts = (" ".join(x.words for x in sorted(row, key=lambda x: x.left)) for row in rows)
    return "".join(text + end for text, end in zip(texts, [*breaks, ""], strict=False))
