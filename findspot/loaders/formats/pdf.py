"""The text layer of a PDF."""

import io
import logging

from findspot.errors import FindspotError
from findspot.loaders.formats.hyphens import rejoined
from findspot.record.documents import PAGE_BREAK, check_length
from findspot.record.source import Reading, Rejected


def pdf_text(data: bytes, reading: Reading) -> str:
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
        raise FindspotError("It is a PDF that is damaged, or locked by a password.") from error
    blank = [str(number) for number, text in enumerate(pages, start=1) if not text.strip()]
    if len(blank) == len(pages):
        raise FindspotError("It is a PDF with no text layer, such as a scan. Run OCR on it first.")
    if blank:
        reading.rejected.append(Rejected(f"page {', '.join(blank)}", "It has no text layer."))
    return rejoined(PAGE_BREAK.join(pages))
