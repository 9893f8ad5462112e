"""A picture file: a photograph, an image of a page, or both. A TIFF may hold many pages."""

import re
from functools import lru_cache
from hashlib import sha256

from PIL import Image, ImageOps

from findspot.loaders.formats.hyphens import rejoined
from findspot.loaders.formats.scans.pages import read_pages, report
from findspot.record.documents import PAGE_BREAK, Prose
from findspot.record.pictures import photograph_claims
from findspot.record.source import Reading
from findspot.vision.decoding import (
    LONGEST_SIDE,
    as_jpeg,
    check_pixels,
    decoding,
    is_blank,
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

    prose, is_asked, written = Prose(""), bool(reading.options.format), set()
    if is_asked or any(looks.may_have_writing(glance(frame)) for frame in places):
        pages = read_pages(range(1, len(places) + 1), picture_of, reading)
        texts = [page.text for page in pages.values()]
        if len(WORD.findall(" ".join(texts))) >= (1 if is_asked else FEWEST_WORDS):
            report(texts, pages, reading)
            prose = Prose(rejoined(PAGE_BREAK.join(texts)), frozenset(pages))
            written = {number for number, page in pages.items() if page.text}
    for number, frame in enumerate(places, 1):
        if number in written and not looks.is_illustrated(glance(frame)):
            continue
        if not places[1:]:
            reading.claims += photograph_claims(reading.title, reading.sha256, "the whole file")
        elif not is_blank(page := upright(image, LONGEST_SIDE, frame)):
            jpeg, locator = as_jpeg(page), f"page {number}"
            reading.pictures[hash := sha256(jpeg).hexdigest()] = jpeg
            reading.claims += photograph_claims(f"{reading.title}, {locator}", hash, locator)
    return prose
