"""A tie's weight and direction, as the cells of a table give them."""

from collections.abc import Sequence

from findspot.errors import BadFile
from findspot.loaders.tables.number_column import NumberColumn

YES, NO = ("true", "yes", "1"), ("false", "no", "0")
NO_TIE = "Its weight is 0, which is no tie."


def weight_of(column: NumberColumn, text: str, locator: str) -> float | None:
    """Return the cell's weight. One that is no number is listed, and 0 raises BadFile."""
    weight = column.read(text, locator, "the tie was loaded with no weight")
    if weight == 0:
        raise BadFile(NO_TIE)
    return None if weight is None or isinstance(weight, str) else float(weight)


def usual_mark(cells: Sequence[str]) -> str | None:
    """Return a decimal point, as graph tools write everywhere, unless a cell has a comma."""
    return None if any("," in cell for cell in cells) else "."


def is_undirected(word: str, heading: str) -> bool:
    """Return whether a cell, under a heading such as Type or directed, calls a tie undirected."""
    answers = {"directed": NO, "undirected": YES}.get(heading, ())
    return word.casefold() in ("undirected", "mutual", *answers)
