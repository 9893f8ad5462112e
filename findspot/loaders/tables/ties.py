"""A tie's weight and direction, as the cells of a table give them."""

from collections.abc import Iterable, Sequence

from findspot.errors import FindspotError
from findspot.loaders.tables.number_column import NumberColumn
from findspot.loaders.tables.table import Table
from findspot.record.source import Reading

YES, NO = ("true", "yes", "1"), ("false", "no", "0")


class NoTie(FindspotError):
    def __init__(self) -> None:
        super().__init__("Its weight is 0, which is no tie.")


class Weights:
    def __init__(
        self,
        heading: str,
        cells: Sequence[str],
        mark: str | None,
        reading: Reading,
        table: Table,
        indices: Iterable[int],
    ) -> None:
        self._numbers = NumberColumn(
            heading, cells, mark or usual_mark(cells), reading, table, indices
        )

    def read(self, text: str, locator: str) -> float | None:
        """The cell's weight. One that is no number is listed, and 0 raises NoTie."""
        weight = self._numbers.read(text, locator, "the tie was loaded with no weight")
        if weight == 0:
            raise NoTie
        return None if weight is None or isinstance(weight, str) else float(weight)


def usual_mark(cells: Sequence[str]) -> str | None:
    """Graph tools write a decimal point in every country."""
    return None if any("," in cell for cell in cells) else "."


def is_undirected(word: str, heading: str) -> bool:
    """What a cell says under a heading such as Type, directed or undirected."""
    answers = {"directed": NO, "undirected": YES}.get(heading, ())
    return word.casefold() in ("undirected", "mutual", *answers)
