"""Rows of text, as every tabular format yields them, and the same rows under their headings."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from operator import itemgetter

from findspot.errors import FindspotError
from findspot.loaders.tables.dittos import dittos_among, repeated
from findspot.loaders.tables.headings import column_key
from findspot.loaders.tables.page_furniture import PageFurniture
from findspot.loaders.text import clean, quoted
from findspot.record.source import Reading, Rejected
from findspot.util.limits import check_cells

Row = tuple[str, list[str]]
"""A locator and cells."""
Record = tuple[str, dict[str, str]]
"""A locator, and cells by their headings."""

# Titles and export details may stand above the headings, but no more rows than this.
HEADER_DEPTH = 30
TOTAL = re.compile(
    r"\W*+(?:(?:grand |sub-?|page )?totals?(?: (?:for|to) \w+)?|summ[ae]|sum|gesamt|totale|totaal"
    r"|somma|(?:balance )?(?:carried|brought) (?:forward|fwd|over|down)|[bc]/f(?:wd)?|übertrag"
    r"|[àa] reporter|report|(?:[ad]a? )?riport(?:o|are))\W*",
    re.IGNORECASE,
)
SECOND_HEADER = (
    "It is a second row of headings, and only the first names the columns. A heading over "
    "several, such as Price over £, s and d, names only the leftmost."
)
# A sum may have a currency or a unit on either side, as in "CHF 450" and "£3 10s 6d".
AMOUNT = re.compile(r"\W*+[^\W\d]{0,4}+\W*+\d[\W\dsd]*+[^\W\d]{0,10}\W*")
FENCE = re.compile(r"(?:```|~~~)[`~]*+\w*\s*")


class Formatted(str):
    """A workbook's number or date as its cell shows it, which may be rounded."""

    __slots__ = ("stored",)
    stored: str

    @classmethod
    def of(cls, shown: str, stored: str) -> "Formatted":
        cell = cls(shown)
        cell.stored = stored
        return cell


def unformatted(cell: str) -> str:
    """Return what a cell holds, which its format may have rounded."""
    return cell.stored if isinstance(cell, Formatted) else cell


@dataclass
class Grid:
    """A sheet's rows that are not empty, before anything is known of its columns."""

    rows: list[Row]
    sheet: str = ""
    typed: Collection[str] = ()
    """Cells that the file itself marks as a date or a number, and so need no guessing."""

    @classmethod
    def of_records(
        cls, records: Sequence[Record], sheet: str = "", typed: Collection[str] = ()
    ) -> "Grid":
        headings = list(dict.fromkeys(name for _, record in records for name in record))
        check_cells(len(records), len(headings))
        rows = [(place, [record.get(name, "") for name in headings]) for place, record in records]
        return cls([("the headings", headings), *rows] if rows else [], sheet, typed)

    @cached_property
    def distinct(self) -> set[str]:
        return set(chain.from_iterable(map(itemgetter(1), self.rows)))

    @cached_property
    def dittos(self) -> set[str]:
        return dittos_among(self.distinct)

    @cached_property
    def labels(self) -> set[str]:
        """The cells that may show their row to be no data."""
        return {cell for cell in self.distinct if TOTAL.fullmatch(cell) or FENCE.fullmatch(cell)}

    def top(self) -> Iterator[tuple[int, list[str]]]:
        """Yield the rows that could be the header, as heading keys."""
        for index, (_, cells) in enumerate(self.rows[:HEADER_DEPTH]):
            yield index, [column_key(cell) for cell in cells]

    def likely_header(self) -> int:
        """Return the first row that is about as full as any."""
        filled = [sum(map(bool, keys)) for _, keys in self.top()]
        return next(index for index, count in enumerate(filled) if count >= 0.7 * max(filled))

    def find(self, is_header: Callable[[list[str]], object], dittos: bool = True) -> "Table | None":
        """Return the table under the first row whose heading keys pass the test, if one does."""
        return next((self.under(n, dittos) for n, keys in self.top() if is_header(keys)), None)

    def under(self, index: int, dittos: bool = True) -> "Table":
        table = self.headed(self.rows[index][1], index + 1, dittos)
        table.above, table.has_header = self.rows[:index], True
        return table

    def headed(self, headings: Sequence[str], start: int = 0, dittos: bool = True) -> "Table":
        """Return the rows from `start` on, with ditto marks filled. Overlong rows are set aside."""
        names = [clean(name) or f"column {n}" for n, name in enumerate(headings, start=1)]
        table, width, header = Table(names, [], self), len(names), list(headings)
        marks, above = self.dittos if dittos else set(), [""] * width
        labels = self.labels
        titles = [cells for _, cells in self.rows[: max(0, start - 1)]]
        if start < len(self.rows) and _continues(header, self.rows[start][1]):
            table.misfits.append(Rejected(self.rows[start][0], SECOND_HEADER))
            titles.append(self.rows[start][1])
            start += 1
        furniture = PageFurniture(header, titles)
        echoes = furniture.echoes(self.distinct)
        # A title and a page number, but never a full row of several cells.
        few = max(1, min(width - 1, max([1, *map(count_filled, titles)]) + 1))
        for row in self.rows[start:]:
            locator, cells = row
            filled = len(cells) - cells.count("") - cells.count(" ")
            if cells == header or (
                not echoes.isdisjoint(cells) and furniture.repeats_headings(cells)
            ):
                table.misfits.append(Rejected(locator, "It repeats the headings, and is left out."))
            elif filled <= few and (cause := furniture.reason(cells)):
                table.misfits.append(Rejected(locator, cause))
            elif labels and not labels.isdisjoint(cells) and (aside := _aside(cells, labels)):
                table.misfits.append(Rejected(locator, aside))
            elif len(cells) > width and any(cell.strip() for cell in cells[width:]):
                reason = f"It has {len(cells)} cells, not {width}. A cell may need quotes."
                table.misfits.append(Rejected(locator, reason))
                above = [""] * width
            else:
                if len(cells) != width:
                    row = locator, [*cells, *[""] * width][:width]
                if marks and not marks.isdisjoint(cells):
                    row = table.filled(row, above)
                table.rows.append(row)
                above = row[1]
        return table


