"""A picture file: a photograph, an image of a page, or both. A TIFF may hold many pages."""

import re
from functools import lru_cache
from hashlib import sha256

from PIL import Image, ImageOps

from findspot.errors import BadFile
from findspot.loaders.formats.hyphens import rejoined
from findspot.loaders.formats.scans.pages import read_pages, report
from findspot.record.documents import PAGE_BREAK, Prose
from findspot.record.pictures import photograph_claims
from findspot.record.source import Reading
from findspot.vision.decoding import (
    ONLY_PAPER,
    check_pixels,
    decoding,
    illustrated_pages,
    opened,
    page_frames,
    upright,
)

# A photograph of an object may show its number, a scale or a credit.
FEWEST_WORDS = 8
# Chinese and Japanese have no spaces.
WORD = re.compile(r"[\u3040-\u9fff]{2}|[^\W\d_]{2,}")


def picture_text(data: bytes, reading: Reading) -> Prose:
    """Return the text in an image of a page, and add any other image to the reading as a picture.

    With `format=…`, it is a page however little text there is.
    """
    from findspot.loaders.formats.scans import looks
    from findspot.vision import paper

    places = page_frames(image := opened(data))
    glance = lru_cache(1)(lambda frame: upright(opened(data), looks.GLANCE, frame))

    def picture_of(number: int) -> Image.Image:
        with decoding():
            image.seek(places[number - 1])
            check_pixels(image)
            page = ImageOps.exif_transpose(image)
            across, down = map(float, image.info.get("dpi", (1, 1)))
            # A fax has half as many dots down the page as across it.
            if 1.5 * down < across < 2.5 * down and page.size == image.size:
                page = page.resize((page.width, round(page.height * across / down)))
            return page

    is_asked, pages = bool(reading.options.format), {}
    if is_asked or any(looks.may_have_writing(glance(frame)) for frame in places):
        pages = read_pages(range(1, len(places) + 1), picture_of, reading)
    texts = [page.text for page in pages.values()]
    is_document = len(WORD.findall(" ".join(texts))) >= (1 if is_asked else FEWEST_WORDS)
    if places[1:]:
        _add_pages(image, places, reading, is_document=is_document)
    elif not is_document or paper.is_illustrated(glance(places[0])):
        reading.claims += photograph_claims(reading.title, reading.sha256, "the whole file")
    if not is_document:
        return Prose("")
    report(texts, pages, reading)
    return Prose(rejoined(PAGE_BREAK.join(texts)), frozenset(pages))


def _add_pages(
    image: Image.Image, frames: list[int], reading: Reading, *, is_document: bool
) -> None:
    """Add the pictures of a file that has several pages, and say if any page gives nothing."""
    found = illustrated_pages(image, frames)
    if not (found or is_document):
        raise BadFile(ONLY_PAPER)
    for number, jpeg in found.items():
        reading.pictures[hash := sha256(jpeg).hexdigest()] = jpeg
        locator = f"page {number}"
        reading.claims += photograph_claims(f"{reading.title}, {locator}", hash, locator)
    if not is_document and (rest := [str(n + 1) for n in range(len(frames)) if n + 1 not in found]):
        reading.notes.append(f"Passed over as blank, or as only writing: page {', '.join(rest)}.")
