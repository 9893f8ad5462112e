"""From a file's bytes to an upright picture in plain colours, and back to a bare JPEG."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

import numpy as np
from PIL import Image, ImageOps, ImageSequence

from findspot.errors import BadFile
from findspot.util.limits import MAX_PIXELS, MAX_SCANNED_PAGES

SUFFIXES = (
    "jpg",
    "jpeg",
    "png",
    "tif",
    "tiff",
    "webp",
    "heic",
    "heif",
    "avif",
    "jp2",
    "bmp",
    "gif",
)
HEIF = rb"....ftyp(?:hei|hev|mif1|msf1)"
SIGNATURE = (
    rb"(?s)\xff\xd8\xff|\x89PNG|II[*+]\x00|MM\x00[*+]|RIFF....WEBP|\0\0\0\x0cjP  |....ftypavif|"
    + HEIF
)
DECODERS = ("JPEG", "PNG", "TIFF", "WEBP", "AVIF", "JPEG2000", "BMP", "GIF")
TOO_LARGE = f"It has more than the limit of {MAX_PIXELS:,} pixels. Save it smaller."
TOO_MANY_PAGES = f"It has more scanned pages than the limit of {MAX_SCANNED_PAGES:,}. Split it."
ONLY_PAPER = "Its pages are blank, or have only writing. Save a page by itself to use it anyway."
SUBFILE_TYPE, THUMBNAIL = 254, 1
# Of a picture that is taken out of a larger file.
LONGEST_SIDE = 2000


def opened(data: bytes) -> Image.Image:
    """Return the picture, of which only the header has been read."""
    decoders: tuple[str, ...] = DECODERS
    if re.match(HEIF, data, re.DOTALL):
        from pi_heif import register_heif_opener

        register_heif_opener()
        decoders = ("HEIF", "AVIF")
    with decoding():
        return Image.open(io.BytesIO(data), formats=decoders)


def page_frames(image: Image.Image) -> list[int]:
    """Return the frames that are pages. Only a TIFF has several: others' are previews or film."""
    with decoding():
        frames = ImageSequence.Iterator(image) if image.format == "TIFF" else [image]
        found = [f.tell() for f in islice(frames, 2 * MAX_SCANNED_PAGES + 2) if _is_page(f)]
    if len(found) > MAX_SCANNED_PAGES:
        raise BadFile(TOO_MANY_PAGES)
    return found


def _is_page(frame: Image.Image) -> bool:
    return not (frame.tell() and frame.getexif().get(SUBFILE_TYPE, 0) & THUMBNAIL)


def pages_apart(data: bytes) -> dict[int, bytes]:
    """Return the pictures of a file that has several pages, or nothing if it has one."""
    frames = page_frames(image := opened(data))
    if not frames[1:]:
        return {}
    if not (found := illustrated_pages(image, frames)):
        raise BadFile(ONLY_PAPER)
    return found


def illustrated_pages(image: Image.Image, frames: Sequence[int]) -> dict[int, bytes]:
    """Return each page that is more than paper and writing as a JPEG, by its number."""
    from findspot.vision.paper import is_illustrated

    pages = (upright(image, LONGEST_SIDE, frame) for frame in frames)
    return {number: as_jpeg(page) for number, page in enumerate(pages, 1) if is_illustrated(page)}


def decoded(data: bytes, longest: int) -> Image.Image:
    """Return a file's first picture, upright, and no larger than this."""
    return upright(image := opened(data), longest, image.tell())


def upright(image: Image.Image, longest: int, frame: int) -> Image.Image:
    """Return one frame of an opened picture, turned as its camera says, and no larger than this."""
    with decoding():
        image.seek(frame)
        check_pixels(image)
        # A JPEG can be decoded at a fraction of its size, in a fraction of the time.
        scale = min(1, longest / max(image.size))
        image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
        picture = in_colour(ImageOps.exif_transpose(image))
        picture.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    return picture


def in_colour(picture: Image.Image) -> Image.Image:
    """Return it in eight bits of red, green and blue, on white."""
    if picture.mode.startswith(("I", "F")):
        # Pillow would clip 16 bits to 8, and leave it white.
        levels = np.asarray(picture, np.float32)
        picture = Image.fromarray((levels * (255 / max(levels.max(), 1))).astype(np.uint8))
    elif picture.has_transparency_data:
        white = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(white, picture.convert("RGBA"))
    return (picture.getchannel("L") if picture.mode == "LAB" else picture).convert("RGB")


def is_blank(picture: Image.Image) -> bool:
    darkest, lightest = np.quantile(np.asarray(picture.convert("L"))[::4, ::4], (0.002, 0.998))
    return bool(lightest - darkest < 16)


def as_jpeg(picture: Image.Image, quality: int = 92) -> bytes:
    """Return its pixels alone, without any place, date, camera or comment."""
    bare, file = Image.fromarray(np.asarray(picture)), io.BytesIO()
    bare.save(file, "JPEG", quality=quality)
    return file.getvalue()


def check_pixels(image: Image.Image) -> None:
    if image.width * image.height > MAX_PIXELS:
        raise BadFile(TOO_LARGE)


@contextmanager
def decoding() -> Iterator[None]:
    """Turn whatever a damaged picture raises into one error."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except BadFile:
        raise
    except Image.DecompressionBombError as error:
        raise BadFile(TOO_LARGE) from error
    except Exception as error:
        raise BadFile(
            "It is a picture that is damaged or wrongly named. Save it again as JPEG or PNG."
        ) from error
