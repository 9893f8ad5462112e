"""Every format that can be exported.

A new format is a module here with a function that writes it, and an entry in FORMATS.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from findspot.errors import BadArgument
from findspot.exporters import follow_the_money, gexf, graphml, json_claims, pykeen, spreadsheets
from findspot.exporters.export import Export

__all__ = ["FORMATS", "Export", "holds_predictions", "writer_for"]

Writer = Callable[[Export, Path], None]
RDF_SYNTAXES = ("ttl", "nt", "nq", "rdf", "jsonld")


def _write_rdf(syntax: str, export: Export, path: Path) -> None:
    # Its library is slow to import.
    from findspot.exporters.rdf import write_rdf

    write_rdf(export, path, syntax)


FORMATS: dict[str, Writer] = {
    "csv": spreadsheets.write_csv,
    "xlsx": spreadsheets.write_xlsx,
    "json": json_claims.write_json,
    "jsonl": json_claims.write_json_lines,
    "gexf": gexf.write_gexf,
    "graphml": graphml.write_graphml,
    **{syntax: partial(_write_rdf, syntax) for syntax in RDF_SYNTAXES},
    "ftm": follow_the_money.write_follow_the_money,
    "pykeen": pykeen.write_pykeen,
}
OTHER_NAMES = {"tsv": "pykeen", "turtle": "ttl", "ndjson": "jsonl"}
OTHER_NAMES |= dict.fromkeys(("ijson", "followthemoney"), "ftm")


def holds_predictions(write: Writer) -> bool:
    """Return whether a format can mark a link as predicted."""
    return write is not FORMATS["ftm"]


def writer_for(path: Path, format: str | None = None) -> Writer:
    """Return the writer of the format that is named, or else of the one that the suffix names."""
    name, suffix = (each.lower().removeprefix(".") for each in (format or path.suffix, path.suffix))
    if not format and path.name.lower().endswith((".ftm.json", ".ftm.jsonl")):
        name = "ftm"
    name = suffix if name == "rdf" and suffix in RDF_SYNTAXES else OTHER_NAMES.get(name, name)
    if name not in FORMATS:
        raise BadArgument(
            f"“{format or path.name}” names no format. End the file's name with one of these, "
            f"or set `format=…`: {', '.join(FORMATS)}."
        )
    return FORMATS[name]
