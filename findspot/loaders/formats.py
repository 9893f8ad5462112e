"""Which module reads a file. Each has `parse`, which gives the file's tables."""

import re
from importlib import import_module
from pathlib import PurePath

from findspot.errors import FindspotError
from findspot.limits import LONGEST_TEXT, check_cells
from findspot.loaders import delimited
from findspot.loaders.documents import read_document
from findspot.loaders.table import Grid
from findspot.record.source import Reading

FORMATS = {
    **dict.fromkeys((".csv", ".tsv", ".tab"), "delimited"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "workbook"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json_claims"),
    **dict.fromkeys((".ttl", ".n3", ".trig", ".nt", ".nq", ".rdf", ".owl", ".jsonld"), "rdf"),
    **dict.fromkeys((".graphml", ".gexf", ".xml"), "graph_xml"),
}
DOCUMENTS = {
    **dict.fromkeys((".txt", ".md", ".markdown"), "text"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    ".pdf": "pdf",
    ".docx": "docx",
}
# How a file starts says more than its name: databases save tab-separated text as .xls.
OPENINGS = {
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": "workbook",
    rb'(?s)(?:\xef\xbb\xbf)?\s*(?:<.*<rdf:RDF\b|[\[{].*"@(?:context|graph)"\s*:)': "rdf",
    rb"(?:\xef\xbb\xbf)?\s*<(?:\?xml|!DOCTYPE|graphml|gexf)": "graph_xml",
    rb'(?:\xef\xbb\xbf)?\s*(?:(?:\[\s*)?\{|\[\s*\[)\s*"': "json_claims",
    rb"(?:\xef\xbb\xbf)?\s*(?:@prefix |@base |PREFIX \S*: |<\w+:\S+> +<)": "rdf",
}


def parse(data: bytes, reading: Reading, *, as_table: bool = False) -> list[Grid]:
    """A document has none: its claims go to the reading. `as_table` settles a .txt file."""
    if not data.strip():
        raise FindspotError("It is empty.")
    suffix, name = PurePath(reading.title).suffix.lower(), _format(data[:4096], reading.title)
    kind = _document(data, suffix)
    if kind and not (suffix == ".txt" and kind == "text" and (as_table or _is_data(data, name))):
        read_document(kind, data, reading)
        return []
    grids: list[Grid] = import_module(f"findspot.loaders.{name}").parse(data, reading)
    return [_within_limits(grid) for grid in grids if grid.rows]


def _within_limits(grid: Grid) -> Grid:
    # Short rows will be padded, so the widest counts for all.
    check_cells(len(grid.rows), max(len(cells) for _, cells in grid.rows))
    for locator, cells in grid.rows:
        if max(map(len, cells), default=0) > LONGEST_TEXT:
            raise FindspotError(
                f"A cell in {locator} is longer than the limit of {LONGEST_TEXT:,} characters."
            )
    return grid


def _document(data: bytes, suffix: str) -> str | None:
    if data.startswith(b"%PDF"):
        return "pdf"
    return (
        "docx" if data.startswith(b"PK") and b"word/document.xml" in data else DOCUMENTS.get(suffix)
    )


def _is_data(data: bytes, name: str) -> bool:
    return name != "delimited" or delimited.is_table(data)


def _format(opening: bytes, name: str) -> str:
    shown = next((found for start, found in OPENINGS.items() if re.match(start, opening)), None)
    named = FORMATS.get(PurePath(name).suffix.lower(), "delimited")
    if named == "rdf":
        return named
    return shown or ("delimited" if named == "workbook" else named)
