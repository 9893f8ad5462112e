"""Pages that are pictures, read by the real models."""

import io
import os
import socket

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image
from pypdf import PdfReader, PdfWriter
from pypdf.generic import ContentStream

from findspot import loaders
from findspot.errors import BadFile
from findspot.loaders.formats.scans import ocr, pages
from findspot.record.documents import documents_in
from findspot.record.pictures import picture_of
from findspot.record.source import Cited
from tests.drawing import pot, sheet
from tests.typescript import error_rate, scanned, typed

FIRST = (
    "The krater that Giulio Varro sold to Anna Keller in March 1972 came, he says, from a tomb "
    "near Cerveteri. I have seen the polaroid, and it still has earth on it."
)
SECOND = (
    "The museum bought it two years later through an agent in Genève, who would not name the "
    "owner. No export licence has been found in the files of the ministry."
)
PAGE, OTHER = scanned(typed(FIRST)), scanned(typed(SECOND), skew=-3)


def saved(image, format, **options):
    """Pillow leaves its options on the images that it saves, so it gets copies."""
    if more := options.get("append_images"):
        options["append_images"] = [own.copy() for own in more]
    image.copy().save(data := io.BytesIO(), format, **options)
    return data.getvalue()


def printed(words=""):
    (figure := Figure()).text(0.05, 0.02, words)
    figure.savefig(data := io.BytesIO(), format="pdf", transparent=True)
    return data.getvalue()


def bound(*files, stamp=None):
    writer = PdfWriter()
    for file in files:
        page = writer.add_page(PdfReader(io.BytesIO(file)).pages[0])
        if stamp:
            page.merge_page(stamp)
    writer.write(data := io.BytesIO())
    return data.getvalue()


def document(reading):
    [found] = documents_in(Cited(claim, reading.source()) for claim in reading.claims)
    return found


def cited(found, word):
    start = found.text.index(word)
    return found.locator_of(start, start + len(word)).partition(", characters")[0]


def photograph():
    cloud = np.random.default_rng(0).integers(0, 255, (6, 8, 3), np.uint8)
    return Image.fromarray(cloud).resize((400, 300), Image.Resampling.BICUBIC)


def with_exif():
    (exif := Image.Exif())[0x112] = 5
    return saved(PAGE.transpose(Image.Transpose.TRANSPOSE), "JPEG", exif=exif)


def as_ink():
    return saved(
        Image.merge("LA", [Image.new("L", PAGE.size), PAGE.point(lambda v: 255 - v)]), "PNG"
    )


PICTURES = {
    "exif.jpg": with_exif,
    "left.png": lambda: saved(PAGE.rotate(90, expand=True), "PNG"),
    "right.JPEG": lambda: saved(PAGE.rotate(270, expand=True), "JPEG"),
    "upside-down.webp": lambda: saved(PAGE.rotate(180), "WEBP"),
    "sixteen-bits.tif": lambda: saved(Image.fromarray(np.asarray(PAGE) * np.uint16(257)), "TIFF"),
    "transparent.png": as_ink,
}


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_of_a_page_is_read_and_marked(load, name):
    found = document(load(PICTURES[name](), name))
    assert error_rate(found.text, FIRST) < 0.02
    assert cited(found, "polaroid") == "page 1 (OCR)"


def test_a_tiff_is_cited_by_page_and_its_blank_pages_are_listed(load):
    rest = [Image.new("L", (300, 400), 255), OTHER]
    reading = load(saved(PAGE, "TIFF", save_all=True, append_images=rest), "a.tiff")
    assert cited(document(reading), "Genève") == "page 3 (OCR)"
    assert reading.rejected == [("page 2", "No text was found there.")]


def test_the_photographs_among_a_tiffs_pages_of_text_are_its_only_pictures(load):
    reading = load(saved(PAGE, "TIFF", save_all=True, append_images=[pot(1), OTHER]), "a.tiff")
    assert [own[1] for own in map(picture_of, reading.claims) if own] == ["a.tiff, page 2"]
    assert reading.rejected == []


def test_a_pdfs_plate_is_not_listed_as_unread_and_its_blank_scan_is_no_picture(load):
    reading = load(bound(printed("A note."), saved(pot(1), "PDF"), saved(sheet(), "PDF")), "a.pdf")
    assert [own[1] for own in map(picture_of, reading.claims) if own] == ["a.pdf, page 2"]
    assert reading.rejected == [("page 3", "No text was found there.")]


