"""Prose in each format, and in a table's column."""

import zipfile

import docx
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from findspot import loaders
from findspot.errors import FindspotError
from tests.loaders.test_archives import zipped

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


def test_a_blank_pdf_is_named_as_such_and_does_not_keep_a_folder_out(write, tmp_path):
    with pytest.raises(FindspotError, match=r"scan\.pdf.*no text layer"):
        loaders.read([pdf(tmp_path / "scan.pdf", "")])
    pdf(tmp_path / "half.pdf", WORDS, "")
    half, scan = loaders.read([tmp_path])
    assert (half.rejected, len(half.claims)) == ([("page 2", "No text was found there.")], 2)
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


def test_an_odt_gives_what_a_reader_sees_and_then_its_notes(load):
    content = """<document-content xmlns="urn:oasis:names:tc:opendocument:xmlns:text:1.0">
    <body><text><tracked-changes><p>Struck out</p></tracked-changes><h>Sales</h>
    <list><list-item><p>Var<span>rò</span><note><note-citation>1</note-citation><note-body>
    <p>A dealer.</p></note-body></note><s/>sold<annotation><p>Check</p></annotation> it.</p>
    </list-item></list></text></body></document-content>"""
    kind = {"mimetype": "application/vnd.oasis.opendocument.text", "META-INF/manifest.xml": ""}
    data = zipped(kind | {"content.xml": content}, zipfile.ZIP_STORED)
    assert load(data, "a.odt").claims[1].value == "Sales\n\nVarrò sold it.\n\nA dealer."


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (rb"\ansi Gen\'e8ve\par \u-10179?\u-8704? \{b\}", "Genève\n\n😀 {b}"),
        (rb"\ansi\ansicpg1251 " + "Москва".encode("cp1251"), "Москва"),
        (rb" A{\pict\bin3 }{}} b", "A b"),
        (rb"\trowd\cellx9 A\cell B\cell\row", "A\n\nB"),
        (rb"\mac Gen\'8fve", "Genève"),
        (
            rb" Varro{\*\footnote A {\i dealer}.} sold{\deleted  two} it.",
            "Varro sold it.\n\nA dealer.",
        ),
        (rb' {\field{\*\fldinst{HYPERLINK "http://a.test"}}{\fldrslt{\ul a b}}} c', "a b c"),
    ],
)
def test_rtf_gives_what_a_reader_sees_under_any_name(load, source, text):
    assert load(rb"{\rtf1%b}" % source, "a.doc").claims[1].value == text


def test_rtf_that_is_cut_short_is_refused(load):
    with pytest.raises(FindspotError, match="cut short"):
        load(rb"{\rtf1 Varro {\b sold", "a.rtf")
