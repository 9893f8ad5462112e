"""Captions in a PDF, however its pages break. In a layout, a digit is a picture of that pot."""

import io

import matplotlib.pyplot as plt
import pytest
from matplotlib.backends.backend_pdf import PdfPages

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
