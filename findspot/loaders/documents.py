"""Prose: plain text, Markdown, HTML, PDF and docx. Each file is one document."""

import io
import logging
import re
import zipfile
from collections.abc import Callable

from findspot.errors import FindspotError
from findspot.limits import BROKEN_ZIP, LONGEST_TEXT, check_zip
from findspot.loaders.html import visible_text
from findspot.loaders.text import decode
from findspot.record.claim import TYPE, Claim
from findspot.record.documents import DOCUMENT, PAGE_BREAK, TEXT
from findspot.record.keys import Mention, digest
from findspot.record.source import Reading, Rejected

METHOD = "document"


def read_document(kind: str, data: bytes, reading: Reading) -> None:
    text = READERS[kind](data, reading)
    if not text.strip():
        raise FindspotError("It holds no text.")
    reading.claims += document(reading.title, text, "the whole file")


def document(name: str, text: str, locator: str) -> list[Claim]:
    _check_length(len(text))
    # One character for one, so that offsets in the record are offsets in the file.
    text = re.sub("[\x00\ud800-\udfff]", "\ufffd", text)
    own = Mention.keyed(DOCUMENT, digest(name, text), name)
    return [
        Claim(own, predicate, value=value, locator=locator, method=METHOD)
        for predicate, value in ((TYPE, "Document"), (TEXT, text))
    ]


def _check_length(characters: int) -> None:
    if characters > LONGEST_TEXT:
        raise FindspotError(f"A document may have {LONGEST_TEXT:,} characters. Split this one.")


def _pdf(data: bytes, reading: Reading) -> str:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    pages, length = [], 0
    try:
        for page in PdfReader(io.BytesIO(data)).pages:
            pages.append(page.extract_text())
            _check_length(length := length + len(pages[-1]))
    except FindspotError:
        raise
    # A damaged file raises many unrelated classes.
    except Exception as error:
        raise FindspotError("It is a PDF that is damaged, or locked by a password.") from error
    blank = [str(number) for number, text in enumerate(pages, start=1) if not text.strip()]
    if len(blank) == len(pages):
        raise FindspotError("It is a PDF with no text layer, such as a scan. Run OCR on it first.")
    if blank:
        reading.rejected.append(Rejected(f"page {', '.join(blank)}", "It has no text layer."))
    return PAGE_BREAK.join(pages)


def _docx(data: bytes, _: Reading) -> str:
    from docx.oxml import parse_xml

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_zip(archive, len(data))
            notes = {"word/footnotes.xml", "word/endnotes.xml"} & {*archive.namelist()}
            parts = [
                parse_xml(archive.read(name)) for name in ("word/document.xml", *sorted(notes))
            ]
    except (KeyError, SyntaxError, *BROKEN_ZIP) as error:
        raise FindspotError("It is a docx that is damaged, or locked by a password.") from error
    # A paragraph's own text would leave out tracked insertions.
    paragraphs = (p.xpath("./w:r | ./*/w:r") for part in parts for p in part.iter("{*}p"))
    return "\n\n".join(filter(None, ("".join(run.text for run in runs) for runs in paragraphs)))


READERS: dict[str, Callable[[bytes, Reading], str]] = {
    "text": decode,
    "html": lambda data, reading: visible_text(decode(data, reading)).replace("\n", "\n\n").strip(),
    "pdf": _pdf,
    "docx": _docx,
}
