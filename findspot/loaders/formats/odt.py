"""The text of an OpenDocument text file."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from findspot.errors import BadFile
from findspot.loaders.formats.graph_xml import xml_root
from findspot.record.source import Reading
from findspot.util.limits import BROKEN_ZIP, check_zip

PARAGRAPHS = {"p", "h"}
SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}
# Tracked deletions, comments, and the descriptions and bytes of pictures.
UNSEEN = {"tracked-changes", "annotation", "title", "desc", "binary-data", "note-citation"}
DRAWING = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"


def odt_text(data: bytes, _: Reading) -> str:
    """Return its paragraphs, and then its notes and text boxes."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_zip(archive, len(data))
            if b"encryption-data" in archive.read("META-INF/manifest.xml"):
                raise BadFile("It is an odt that is locked by a password. Save it without one.")
            parts = xml_root(archive.read("content.xml")).findall("{*}body")
    except (KeyError, *BROKEN_ZIP) as error:
        raise BadFile("It is an odt that is damaged.") from error
    paragraphs: list[str] = []
    # The list grows, as each part adds what it sets aside.
    for part in parts:
        paragraphs += _paragraphs(part, parts)
    return "\n\n".join(filter(None, paragraphs))


def _paragraphs(element: Element, aside: list[Element]) -> Iterator[str]:
    for child in element:
        if _name(child) in PARAGRAPHS:
            yield "".join(_words(child, aside)).strip()
        elif _name(child) not in UNSEEN:
            yield from _paragraphs(child, aside)


def _words(element: Element, aside: list[Element]) -> Iterator[str]:
    yield _collapsed(element.text)
    for child in element:
        if _name(child) == "note" or child.tag.startswith(DRAWING):
            aside.append(child)
        elif _name(child) in SPACES:
            yield SPACES[_name(child)]
        elif _name(child) not in UNSEEN or child.tag.endswith(":text:1.0}title"):
            yield from _words(child, aside)
        yield _collapsed(child.tail)


def _collapsed(text: str | None) -> str:
    return re.sub(r"[ \t\r\n]+", " ", text or "")


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
