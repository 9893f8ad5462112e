import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from findspot.errors import FindspotError
from findspot.record.dates import DateOrder, parse_typed, parse_when
from findspot.record.when import Day

BOUNDS = {
    "1972": "1972-01-01 1972-12-31",
    "[1972]": "1972-01-01 1972-12-31",
    "c. 1972": "1967-01-01 1977-12-31",
    "ca.1972": "1967-01-01 1977-12-31",
    "1972?": "1967-01-01 1977-12-31",
    "c. 1971-73": "1966-01-01 1978-12-31",
    "c. 1970 - c. 1980": "1965-01-01 1985-12-31",
    "1970s": "1970-01-01 1979-12-31",
    "the late 1970’s": "1970-01-01 1979-12-31",
    "1970s-80s": "1970-01-01 1989-12-31",
    "1800s": "1800-01-01 1899-12-31",
    "by 1985": "open 1985-12-31",
    "before 1985": "open 1984-12-31",
    "before c. 1970": "open 1975-12-31",
    "after 1933": "1934-01-01 open",
    "since March 1933": "1933-03-01 open",
    "1933-": "1933-01-01 open",
    "1971-73": "1971-01-01 1973-12-31",
    "1971–1973": "1971-01-01 1973-12-31",
    "1998–02": "1998-01-01 2002-12-31",
    "1910-11": "1910-01-01 1911-12-31",
    "between 1971 and 1973": "1971-01-01 1973-12-31",
    "from 1971 to 1973": "1971-01-01 1973-12-31",
    "March 1972": "1972-03-01 1972-03-31",
    "February 1972": "1972-02-01 1972-02-29",
    "03/1972": "1972-03-01 1972-03-31",
    "March-May 1972": "1972-03-01 1972-05-31",
    "3-5 March 1972": "1972-03-03 1972-03-05",
    "March 3-5, 1972": "1972-03-03 1972-03-05",
    "6 Dec. 1979": "1979-12-06 1979-12-06",
    "6 Dec. 1979 - 2 Jan. 1980": "1979-12-06 1980-01-02",
    "06-Dec-1979": "1979-12-06 1979-12-06",
    "Thursday, December 6th, 1979": "1979-12-06 1979-12-06",
    "6. Dezember 1979": "1979-12-06 1979-12-06",
    "6 de diciembre de 1979": "1979-12-06 1979-12-06",
    "25/12/1979": "1979-12-25 1979-12-25",
    "12/25/1979 3:30 PM": "1979-12-25 1979-12-25",
    "1979-12-06T23:30:00-05:00": "1979-12-06 1979-12-06",
    "19791206": "1979-12-06 1979-12-06",
    "1963-28-5": "1963-05-28 1963-05-28",
    "1912-11-00": "1912-11-01 1912-11-30",
    "26372": "1972-03-14 1972-03-14",
    "spring 1972": "1972-03-01 1972-05-31",
    "19th century": "1801-01-01 1900-12-31",
    "5th century BC": "-0499-01-01 -0400-12-31",
    "late fifth century B.C.E.": "-0499-01-01 -0400-12-31",
    "5th-4th century BC": "-0499-01-01 -0300-12-31",
    "2nd millennium BC": "-1999-01-01 -1000-12-31",
    "BC 44": "-0043-01-01 -0043-12-31",
    "15 March B.C. 44": "-0043-03-15 -0043-03-15",
    "c. BCE 450": "-0454-01-01 -0444-12-31",
    "B.C. 450-400": "-0449-01-01 -0399-12-31",
    "BC 27 - AD 14": "-0026-01-01 0014-12-31",
    "BC 27 - 14 AD": "-0026-01-01 0014-12-31",
    "24 August AD 79": "0079-08-24 0079-08-24",
    "24 Aug. 79 CE": "0079-08-24 0079-08-24",
    "-450": "-0449-01-01 -0449-12-31",
    "−450 to −400": "-0449-01-01 -0399-12-31",
    "515 BC": "-0514-01-01 -0514-12-31",
    "c. 500-450 B.C.": "-0504-01-01 -0444-12-31",
    "15 March 44 BC": "-0043-03-15 -0043-03-15",
    "27 BC - AD 14": "-0026-01-01 0014-12-31",
    "AD 14-37": "0014-01-01 0037-12-31",
    "before 500 BC": "open -0500-12-31",
    "10,000 BC": "-9999-01-01 -9999-12-31",
    "530-20 BC": "-0529-01-01 -0519-12-31",
    "ca. 480–70 B.C.": "-0484-01-01 -0464-12-31",
    "480/79 BC": "-0479-01-01 -0478-12-31",
    "1550–25 BCE": "-1549-01-01 -1524-12-31",
    "AD 117-38": "0117-01-01 0138-12-31",
    "100-50 BC": "-0099-01-01 -0049-12-31",
    "332-30 BC": "-0331-01-01 -0029-12-31",
    "530 to 20 BC": "-0529-01-01 -0019-12-31",
    "?–1952": "open 1952-12-31",
    "[?]-1952": "open 1952-12-31",
    "–1952": "open 1952-12-31",
    "- March 1952": "open 1952-03-31",
    "1952–?": "1952-01-01 open",
    "–0499": "-0499-01-01 -0499-12-31",
    "[197?]": "1970-01-01 1979-12-31",
    "c. 1998–02": "1993-01-01 2007-12-31",
    "187-": "1870-01-01 1879-12-31",
    "[187-?]": "1865-01-01 1884-12-31",
    "[18--]": "1800-01-01 1899-12-31",
    "[187-]-1885": "1870-01-01 1885-12-31",
    "before 187-": "open 1869-12-31",
    "AD 187-": "0187-01-01 open",
    "117-138": "0117-01-01 0138-12-31",
    "11 Feb 1731/2": "1732-02-11 1732-02-11",
    "March 3, 1699/1700": "1700-03-03 1700-03-03",
    "1731/32 Jan. 5": "1732-01-05 1732-01-05",
    "1731/32": "1731-01-01 1732-12-31",
    "Feb 1731/1735": "1731-02-01 1735-12-31",
    "not after 1871": "open 1871-12-31",
    "1871 or earlier": "open 1871-12-31",
    "4.VII.1871": "1871-07-04 1871-07-04",
    "4 x 1871": "1871-10-04 1871-10-04",
    "28 Dec - 3 Jan 1872": "1871-12-28 1872-01-03",
    "Winter 1871-72": "1871-12-01 1872-02-29",
    "winter 1899–1900": "1899-12-01 1900-02-28",
    "n.d.": "open open",
    "Unknown": "open open",
    # EDTF
    "1972-03": "1972-03-01 1972-03-31",
    "1972-03~": "1972-01-30 1972-05-01",
    "197X": "1970-01-01 1979-12-31",
    "1972-XX-XX": "1972-01-01 1972-12-31",
    "1972-22": "1972-06-01 1972-08-31",
    "1964/2008-06": "1964-01-01 2008-06-30",
    "1985-04-12/..": "1985-04-12 open",
    "../1985": "open 1985-12-31",
    "[1667,1668,1670]": "1667-01-01 1670-12-31",
    "[1670..1672]": "1670-01-01 1672-12-31",
    "-0499": "-0499-01-01 -0499-12-31",
    "Y-17000": "-17000-01-01 -17000-12-31",
}


