"""Prose in each format, and in a table's column."""

import docx
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from findspot import loaders
from findspot.errors import FindspotError

WORDS = "Giulio Varro, a dealer in Rome, sold a krater to Anna Keller."


def texts(*paths, **options):
    claims = (claim for reading in loaders.read(paths, **options) for claim in reading.claims)
    return {claim.subject.name: claim.value for claim in claims if claim.predicate == "text"}


def pdf(path, *pages):
    with PdfPages(path) as file:
        for words in pages:
            figure = Figure()
            figure.text(0, 0.5, words)
            file.savefig(figure)
    return path


def test_each_format_gives_its_words(write, tmp_path):
    document = docx.Document()
    document.add_table(1, 1).cell(0, 0).text = WORDS
    document.save(tmp_path / "a.docx")
    write("a.txt", WORDS), write("a.md", WORDS), pdf(tmp_path / "a.pdf", WORDS)
    write("a.html", f"<!DOCTYPE html><title>x</title><script>y</script><p>{WORDS}</p>")
    found = {name: text.strip() for name, text in texts(tmp_path).items()}
    assert found == {f"a.{suffix}": WORDS for suffix in ("docx", "html", "md", "pdf", "txt")}


def test_a_text_is_stored_character_for_character(tmp_path):
    (path := tmp_path / "a.txt").write_bytes("Varrò\u200b came.\r\n\r\n  He left.".encode("utf-16"))
    assert texts(path) == {"a.txt": "Varrò\u200b came.\r\n\r\n  He left."}


def test_a_scan_is_named_as_such_and_does_not_keep_a_folder_out(write, tmp_path):
    with pytest.raises(FindspotError, match=r"scan\.pdf.*no text layer"):
        loaders.read([pdf(tmp_path / "scan.pdf", "")])
    pdf(tmp_path / "half.pdf", WORDS, "")
    half, scan = loaders.read([tmp_path])
    assert (half.rejected, len(half.claims)) == ([("page 2", "It has no text layer.")], 2)
    assert "no text layer" in scan.rejected[0].reason


def test_a_column_of_prose_is_found_or_named(write):
    long = write("a.csv", "filename,full-text", f'one.txt,"{WORDS * 5}"', "two.txt,")
    assert texts(long) == {"one.txt": WORDS * 5}
    short = write("b.csv", "title;summary", f"One;{WORDS}")
    assert texts(short, text_column="Summary") == {"One": WORDS}
    with pytest.raises(FindspotError, match="column headed “body”"):
        texts(short, text_column="body")


def test_provenance_belongs_to_objects_that_their_ids_keep_apart(write):
    rows = (f"{n},Krater,1900,Giulio Varro; gift to Harlow Museum in 1950" for n in (1, 2))
    [reading] = loaders.read([write("a.csv", "Inv No,Title,Made,Provenance", *rows)])
    assert len({claim.subject for claim in reading.claims}) == 2
    assert {claim.predicate for claim in reading.claims} == {"type", "provenance", "Inv No", "Made"}
