"""What a file is, and so which module reads it. Each has `parse`, which gives the file's tables."""

import re
from codecs import BOM_UTF8
from dataclasses import replace
from importlib import import_module
from pathlib import PurePath

from findspot.errors import FindspotError
from findspot.loaders.formats import delimited
from findspot.loaders.formats.documents import READERS, read_document
from findspot.loaders.tables.table import Grid
from findspot.loaders.text import Empty, decode
from findspot.record.source import Reading
from findspot.util.limits import LONGEST_TEXT, check_cells

FORMATS = {
    **dict.fromkeys(("csv", "tsv", "tab"), "delimited"),
    **dict.fromkeys(("xlsx", "xlsm", "xls", "ods"), "workbook"),
    **dict.fromkeys(("json", "jsonl", "ndjson"), "json_claims"),
    **dict.fromkeys(("ttl", "n3", "trig", "nt", "nq", "rdf", "owl", "jsonld"), "rdf"),
    **dict.fromkeys(("graphml", "gexf", "xml"), "graph_xml"),
    **dict.fromkeys(("txt", "text", "md", "markdown"), "text"),
    **dict.fromkeys(("html", "htm", "xhtml"), "html"),
    "pdf": "pdf",
    "docx": "docx",
}
"""The reader of each suffix, which is also the name of a format."""
MAIL = ("eml", "mbox")
# The headers of formats that share a suffix, such as .xml, or are saved under .txt or none.
OPENINGS = {
    rb'(?s)<.*<rdf:RDF\b|[\[{].*"@(?:context|graph)"\s*:': "rdf",
    rb"@prefix |@base |PREFIX \S*: |<\w+:\S+> +<": "rdf",
    rb"(?s)(?:<[?!].*)?<(?:graphml|gexf)\b": "graph_xml",
    rb'(?:\[\s*)?\{\s*"': "json_claims",
}
NO_FORMAT = "Its name ends in no known format. To load it, give `format=…`."


def suffix_of(path: PurePath) -> str:
    return path.suffix.lower().removeprefix(".")


def is_known(path: PurePath) -> bool:
    return suffix_of(path) in FORMATS


def is_data(path: PurePath) -> bool:
    """Whether its suffix is that of a table or a graph."""
    return is_known(path) and FORMATS[suffix_of(path)] not in READERS


def parse(data: bytes, reading: Reading, *, as_table: bool = False) -> list[Grid]:
    """A file's tables. A document has none: its claims go to the reading.

    `as_table` makes a table of a .txt file. The reading keeps only the options that applied.
    """
    if not data.strip():
        raise Empty("It is empty.")
    if reading.title.lower().endswith(".findspot"):
        raise FindspotError("It is a backup. `findspot.restore` makes a case of it.")
    options = reading.options
    reader = _signed(data) or _named(data, reading, as_table)
    if reader != FORMATS.get(options.format or ""):
        options = options._replace(format=None)
    if reader in ("workbook", "pdf", "docx") or data.isascii():
        options = options._replace(encoding=None)
    if reader != "delimited":
        options = options._replace(delimiter=None)
    if reader in READERS:
        read_document(reader, data, reading)
        reading.options = options._replace(date_order=None, century=None)
        return []
    grids: list[Grid] = import_module(f"findspot.loaders.formats.{reader}").parse(data, reading)
    reading.options = options
    return [_within_limits(grid) for grid in grids if grid.rows]


def _signed(data: bytes) -> str | None:
    """A binary format starts with its signature, and cannot be read as anything else."""
    if data.startswith(b"%PDF"):
        return "pdf"
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return "docx" if b"word/document.xml" in data else "workbook"
    return None


def _named(data: bytes, reading: Reading, as_table: bool) -> str:
    """The reader that the user's word or the file's suffix names, or else its first lines."""
    suffix = reading.options.format or suffix_of(PurePath(reading.title))
    reader = FORMATS.get(suffix)
    # Databases save tab-separated text as .xls.
    is_open = reader in (None, "workbook") or (suffix == "txt" and not reading.options.format)
    if is_open or suffix in ("xml", "json"):
        for opening, shown in OPENINGS.items():
            if re.match(opening, data[:4096].removeprefix(BOM_UTF8).lstrip()):
                return shown
    if is_open:
        # The notes of this look are dropped, as the reader makes them again.
        text = "" if as_table else decode(data, replace(reading, notes=[]))
        if as_table or delimited.is_table(text):
            return "delimited"
        if reader == "text" and delimited.is_regular(text):
            reading.notes.append('It was read as prose. If it is a table, give `format="csv"`.')
    if reader is None:
        raise FindspotError(NO_FORMAT)
    return reader


def _within_limits(grid: Grid) -> Grid:
    # Short rows will be padded, so the widest counts for all.
    check_cells(len(grid.rows), max(len(cells) for _, cells in grid.rows))
    if len(longest := max(grid.distinct, key=len, default="")) > LONGEST_TEXT:
        locator = next(locator for locator, cells in grid.rows if longest in cells)
        raise FindspotError(
            f"A cell in {locator} is longer than the limit of {LONGEST_TEXT:,} characters."
        )
    return grid