@contextmanager
def rejecting(reading: Reading, locator: str) -> Iterator[None]:
    """List the row as rejected if the block raises an error, so that the others are still read."""
    try:
        yield
    except FindspotError as error:
        reading.rejected.append(Rejected(locator, str(error)))


def count_filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _aside(cells: Sequence[str], labels: Set[str]) -> str | None:
    """Return why a row with one of these labels is no data, if it is not."""
    if FENCE.fullmatch("".join(cells)):
        return "It is a Markdown code fence."
    rest = [cell for cell in cells if cell not in labels and any(map(str.isalnum, cell))]
    return "It is a row of totals." if rest and all(map(AMOUNT.fullmatch, rest)) else None


def _continues(header: Sequence[str], cells: Sequence[str]) -> bool:
    """Return whether the row under the headings repeats half of them, as cells merged down do."""
    same = [cell for cell, heading in zip(cells, header, strict=False) if cell == heading]
    return cells != header and count_filled(same) >= max(2, count_filled(header) / 2)


@dataclass
class Table:
    """A grid's rows under their headings, with the rows that were set aside."""

    headings: list[str]
    rows: list[Row]
    grid: Grid
    above: list[Row] = field(default_factory=list)
    misfits: list[Rejected] = field(default_factory=list)
    has_header: bool = False
    dittos: Counter[int] = field(default_factory=Counter)
    """How many ditto marks each column had."""
    unfilled: list[tuple[str, int, str]] = field(default_factory=list)
    """The row, column and words of each whose meaning is not known."""

    @property
    def keys(self) -> list[str]:
        return [column_key(heading) for heading in self.headings]

    def column(self, index: int, empty: Set[str] = frozenset()) -> list[str]:
        """Return the column's words, less those that stand for an `empty` cell."""
        column = [cells[index] for _, cells in self.rows]
        words = {cell: "" if (word := clean(cell)) in empty else word for cell in set(column)}
        return list(map(words.__getitem__, column))

    def stored(self, *indices: int) -> dict[tuple[str, str], str]:
        """Return what these columns' formatted cells hold, by their locators and what they show."""
        return {
            (locator, cell): cell.stored
            for index in (indices if self.grid.typed else ())
            for locator, cells in self.rows
            if isinstance(cell := cells[index], Formatted)
        }

    def filled(self, row: Row, above: Sequence[str]) -> Row:
        """Return the row with the cell above in place of each ditto mark."""
        locator, cells = row[0], list(row[1])
        # A cell or two over a fuller row are a heading, such as "Year 1922" or "Brought forward".
        if count_filled(above) <= min(2, count_filled(cells) // 2):
            above = [""] * len(above)
        for index, cell in enumerate(cells):
            if cell in self.grid.dittos:
                cells[index] = repeated(cell, above[index])
                if cells[index].strip():
                    self.dittos[index] += 1
                else:
                    self.unfilled.append((locator, index, cell))
        return locator, cells

    def id_column(self) -> int | None:
        """Return the column of its own ids: one headed "id", or of ids that differ in each row."""
        keys = self.keys
        if "id" in keys:
            return keys.index("id")
        likely = [
            at for at, key in enumerate(keys) if re.search(r"(?:id|key|uri|no|nr|number)$", key)
        ]
        likely.sort(key=lambda at: bool(re.search("wiki|ulan|viaf|^qid$", keys[at])))
        return next((at for at in likely if len({*self.column(at)} - {""}) == len(self.rows)), None)

    def report(self, reading: Reading, used: Collection[int]) -> None:
        """Account for the rows and columns that make no claim."""
        reading.rejected += self.misfits
        for locator, index, cell in self.unfilled:
            if index in used:
                reason = (
                    f"{quoted(clean(cell))} in {quoted(self.headings[index])} counts as empty, as "
                    "it is not clear what its ditto mark repeats. Write it out."
                )
                reading.rejected.append(Rejected(locator, reason))
        if filled := [quoted(self.headings[index]) for index in self.dittos if index in used]:
            reading.notes.append(f"Ditto marks in {', '.join(filled)} were read as the cell above.")
        for locator, cells in self.above:
            words = quoted(" ".join(filter(None, map(clean, cells))))
            reading.notes.append(f"Passed over {locator}, above the headings: {words}.")
        unused = [
            quoted(heading)
            for index, heading in enumerate(self.headings)
            if index not in used and any(cells[index].strip() for _, cells in self.rows)
        ]
        if unused:
            where = f" in {quoted(self.grid.sheet)}" if self.grid.sheet else ""
            reading.notes.append(f"Columns not used{where}: {', '.join(unused)}.")
