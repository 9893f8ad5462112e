"""Prose: plain text, Markdown, HTML, PDF and docx. Each file is one document."""

import io
import zipfile
from collections.abc import Callable

from findspot.errors import FindspotError
from findspot.loaders.formats.html import visible_text
from findspot.loaders.formats.pdf import pdf_text
from findspot.loaders.text import Empty, decode
from findspot.record.documents import document_claims
from findspot.record.source import Reading
from findspot.util.limits import BROKEN_ZIP, check_zip


def read_document(kind: str, data: bytes, reading: Reading) -> None:
    text = READERS[kind](data, reading)
    if not text.strip():
        raise Empty("It holds no text.")
    reading.claims += document_claims(reading.title, text, "the whole file")


def _html(data: bytes, reading: Reading) -> str:
    # A page may declare any encoding.
    return visible_text(decode(data, reading, among=None)).replace("\n", "\n\n").strip()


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
    "html": _html,
    "pdf": pdf_text,
    "docx": _docx,
}
