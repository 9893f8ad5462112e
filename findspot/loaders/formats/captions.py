"""Which text in a PDF is each picture's caption, on its own page or on the one next to it.

Every place where a caption could stand is an option. They are weighed together, since the text
between two pictures belongs to the one that would otherwise have none.
"""

import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from findspot.loaders.formats.entries import LEADING, Box, Entry, entries_in
from findspot.loaders.formats.pairing import Option, sure_pairs
from findspot.util.words import shortened

UNDER, OVER, LEFT, RIGHT, AFTER, BEFORE = "under", "over", "left", "right", "after", "before"
OTHER = {AFTER: BEFORE, BEFORE: AFTER}
# In points: how far a caption may stand from its picture.
REACH = 50
LONGEST_CAPTION = 300
# A picture that comes within this share of a page's edge may have left no room for its caption.
EDGE = 0.25
# What a numbered entry is worth in each place. At the end of its reach, it loses `FAR`.
LABEL, TOUCHING, LEVEL, BESIDE, OVERLEAF, FAR = 150, 100, 95, 80, 75, 30
# Without a number, a paragraph may be running text, and keeps only this share.
UNNUMBERED = {UNDER: 0.6, LEFT: 0.5, RIGHT: 0.5, OVER: 0.42}
# A side on which this share of the sure captions stand is worth this much more.
USUAL, HABIT = 0.6, 25
HABITS = {UNDER: UNDER, AFTER: UNDER, OVER: OVER, BEFORE: OVER, LEFT: LEFT, RIGHT: LEFT}
UNILLUSTRATED = re.compile(r"(?i)\b(?:not |un)illustrated|non (?:illustr|reprodu)|ohne abb")
ELSEWHERE = re.compile(
    r"(?i)\b(?:illustrated|illustration|see|shown)(?: on)?(?: the)? "
    r"(?:opposite|overleaf|(?:facing|next|previous|following) page)"
)


class Page(NamedTuple):
    """A page's pictures, and the entries that may be some picture's caption."""

    height: float
    pictures: list[Box]
    entries: list[Entry]


class Place(NamedTuple):
    """Where an entry stands to a picture, as in an `Option`."""

    entry: Entry
    side: str
    worth: float
    is_guess: bool = False


def captions_in(
    document: Any, pictures: Mapping[int, list[Box]], scanned: Container[int]
) -> dict[int, list[str]]:
    """Return the caption of each picture of these pages, which count from 1. In doubt, it is ""."""
    near = {n + step for n in pictures for step in (-1, 0, 1)}
    read = {n: document[n - 1] for n in sorted(near) if 0 < n <= len(document) and n not in scanned}
    entries = entries_in(read)
    pages = {n: _page(read[n].get_height(), pictures.get(n, []), entries[n]) for n in read}
    every = [own for page in pages.values() for own in page.entries]
    numbers = {own: number for number, own in enumerate(every)}
    shown = [(n, place) for n, page in pages.items() for place in range(len(page.pictures))]
    options = [
        Option(picture, numbers[entry], side, round(worth), is_guess)
        for picture, (n, place) in enumerate(shown)
        for entry, side, worth, is_guess in _places(pages[n].pictures[place], pages, n)
    ]
    found = {number: [""] * len(boxes) for number, boxes in pictures.items()}
    for own in _chosen(options, every):
        n, place = shown[own.picture]
        found[n][place] = shortened(_title(every[own.entry], entries), LONGEST_CAPTION)
    return found


def _page(height: float, pictures: list[Box], entries: list[Entry]) -> Page:
    """Return a page without the entries that have no picture, or whose picture bears a number."""
    labels = (x for x in entries if x.is_label and any(_stacked(box, x) for box in pictures))
    keyed = {own.number for own in labels if "(" not in own.title}
    kept = (x for x in entries if x.is_label or x.number not in keyed)
    return Page(height, pictures, [own for own in kept if not own.says(UNILLUSTRATED)])


def _chosen(options: list[Option], entries: list[Entry]) -> Iterator[Option]:
    """Find the sure pairs, learn the document's habits from them, and choose again."""
    sure = [*sure_pairs(options)]
    sides = Counter(HABITS[own.side] for own in sure)
    usual = (
        {side for side in HABITS if sides[HABITS[side]] > USUAL * len(sure)} if sure else {UNDER}
    )
    # Where lots are numbered, a paragraph with no number is the end of an earlier entry.
    is_numbered = sum(bool(entries[own.entry].number) for own in sure) > USUAL * len(sure)
    return sure_pairs(
        [
            own._replace(worth=own.worth + HABIT * (own.side in usual))
            for own in options
            if entries[own.entry].number or own.side == UNDER or not is_numbered
        ]
    )


def _title(entry: Entry, entries: Mapping[int, list[Entry]]) -> str:
    """Return an entry's title or, for a number alone, that of the entry which it refers to."""
    nearby = (x for step in (-1, 0, 1) for x in entries.get(entry.page + step, ()))
    meant = [own for own in nearby if own.number == entry.number and not own.is_label]
    return meant[0].title if entry.is_label and len(meant) == 1 else entry.title


