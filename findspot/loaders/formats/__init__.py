"""Every format that can be loaded, and how a file's format is found.

A new format is a module here with a function that reads it, and an entry in REGISTRY.
"""

import re
from codecs import BOM_UTF8
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

from findspot.errors import BadFile
from findspot.loaders.formats import (
    delimited,
    documents,
    graph_xml,
    json_claims,
    odt,
    others,
    pdf,
    rtf,
)
from findspot.loaders.formats.mail import files as mail
from findspot.loaders.formats.scans import pictures
from findspot.loaders.tables.table import Grid
from findspot.loaders.text import EmptyFile, decode
from findspot.record.documents import Prose, document_claims
from findspot.record.source import Reading
from findspot.util.limits import LONGEST_TEXT, check_cells
from findspot.vision import decoding


@dataclass(frozen=True, eq=False)
class DataFormat:
    """A format of tables or graphs. Its reader returns grids, or adds claims to the reading."""

    suffixes: tuple[str, ...]
    read: Callable[[bytes, Reading], list[Grid]]
    signature: bytes | None = None
    """A pattern for the start of a binary file, which cannot be read as anything else."""
    opening: bytes | None = None
    """A pattern for the start of a text, for when its suffix leaves the format open."""
    read_as_table: Callable[[bytes, Reading], list[Grid]] | None = None
    """The reader for a file that has a mapping, if the usual one may make claims by itself."""


@dataclass(frozen=True, eq=False)
class DocumentFormat:
    """A format of prose. Its reader returns the text, and adds any pictures to the reading."""

    suffixes: tuple[str, ...]
    read: Callable[[bytes, Reading], str | Prose]
    signature: bytes | None = None


@dataclass(frozen=True, eq=False)
class MailFormat:
    """A format of mail. Its reader adds a file's messages to those of the file's folder."""

    suffixes: tuple[str, ...]
    read: mail.MailReader


# These need libraries that are slow to import.
def _workbook(data: bytes, reading: Reading) -> list[Grid]:
    from findspot.loaders.formats import workbook

    return workbook.parse(data, reading)


def _rdf(data: bytes, reading: Reading) -> list[Grid]:
    from findspot.loaders.formats import rdf

    return rdf.parse(data, reading)


def _graph_text(reader: str) -> Callable[[bytes, Reading], list[Grid]]:
    def read(data: bytes, reading: Reading) -> list[Grid]:
        from findspot.loaders.formats import graph_text

        grids: list[Grid] = getattr(graph_text, reader)(data, reading)
        return grids

    return read


OFFICE = rb"(?:PK\x03\x04|\xd0\xcf\x11\xe0)"
ODT = rb"(?s)PK\x03\x04.{26}mimetype.{0,99}?application/vnd\.oasis\.opendocument\.text"
RDF_OPENING = (
    rb'(?s:<.*<rdf:RDF\b|[\[{].*"@(?:context|graph)"\s*:)|@prefix |@base |PREFIX \S*: |<\w+:\S+> +<'
)
NUMBERED_TIES = rb"(?:[#%].*\n)*(?:\d+[ \t]+\d+(?:[ \t]+[\d.]+)?[ \t]*\r?\n){3}"
GML_OPENING = rb"(?:(?:Creator|Version|#).*\n)*\s*graph\s*\["
PAJEK_OPENING = rb"(?i)(?:%.*\n\s*)*\*(?:network|vertices)\b"
XML_OPENING = rb"(?s)(?:<[?!].*)?<(?:graphml|gexf)\b"

# Where two signatures or openings match, the earlier format wins.
REGISTRY: tuple[DataFormat | DocumentFormat | MailFormat, ...] = (
    DELIMITED := DataFormat(("csv", "tsv", "tab"), delimited.parse, opening=NUMBERED_TIES),
    DocumentFormat(("docx",), documents.docx_text, rb"(?s)%b.*word/document\.xml" % OFFICE),
    DocumentFormat(("odt",), odt.odt_text, ODT),
    WORKBOOK := DataFormat(("xlsx", "xlsm", "xls", "ods"), _workbook, OFFICE),
    DataFormat(("ttl", "n3", "trig", "nt", "nq", "rdf", "owl", "jsonld"), _rdf, None, RDF_OPENING),
    DataFormat(("graphml", "gexf", "xml"), graph_xml.parse, opening=XML_OPENING),
    DataFormat(
        ("json", *json_claims.IN_LINES),
        json_claims.parse,
        opening=rb'(?:\[\s*)?\{\s*"',
        read_as_table=json_claims.parse_as_table,
    ),
    DataFormat(("gml",), _graph_text("gml"), opening=GML_OPENING),
    DataFormat(("net", "paj"), _graph_text("pajek"), opening=PAJEK_OPENING),
    DataFormat(("edgelist", "edges", "ncol"), _graph_text("edge_list")),
    DataFormat(("adjlist",), _graph_text("adjacency_list")),
    TEXT := DocumentFormat(("txt", "text", "md", "markdown"), decode),
    DocumentFormat(("html", "htm", "xhtml"), documents.html_text),
    DocumentFormat(("pdf",), pdf.pdf_text, rb"%PDF"),
    DocumentFormat(("rtf",), rtf.rtf_text, rtf.SIGNATURE),
    DocumentFormat(decoding.SUFFIXES, pictures.picture_text, decoding.SIGNATURE),
    MESSAGES := MailFormat(
        ("eml", "emlx", "msg", "mbox", "mbx", "tar", "tgz", "tar.gz", "mbox.gz"), mail.add_messages
    ),
)
# Web sites offer such pages as .xls.
HTML_TABLES = DataFormat((), documents.html_tables)
FORMATS = {suffix: format for format in REGISTRY for suffix in format.suffixes}
"""Each format by its suffixes, which are also its names in `format=…`."""

