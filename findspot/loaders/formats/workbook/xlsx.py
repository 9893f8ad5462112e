"""The number formats of an xlsx workbook's cells."""

import io
import posixpath
import re
from functools import cache
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from findspot.loaders.formats.workbook.looks import MARCH_1900, CellFormats, Place, walk
from findspot.loaders.formats.workbook.showing import BUILT_IN, is_date, matters

# A result of empty text has the type "str".
UNCALCULATED = re.compile(
    rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*+><f[^<>]*+>[^<]*+</f>(?:<v ?/>|<v></v>)?</c>'
)


def looks(archive: ZipFile, with_serials: bool) -> dict[str, CellFormats]:
    """Return each sheet's formats, by its name."""
    book = next(path for kind, path in _parts(archive, "").values() if kind == "officeDocument")
    parts = _parts(archive, book)
    styles = [path for kind, path in parts.values() if kind == "styles" and path.endswith(".xml")]
    codes = _codes(archive.read(styles[0])) if styles else {}
    dated = {style for style, code in codes.items() if with_serials and is_date(code)}
    codes = {style: code for style, code in codes.items() if matters(code)}
    root = fromstring(archive.read(book))
    is_1904 = any(each.get("date1904") in ("1", "true") for each in root.iterfind("{*}workbookPr"))
    return {
        sheet.attrib["name"]: _look(archive, parts[id][1], codes, dated, is_1904)
        for sheet in root.iterfind("{*}sheets/{*}sheet")
        for name, id in sheet.items()
        if name.endswith("}id") and id in parts
    }


def _parts(archive: ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """Return the kind and the path of each part to which this one refers, by its id."""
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
    """Return the formats, by the number of their style."""
    root = fromstring(styles)
    known = BUILT_IN | {
        int(each.attrib["numFmtId"]): each.get("formatCode", "")
        for each in root.iterfind("{*}numFmts/{*}numFmt")
    }
    used = (int(style.get("numFmtId", "0")) for style in root.iterfind("{*}cellXfs/{*}xf"))
    return {str(style): known.get(id, "") for style, id in enumerate(used)}


def _look(
    archive: ZipFile, path: str, codes: dict[str, str], dated: set[str], is_1904: bool
) -> CellFormats:
    look, row, address, steps = CellFormats(is_1904=is_1904), -1, "", 0
    if b"</f>" in (sheet := archive.read(path)):
        look.uncalculated = [*map(bytes.decode, UNCALCULATED.findall(sheet))]
    numbers: dict[Place, str] = {}
    date_at: Place | None = None
    is_value = False

    # A row or a cell with no address follows the one before it.
    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, address, steps, date_at, is_value
        is_value = tag == "v" or tag.endswith(":v")
        if tag == "c" or tag.endswith(":c"):
            address, steps = (attributes["r"], 0) if "r" in attributes else (address, steps + 1)
            style, date_at = attributes.get("s", "0"), None
            if style in codes or style in dated:
                place = row, _column(address.rstrip("0123456789")) + steps
                if style in codes:
                    look.codes.append((*place, codes[style]))
                if style in dated and attributes.get("t", "n") == "n":
                    date_at = place
        elif not is_value and tag.rpartition(":")[2] == "row":
            row, address, steps = int(attributes.get("r", row + 2)) - 1, "", 0

    def text(words: str) -> None:
        if date_at and is_value and words.strip():
            numbers[date_at] = numbers.get(date_at, "") + words

    if codes or dated:
        walk(io.BytesIO(sheet), start, text=text if dated else None)
    look.serials = {at: serial for at in numbers if (serial := float(numbers[at])) < MARCH_1900}
    return look


@cache
def _column(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**n for n, letter in enumerate(letters.upper()[::-1])) - 1
