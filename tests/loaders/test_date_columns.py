import pytest

from findspot.errors import FindspotError
from findspot.record.dates import DateOrder
from findspot.record.when import When
from tests.loaders.reading import bounds, listed

MAPPING = """
entities = { a.name = "{subject}", b.name = "{object}" }
claims = [{ subject = "a", predicate = "met", object = "b", date = "{date}" }]
"""


def dated(*dates):
    return "subject,predicate,object,date\n" + "".join(f"A,met,B,{date}\n" for date in dates)


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["2003-11", "2005-03"], ("2003-11-01", "2003-11-30")),
        (["2003/11", "2005/03/04"], ("2003-11-01", "2003-11-30")),
        (["1971-3", "1971-1"], ("1971-03-01", "1971-03-31")),
        (["before 2003-11", "2005-03"], (None, "2003-10-31")),
        (["2003-11", "1971-73"], ("2003-01-01", "2011-12-31")),
        (["1910-11", "1921-1938"], ("1910-01-01", "1911-12-31")),
        (["1998-02", "1971-73"], ("1998-01-01", "2002-12-31")),
        (["1998-02", "1972"], ("1998-02-01", "1998-02-28")),
        (["1971-73", "2003-11-04"], ("1971-01-01", "1973-12-31")),
    ],
)
def test_a_column_tells_months_from_runs_of_years(load, cells, first):
    claim = load(dated(*cells)).claims[0]
    assert (claim.when.text, bounds(claim)) == (cells[0], first)


@pytest.mark.parametrize("others", [[], ["1972"], ["2005-03", "1971-73"]])
def test_a_column_that_does_not_tell_them_apart_asks(load, others):
    text = dated("2003-11", *others)
    with pytest.raises(FindspotError, match=r"“2003-11” could be a month.*date_order=.ymd"):
        load(text)
    assert bounds(load(text, date_order=DateOrder.YMD).claims[0])[1] == "2003-11-30"
    assert bounds(load(text, date_order=DateOrder.DMY).claims[0])[1] == "2011-12-31"


def test_among_periods_a_leading_hyphen_is_an_open_start(load):
    reading = load(dated("?–1952", "–1952", "-1952"))
    assert list(map(bounds, reading.claims)) == [(None, "1952-12-31")] * 3
    assert reading.notes == ["In “date”, “-1952” was read as until 1952."]


@pytest.mark.parametrize("others", [[], ["1921-1938", "-0499"], ["1921-1938", "500 BC"]])
def test_elsewhere_it_is_a_minus_sign_and_is_noted(load, others):
    reading = load(dated("-1952", *others))
    assert bounds(reading.claims[0])[0] == "-1952-01-01"
    assert "the year 1953 BC" in reading.notes[0]


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["25/04/21", "03/04/1819"], "1821-04-25"),
        (["25/04/21", "1938"], "1921-04-25"),
        (["6 Dec. 02", "1898", "1899"], "1902-12-06"),
        (["28/04/03", "33/01/02", "1930"], "1928-04-03"),
        (["6 Dec. 98", "2003-11-04"], "1998-12-06"),
    ],
)
def test_a_column_settles_its_century(load, cells, first):
    assert bounds(load(dated(*cells)).claims[0]) == (first, first)


@pytest.mark.parametrize("others", [[], ["1821", "1921"], ["1870"], ["1815", "6 Dec. 70"]])
def test_a_column_that_does_not_show_its_century_asks(load, others):
    text = dated("25/04/21", *others)
    with pytest.raises(FindspotError, match=r"two digits.*century=1800"):
        load(text)
    assert bounds(load(text, mapping=f"century = 1800{MAPPING}").claims[0])[0] == "1821-04-25"


@pytest.mark.parametrize("cell", ["21", "'21"])
def test_two_digits_alone_are_a_year_in_a_column_of_them(load, cell):
    with pytest.raises(FindspotError, match="two digits"):
        load(dated(cell))
    (claim,) = load(dated(cell), century=1800).claims
    assert (claim.when.text, bounds(claim)) == (cell, ("1821-01-01", "1821-12-31"))


def test_years_alone_still_need_their_century(load):
    by_year = MAPPING.replace("date =", 'precision = "year", date =')
    with pytest.raises(FindspotError, match="two digits"):
        load(dated("03/04/21"), mapping=by_year)
    assert load(dated("03/04/21", "1919"), mapping=by_year).claims[0].when.text == "1921"


