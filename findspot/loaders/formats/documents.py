"""The text of an HTML page, a docx and a PDF."""

import io
import logging
import zipfile

from findspot.errors import BadFile, FindspotError
from findspot.loaders.formats.html import visible_text
from findspot.loaders.formats.hyphens import rejoined
from findspot.loaders.text import decode
from findspot.record.documents import PAGE_BREAK, check_length
from findspot.record.source import Reading, Rejected
from findspot.util.limits import BROKEN_ZIP, check_zip


def html_text(data: bytes, reading: Reading) -> str:
    # A page may declare any encoding.
    return visible_text(decode(data, reading, among=None)).replace("\n", "\n\n").strip()


def docx_text(data: bytes, _: Reading) -> str:
    """Return the paragraphs of a docx, and then its footnotes and endnotes."""
    from docx.oxml import parse_xml

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_zip(archive, len(data))
            notes = sorted({"word/footnotes.xml", "word/endnotes.xml"} & {*archive.namelist()})
            parts = [parse_xml(archive.read(name)) for name in ("word/document.xml", *notes)]
    except (KeyError, SyntaxError, *BROKEN_ZIP) as error:
        raise BadFile("It is a docx that is damaged, or locked by a password.") from error
    # A paragraph's own text would leave out tracked insertions.
    paragraphs = (p.xpath("./w:r | ./*/w:r") for part in parts for p in part.iter("{*}p"))
    return "\n\n".join(filter(None, ("".join(run.text for run in runs) for runs in paragraphs)))


def pdf_text(data: bytes, reading: Reading) -> str:
    """Return a PDF's text layer, and list the pages that have none."""
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    pages, length = [], 0
    try:
        for page in PdfReader(io.BytesIO(data)).pages:
            pages.append(page.extract_text())
            check_length(length := length + len(pages[-1]))
    except FindspotError:
        raise
    # A damaged file raises many unrelated classes.
    except Exception as error:
        raise BadFile("It is a PDF that is damaged, or locked by a password.") from error
    blank = [str(number) for number, text in enumerate(pages, start=1) if not text.strip()]
    if len(blank) == len(pages):
        raise BadFile("It is a PDF with no text layer, such as a scan. Run OCR on it first.")
    if blank:
        reading.rejected.append(Rejected(f"page {', '.join(blank)}", "It has no text layer."))
    return rejoined(PAGE_BREAK.join(pages))
