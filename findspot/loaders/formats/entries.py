"""The text of a PDF's pages as entries: a lot or a caption, with the paragraphs under it."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import dropwhile
from typing import Any, NamedTuple

Box = tuple[float, float, float, float]
"""Left, bottom, right and top, in points."""

# In points: how far one line may stand from the next, and one paragraph of an entry.
LEADING, PARAGRAPH = 9, 30
# The shares of a page's height in which a running head stands, and one with the page's number.
MARGIN, WIDE_MARGIN = 0.07, 0.12
LOT = r"lot(?:to|e)?|los|no|nr|n°|cat|item"
FIGURE = (
    r"fig(?:ure|ura)?|pl(?:ate|anche)?|ill|abb(?:ildung)?|taf(?:el)?|tav(?:ola)?|photo(?:graph)?"
)
NAMED = re.compile(rf"(?i:(?:{LOT})|({FIGURE}))\.? ?(\d+[a-z]?|[IVXLC]+\b)")
# A lot's number may bear a sign, such as that for a tax.
BARE = re.compile(r"[*†‡•■~ ]*()(\d{1,4}[a-zA-Z]?)[.):*†‡]?(?= [A-ZÀ-Þ]| \([a-z ]+\)$|$)")
OWNER = re.compile(
    r"(?i)(?:the |an?other |various )?propert(?:y|ies)\b|from (?:the|an?) .*(?:collection|estate)"
)
# These say something of a lot, but do not name it.
DETAIL = re.compile(
    r"(?i)(?:provenance|provenienza?|literatur|bibliogra|exhibit|published|estimat|stima\b|"
    r"schätz|condition|sold\b)|\([^)]*\)$|"
    r"(?:[£$€]|US\$|CHF|EUR|GBP|USD) ?\d|[\d,.' ]+[-–][\d,.' ]+\W*$"
)


class Line(NamedTuple):
    """A run of text on a page, or a paragraph."""

    box: Box
    text: str


class Entry(NamedTuple):
    """A paragraph that may name a picture. If it is numbered, those under it belong to it."""

    page: int
    paragraphs: tuple[Line, ...]

    @property
    def title(self) -> str:
        return self.paragraphs[0].text

    @property
    def box(self) -> Box:
        return _around(self.paragraphs)

    @property
    def number(self) -> tuple[bool, str] | None:
        """Whether it is a figure's and no lot's, and the number itself."""
        found = _numbered(self.title)
        return (bool(found[1]), found[2]) if found else None

    @property
    def is_label(self) -> bool:
        """Whether it is a number alone, or with a remark such as "(detail)"."""
        found = _numbered(self.title)
        return bool(found and re.fullmatch(r"[.:]?(?: \(.*\))?", self.title[found.end() :]))

    def says(self, pattern: re.Pattern[str]) -> bool:
        return any(pattern.search(own.text) for own in self.paragraphs)


def entries_in(pages: Mapping[int, Any]) -> dict[int, list[Entry]]:
    """Return each page's entries, from the top down, without its running head and foot."""
    blocks = {
        n: [*_blocks(sorted(_lines(page), key=lambda own: (-own.box[3], own.box[0])))]
        for n, page in pages.items()
    }
    marks = {
        (n, line): _running_marks(line, n, pages[n].get_height(), is_alone=not block[1:])
        for n in pages
        for block in blocks[n]
        for line in block
    }
    seen = Counter(mark for _, mark in {(n, x) for (n, _), own in marks.items() for x in own})

    def paragraphs(n: int) -> Iterator[Line]:
        for block in blocks[n]:
            body = [x for x in block if all(mark and seen[mark] < 2 for mark in marks[n, x])]
            if body and (paragraph := _paragraph(body)):
                yield paragraph

    return {n: _entries(n, paragraphs(n)) for n in pages}


def _running_marks(line: Line, page: int, height: float, *, is_alone: bool) -> list[str]:
    """Return what a line would share with other pages if it were a running head or foot."""
    depth = min(line.box[3], height - line.box[1]) / height
    letters, numbers = re.sub(r"[\W\d]", "", line.text), re.findall(r"\b\d{1,4}\b", line.text)
    if depth > (WIDE_MARGIN if is_alone else MARGIN) or NAMED.match(line.text):
        return []
    if depth < MARGIN and (letters or is_alone):
        return [letters]
    # A page's number keeps in step with the page.
    return [f"{letters} {round(line.box[1])} {int(own) - page}" for own in numbers if is_alone]


def _entries(page: int, paragraphs: Iterable[Line]) -> list[Entry]:
    found: list[Entry] = []
    # A hanging number must come before its title, which may stand a little higher.
    for own in sorted(
        paragraphs, key=lambda own: -own.box[3] - LEADING * bool(_numbered(own.text))
    ):
        above = (x for x in reversed(found) if x.number and _continues(x, own.box))
        if _numbered(own.text) or not (entry := next(above, None)):
            found.append(Entry(page, (own,)))
        elif entry.is_label and not DETAIL.match(own.text):
            # The number stands apart from its title.
            title = Line(_around([*entry.paragraphs, own]), f"{entry.title} {own.text}")
            found[found.index(entry)] = Entry(page, (title,))
        else:
            found[found.index(entry)] = Entry(page, (*entry.paragraphs, own))
    return [own for own in found if not DETAIL.match(own.title)]


def _continues(entry: Entry, box: Box) -> bool:
    """Return whether a paragraph stands just under an entry, or just after a hanging number."""
    left, bottom, right, top = entry.box
    if entry.is_label and 0 < box[0] - right < PARAGRAPH and abs(box[3] - top) < LEADING:
        return True
    return box[0] < right and box[2] > left and -LEADING < bottom - box[3] < PARAGRAPH


def _paragraph(block: list[Line]) -> Line | None:
    """Join a block's lines, less any heading that names the seller."""
    lines = sorted(block, key=lambda own: (-round(own.box[1] / LEADING), own.box[0]))
    if OWNER.match(lines[0].text):
        lines = [*dropwhile(lambda own: not _numbered(own.text), lines)]
    return Line(_around(block), " ".join(own.text for own in lines)) if lines else None


def _numbered(text: str) -> re.Match[str] | None:
    return NAMED.match(text) or BARE.match(text)


def _around(lines: Iterable[Line]) -> Box:
    lefts, bottoms, rights, tops = zip(*(own.box for own in lines), strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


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
