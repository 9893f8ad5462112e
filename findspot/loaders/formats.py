"""Which module reads a file. Each has `parse`, which gives the file's tables."""

import re
from importlib import import_module
from pathlib import PurePath

from findspot.errors import FindspotError
from findspot.loaders.table import Grid
from findspot.record.source import Reading

FORMATS = {
    **dict.fromkeys((".csv", ".tsv", ".tab"), "delimited"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "workbook"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "json_claims"),
    **dict.fromkeys((".ttl", ".n3", ".trig", ".nt", ".nq", ".rdf", ".owl", ".jsonld"), "rdf"),
    **dict.fromkeys((".graphml", ".gexf", ".xml"), "graph_xml"),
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
    if not data.strip():
        raise FindspotError("It is empty.")
    module = import_module(f"findspot.loaders.{_format(data[:4096], reading.title)}")
    grids: list[Grid] = module.parse(data, reading)
    return [grid for grid in grids if grid.rows]


def _format(opening: bytes, name: str) -> str:
    if opening.startswith(b"%PDF"):
        raise FindspotError("It is a PDF, not a table, a graph or RDF.")
    shown = next((found for start, found in OPENINGS.items() if re.match(start, opening)), None)
    named = FORMATS.get(PurePath(name).suffix.lower(), "delimited")
    if named == "rdf":
        return named
    return shown or ("delimited" if named == "workbook" else named)
