"""A table of nodes, which names and describes the ends of a list of ties."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from findspot.errors import FindspotError
from findspot.loaders.layouts.triples import identified
from findspot.loaders.tables.date_column import DateColumn, are_dates
from findspot.loaders.tables.dittos import DASHES
from findspot.loaders.tables.headings import DATED, IDENTIFYING, attribute_name, id_space
from findspot.loaders.tables.number_column import NumberColumn, are_numbers, is_money
from findspot.loaders.tables.table import Grid, Table
from findspot.loaders.tables.ties import usual_mark
from findspot.record.claim import NAME, TYPE, Claim
from findspot.record.keys import Mention, fold
from findspot.record.source import Reading, Rejected

IDS, LABELS = ("id", "nodeid", "name", "label"), ("label", "name", "title")
TYPES = ("type", "nodetype", "entitytype", "kind", "nodelabels")
DRAWING = {"x", "y", "z", "r", "g", "b", "size", "color", "colour", "vx", "vy", "fx", "fy"}


def find_nodes(grid: Grid) -> Table | None:
    """Return the table, if it has a column of ids."""
    return grid.find({*IDS}.intersection)


class Nodes:
    """A table of nodes, with the entity that each id stands for."""

    def __init__(self, table: Table) -> None:
        self._table, keys = table, table.keys
        marked = [at for at, key in enumerate(keys) if key in IDS and ":ID" in table.headings[at]]
        self._id = [*marked, *(keys.index(name) for name in IDS if name in keys)][0]
        self.is_marked, self.id_space = bool(marked), id_space(table.headings[self._id])
        """Whether its ids are headed as Neo4j's import tool asks, and their group if so."""
        self._label = next((keys.index(name) for name in LABELS if name in keys), self._id)
        self._ids = table.column(self._id)
        names: dict[str, str] = {}
        for id, label in zip(self._ids, table.column(self._label, DASHES), strict=True):
            names.setdefault(id, label or id)
        # An id such as 17 means nothing outside its file, so it only keeps namesakes apart.
        bearers = Counter(map(fold, names.values()))
        self.mentions: dict[str, Mention] = {}
        for id in filter(None, names):
            name = names[id]
            is_plain = bearers[fold(name)] == 1 and "://" not in id
            self.mentions[id] = Mention.named(name) if is_plain else identified(id, name, name)

    def read(self, reading: Reading) -> None:
        """Add each node's name and attributes, but not where and how it was drawn."""
        table = self._table
        used = [index for index, key in enumerate(table.keys) if key not in DRAWING]
        table.report(reading, used)
        attributes = []
        for index in (index for index in used if index not in (self._id, self._label)):
            key, cells = table.keys[index], table.column(index, DASHES)
            predicate = TYPE if key in TYPES else attribute_name(table.headings[index])
            attributes.append((predicate, cells, key == "nodelabels", self._reader(index, reading)))
        labels = table.column(self._label, DASHES)
        for row, ((locator, _), id) in enumerate(zip(table.rows, self._ids, strict=True)):
            if not id:
                reading.rejected.append(Rejected(locator, "It has no id."))
                continue
            node = self.mentions[id]
            reading.claims.append(Claim(node, NAME, value=labels[row] or id, locator=locator))
            for predicate, cells, is_list, read in attributes:
                for text in filter(None, cells[row].split(";") if is_list else [cells[row]]):
                    reading.claims += read(Claim(node, predicate, locator=locator), text)

    def _reader(self, index: int, reading: Reading) -> Callable[[Claim, str], list[Claim]]:
        table = self._table
        heading, cells = table.headings[index], table.column(index, DASHES)
        if DATED.search(heading) and are_dates(cells):
            return partial(_dated, DateColumn(heading, cells, reading, table.grid.typed))
        if are_numbers(cells, heading) and not IDENTIFYING.search(heading):
            try:
                numbers = NumberColumn(heading, cells, usual_mark(cells), reading, table, [index])
            except FindspotError:
                reading.notes.append(f"“{heading}” was kept as text: its decimal mark is unclear.")
            else:
                return partial(_numbered, numbers)
        return lambda claim, text: [claim._replace(value=text)]


def _dated(dates: DateColumn, claim: Claim, text: str) -> list[Claim]:
    value, when = dates.as_value(text, claim.locator)
    return [] if value is None else [claim._replace(value=value, when=when)]


def _numbered(numbers: NumberColumn, claim: Claim, text: str) -> list[Claim]:
    if is_money(claim.predicate, text):
        return numbers.give(claim, text)
    number = numbers.read(text, claim.locator)
    return [] if number is None else [claim._replace(value=number)]
