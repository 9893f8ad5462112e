"""A report as headings, paragraphs, lists and figures, before it is given a format."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from markupsafe import Markup

from findspot.record.diagram import Diagram

Note = tuple[str, ...]
"""A footnote: every citation for one statement."""


class Heading(NamedTuple):
    words: str
    level: int = 1


class Paragraph(NamedTuple):
    words: str
    style: Literal["plain", "quiet", "hypothesis", "statement", "own"] = "plain"


class Item(NamedTuple):
    words: str
    note: Note = ()


class Items(NamedTuple):
    items: Sequence[Item]


class Figure(NamedTuple):
    diagram: Diagram
    caption: str


class Chart(NamedTuple):
    """A chart of figures. A table that has the same always follows it."""

    png: bytes
    caption: str


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    wordy: int = 1
    """How many of the first columns hold words. The others hold numbers."""


class ChainBar(NamedTuple):
    """A chain of holders through time. A list that says the same always follows it."""

    svg: Markup


class Photograph(NamedTuple):
    jpeg: bytes
    caption: Item


class Photographs(NamedTuple):
    photographs: Sequence[Photograph]


Block = Heading | Paragraph | Items | Figure | Chart | Table | ChainBar | Photographs


class Report(NamedTuple):
    title: str
    blocks: Sequence[Block]


class Footnotes(dict[Note, int]):
    """Each note with its number, in the order in which they were first cited."""

    def number(self, note: Note) -> int:
        return self.setdefault(note, len(self) + 1)