NO_FORMAT = "Its name ends in no known format. To load it, set `format=…`."


def suffix_of(path: PurePath) -> str:
    """Return the suffix in lower case and without its dot. It may be double, as tar.gz is."""
    double = "".join(path.suffixes[-2:]).lower()[1:]
    return double if double in FORMATS else path.suffix.lower()[1:]


def is_data(path: PurePath) -> bool:
    """Return whether the suffix is that of a table or a graph."""
    return isinstance(FORMATS.get(suffix_of(path)), DataFormat)


def mail_format(path: Path, named: str | None, start: Callable[[Path], bytes]) -> MailFormat | None:
    """Return the file's format if it is mail. Messages are saved under .txt, or with no suffix."""
    suffix = named or suffix_of(path)
    if isinstance(format := FORMATS.get(suffix), MailFormat):
        return format
    is_open = not named and (format is None or suffix == "txt")
    return MESSAGES if is_open and mail.HEADERS.match(start(path)) else None


def parse(
    data: bytes, reading: Reading, *, as_table: bool = False, format: DataFormat | None = None
) -> list[Grid]:
    """Return a file's tables. A document has none: its claims go to the reading.

    `as_table` makes a table of a .txt file. The reading keeps only the options that applied.
    """
    if not data.strip():
        raise EmptyFile("It is empty.")
    if reading.title.lower().endswith(".findspot"):
        raise BadFile(others.refusal("findspot"))
    found, options = format or _detect(data, reading, as_table), reading.options
    options = options._replace(
        format=options.format if options.format in found.suffixes else None,
        encoding=None if format or found.signature or data.isascii() else options.encoding,
        delimiter=options.delimiter if found is DELIMITED else None,
    )
    if isinstance(found, DataFormat):
        read = (as_table and found.read_as_table) or found.read
        grids, reading.options = read(data, reading), options
        return [_within_limits(grid) for grid in grids if grid.rows]
    prose = found.read(data, reading)
    text, scanned = prose if isinstance(prose, Prose) else Prose(prose)
    if text.strip():
        reading.claims += document_claims(reading.title, text, "the whole file", scanned)
    elif not reading.claims:
        raise EmptyFile("It holds no text.")
    reading.options = options._replace(date_order=None, century=None)
    return []


def _detect(data: bytes, reading: Reading, as_table: bool) -> DataFormat | DocumentFormat:
    """Return the format that a signature, the user or the suffix names, or else the first lines."""
    formats = [each for each in REGISTRY if not isinstance(each, MailFormat)]
    suffix = reading.options.format or suffix_of(PurePath(reading.title))
    signed = next((f for f in formats if f.signature and re.match(f.signature, data)), None)
    # Many formats start as a workbook does, and a workbook may hold one of them.
    is_unsure = not signed or (signed is WORKBOOK and suffix not in WORKBOOK.suffixes)
    if is_unsure and (cause := others.refusal(suffix, data)):
        raise BadFile(cause)
    if signed:
        return signed
    format = next((each for each in formats if suffix in each.suffixes), None)
    # Databases save tab-separated text as .xls.
    is_open = format in (None, WORKBOOK) or (suffix == "txt" and not reading.options.format)
    start = data[:4096].removeprefix(BOM_UTF8).lstrip()
    if format is WORKBOOK and re.match(rb"(?i)<(?:!doctype|html|head|meta|style|table)\b", start):
        return HTML_TABLES
    for each in formats if is_open or suffix in ("xml", "json") else ():
        if isinstance(each, DataFormat) and each.opening and re.match(each.opening, start):
            return each
    if is_open:
        # The notes of this look are dropped, as the reader makes them again.
        if as_table or delimited.is_table(text := decode(data, replace(reading, notes=[]))):
            return DELIMITED
        if format is TEXT and delimited.is_regular(text):
            reading.notes.append('It was read as prose. If it is a table, set `format="csv"`.')
    if format is None:
        raise BadFile(NO_FORMAT)
    return format


def _within_limits(grid: Grid) -> Grid:
    # Short rows will be padded, so the widest counts for all.
    check_cells(len(grid.rows), max(len(cells) for _, cells in grid.rows))
    if len(longest := max(grid.distinct, key=len, default="")) > LONGEST_TEXT:
        locator = next(locator for locator, cells in grid.rows if longest in cells)
        raise BadFile(
            f"A cell in {locator} is longer than the limit of {LONGEST_TEXT:,} characters."
        )
    return grid
