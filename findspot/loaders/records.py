"""A table of records, such as a museum's list of people, read with no mapping."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from findspot.errors import BadFile, FindspotError
from findspot.loaders.tables.table import Grid, Table
from findspot.loaders.tables.table import Record as Row
from findspot.loaders.text import clean, quoted
from findspot.record.keys import fold
from findspot.record.source import Reading, Rejected
from findspot.util.limits import file_bytes
from findspot.util.notices import notify

NAMES = (
    *("name", "displayname", "fullname", "preferreddisplayname", "preferredname", "preflabel"),
    *("label", "artistname", "personname", "artist", "person", "nom", "nome", "nombre", "title"),
)
NAME_PARTS = (r"(?:first|given|fore)names?", "middlenames?", r"(?:last|family|sur)name")


class Record(NamedTuple):
    """One row of a table of people or things."""

    id: str
    name: str
    fields: dict[str, str]
    """The other cells, by their headings in lower case."""
    has_id: bool
    """Whether the id is the table's own, and not the row's number."""


def read_records(path: Path) -> list[Record]:
    """Return a record for each row. With no column of ids, a row goes by its number."""
    with _tables(path) as (grids, reading):
        table, naming = _named_table(grids)
        identifying = table.id_column()
        columns = [table.column(index) for index in range(len(table.headings))]
        numbers = [locator.rpartition(" ")[2] for locator, _ in table.rows]
        ids = numbers if identifying is None else columns[identifying]
        if repeated := [id for id, count in Counter(ids).items() if id and count > 1]:
            reading.notes.append(f"{len(repeated):,} ids recur, such as {quoted(repeated[0])}.")
    others = {
        fold(re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", heading)): columns[index]
        for index, heading in enumerate(table.headings)
        if index not in (identifying, *naming)
    }
    records = []
    for row, id in enumerate(ids):
        name = " ".join(columns[index][row] for index in naming).strip()
        fields = {heading: cells[row] for heading, cells in others.items() if cells[row]}
        if id and name:
            records.append(Record(id, name, fields, identifying is not None))
    if lacking := len(table.rows) - len(records):
        reading.notes.append(f"Rows with no id or no name, and so left out: {lacking:,}.")
    for note in (*reading.notes, *(f"Left out {at}. {why}" for at, why in table.misfits[:10])):
        notify(f"{path.name}: {note}")
    return records


def read_rows(path: Path, headings: Sequence[str]) -> tuple[list[Row], list[Rejected]]:
    """Return each row's cells by heading key, and the rows that do not fit under the headings."""
    with _tables(path) as (grids, _):
        for grid in grids:
            if table := grid.find({*headings}.issubset):
                keys = table.keys
                rows = [(at, dict(zip(keys, map(clean, c), strict=True))) for at, c in table.rows]
                return rows, table.misfits
        raise BadFile(f"It needs these columns: {', '.join(headings)}.")


@contextmanager
def _tables(path: Path) -> Iterator[tuple[list[Grid], Reading]]:
    """Yield the file's tables. An error in the block is raised with the file's name."""
    from findspot.loaders import formats

    data, reading = file_bytes(path), Reading(path.name, "", None, [])
    try:
        yield formats.parse(data, reading, as_table=True), reading
    except FindspotError as error:
        raise BadFile(f"Cannot load {path}. {error}") from error


def _named_table(grids: Sequence[Grid]) -> tuple[Table, list[int]]:
    """Return the first table with a column of names, or with given names and surnames."""
    for grid in grids:
        for index, keys in grid.top():
            whole = [keys.index(name) for name in NAMES if name in keys]
            parts = [
                at for part in NAME_PARTS for at, key in enumerate(keys) if re.fullmatch(part, key)
            ]
            others = [at for at, key in enumerate(keys) if key.endswith("name")]
            is_header = index >= grid.likely_header() or sum(map(bool, keys)) > 1
            is_split = parts[1:] and not (whole and keys[whole[0]] != "title")
            if is_header and (naming := parts if is_split else (whole or others)[:1]):
                return grid.under(index), naming
    raise BadFile("It has no column of names. Head one “name”.")
