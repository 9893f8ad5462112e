"""The tables of ICIJ's Offshore Leaks database, as nodes and ties.

Each node keeps its own address there as its key. A namesake in the case is only a possible
duplicate, since a name in a leak identifies no one.
"""

import re

from findspot.loaders.tables.table import Grid, Table
from findspot.loaders.text import heading_key
from findspot.record.source import Reading

NODE = "https://offshoreleaks.icij.org/nodes/{}"
ENDS = (("nodeidstart", "nodeidend"), ("startid", "endid"), ("node1", "node2"))
# By a word in the name of its file. An officer or an intermediary may be a person or a firm.
TYPES = {
    "entit": "Organisation",
    "officer": "Officer",
    "intermediar": "Intermediary",
    "address": "Address",
    "other": "Organisation",
}
BOILERPLATE = ("validuntil", "labels(n)", "type", "internalid")


def as_network(grid: Grid, file_name: str, reading: Reading) -> Grid | None:
    """Return one of those tables under the usual headings of nodes or of ties."""
    table = grid.find(lambda keys: {"sourceid", "nsourceid", "rsourceid"}.intersection(keys))
    if not table:
        return None
    # The releases of 2017 put "n." or "r." before each heading.
    headings = [re.sub(r"^[nr]\.", "", own) for own in table.headings]
    columns = {heading_key(own): table.column(at) for at, own in enumerate(headings)}
    if ends := next((pair for pair in ENDS if columns.keys() >= {*pair}), None):
        return _grid(table, _ties(columns, *ends), grid.sheet, reading)
    if "nodeid" not in columns or not {"name", "address"} & columns.keys():
        return None
    named = f"{file_name} {grid.sheet}".lower()
    kind = next((TYPES[word] for word in TYPES if word in named), "")
    own = {
        "id": [*map(_address, columns.pop("nodeid"))],
        "label": _first(columns.pop("name", []), columns.get("address", [])),
        "type": [kind] * len(table.rows),
        "leak": columns.pop("sourceid"),
    }
    others = (x for x in headings if heading_key(x) in columns.keys() - {*BOILERPLATE})
    own |= {heading.replace("_", " "): columns[heading_key(heading)] for heading in others}
    return _grid(table, own, "nodes", reading)


def _ties(columns: dict[str, list[str]], start: str, end: str) -> dict[str, list[str]]:
    kinds = [own.replace("_", " ") for own in columns.get("reltype") or columns.get("type", [])]
    return {
        "source": [*map(_address, columns[start])],
        "target": [*map(_address, columns[end])],
        "relation": [own.lower() for own in _first(columns.get("link", []), kinds)],
        "citation": columns["sourceid"],
    } | {key: columns[key] for key in ("startdate", "enddate", "status") if key in columns}


def _address(id: str) -> str:
    return id and NODE.format(id)


def _first(one: list[str], other: list[str]) -> list[str]:
    """Return a column with its blanks filled from another. Either may be missing."""
    return [a or b for a, b in zip(one, other, strict=True)] if one and other else one or other


def _grid(table: Table, columns: dict[str, list[str]], sheet: str, reading: Reading) -> Grid:
    reading.rejected += table.misfits
    filled = {heading: own for heading, own in columns.items() if own}
    rows = [(at, [own[row] for own in filled.values()]) for row, (at, _) in enumerate(table.rows)]
    return Grid([("the headings", [*filled]), *rows], sheet)
