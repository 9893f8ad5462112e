"""The text of a PDF: its text layer, and OCR of the pages that are pictures."""

import io
import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from threading import Lock
from typing import Any

from PIL.Image import Image

from findspot.errors import BadFile, FindspotError
from findspot.kge.parallel import distributed_map
from findspot.loaders.formats.hyphens import rejoined
from findspot.loaders.formats.plates import add_plates, pictures_on
from findspot.loaders.formats.scans.ocr import READING_SIZE
from findspot.loaders.formats.scans.pages import read_pages, report
from findspot.record.documents import PAGE_BREAK, Prose, check_length
from findspot.record.source import Reading

# In letters and figures. A library's stamp, or a court's heading, is no longer than this.
LONGEST_STAMP = 500
# The share of a page that pictures must cover for it to be a scan.
COVERED = 0.25
# A plate keeps its exact caption, unless OCR finds this many more letters and figures.
WORTH_OCR = 25
# PDFium must not be called by two threads at once, and the dashboard has several.
_pdfium = Lock()


def pdf_text(data: bytes, reading: Reading) -> Prose:
    """Return a PDF's text, add its pictures to the reading, and list the pages with no text."""
    [texts] = distributed_map(lambda: _text_layer, [data], in_turn=True)
    with _opened(data) as document:
        pages = ((n, document[n - 1], _letters(text)) for n, text in enumerate(texts, start=1))
        scans = {n: _has_hidden_text(page) for n, page, size in pages if _is_scan(page, size)}
    unread = [number for number in scans if _letters(texts[number - 1]) <= LONGEST_STAMP]
    found = read_pages(unread, partial(_picture, data), reading) if unread else {}
    better = {}
    for number, page in found.items():
        own = _letters(texts[number - 1])
        if _letters(page.text) > own + WORTH_OCR * bool(own):
            texts[number - 1], better[number] = page.text, page
    # Hidden text behind a picture is another program's OCR.
    scanned = frozenset([*better, *(number for number, is_hidden in scans.items() if is_hidden)])
    with _opened(data) as document:
        add_plates(document, {n for n in scanned if _letters(texts[n - 1]) > WORTH_OCR}, reading)
    if any(map(str.strip, texts)):
        report(texts, better, reading)
    elif not reading.claims:
        raise BadFile("It is a PDF with no text layer, and OCR found no printed or typed text.")
    return Prose(rejoined(PAGE_BREAK.join(texts)), scanned)


def _text_layer(data: bytes) -> list[str]:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    pages, length = [], 0
    with _refusing_damage():
        for page in PdfReader(io.BytesIO(data)).pages:
            # Pages are counted by this character.
            pages.append(page.extract_text().replace(PAGE_BREAK, "\n"))
            check_length(length := length + len(pages[-1]))
    return pages


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


def _is_scan(page: Any, letters: int) -> bool:
    """Return whether it is largely pictures, or has no text but something else to show."""
    if not letters:
        return any(True for _ in page.get_objects())
    area = sum((box[2] - box[0]) * (box[3] - box[1]) for _, box in pictures_on(page))
    return bool(area >= COVERED * page.get_width() * page.get_height())


def _has_hidden_text(page: Any) -> bool:
    from pypdfium2 import raw

    modes = map(raw.FPDFTextObj_GetTextRenderMode, page.get_objects([raw.FPDF_PAGEOBJ_TEXT]))
    return raw.FPDF_TEXTRENDERMODE_INVISIBLE in modes


def _picture(data: bytes, number: int) -> Image:
    with _opened(data) as document:
        page = document[number - 1]
        bitmap = page.render(READING_SIZE / max(page.get_size()), grayscale=True)
        with closing(bitmap):
            picture: Image = bitmap.to_pil().copy()
    return picture


@contextmanager
def _opened(data: bytes) -> Iterator[Any]:
    from pypdfium2 import PdfDocument

    with _pdfium, _refusing_damage(), closing(PdfDocument(data)) as document:
        yield document


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except FindspotError:
        raise
    # A damaged file raises many unrelated classes.
    except Exception as error:
        raise BadFile("It is a PDF that is damaged, or locked by a password.") from error
