"""The periods in which a tie held, as Gephi writes them: <[1961, 1963]; [1975, 1976]>."""

import re

from findspot.loaders.tables.table import Table

Spell = tuple[str, str]
"""A start and an end. Either may be empty, and a moment is its own start and end."""

HEADINGS = ("timeset", "interval", "intervals", "timeinterval", "timestamps")
BRACKETS = re.compile(r"[\[(]([^\[\]()]*)[\])]")


def spells_in(text: str, are_moments: bool = False) -> list[Spell]:
    """Return the periods, or the moments, in a cell."""
    groups = [group.split(",") for group in BRACKETS.findall(text)]
    if not are_moments and all(len(group) == 2 for group in groups):
        return [(moment(start), moment(end)) for start, end in groups]
    return [(moment(each), moment(each)) for group in groups for each in group]


def moment(text: str) -> str:
    """Return a time as a date's words. Gephi writes a year as 1961.0, and no end as Infinity."""
    text = text.strip().removesuffix(".0")
    return "" if text.lstrip("+-").lower() in ("infinity", "inf") else text


def as_dates(start: str, end: str) -> Spell:
    """Return a spell's cells in a table of triples, where a start alone would be a single date."""
    return (f"since {start}" if start and not end else start), end


def unroll(table: Table, index: int) -> None:
    """Give the table a row for each spell in that column, with its start and end in two more."""
    are_moments = table.keys[index] == "timestamps"
    table.headings += [f"{table.headings[index]} {side}" for side in ("start", "end")]
    table.rows = [
        (locator, [*cells, *spell])
        for locator, cells in table.rows
        for spell in [as_dates(*each) for each in spells_in(cells[index], are_moments)]
        or [(cells[index], "")]
    ]
