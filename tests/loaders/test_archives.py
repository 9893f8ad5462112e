"""Zip archives, and formats that are only named."""

import io
import zipfile

import pytest

from findspot import loaders
from findspot.errors import BadFile
from tests.loaders.outlook import compound_file
from tests.loaders.reading import links
from tests.loaders.test_formats import xlsx

SALE = "Varro,sold to,Keller\n"
FILES = {
    "a.csv": SALE,
    "notes/Genève.txt": "Varro came to Geneva.",
    "notes/book.xlsx": xlsx(Sheet1=[["Keller", "sold to", "Lenz"]]),
    "notes/old.doc": "x",
    "mail/cur/1": "From: a@a.test\nTo: b@a.test\n\nWords",
    "mail/.Sent/cur/2": "From: b@a.test\nTo: a@a.test\n\nMore words",
    "__MACOSX/._a.csv": "x",
    ".git/b.csv": SALE,
    "case/findspot.toml": "",
    "case/c.csv": SALE,
}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_an_archive_is_read_as_its_folder_is(save, tmp_path, method):
    for name, content in FILES.items():
        save(f"papers/{name}", content)
    folder = loaders.read([tmp_path / "papers"])
    archive = loaders.read([save("papers.zip", zipped(FILES, method))])
    assert [r.title for r in archive] == [
        "a.csv",
        "Genève.txt",
        "book.xlsx",
        "papers.zip",
        "old.doc",
    ]
    assert [(r.claims, r.rejected) for r in archive] == [(r.claims, r.rejected) for r in folder]
    assert archive[0].path == str(tmp_path / "papers.zip/a.csv")


def test_no_name_leads_out_and_nothing_is_written(save, tmp_path):
    path = save("in/a.zip", zipped({"../b.csv": SALE, "/c.csv": SALE, "C:\\d\\e.csv": SALE}))
    places = [reading.path for reading in loaders.read([path])]
    assert places == [str(path / name) for name in ("b.csv", "c.csv", "d/e.csv")]
    assert [*tmp_path.rglob("*")] == [path.parent, path]


def test_a_folders_archives_are_opened_but_not_those_inside_them(save, tmp_path):
    save("a.zip", zipped({"a.csv": SALE, "inner.zip": zipped({"b.csv": SALE})}))
    save("broken.zip", zipped({"c.csv": SALE})[:40])
    good, inner, broken = loaders.read([tmp_path])
    assert links(good) == [("Varro", "sold to", "Keller")]
    assert "inside an archive" in inner.rejected[0].reason
    assert "damaged" in broken.rejected[0].reason


def test_an_office_file_is_no_archive(load):
    assert links(load(FILES["notes/book.xlsx"], "book.zip")) == [("Keller", "sold to", "Lenz")]


def locked():
    data = bytearray(zipped({"a.csv": SALE}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


REFUSED = {
    "backup.zip": (zipped({"case.json": "{}", "claims.jsonl": ""}), "backup.*findspot.restore"),
    "locked.zip": (locked(), "password"),
    "bzip.zip": (zipped({"a.csv": SALE}, zipfile.ZIP_BZIP2), "unusual method"),
    "twins.zip": (zipped({"a.csv": SALE, "./a.csv": SALE}), "one name"),
    "empty.zip": (zipped({}), "holds no file that can be read"),
    "old.zip": (zipped({"a.doc": "x"}), "a.doc: It is an old Word document"),
    "a.doc": (compound_file({"WordDocument": b"x"}), "old Word document.*docx"),
    "word": (compound_file({"WordDocument": b"x"}), "old Word document.*docx"),
    "a.pages": (zipped({"Index/Document.iwa": "x"}), "Apple Pages.*docx"),
    "a.epub": (zipped({"mimetype": "application/epub+zip"}), "EPUB.*PDF"),
    "a.pst": (b"!BDN\0", "Outlook mailbox.*mbox"),
    "a.csv": (b"Rar!\x1a\x07\0", "RAR archive. Unpack"),
    "a.7z": (b"7z\xbc\xaf\0", "7-Zip archive. Unpack"),
    "a.MP3": (b"ID3\0", "sound recording.*transcript"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_format_and_what_to_do(load, name):
    data, message = REFUSED[name]
    with pytest.raises(BadFile, match=message):
        load(data, name)