def test_a_century_is_given_by_a_year(load):
    with pytest.raises(FindspotError, match="`century` must be a year such as 1800"):
        load(dated("25/04/21"), mapping=f"century = 19{MAPPING}")


PERIODS = "subject,predicate,object,start,end\n"


@pytest.mark.parametrize("mapping", [None, MAPPING.replace('{date}"', '{start}", until = "{end}"')])
@pytest.mark.parametrize(
    ("cells", "days", "fault"),
    [
        ("530,520 BC", ("-0529-01-01", "-0519-12-31"), None),
        ("1871,75", ("1871-01-01", "1875-12-31"), None),
        ("March,May 1871", ("1871-03-01", "1871-05-31"), None),
        ("1871,present", ("1871-01-01", None), None),
        ("1880,1871", (None, None), "ends before it starts"),
        ("1871,his death", ("1871-01-01", None), "no latest day"),
        ("his youth,1871", (None, "1871-12-31"), "no earliest day"),
    ],
)
def test_a_period_in_two_cells_reads_as_it_would_in_one(load, mapping, cells, days, fault):
    reading = load(f"{PERIODS}A,met,B,{cells}\nA,met,C,1860,1865\n", mapping=mapping)
    assert bounds(reading.claims[0]) == days
    assert [fault in reason for _, reason in reading.rejected] == ([True] if fault else [])


@pytest.mark.parametrize("others", [[], ["1721-1738"], ["1735-03-04"]])
def test_a_dual_date_is_one_day_in_any_column(load, others):
    claim = load(dated("11 Feb 1731/2", *others)).claims[0]
    assert (claim.when.text, bounds(claim)) == ("11 Feb 1731/2", ("1732-02-11", "1732-02-11"))


def test_a_column_of_excel_s_months_shows_that_two_digits_are_a_year(load):
    assert bounds(load(dated("Dec-05", "Mar-72"), century=1900).claims[0])[0] == "1905-12-01"
    assert bounds(load(dated("Dec-05", "1972")).claims[0]) == (None, None)


def test_the_note_on_serial_dates_quotes_a_cell(load):
    assert "such as 29195 " in load(dated("29195")).notes[0]


def test_seasons_run_over_the_end_of_a_century(load):
    reading = load(dated("1898-99", "1899-00", "1899-02", "1895-05"))
    assert [claim.when.latest.year for claim in reading.claims] == [1899, 1900, 1902, 1905]
    assert bounds(load(dated("1899-00", "1872-03")).claims[0])[1] == "1899-12-31"
    with pytest.raises(FindspotError, match="1899-1902"):
        load(dated("1898-99", "1899-02", "1899-03-04"))


def test_among_dates_bc_one_with_no_era_is_listed(load):
    reading = load(dated("530 BC", "6th c. BC", "44 BC", "AD 120", "5th century", "520", "9 BC"))
    assert listed(reading) == ["row 6", "row 7"]
    assert listed(load(dated("450 BC - 400", "100 BC - 200"))) == ["row 2"]
    reading = load(dated("7th century", "1871", "1880", "530 BC"))
    assert bounds(reading.claims[0])[0] == "0601-01-01"
    assert "read as AD" in reading.notes[0]


def test_a_mistyped_year_is_no_serial_date(load):
    reading = load(dated("18711", "2871", "1870", "1872", "1875"))
    assert [claim.when for claim in reading.claims[:2]] == [When("18711"), When("2871")]
    assert (listed(reading), reading.notes) == (["row 2", "row 3"], [])
    assert bounds(load(dated("29195", "1972", "3 May 1975")).claims[0])[0] == "1979-12-06"


def test_years_that_are_plain_numbers_have_their_era_in_their_sign(load):
    cells = ["-450", "-1550", "-44", "-1", "79", "520"]
    reading = load(dated(*cells))
    assert [claim.when.earliest.year for claim in reading.claims] == [-449, -1549, -43, 0, 79, 520]
    assert ([claim.when.text for claim in reading.claims], reading.rejected) == (cells, [])


@pytest.mark.parametrize("cell", ["-72", "-1", "-999", "b.c. 1820"])
def test_what_only_looks_ancient_among_modern_dates_is_listed(load, cell):
    reading = load(dated(cell, "1971"))
    assert (bounds(reading.claims[0]), listed(reading)) == ((None, None), ["row 2"])
