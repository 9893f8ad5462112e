"""What each kind of workbook says about the look of a sheet, and the walk through its XML."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import IO
from xml.parsers import expat

from findspot.errors import BadFile
from findspot.util.limits import XML_ENTITIES

Place = tuple[int, int]
"""A row and a column, each counted from 0."""
MARCH_1900 = 61


@dataclass
class CellFormats:
    """What one sheet says of its cells beyond their values."""

    codes: list[tuple[int, int, str]] = field(default_factory=list)
    """The row, column and number format of each cell whose format matters."""
    texts: list[tuple[int, int, str]] = field(default_factory=list)
    """Or else the words that the cell shows, where the file holds them."""
    merged: list[tuple[Place, Place]] | None = None
    """The corners of merged cells, where the reader of values does not know them."""
    serials: dict[Place, float] = field(default_factory=dict)
    """The numbers of dates before March 1900, for which that reader has no day or a wrong one."""
    is_1904: bool = False
    """Whether they count from 1904."""
    uncalculated: list[str] = field(default_factory=list)
    """The addresses of formulas that were saved with no result."""


def walk(
    stream: IO[bytes],
    start: Callable[[str, dict[str, str]], None],
    end: Callable[[str], None] | None = None,
    text: Callable[[str], None] | None = None,
) -> None:
    """Call back for each tag, as a large sheet's tree would not fit in memory."""
    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = text, _refuse_entity
    parser.ParseFile(stream)


def _refuse_entity(*_: object) -> None:
    raise BadFile(XML_ENTITIES)
