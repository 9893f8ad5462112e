"""Images of pages. A TIFF may hold many."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from PIL import Image, ImageOps, ImageSequence

from findspot.errors import BadFile
from findspot.loaders.formats.hyphens import rejoined
from findspot.loaders.formats.scans.pages import read_pages, report
from findspot.record.documents import PAGE_BREAK, Prose
from findspot.record.source import Reading
from findspot.util.limits import MAX_PIXELS, MAX_SCANNED_PAGES

SUFFIXES = ("jpg", "jpeg", "png", "tif", "tiff", "webp", "jp2", "bmp", "gif")
SIGNATURE = rb"(?s)\xff\xd8\xff|\x89PNG|II[*+]\x00|MM\x00[*+]|RIFF....WEBP|\0\0\0\x0cjP  "
DECODERS = ("JPEG", "PNG", "TIFF", "WEBP", "JPEG2000", "BMP", "GIF")
# A photograph of an object may show its number, a scale or a credit.
FEWEST_WORDS = 8
# Chinese and Japanese have no spaces.
WORD = re.compile(r"[\u3040-\u9fff]{2}|[^\W\d_]{2,}")
SUBFILE_TYPE, THUMBNAIL = 254, 1
TOO_LARGE = f"It has more than the limit of {MAX_PIXELS:,} pixels to a page. Save it smaller."


class NotAPage(BadFile):
    """A picture shows little or no text."""


def picture_text(data: bytes, reading: Reading) -> Prose:
    """Return the text in an image. With `format=…`, however little there is."""
    with _decoding():
        image = Image.open(io.BytesIO(data), formats=DECODERS)
        # The further frames of other formats are previews or animation.
        frames = ImageSequence.Iterator(image) if image.format == "TIFF" else [image]
        places = [f.tell() for f in islice(frames, 2 * MAX_SCANNED_PAGES + 2) if _is_page(f)]

    def picture_of(number: int) -> Image.Image:
        with _decoding():
            image.seek(places[number - 1])
            if image.width * image.height > MAX_PIXELS:
                raise BadFile(TOO_LARGE)
            page = ImageOps.exif_transpose(image)
            across, down = map(float, image.info.get("dpi", (1, 1)))
            # A fax has half as many dots down the page as across it.
            if 1.5 * down < across < 2.5 * down and page.size == image.size:
                page = page.resize((page.width, round(page.height * across / down)))
            return page

    pages = read_pages(range(1, len(places) + 1), picture_of, reading)
    texts = [page.text for page in pages.values()]
    if not any(texts):
        raise NotAPage("It is a picture in which no printed or typed text was found.")
    if len(WORD.findall(" ".join(texts))) < FEWEST_WORDS and not reading.options.format:
        raise NotAPage(
            "It is a picture with too few words to be a page. To have them all the same, "
            'load it alone with `format="jpg"`.'
        )
    report(texts, pages, reading)
    return Prose(rejoined(PAGE_BREAK.join(texts)), frozenset(pages))


def _is_page(frame: Image.Image) -> bool:
    return not (frame.tell() and frame.getexif().get(SUBFILE_TYPE, 0) & THUMBNAIL)


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except BadFile:
        raise
    except Image.DecompressionBombError as error:
        raise BadFile(TOO_LARGE) from error
    # A damaged file raises many unrelated classes.
    except Exception as error:
        raise BadFile(
            "It is a picture that is damaged or wrongly named. Save it again as JPEG or PNG."
        ) from error
