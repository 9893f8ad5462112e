"""A table with a column of prose: articles, or objects' provenance statements."""

import re
from collections import Counter
from statistics import fmean

from findspot.errors import BadFile
from findspot.loaders.tables.headings import first_column
from findspot.loaders.tables.object_headings import PARTIES, STATEMENTS
from findspot.loaders.tables.table import Grid, Table, rejecting
from findspot.loaders.text import heading_key, quoted, storable
from findspot.record.claim import NAME, TYPE, Claim
from findspot.record.documents import PROVENANCE, document_claims, object_key
from findspot.record.keys import Mention
from findspot.record.source import Reading

ARTICLES = r"(?:full|article|body)?text|body|content|article|transcript"
TITLES = ("title", "objecttitle", "name", "objectname", "object", "headline", "filename", "file")
# Shorter cells than these are more likely remarks or places, in a table that needs a mapping.
MIN_ARTICLE = 200


def find_prose(grid: Grid, heading: str | None) -> tuple[Table, int] | None:
    """Return the column with that heading or, unasked, one that plainly holds prose."""
    for index, keys in grid.top():
        if heading and heading_key(heading) in keys:
            return grid.under(index), keys.index(heading_key(heading))
    index = grid.likely_header()
    table = grid.under(index)
    if heading or any(re.search(PARTIES, key) for key in table.keys):
        return None
    for column, key in enumerate(table.keys):
        if re.fullmatch(STATEMENTS, key):
            return table, column
    for column in (at for at, key in enumerate(table.keys) if re.fullmatch(ARTICLES, key)):
        if fmean([*map(len, filter(None, table.column(column)))] or [0]) >= MIN_ARTICLE:
            return table, column
    return None


def read_prose(table: Table, column: int, reading: Reading) -> None:
    """Add a document or an object for each row, which its other cells describe."""
    is_provenance = bool(re.search(STATEMENTS, table.keys[column]))
    titled = first_column(table.keys, TITLES)
    identifying = table.id_column()
    columns = [table.column(index) for index in range(len(table.headings))]
    table.report(reading, range(len(columns)))
    twins: Counter[str] = Counter()
    for row, (locator, cells) in enumerate(table.rows):
        id = columns[identifying][row] if identifying is not None else ""
        title = columns[titled][row] if titled is not None else ""
        name, text = title or id or f"{reading.title}, {locator}", cells[column]
        attributes = [
            (heading, columns[index][row])
            for index, heading in enumerate(table.headings)
            if index not in (column, titled) and columns[index][row]
        ]
        with rejecting(reading, locator):
            if is_provenance:
                statement = [(PROVENANCE, words) for words in [storable(text).strip()] if words]
                key = object_key([*attributes, *statement, *[(NAME, title)] * bool(title)], twins)
                claims = [
                    Claim(Mention(key, name), predicate, value=value, locator=locator)
                    for predicate, value in ((TYPE, "Object"), *statement)
                ]
            elif text.strip():
                claims = document_claims(name, text, locator)
            else:
                raise BadFile("It has no text.")
            reading.claims += claims
            reading.claims += (claims[0]._replace(predicate=h, value=v) for h, v in attributes)
    kind = "provenance statements" if is_provenance else "documents"
    reading.notes.append(
        f"{quoted(table.headings[column])} was read as {kind}. `findspot.extract` makes claims "
        "of them; links between other columns need a mapping."
    )
