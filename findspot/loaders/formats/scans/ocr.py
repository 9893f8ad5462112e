"""The text in a picture of a page, by the PaddleOCR models that come with rapidocr."""

import os
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from findspot.loaders.formats.scans.layout import TextLine, in_reading_order
from findspot.vision.decoding import in_colour

if TYPE_CHECKING:
    from rapidocr import RapidOCR

# ONNX Runtime reports to its maker, unless this is set before it starts.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

Array = NDArray[Any]

MODELS = {"Det": "PP-OCRv6_det_small.onnx", "Rec": "PP-OCRv6_rec_small.onnx"}
# The longer side in pixels. Lines can be found in a smaller picture than they can be read in.
READING_SIZE, FINDING_SIZE = 2800, 1280
# A page with more lines is in small print, such as a newspaper's, and is searched again in full.
MANY_LINES = 120
LEGIBLE, SURE = 0.6, 0.9
TRIAL_LINES = 3
# The narrowest space between columns, in heights of a line.
GUTTER = 0.7
# The engine keeps the last page's size, so it cannot serve two threads at once.
_engine_in_use = Lock()


class Recognised(NamedTuple):
    """What was read on one page."""

    text: str
    is_doubtful: bool
    """Whether over a fifth of its writing was illegible, or read with little confidence."""


def recognise(picture: Image.Image) -> Recognised:
    """Read a page, whichever way up it is."""
    with _engine_in_use:
        return _recognised(_prepared(picture))


def _recognised(page: Image.Image) -> Recognised:
    boxes = _boxes(page)
    widths, heights = _sizes(boxes)
    if heights[heights > 2 * widths].sum() > widths[widths > 2 * heights].sum():
        boxes = _boxes(page := page.transpose(Image.Transpose.ROTATE_90))
        widths, heights = _sizes(boxes)
    if not len(boxes):
        return Recognised("", False)
    crops = _engine().crop_text_regions(np.asarray(page.convert("RGB")), boxes)
    if _is_upside_down([crops[at] for at in np.argsort(-widths)[:TRIAL_LINES]]):
        crops, boxes = _turned(crops), -np.roll(boxes, 2, axis=1)
    crops, boxes = _cut_at_gutters(crops, _straightened(boxes))
    (texts, scores), (widths, _) = _read(crops), _sizes(boxes)
    lines = [
        _line(words, box)
        for words, box, score in zip(texts, boxes, scores, strict=True)
        if words and score >= LEGIBLE
    ]
    return Recognised(in_reading_order(lines), bool(widths[scores < SURE].sum() > widths.sum() / 5))


@cache
def _engine() -> "RapidOCR":
    from rapidocr import RapidOCR

    # With a path, a missing model is an error and never a download.
    paths = {f"{k}.model_path": str(files("rapidocr") / "models" / v) for k, v in MODELS.items()}
    is_confined = os.environ.get("OMP_NUM_THREADS") == "1"
    return RapidOCR(
        params={
            **paths,
            "Global.log_level": "critical",
            "Global.use_vertical_padding": False,
            "Det.limit_type": "max",
            "Det.limit_side_len": READING_SIZE,
            "Det.max_candidates": 3000,
            "Rec.rec_batch_num": 1,
            # A cluster's worker has one core of many, and says so in this way.
            "EngineConfig.onnxruntime.intra_op_num_threads": 1 if is_confined else -1,
        }
    )


def _prepared(picture: Image.Image) -> Image.Image:
    """Return it in grey on white, with its contrast stretched, and no larger than is of use."""
    grey = in_colour(picture).convert("L")
    grey.thumbnail((READING_SIZE, READING_SIZE))
    return ImageOps.autocontrast(grey)


def _boxes(page: Image.Image, size: int = FINDING_SIZE) -> Array:
    """Return the four corners of each line, clockwise from its top left."""
    from rapidocr.main import RapidOCRError

    small = page.convert("RGB")
    small.thumbnail((size, size))
    # The model misses a line that touches the edge.
    margin = 32
    framed = np.pad(np.asarray(small), ((margin, margin), (margin, margin), (0, 0)), "edge")
    try:
        found = np.asarray(_engine().detect_and_crop(framed, {})[1].boxes, np.float32)
    except RapidOCRError:
        return np.empty((0, 4, 2), np.float32)
    if len(found) > MANY_LINES and size < min(READING_SIZE, max(page.size)):
        return _boxes(page, READING_SIZE)
    return (found - margin) * np.float32(max(page.size) / max(small.size))


def _sizes(boxes: Array) -> tuple[Array, Array]:
    widths, heights = (np.linalg.norm(boxes[:, at] - boxes[:, 0], axis=1) for at in (1, 3))
    return widths, heights


def _read(crops: list[Array]) -> tuple[list[str], Array]:
    """Return each line's words, and the model's confidence in them."""
    found = _engine().recognize_txt(crops)
    return [" ".join(words.split()) for words in found.txts or ()], np.array(found.scores)


def _turned(crops: Sequence[Array]) -> list[Array]:
    return [np.rot90(crop, 2) for crop in crops]


def _is_upside_down(crops: list[Array]) -> bool:
    def legibility(lines: list[Array]) -> float:
        texts, scores = _read(lines)
        return float(scores**4 @ [*map(len, texts)])

    return legibility(_turned(crops)) > legibility(crops)


def _straightened(boxes: Array) -> Array:
    """Return the boxes, turned so that the page's lines are level."""
    x, y = (boxes[:, 1] - boxes[:, 0]).sum(axis=0)
    level: Array = boxes @ np.array([[x, -y], [y, x]]) / np.hypot(x, y)
    return level


def _cut_at_gutters(crops: Sequence[Array], boxes: Array) -> tuple[list[Array], Array]:
    """Cut each line that was found running on into the next column.

    That shows as a wide space, which ends where several other lines begin.
    """
    pieces, corners, lefts = [], [], boxes[:, 0, 0]
    for crop, box, width, height in zip(crops, boxes, *_sizes(boxes), strict=True):
        cuts = [0]
        if width > 2 * height:
            darkest = crop[len(crop) // 5 : -len(crop) // 5, :, 0].min(axis=0)
            inked = np.flatnonzero(darkest <= (int(darkest.min()) + int(darkest.max())) / 2)
            for gap in np.flatnonzero(np.diff(inked) > GUTTER * height):
                start, end = inked[gap : gap + 2]
                if (abs(lefts - box[0, 0] - end + height / 4) < height / 2).sum() >= 2:
                    cuts.append((start + end) // 2)
        for start, end in pairwise([*cuts, crop.shape[1]]):
            pieces.append(crop[:, start:end])
            along = np.array([[start], [end], [end], [start]]) / crop.shape[1]
            corners.append(box[[0, 0, 3, 3]] + along * (box[1] - box[0]))
    return pieces, np.array(corners)


def _line(words: str, box: Array) -> TextLine:
    height = float(np.linalg.norm(box[3] - box[0]))
    left, right = box[:, 0].min(), box[:, 0].max()
    # A box is wider than its words, and may reach over a narrow gutter.
    spare = min(height, right - left) / 3
    return TextLine(words, left + spare, right - spare, box[:, 1].mean(), height)