def test_a_pale_print_with_a_typed_label_is_a_picture_and_a_document(load):
    card = typed(FIRST, height=1400).convert("RGB")
    card.paste(Image.blend(pot(1), Image.new("RGB", (320, 320), "white"), 0.8), (600, 600))
    reading = load(saved(card, "JPEG"), "a.jpg")
    assert "polaroid" in document(reading).text and any(map(picture_of, reading.claims))


def test_only_the_scanned_pages_of_a_pdf_are_marked(load):
    found = document(load(bound(printed("A covering note."), saved(PAGE, "PDF")), "a.pdf"))
    assert (cited(found, "covering"), cited(found, "polaroid")) == ("page 1", "page 2 (OCR)")
    assert "(OCR)" in found.locator_of(0, len(found.text))


def test_a_stamp_does_not_hide_a_scan(load):
    [stamp] = PdfReader(io.BytesIO(printed("Downloaded from the State Archive"))).pages
    found = document(load(bound(saved(PAGE, "PDF"), stamp=stamp), "a.pdf"))
    assert (cited(found, "polaroid"), found.text.count("State Archive")) == ("page 1 (OCR)", 1)


def test_a_plate_keeps_its_caption_and_hidden_text_counts_as_ocr(load):
    plate = saved(photograph(), "PDF")
    [caption] = PdfWriter(clone_from=io.BytesIO(printed("Plate 4: the krater"))).pages
    assert cited(document(load(bound(plate, stamp=caption), "a.pdf")), "krater")[:4] == "char"
    hidden = ContentStream(None, None)
    hidden.set_data(b"3 Tr " + caption.get_contents().get_data())
    caption.replace_contents(hidden)
    assert cited(document(load(bound(plate, stamp=caption), "a.pdf")), "krater") == "page 1 (OCR)"


def test_columns_are_read_down_and_a_table_across():
    page = scanned(typed(FIRST, SECOND, letters=33, heading="NOTES ON THE KRATER"), skew=-4)
    assert error_rate(ocr.recognise(page).text, f"NOTES ON THE KRATER {FIRST} {SECOND}") < 0.02
    table = typed(
        "A large red krater\nThe head of a king", "Sold to Anna Keller\nGiven to the town"
    )
    assert ocr.recognise(scanned(table)).text.splitlines() == [
        "A large red krater Sold to Anna Keller",
        "The head of a king Given to the town",
    ]


def test_a_page_that_is_hard_to_read_is_listed(load):
    page = Image.new("L", (PAGE.width, 2 * PAGE.height), 235)
    page.paste(PAGE), page.paste(scanned(typed(SECOND), blur=4), (0, PAGE.height))
    [(place, reason)] = load(saved(page, "PNG"), "a.png").rejected
    assert place == "page 1" and "unsure" in reason


def test_a_photograph_is_a_picture_and_no_document(save, tmp_path, load):
    label = saved(scanned(typed("Inv. 1972.11 Harlow Museum")), "PNG")
    save("a.txt", FIRST), save("b.jpg", saved(photograph(), "JPEG")), save("c.png", label)
    text, plain, labelled = loaders.read([tmp_path])
    assert [own.claims[-1].predicate for own in (text, plain, labelled)] == [
        "text",
        *["picture"] * 2,
    ]
    assert not load(saved(PAGE, "PNG"), "page.png").pictures
    assert "Harlow" in document(load(label, "c.png", format="jpg")).text
    save("d.csv", "Title,Price\nUrn,5\n")
    with pytest.raises(BadFile, match=r"^Cannot load \S+d\.csv"):
        loaders.read([tmp_path])


def test_a_page_is_read_once_and_nothing_is_fetched(save, tmp_path, monkeypatch):
    ocr._engine.cache_clear()
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("It went online."))
    path = save("a.png", saved(PAGE, "PNG"))
    [first] = loaders.read([path], cache=tmp_path / "cache")
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
    monkeypatch.setattr(ocr, "recognise", lambda _: pytest.fail("It was read again."))
    assert loaders.read([path], cache=tmp_path / "cache") == [first]


def test_damage_and_limits_are_named(load):
    with pytest.raises(BadFile, match="damaged"):
        load(saved(PAGE, "JPEG")[:5000], "a.jpg")
    with pytest.raises(BadFile, match="150,000,000 pixels"):
        load(saved(Image.new("1", (13_000, 12_000)), "PNG"), "a.png")
    many = [dot := Image.new("1", (1, 1))] * pages.MAX_SCANNED_PAGES
    with pytest.raises(BadFile, match="limit of 2,000"):
        load(saved(dot, "PDF", save_all=True, append_images=many), "a.pdf")