def _places(picture: Box, pages: Mapping[int, Page], number: int) -> Iterator[Place]:
    page = pages[number]
    here = [own for own in page.entries if not own.says(ELSEWHERE)]
    stacked = [*filter(None, (_stacked(picture, own) for own in here))]
    for own in (*stacked, *_beside(picture, page, LEFT), *_beside(picture, page, RIGHT)):
        yield own if own.entry.number else own._replace(worth=own.worth * UNNUMBERED[own.side])
    if any(own.side == UNDER and not own.entry.number for own in stacked):
        return
    for side, step in (AFTER, 1), (BEFORE, -1):
        yield from _next_column(picture, page, side)
        if other := pages.get(number + step):
            yield from _overleaf(picture, page, other, side)


def _stacked(picture: Box, entry: Entry) -> Place | None:
    """Return the place of an entry that starts just under a picture, or ends just over it."""
    first, last = entry.paragraphs[0].box, entry.paragraphs[-1].box
    for side, box, gap in (
        (UNDER, first, picture[1] - first[3]),
        (OVER, entry.box, last[1] - picture[3]),
    ):
        shared = min(box[2], picture[2]) - max(box[0], picture[0])
        # Text that only juts out this far belongs to the next column.
        if -2 < gap < REACH and 3 * shared > min(box[2] - box[0], picture[2] - picture[0]):
            return Place(entry, side, (LABEL if entry.is_label else TOUCHING) - FAR * gap / REACH)
    return None


def _beside(picture: Box, page: Page, side: str) -> Iterator[Place]:
    """Yield the entries that start beside a picture, with nothing in between."""

    def gap(box: Box) -> float:
        return picture[0] - box[2] if side == LEFT else box[0] - picture[2]

    def is_clear(box: Box) -> bool:
        others = [*page.pictures, *(own.box for own in page.entries)]
        level = (x for x in others if x[1] < box[3] and x[3] > box[1])
        return not any(-2 < gap(x) < gap(box) - (x[2] - x[0]) for x in level)

    found = [
        own
        for own in page.entries
        if (box := own.paragraphs[0].box)[1] < picture[3]
        and box[3] > picture[1]
        and gap(box) > -2
        and (gap(box) < REACH or (own.number and not own.is_label))
        and is_clear(box)
        and not own.says(ELSEWHERE)
    ]
    found = [own for own in found if own.number] or found[:1]
    for own in found:
        low, high = own.box[1] - picture[1], own.box[3] - picture[3]
        is_level = min(abs(low), abs(high), abs(low + high) / 2) < LEADING
        yield Place(own, side, LEVEL if is_level and not found[1:] else BESIDE)


def _next_column(picture: Box, page: Page, side: str) -> Iterator[Place]:
    """Yield the entry that a break between two columns has parted from a picture."""
    boxes = [*page.pictures, *(own.box for own in page.entries if own.number)]
    if not _is_last(picture, boxes, side):
        return
    for own in page.entries:
        gap = own.box[0] - picture[2] if side == AFTER else picture[0] - own.box[2]
        is_apart = own.box[1] > picture[3] if side == AFTER else own.box[3] < picture[1]
        if own.number and 0 < gap < REACH and is_apart and _is_last(own.box, boxes, OTHER[side]):
            yield Place(own, side, OVERLEAF)


def _overleaf(picture: Box, page: Page, other: Page, side: str) -> Iterator[Place]:
    """Yield the entries that ran over to the next page, or were left on the one before."""

    def room(box: Box) -> float:
        return box[1] if side == AFTER else page.height - box[3]

    boxes = [*page.pictures, *(own.box for own in page.entries if own.number)]
    last_row = sorted(box for box in page.pictures if _is_last(box, boxes, side))
    if picture not in last_row:
        return
    # On another page, only its number tells a caption from a heading or from the running text.
    found = [own for own in other.entries if own.number and not own.is_label]
    pointing = [own for own in found if own.says(ELSEWHERE)]
    found = pointing or [own for own in found if _is_last(own.box, other.pictures, OTHER[side])]
    found.sort(key=lambda own: own.box[0])
    is_row = all(one.box[2] < next_.box[0] for one, next_ in pairwise(found))
    is_at_edge = not page.entries or room(picture) < EDGE * page.height
    if is_at_edge and is_row and len(found) == len(last_row):
        yield Place(found[last_row.index(picture)], side, OVERLEAF)
    else:
        yield from (Place(own, side, OVERLEAF, is_guess=True) for own in found)


def _is_last(box: Box, others: list[Box], side: str) -> bool:
    """Return whether none of the others comes after it in its column, or before it."""
    column = (own for own in others if own[0] < box[2] and own[2] > box[0])
    return not any(own[1] < box[1] if side == AFTER else own[3] > box[3] for own in column)
