"""Captions in a PDF, however its pages break. In a layout, a digit is a picture of that pot."""

import io

import matplotlib.pyplot as plt
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from pypdfium2 import PdfDocument

from findspot.loaders.formats.captions import captions_in
from findspot.record.pictures import picture_of
from tests.drawing import pot

A, B, C = "Lot 1. An amphora", "Lot 2. A krater", "Lot 3. A hydria"


def catalogue(*pages):
    """Each page is filled from its head, and its pictures share the room that its text leaves."""
    with PdfPages(file := io.BytesIO()) as pdf:
        for number, parts in enumerate(pages, 1):
            figure, top = plt.figure(figsize=(8, 11)), 0.92
            pictures = [part for part in parts if isinstance(part, int)]
            for part in parts:
                if part in pictures:
                    height = (0.84 - 0.04 * (len(parts) - len(pictures))) / len(pictures)
                    axes = figure.add_axes((0.2, top - height, 0.6, height), xticks=[], yticks=[])
                    axes.imshow(pot(part), aspect="auto")
                    top -= height
                else:
                    figure.text(0.2, top - 0.015, part, va="top")
                    top -= 0.04
            figure.text(0.5, 0.04, str(number))
            pdf.savefig(figure)
            plt.close(figure)
    return file.getvalue()


LAYOUTS = {
    "one runs over": ([[1, A, 2], [B, 3, C]], [A, B, C]),
    "all run over": ([[1], [A, 2], [B, 3], [C]], [A, B, C]),
    "one is left behind": ([[A, 1, B], [2, C, 3]], [A, B, C]),
    "all are left behind": ([[A], [1, B], [2, C], [3]], [A, B, C]),
    "entries follow plates": ([[1], [A], [2], [B]], [A, B]),
    "entries face plates": ([[A], [1], [B], [2]], [A, B]),
    "over, after a cover": ([[9], [A, 1], [B, 2]], [None, A, B]),
    "over, before an entry with no picture": ([[A, 1], [B, 2], [C]], [A, B]),
    "under, after an entry with no picture": ([[C], [1, A], [2, B]], [A, B]),
    "either side would do": ([[A], [1], [B], [2], [C]], [None, None]),
    "a heading is none": ([[1, A, 2], ["Roman Glass", "Of the first century"]], [A, None]),
    "several entries are none": ([[1, A, 2], [B, C]], [A, None]),
}


@pytest.mark.parametrize("pages, expected", LAYOUTS.values(), ids=LAYOUTS)
def test_each_picture_gets_its_own_caption_or_none(load, pages, expected):
    claims = load(catalogue(*pages), "sale.pdf").claims
    assert [claim.quote for claim in claims if picture_of(claim)] == expected


def captions(*pages):
    """Parts are (left, top, text) or (left, top, width, height), in points from the top left."""
    with PdfPages(file := io.BytesIO()) as pdf:
        for parts in pages:
            figure = Figure(figsize=(600 / 72, 840 / 72))
            for left, top, text in (own for own in parts if len(own) == 3):
                figure.text(left / 600, 1 - top / 840, text, va="top", size=9)
            pdf.savefig(figure)
    boxes = {
        number: [(x, 840 - y - size[1], x + size[0], 840 - y) for x, y, *size in parts if size[1:]]
        for number, parts in enumerate(pages, 1)
    }
    found = captions_in(PdfDocument(file.getvalue()), {n: x for n, x in boxes.items() if x}, ())
    return [own for page in found.values() for own in page]


def lot(left, top, title, last="£4,000-6,000"):
    return [(left, top, title), (left, top + 28, f"Provenance: Varro, Geneva.\n{last}")]


def foot(number, top=805):
    return 60, top, f"{number} Fine Antiquities"


PLATE = 60, 60, 480, 680
PLACED = {
    "left and right in turn": (
        [
            [
                *[(340, 70, 200, 200), (60, 300, 200, 200), (340, 530, 200, 200)],
                *[*lot(60, 70, A), *lot(280, 300, B), *lot(60, 530, C)],
            ]
        ],
        [A, B, C],
    ),
    "a running foot": ([[PLATE, foot(41)], [PLATE, foot(42)]], ["", ""]),
    "a high running foot": ([[PLATE, foot(41, 760)], [PLATE, foot(42, 760)]], ["", ""]),
    "the plates' own numbers": (
        [[PLATE, (60, 785, "Plate 1")], [PLATE, (60, 785, "Plate 2")]],
        ["Plate 1", "Plate 2"],
    ),
    "an estimate under each": (
        [
            [
                *[(60, 70, A), (60, 90, 250, 250), (60, 348, "Estimate £400")],
                *[(60, 385, B), (60, 405, 250, 250), (60, 663, "Estimate £900")],
            ]
        ],
        [A, B],
    ),
    "whole entries over": (
        [[*lot(60, 70, A), (60, 130, 250, 220), *lot(60, 370, B), (60, 430, 250, 220)]],
        [A, B],
    ),
    "the seller first": (
        [[(60, 70, 250, 250), (60, 328, "PROPERTY OF A SWISS GENTLEMAN"), *lot(60, 356, A)]],
        [A],
    ),
    "a number that refers to an entry": (
        [[*lot(60, 70, A), *lot(60, 170, B), (310, 70, 230, 300), (310, 376, "2")]],
        [B],
    ),
    "a number apart from its title": (
        [[(60, 70, 250, 250), (60, 328, "7"), (90, 328, "An amphora")]],
        ["7 An amphora"],
    ),
    "entries that say where the picture is": (
        [[*lot(60, 70, A, "Illustrated opposite"), *lot(60, 300, B, "Not illustrated")], [PLATE]],
        [A],
    ),
    "an entry in the next column": (
        [
            [
                *[(60, 70, 220, 250), *lot(60, 330, A), (60, 480, 220, 280)],
                *[*lot(310, 70, B), (310, 150, 220, 250), *lot(310, 410, C)],
            ]
        ],
        [A, B, C],
    ),
    "several entries beside one picture": (
        [[*lot(60, 70, A), *lot(60, 170, B), (310, 70, 230, 300)]],
        [""],
    ),
    "no numbers": (
        [[(60, 70, "It was found in a tomb."), (60, 90, 250, 250), (60, 348, "The krater")]],
        ["The krater"],
    ),
}


@pytest.mark.parametrize("pages, expected", PLACED.values(), ids=PLACED)
def test_the_caption_is_the_title_of_the_pictures_own_entry(pages, expected):
    assert captions(*pages) == expected
