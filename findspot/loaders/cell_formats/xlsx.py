"""The number formats of an xlsx workbook's cells."""

import posixpath
from functools import cache
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from findspot.loaders.cell_formats.looks import Look, walk
from findspot.loaders.cell_formats.showing import BUILT_IN, matters


def looks(archive: ZipFile) -> dict[str, Look]:
    book = next(path for kind, path in _parts(archive, "").values() if kind == "officeDocument")
    parts = _parts(archive, book)
    styles = [path for kind, path in parts.values() if kind == "styles" and path.endswith(".xml")]
    if not (codes := _codes(archive.read(styles[0])) if styles else {}):
        return {}
    return {
        sheet.attrib["name"]: _look(archive, parts[id][1], codes)
        for sheet in fromstring(archive.read(book)).iterfind("{*}sheets/{*}sheet")
        for name, id in sheet.items()
        if name.endswith("}id") and id in parts
    }


def _parts(archive: ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """The kind and the path of each part to which this one refers, by its id."""
    folder, name = posixpath.split(part)
    listing = fromstring(archive.read(posixpath.join(folder, "_rels", f"{name}.rels")))
    return {
        each.attrib["Id"]: (
            posixpath.basename(each.attrib["Type"]),
            posixpath.normpath(posixpath.join("/", folder, each.attrib["Target"])).lstrip("/"),
        )
        for each in listing
    }


def _codes(styles: bytes) -> dict[str, str]:
    """The formats that matter, by the number of their style."""
    root = fromstring(styles)
    known = BUILT_IN | {
        int(each.attrib["numFmtId"]): each.get("formatCode", "")
        for each in root.iterfind("{*}numFmts/{*}numFmt")
    }
    used = (int(style.get("numFmtId", "0")) for style in root.iterfind("{*}cellXfs/{*}xf"))
    return {str(style): known[id] for style, id in enumerate(used) if matters(known.get(id, ""))}


def _look(archive: ZipFile, path: str, codes: dict[str, str]) -> Look:
    look, row, address, steps = Look(), -1, "", 0

    # A row or a cell with no address follows the one before it.
    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, address, steps
        if tag == "c" or tag.endswith(":c"):
            address, steps = (attributes["r"], 0) if "r" in attributes else (address, steps + 1)
            if code := codes.get(attributes.get("s", "0")):
                look.codes.append((row, _column(address.rstrip("0123456789")) + steps, code))
        elif tag != "v" and tag.rpartition(":")[2] == "row":
            row, address, steps = int(attributes.get("r", row + 2)) - 1, "", 0

    with archive.open(path) as stream:
        walk(stream, start)
    return look


@cache
def _column(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**n for n, letter in enumerate(letters.upper()[::-1])) - 1
