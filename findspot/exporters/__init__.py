"""The record as files for other tools."""

from collections.abc import Callable
from pathlib import Path

from findspot.errors import FindspotError
from findspot.exporters.export import Export
from findspot.exporters.gexf import write_gexf
from findspot.exporters.graphml import write_graphml
from findspot.exporters.json_claims import write_json, write_json_lines
from findspot.exporters.pykeen import write_pykeen
from findspot.exporters.spreadsheets import write_csv, write_xlsx

__all__ = ["FORMATS", "Export", "writer_for"]

Writer = Callable[[Export, Path], list[str]]


def _rdf(extension: str) -> Writer:
    def write_syntax(export: Export, path: Path) -> list[str]:
        from findspot.exporters.rdf import write_rdf

        return write_rdf(export, path, extension)

    return write_syntax


FORMATS: dict[str, Writer] = {
    "csv": write_csv,
    "xlsx": write_xlsx,
    "json": write_json,
    "jsonl": write_json_lines,
    "gexf": write_gexf,
    "graphml": write_graphml,
    **{extension: _rdf(extension) for extension in ("ttl", "nt", "nq", "rdf", "jsonld")},
    "pykeen": write_pykeen,
}
OTHER_NAMES = {"tsv": "pykeen", "turtle": "ttl", "ndjson": "jsonl"}


def writer_for(path: Path, format: str | None = None) -> Writer:
    name = (format or path.suffix).lower().removeprefix(".")
    if name == "rdf" and path.suffix.lower() in (".ttl", ".nt", ".nq", ".jsonld"):
        name = path.suffix.lower().removeprefix(".")
    writer = FORMATS.get(OTHER_NAMES.get(name, name))
    if writer is None:
        raise FindspotError(
            f"“{format or path.name}” names no format. End the file's name with one of these, "
            f"or give it with `format=…`: {', '.join(FORMATS)}."
        )
    return writer