@pytest.mark.parametrize("text", BOUNDS)
def test_a_date_keeps_its_words_and_gets_its_bounds(text):
    words, *bounds = parse_when(text)
    assert words == text
    assert " ".join(day.iso if day else "open" for day in bounds) == BOUNDS[text]


@pytest.mark.parametrize(
    "text",
    ["soon", "72", "0", "9999", "30 Feb 1972", "1900-02-29", "1973-1971", "6 Dec", "1.5"],
)
def test_what_is_no_date_is_refused(text):
    with pytest.raises(FindspotError, match="not a date"):
        parse_when(text)


def test_day_and_month_are_never_guessed():
    with pytest.raises(FindspotError, match="day or the month"):
        parse_when("03/04/1971")
    assert parse_when("03/04/1971", DateOrder.DMY).earliest == Day(1971, 4, 3)
    assert parse_when("03/04/1971", DateOrder.MDY).earliest == Day(1971, 3, 4)
    assert parse_when("71/04/03", DateOrder.YMD, 1900).earliest == Day(1971, 4, 3)
    assert parse_when("1929-7-11", DateOrder.YDM).earliest == Day(1929, 11, 7)
    assert parse_when("1929-07-11", DateOrder.DMY).earliest == Day(1929, 7, 11)


@pytest.mark.parametrize("text", ["06-Dec-79", "25/12/79", "Dec. 6, '79", "Dec-79"])
def test_a_century_is_never_guessed(text):
    with pytest.raises(FindspotError, match="which century"):
        parse_when(text)
    years = [parse_when(text, century=century).earliest.year for century in (1800, 1900, 1780)]
    assert years == [1879, 1979, 1879]


def test_who_types_a_month_that_could_be_years_is_asked():
    with pytest.raises(FindspotError, match="a month or a run of years"):
        parse_typed("2003-11")
    assert parse_typed("2005-03").latest == Day(2005, 3, 31)
    assert parse_typed("1971-73").latest == Day(1973, 12, 31)


def test_dates_before_year_one_compare():
    years = [parse_when(text).earliest for text in ("500 BC", "44 BC", "1 BC", "AD 1")]
    assert years == sorted(set(years))


PARTS = ["1972", "03", "5", "0", "-", "/", ".", " ", "BC", "c.", "by ", "March", "s", "?", "XX"]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PARTS), max_size=7), st.sampled_from([None, *DateOrder]))
def test_any_text_is_refused_or_has_ordered_bounds(parts, order):
    try:
        _, earliest, latest = parse_when("".join(parts), order)
    except FindspotError:
        return
    assert not (earliest and latest) or earliest.number <= latest.number
