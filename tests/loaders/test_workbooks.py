import io
import zipfile
from datetime import datetime
from pathlib import Path

import pytest
import xlsxwriter
from xlfmt import format_value

from findspot.errors import FindspotError
from findspot.loaders.formats.workbook.showing import in_format
from tests.loaders.reading import bounds, keys, links, values

HEADER = ["subject", "predicate", "object", "date"]
DAY = datetime(1972, 3, 14)


def xlsx(*rows):
    """A pair is a value and its number format."""
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved) as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                value, code = cell if isinstance(cell, tuple) else (cell, "General")
                sheet.write(row, column, value, book.add_format({"num_format": code}))
    return saved.getvalue()


def rewritten(data, part, change):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(saved, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return saved.getvalue()


def test_numbers_are_the_names_that_their_cells_show(load):
    shown = {
        (1972.1, "0.00"): "1972.10",
        (1972.1, "General"): "1972.1",
        (7, "000"): "007",
        (12, '"INV-"0000'): "INV-0012",
        (0.125, 10): "12.50%",
        (1400, "[$£-809]#,##0"): "£1,400",
        (197204, "0000\\/00"): "1972/04",
        (197205, '0000"/"00'): "1972/05",
        (-3, "[<100]00;0.0"): "-3",
        ("12a", '"Lot "@'): "Lot 12a",
        ("Krater", "0.00"): "Krater",
        (5, ";;;"): "5",
        (1e30, "0.00"): str(int(1e30)),
        (1234567890123, "General"): "1234567890123",
    }
    reading = load(xlsx(HEADER, *(["Lenz", "gave", cell] for cell in shown)), "gifts.xlsx")
    assert [target for *_, target in links(reading)] == [*shown.values()]


@pytest.mark.parametrize(
    ("cell", "text", "days"),
    [
        ((DAY, "mmm yyyy"), "Mar 1972", ("1972-03-01", "1972-03-31")),
        ((DAY, 17), "Mar 1972", ("1972-03-01", "1972-03-31")),
        ((datetime(2003, 11, 1), "yyyy-mm"), "2003-11", ("2003-11-01", "2003-11-30")),
        ((DAY, "yyyy"), "1972", ("1972-01-01", "1972-12-31")),
        ((DAY, "d/m/yy"), "1972-03-14", ("1972-03-14", "1972-03-14")),
        ((DAY, '"before "mmm d, yyyy'), "before 1972-03-14", (None, "1972-03-13")),
        ((DAY, '"on "dddd d mmm yyyy'), "1972-03-14", ("1972-03-14", "1972-03-14")),
        ((DAY, 16), "14-Mar", (None, None)),
        ((1972, "#,##0"), "1,972", ("1972-01-01", "1972-12-31")),
    ],
)
def test_a_date_is_no_more_exact_than_its_cell_shows(load, cell, text, days):
    (claim,) = load(xlsx(HEADER, ["Lenz", "gave", "Krater", cell]), "gifts.xlsx").claims
    assert (claim.when.text, bounds(claim)) == (text, days)


def test_a_number_keeps_what_its_format_rounds_away(load):
    cells = [(1399.6, '"£"#,##0'), (1400.25, '"£"#,##0'), (1_540_000, '0.0,,"M"'), (0.125, "0%")]
    mapping = 'entities.lot = { name = "{lot}", numbers.price = "{price}" }'
    reading = load(xlsx(["lot", "price"], *(["Krater", c] for c in cells)), "lots.xlsx", mapping)
    assert [claim.value for claim in reading.claims] == [1399.6, 1400.25, 1_540_000, 12.5]
    assert [claim.quote for claim in reading.claims] == ["£1,400", "£1,400", "1.5M", "13%"]


def test_a_weight_is_zero_only_if_its_cell_holds_zero(load):
    rows = [["A", "B", (0.004, "0.00")], ["A", "C", (0, '0;0;"-"')]]
    reading = load(xlsx(["Source", "Target", "Weight"], *rows), "ties.xlsx")
    assert [claim.weight for claim in reading.claims] == [0.004]


def test_a_row_s_own_key_does_not_depend_on_formats(load):
    mapping = 'entities.lot = { name = "{lot}", without_key = "row" }'
    bare, formatted = (
        load(xlsx(["lot", "price"], ["Krater", price]), "lots.xlsx", mapping)
        for price in (1400, (1400, "#,##0.00"))
    )
    assert keys(bare) == keys(formatted)
    assert values(formatted) == [("Krater", "name", "Krater")]


@pytest.mark.parametrize(
    "code", ["0", "0.00", "0.0#", "000", "#.00", '"£"#,##0', "#,##0.00\\ [$€-407]"]
)
def test_the_quick_way_to_show_a_number_agrees_with_the_general_one(code):
    for number in (0.5, 2.5, 1.005, 7.0, 999.995, 1234567.891, -1400.0):
        assert in_format(number, code) == format_value(number, code)


def test_cells_need_no_addresses(load):
    book = xlsx(HEADER[:3], ["Lenz", "gave", (7, "000")])
    for address in (b' r="2"', b' r="A2"', b' r="B2"', b' r="C2"'):
        book = rewritten(book, "xl/worksheets/sheet1.xml", lambda x, a=address: x.replace(a, b""))
    assert links(load(book, "gifts.xlsx")) == [("Lenz", "gave", "007")]


def test_formats_that_cannot_be_read_are_not_passed_over(load):
    book = xlsx(HEADER[:3], ["Lenz", "gave", (7, "000")])
    book = rewritten(book, "xl/styles.xml", lambda xml: xml.replace(b'numFmtId="164"', b"", 1))
    with pytest.raises(FindspotError, match="formats of its cells cannot be read"):
        load(book, "gifts.xlsx")


@pytest.mark.parametrize("suffix", ["ods", "xls"])
def test_formats_and_merged_cells_as_libreoffice_saves_them(load, suffix):
    name = f"gifts.{suffix}"
    reading = load((Path(__file__).parent / "files" / name).read_bytes(), name)
    assert [
        (*link, c.when.text) for link, c in zip(links(reading), reading.claims, strict=True)
    ] == [
        ("Lenz", "gave", "1972.10", "Mar 1972"),
        ("Lenz", "gave", "1972.1", "1975"),
        ("Lenz", "gave", "007", "1976-05-04"),
        ("Keller", "gave", "007", "1976-05-04"),
        ("Keller", "gave", "007", "1976-05-04"),
    ]
    assert reading.claims[-1].locator == "row 9"


def test_days_before_1900_as_libreoffice_counts_them(load):
    shown = {
        (-10468, "d mmm yyyy"): "1871-05-03",
        (-10467.5, 14): "1871-05-03 12:00:00",
        (-10468, "mmm yyyy"): "May 1871",
        (-10468, "mmm-yy"): "May 1871",
        (-91249, "yyyy"): "1650",
        (16, 15): "1900-01-15",
        (29195, 14): "1979-12-06",
    }
    rows = (["Lenz", "gave", (0.5, "h:mm"), cell] for cell in shown)
    reading = load(xlsx(HEADER, *rows), "gifts.xlsx")
    assert [claim.when.text for claim in reading.claims] == [*shown.values()]
    assert bounds(reading.claims[2]) == ("1871-05-01", "1871-05-31")
    assert {target for *_, target in links(reading)} == {"12:00"}


def test_days_before_1900_in_an_xls(load):
    reading = load((Path(__file__).parent / "files" / "early.xls").read_bytes(), "early.xls")
    assert [f"B {bounds(claim)[0]}" for claim in reading.claims] == [t for *_, t in links(reading)]


def test_a_formula_that_was_never_calculated_is_named(load):
    book = xlsx(HEADER, ["Lenz", "gave", "Krater", "=1870+1"])
    assert load(book, "gifts.xlsx").notes == []
    book = rewritten(
        book, "xl/worksheets/sheet1.xml", lambda x: x.replace(b">0</v></c></row>", b"/></c></row>")
    )
    assert "that in D2 were saved with no result" in load(book, "gifts.xlsx").notes[0]
