"""Scans and archives, from the file to the citation."""

import pytest

import findspot
from findspot.api.uploads import Upload
from findspot.loaders.formats.scans import ocr
from findspot.record.source import NO_OPTIONS
from findspot.util.notices import held_back
from tests.api.test_uploads import book, dropped, load
from tests.loaders.test_archives import SALE, zipped
from tests.loaders.test_scans import OTHER, PAGE, saved

LETTER = "From: a@a.test\nTo: b@a.test\n\nWords"


def titles(case):
    return sorted(source["title"] for source in findspot.sources(case))


def test_a_skewed_and_blurred_typescript_is_loaded_searched_and_cited(case, tmp_path):
    OTHER.copy().save(tmp_path / "letter.pdf", save_all=True, append_images=[PAGE.copy()])
    findspot.load(case, tmp_path / "letter.pdf")
    [hit] = findspot.search(case, 'polaroids "tomb near Cerveteri"')
    assert hit["source"] == "letter.pdf"
    assert hit["locator"].startswith("page 2 (OCR), characters ")
    assert "I have seen the polaroid" in " ".join(hit["quote"].split())
    findspot.extract(case)
    [hit] = findspot.search(case, naming="Giulio Varro")
    assert "page 2 (OCR)" in hit["locator"]
    mentions = [claim for claim, _ in case.record().stated if claim.excerpt]
    assert mentions and all("(OCR)" in claim.locator for claim in mentions)


def test_the_preview_reads_a_scan_for_every_later_load(case, tmp_path, monkeypatch):
    case.create()
    upload = Upload(case, [("a.png", data := saved(PAGE, "PNG"))])
    assert "by OCR" in upload.preview(NO_OPTIONS, {}).notes[0]
    monkeypatch.setattr(ocr, "recognise", lambda _: pytest.fail("It was read again."))
    assert upload.load(NO_OPTIONS._replace(century=1900), {})["claims"] == 2
    (tmp_path / "copy.png").write_bytes(data)
    assert findspot.load(case, tmp_path / "copy.png")["claims"] == 0


def test_the_mark_of_ocr_outlasts_an_export(case, tmp_path):
    (tmp_path / "a.png").write_bytes(saved(PAGE, "PNG"))
    findspot.load(case, tmp_path / "a.png")
    findspot.export(case, tmp_path / "all.csv")
    findspot.withdraw(case, "a.png")
    findspot.load(case, tmp_path / "all.csv")
    [document] = case.record().documents.values()
    assert document.locator_of(0, 3) == "a.png, page 1 (OCR), characters 0–3"


def test_an_archive_is_corrected_and_withdrawn_as_a_folder_is(case, tmp_path):
    (path := tmp_path / "a.zip").write_bytes(zipped({"a.csv": SALE, "b.eml": LETTER}))
    findspot.load(case, path)
    path.write_bytes(zipped({"a.csv": "Varro,sold to,Lenz\n", "b.eml": LETTER}))
    assert findspot.load(case, path)["replaced"] == 1
    findspot.withdraw(case, "a.zip")
    assert titles(case) == []
    path.write_bytes(zipped({"a.csv": SALE}))
    findspot.load(case, path)
    (tmp_path / "b.zip").write_bytes(zipped({"a.csv": "Varro,sold to,Ode\n"}))
    assert findspot.load(case, tmp_path / "b.zip", replaces=path)["replaced"] == 1


def test_an_uploaded_archive_is_kept_for_as_long_as_it_has_a_source(case):
    uploads = case.folder / "uploads"
    files = {"in/a.csv": SALE, "book.xlsx": book("Urn"), "b.eml": LETTER}
    upload, mappings = dropped(case, a_zip=zipped(files | {"c.doc": "x"}))
    assert [*upload.preview(NO_OPTIONS, mappings).bad] == ["a.zip/c.doc"]
    upload.load(NO_OPTIONS, mappings)
    assert titles(case) == ["a.csv", "a.zip", "book.xlsx"]
    assert [path.name for path in upload.paths if path.exists()] == ["a.zip"]
    assert load(case, a_zip=zipped(files | {"in/a.csv": "Varro,sold to,Ode\n"}))["replaced"] == 1
    assert len([*uploads.glob("withdrawn/*/a.zip")]) == 1
    with held_back() as notices:
        findspot.withdraw(case, "a.csv")
    assert "backups still hold" in notices[0]
    findspot.withdraw(case, "a.zip")
    assert (titles(case), (uploads / "a.zip").exists()) == ([], False)
