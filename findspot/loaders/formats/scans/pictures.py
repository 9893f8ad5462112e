"""A picture file: a photograph, an image of a page, or both. A TIFF may hold many pages."""

import re
from itertools import islice

from PIL import Image, ImageOps, ImageSequence

from findspot.loaders.formats.hyphens import rejoined
from findspot.loaders.formats.scans.pages import read_pages, report
from findspot.record.documents import PAGE_BREAK, Prose
from findspot.record.pictures import photograph_claims
from findspot.record.source import Reading
from findspot.util.limits import MAX_SCANNED_PAGES
from findspot.vision.decoding import check_pixels, decoded, decoding, opened

# A photograph of an object may show its number, a scale or a credit.
FEWEST_WORDS = 8
# Chinese and Japanese have no spaces.
WORD = re.compile(r"[\u3040-\u9fff]{2}|[^\W\d_]{2,}")
SUBFILE_TYPE, THUMBNAIL = 254, 1


def picture_text(data: bytes, reading: Reading) -> Prose:
    """Return the text in an image of a page, and add any other image to the reading as a picture.

    With `format=…`, it is a page however little text there is.
    """
    from findspot.loaders.formats.scans import looks

    image, glance = opened(data), decoded(data, looks.GLANCE)
    with decoding():
        # The further frames of other formats are previews or animation.
        frames = ImageSequence.Iterator(image) if image.format == "TIFF" else [image]
        places = [f.tell() for f in islice(frames, 2 * MAX_SCANNED_PAGES + 2) if _is_page(f)]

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

    prose, is_asked = Prose(""), bool(reading.options.format)
    if is_asked or places[1:] or looks.may_have_writing(glance):
        pages = read_pages(range(1, len(places) + 1), picture_of, reading)
        texts = [page.text for page in pages.values()]
        if len(WORD.findall(" ".join(texts))) >= (1 if is_asked else FEWEST_WORDS):
            report(texts, pages, reading)
            prose = Prose(rejoined(PAGE_BREAK.join(texts)), frozenset(pages))
    if not prose.text or looks.is_illustrated(glance):
        reading.claims += photograph_claims(reading.title, reading.sha256, "the whole file")
        if places[1:]:
            reading.notes.append("Only the first of its pictures can be compared and shown.")
    return prose


def _is_page(frame: Image.Image) -> bool:
    return not (frame.tell() and frame.getexif().get(SUBFILE_TYPE, 0) & THUMBNAIL)
