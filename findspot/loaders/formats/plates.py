"""The pictures in a PDF, such as an auction's catalogue, each with its page and its caption."""

from collections import Counter
from collections.abc import Container, Iterator
from hashlib import sha256
from typing import Any

import numpy as np

from findspot.loaders.formats.captions import captions_in
from findspot.loaders.formats.entries import Box
from findspot.record.pictures import photograph_claims
from findspot.record.source import Reading, Rejected
from findspot.util.limits import MAX_PIXELS
from findspot.util.words import shortened
from findspot.vision.decoding import LONGEST_SIDE, TOO_LARGE, as_jpeg, in_colour, is_blank

# Anything smaller, in points or in pixels, is an ornament. A picture on more pages is a logo.
SMALLEST, FEWEST_PIXELS, MOST_PAGES = 40, 80, 3
LONGEST_NAME = 80
# A picture that covers this share of a page is a scan of it, even if OCR found no words.
WHOLE_PAGE = 0.9


def add_plates(document: Any, scanned: Container[int], reading: Reading) -> None:
    """Add the pictures of each page. One that was `scanned` counts only if it is illustrated."""
    found = {number: [*pictures_on(document[number - 1])] for number in range(1, len(document) + 1)}
    ids = {
        number: [sha256(bytes(own.get_data())).hexdigest() for own, _ in pictures]
        for number, pictures in found.items()
    }
    pages = Counter(id for own in ids.values() for id in {*own})
    plates = {
        number: [
            (id, *pair)
            for id, pair in zip(ids[number], pictures, strict=True)
            if pages[id] <= MOST_PAGES and _is_large(*pair)
        ]
        for number, pictures in found.items()
    }
    boxes = {number: [box for *_, box in kept] for number, kept in plates.items() if kept}
    for number, captions in captions_in(document, boxes, scanned).items():
        kept = plates[number]
        for place, ((id, image, box), caption) in enumerate(zip(kept, captions, strict=True), 1):
            locator = f"page {number}" + f", picture {place}" * bool(kept[1:])
            if np.prod(image.get_px_size(), dtype=float) > MAX_PIXELS:
                reading.rejected.append(Rejected(locator, TOO_LARGE))
            elif data := _jpeg(
                image, is_scan=number in scanned or _fills(box, document[number - 1])
            ):
                reading.pictures[hash := sha256(data).hexdigest()] = data
                name = f"{reading.title}, {locator}"
                title = shortened(caption, LONGEST_NAME) or name
                typed, shown = photograph_claims(name, hash, locator, identity=id, title=title)
                reading.claims += typed, shown._replace(quote=caption or None)


def pictures_on(page: Any) -> Iterator[tuple[Any, Box]]:
    """Yield each picture of a page, with where it stands."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    for picture in page.get_objects([FPDF_PAGEOBJ_IMAGE]):
        bounds, inner = picture.get_bounds(), picture
        while inner := inner.container:
            bounds = inner.get_matrix().on_rect(*bounds)
        yield picture, bounds


def _is_large(image: Any, box: Box) -> bool:
    sides = box[2] - box[0], box[3] - box[1]
    return (
        min(sides) > SMALLEST / 2 < SMALLEST < max(sides)
        and max(image.get_px_size()) > FEWEST_PIXELS
    )


def _fills(box: Box, page: Any) -> bool:
    area = (box[2] - box[0]) * (box[3] - box[1])
    return bool(area > WHOLE_PAGE * page.get_width() * page.get_height())


def _jpeg(image: Any, *, is_scan: bool) -> bytes | None:
    from findspot.vision.paper import is_illustrated

    picture = in_colour(image.get_bitmap(render=True).to_pil())
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    is_wanted = not is_blank(picture) and (not is_scan or is_illustrated(picture))
    return as_jpeg(picture) if is_wanted else None
