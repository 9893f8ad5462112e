import io
import zipfile
from datetime import date

import pytest
from xlsxwriter import Workbook

from findspot import loaders
from findspot.errors import FindspotError
from tests.loaders.reading import bounds, keys, links, listed, values

HEADER = ["subject", "predicate", "object", "date"]
SALE = ("Varro", "sold to", "Keller")


def xlsx(merged=None, **sheets):
    saved = io.BytesIO()
    with Workbook(saved, {"default_date_format": "dd/mm/yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            if merged:
                sheet.merge_range(merged, "")
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return saved.getvalue()


def test_a_workbook_keeps_its_row_numbers_and_typed_cells(load):
    rows = [[], ["Sales"], [], HEADER, [7, "sold to", "007", date(1971, 4, 3)]]
    reading = load(xlsx(Sales=rows), "book.xlsx")
    assert links(reading) == [("7", "sold to", "007")]
    assert reading.claims[0].locator == "row 5"
    assert bounds(reading.claims[0]) == ("1971-04-03", "1971-04-03")


def test_every_sheet_is_loaded_or_listed(load):
    book = xlsx(Old=[HEADER, SALE], Empty=[], New=[SALE], Notes=[["Compiled in", "May"]])
    reading = load(book, "book.xlsx")
    assert [claim.locator for claim in reading.claims] == ["Old, row 2", "New, row 1"]
    assert len(reading.rejected) == 1 and "Notes" in listed(reading)[0]


def test_a_merged_cell_speaks_for_each_of_its_rows(load):
    book = xlsx("A2:A3", Sales=[HEADER, SALE, ["", "sold to", "Lenoir"]])
    assert links(load(book, "book.xlsx")) == [SALE, ("Varro", "sold to", "Lenoir")]


def test_each_sheet_can_have_its_own_mapping(load):
    book = xlsx(People=[["No", "Name"], [1, "Keller"]], Sales=[["Buyer", "Paid"], [1, 1.234]])
    mapping = """
    [sheets.People.entities]
    person = { key = "{No}", namespace = "client", name = "{Name}" }
    [sheets.Sales.entities]
    buyer = { key = "{Buyer}", namespace = "client", numbers = { paid = "{Paid}" } }
    """
    reading = load(book, "book.xlsx", mapping)
    assert keys(reading) == {"client:1"}
    assert [value for *_, value in values(reading)] == ["Keller", 1.234]
    with pytest.raises(FindspotError, match=r"“Sale” is absent. Did you mean “Sales”"):
        load(book, "book.xlsx", mapping.replace("Sales", "Sale"))


def test_opendocument(load):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    spaces = (
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {' '.join(spaces)}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sales"><table:table-row>{"".join(map(cell.format, SALE))}'
            "</table:table-row></table:table></office:spreadsheet></office:body>"
            "</office:document-content>",
        )
    assert links(load(saved.getvalue(), "book.ods")) == [SALE]


@pytest.mark.parametrize(
    "text",
    [
        '[{"subject": "Varro", "predicate": "sold to", "object": "Keller"}]',
        '{"head": "Varro", "relation": "sold to", "tail": "Keller"}',
        '[["Varro", "sold to", "Keller"]]',
        '{"title": "Sales", "triples": [["Varro", "sold to", "Keller"]]}',
        '[{"subject": {"name": "Varro"}, "predicate": "sold to", "object": {"name": "Keller"}}]',
        '{"nodes": [{"id": 1, "label": "Varro"}, {"id": 2, "label": "Keller"}],'
        ' "links": [{"source": 1, "target": 2, "label": "sold to"}]}',
    ],
)
def test_json(load, text):
    assert links(load(text, "claims.json")) == [SALE]


def test_json_lines_list_a_broken_line_and_keep_numbers_as_written(load):
    reading = load(
        '{"subject": 1.50, "predicate": "held", "object": ["A", "B"]}\n{"subject": \n'
        '{"subject": "C", "predicate": "held", "object": null}\n',
        "claims.jsonl",
    )
    assert links(reading) == [("1.50", "held", "A"), ("1.50", "held", "B")]
    assert listed(reading) == ["line 2", "line 3"]


def test_content_counts_for_more_than_a_name(load):
    assert links(load("Varro\tsold to\tKeller\n", "export.xls")) == [SALE]
    assert links(load(xlsx(Sales=[SALE]), "download")) == [SALE]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "empty"),
        ("a.csv", b"subject,predicate,object\n", "no rows"),
        ("a.csv", b"subject,predicate,date\nVarro,sold to,1972\n", "no “object” column"),
        ("a.csv", b"\x7fELF" + bytes(range(256)) * 8, "not text"),
        ("a.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 8, "a picture that is damaged"),
        ("a.csv", b"Varro sold it.\nKeller bought it.\n", "one column"),
        ("a.pdf", b"%PDF-1.7", "PDF"),
        ("a.xlsx", b"PK\x03\x04 cut short", "not a workbook"),
        ("a.json", b'[{"subject": "Varro",', "line 1"),
        ("a.xml", b"<catalogue/>", "not GraphML"),
        ("a.gexf", b"<gexf><graph>", "not valid XML"),
        ("a.ttl", b"@prefix a: <http://example.org/> . a:b a:c", "not valid"),
    ],
)
def test_bad_input_gets_one_message(load, name, content, cause):
    with pytest.raises(FindspotError, match=f"(?s){name}.*{cause}"):
        load(content, name)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FindspotError, match=r"absent\.csv: No such file"):
        loaders.read([tmp_path / "absent.csv"])


def test_a_folder_accounts_for_every_visible_file(save, tmp_path):
    for name in ("a.csv", "old/b.tsv", ".git/c.csv", "~$d.xlsx", "photo.jpg", "case/e.json"):
        save(name, "Varro,sold to,Keller\n")
    save("case/findspot.toml", "")
    readings = loaders.read([tmp_path, tmp_path / "a.csv"])
    assert [(r.title, len(r.claims), len(r.rejected)) for r in readings] == [
        ("a.csv", 1, 0),
        ("b.tsv", 1, 0),
        ("photo.jpg", 0, 1),
    ]
