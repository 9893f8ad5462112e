"""The scanned pages of one file, each read once."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from threading import Lock

from PIL.Image import Image

from findspot.errors import BadFile
from findspot.kge.parallel import distributed_map
from findspot.loaders.formats.scans import ocr
from findspot.loaders.formats.scans.ocr import Recognised
from findspot.record.source import Reading, Rejected
from findspot.util.limits import MAX_SCANNED_PAGES
from findspot.util.memo import opened_memo
from findspot.util.progress import track
from findspot.vision.decoding import TOO_MANY_PAGES

CACHE_FILE = "ocr.sqlite"
# Raise it when pages would be read differently.
VERSION = 1

_cache: ContextVar[Path | None] = ContextVar("cache of OCR", default=None)


@contextmanager
def keeping_ocr_in(cache: Path | None) -> Iterator[None]:
    """Keep what this block reads by OCR in a case's cache, and use what is there."""
    token = _cache.set(cache)
    try:
        yield
    finally:
        _cache.reset(token)


def read_pages(
    numbers: Sequence[int], picture_of: Callable[[int], Image], reading: Reading
) -> dict[int, Recognised]:
    """Return the text of each of these pages, which count from 1."""
    if len(numbers) > MAX_SCANNED_PAGES:
        raise BadFile(TOO_MANY_PAGES)
    lock = Lock()

    def one_at_a_time(number: int) -> Image:
        with lock:
            return picture_of(number)

    if cache := _cache.get():
        # A first load has yet to make its case, which is private.
        cache.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with opened_memo(cache and cache / CACHE_FILE) as memo:
        saved = {n: memo.get((VERSION, reading.sha256, n)) for n in numbers}
        pages = {n: Recognised(*json.loads(answer)) for n, answer in saved.items() if answer}
        if unread := [number for number in numbers if number not in pages]:
            found = distributed_map(lambda: ocr.recognise, unread, one_at_a_time, in_turn=True)
            for number in track(unread, f"Reading {reading.title} by OCR"):
                pages[number] = next(found)
                memo.put((VERSION, reading.sha256, number), json.dumps(pages[number]).encode())
    return dict(sorted(pages.items()))


def report(texts: Sequence[str], scanned: dict[int, Recognised], reading: Reading) -> None:
    """Say that OCR was used, and list the pages on which little or nothing could be read."""
    if any(page.text for page in scanned.values()):
        reading.notes.append(
            "Scanned pages were read by OCR, which can misread names and numbers. "
            "Check what you quote against the scan."
        )
    # A plate was loaded as a picture. OCR finds nothing on it, or a few stray marks.
    pictured = {claim.locator.partition(",")[0] for claim in reading.claims}
    pages = {
        n: text
        for n, text in enumerate(texts, 1)
        if f"page {n}" not in pictured or len(text.split()) > 5
    }
    faults = {
        "No text was found there.": [n for n, text in pages.items() if not text.strip()],
        "OCR was unsure of much of it, so words may be wrong or missing.": [
            n for n, page in scanned.items() if n in pages and page.text and page.is_doubtful
        ],
    }
    for reason, numbers in faults.items():
        if numbers:
            reading.rejected.append(Rejected(f"page {', '.join(map(str, numbers))}", reason))
