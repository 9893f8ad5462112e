"""The ways to write one day, month, year or period. Each form reads lower-case words."""

import re
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from findspot.errors import FindspotError
from findspot.record.spans import Span, shifted
from findspot.record.when import Day


class DateOrder(StrEnum):
    """The order of day, month and year in a date of figures."""

    DMY = "dmy"
    MDY = "mdy"
    YMD = "ymd"
    YDM = "ydm"


class Style(NamedTuple):
    """What a date's own words may leave open."""

    order: DateOrder | None = None
    century: int | None = None
    """The first of the hundred years in which a year of two digits falls."""


class NoCentury(FindspotError):
    """A year has two digits, and nothing says which century they are in."""


# A larger number is more likely a price or a slip of the hand than a year.
LAST_YEAR = 2199
SERIAL_ZERO = Day(1899, 12, 30)
BC = r"(?:b\.? ?c\.?(?: ?e\.?)?|v\. ?chr\.?|av\. ?j\.?-?c\.?)"
AD = r"(?:a\.? ?d\.?|c\.? ?e\.?|n\. ?chr\.?)"

# In English, French, German, Italian, Spanish and Dutch.
MONTHS = (
    "january janvier januar jänner gennaio enero januari",
    "february février fevrier februar febbraio febrero februari",
    "march mars märz mrz marzo maart",
    "april avril aprile abril",
    "may mai maggio mayo mei",
    "june juin juni giugno junio",
    "july juillet juli luglio julio",
    "august août aout agosto augustus",
    "september septembre settembre septiembre",
    "october octobre oktober ottobre octubre",
    "november novembre noviembre",
    "december décembre decembre dezember dicembre diciembre",
)
ROMAN_MONTHS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
SEASON_CODES = {"21": "spring", "22": "summer", "23": "autumn", "24": "winter"}
ORDINALS = {
    word: number
    for number, word in enumerate(
        re.findall(
            r"\w+",
            "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
            "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
        ),
        start=1,
    )
}

Form = Callable[[re.Match[str], Style], Span | None]


def read_form(words: str, style: Style) -> Span | None:
    for pattern, form in _FORMS:
        if (found := pattern.fullmatch(words)) and (span := form(found, style)):
            return span
    return None


def serial_day(serial: int) -> Day:
    """Return the day that a spreadsheet stores as this number."""
    return shifted(SERIAL_ZERO, serial)


def _full_year(found: re.Match[str], group: int | str, style: Style) -> int:
    year = int(found[group])
    if len(found[group]) > 2:
        return year
    if style.century is None:
        raise NoCentury(f"“{found[0]}” does not say which century it is in. Write the whole year.")
    return style.century + (year - style.century) % 100


def _month(word: str) -> int | None:
    if word in ROMAN_MONTHS:
        return ROMAN_MONTHS.index(word) + 1
    fits = [
        number
        for number, names in enumerate(MONTHS, start=1)
        if any(name.startswith(word) for name in names.split())
    ]
    return fits[0] if len(fits) == 1 else None


def _calendar(year: int, month: int = 0, day: int = 0) -> Span | None:
    return Span.of(year, month, day) if year <= LAST_YEAR else None


def _year_first(found: re.Match[str], style: Style) -> Span | None:
    year = int(found["year"])
    second, third = (int((found[part] or "0").replace("xx", "0")) for part in ("second", "third"))
    if found["third"] == "xx" or not third:
        return _calendar(year, second)
    if found["second"] == "xx":
        return _calendar(year)
    if style.order is DateOrder.YDM or (style.order is None and second > 12):
        second, third = third, second
    return _calendar(year, second, third)


def _year_last(found: re.Match[str], style: Style) -> Span | None:
    first, second, order = int(found[1]), int(found[2]), style.order
    if order in (DateOrder.YMD, DateOrder.YDM) and len(found[3]) == 2:
        month, day = (second, int(found[3]))[:: 1 if order is DateOrder.YMD else -1]
        return _calendar(_full_year(found, 1, style), month, day)
    if min(first, second) > 12 or max(first, second) > 31:
        return None
    year = _full_year(found, 3, style)
    readings = {
        DateOrder.DMY: _calendar(year, second, first),
        DateOrder.MDY: _calendar(year, first, second),
    }
    if order in readings:
        return readings[order]
    possible = set(filter(None, readings.values()))
    if len(possible) > 1:
        raise FindspotError(
            f"“{found[0]}” could have the day or the month first. Write it as year-month-day."
        )
    return possible.pop() if possible else None


def _named_month(found: re.Match[str], style: Style) -> Span | None:
    parts = found.groupdict()
    if not (month := _month(parts["month"])):
        return None
    has_era = parts.get("bc") or parts.get("ad")
    year = int(parts["year"]) if has_era else _full_year(found, "year", style)
    return _calendar(1 - year if parts.get("bc") else year, month, int(parts.get("day") or 0))


def _era(found: re.Match[str], _: Style) -> Span | None:
    year = int(found["year"].replace(",", ""))
    return _calendar(1 - year if found.groupdict().get("bc") else year) if year else None


def _decade(found: re.Match[str], _: Style) -> Span | None:
    start = int(found[1])
    # "1800s" may be the decade or the century, and the century holds both.
    end = start + (99 if start % 100 == 0 and start < 2000 else 9)
    return Span.of_years(1 - end, 1 - start) if found[2] else Span.of_years(start, end)


def _century(found: re.Match[str], _: Style) -> Span | None:
    count = int(found["number"]) if found["number"] else ORDINALS.get(found["word"], 0)
    length = 1000 if found["unit"].startswith("m") else 100
    start, end = (count - 1) * length + 1, count * length
    if not count:
        return None
    return Span.of_years(1 - end, 1 - start) if found["bc"] else Span.of_years(start, end)


def _unspecified(found: re.Match[str], _: Style) -> Span | None:
    return Span.of_years(*(int(re.sub(r"[xu]", digit, found[0])) for digit in "09"))


def _season(found: re.Match[str], _: Style) -> Span | None:
    year, month = int(found["year"]), SEASONS[SEASON_CODES.get(found["season"], found["season"])]
    # A year has winter at both ends.
    months = [(year - 1, 12), (year + 1, 2)] if month == 12 else [(year, month), (year, month + 2)]
    start, end = (_calendar(*each) for each in months)
    return Span(start.first, end.last) if start and end else None


def _winter(found: re.Match[str], _: Style) -> Span | None:
    year = int(found[1])
    start, end = _calendar(year, 12), _calendar(year + 1, 2)
    is_one = str(year + 1).endswith(found[2])
    return Span(start.first, end.last) if start and end and is_one else None


def _serial(found: re.Match[str], _: Style) -> Span | None:
    return _calendar(*serial_day(int(found[1])))


_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?"
_MONTH = r"(?P<month>[^\W\d_]{3,10})"
_GAP = r"(?:[ ,./-]+(?:of |de )?)"
_PATTERNS: dict[str, Form] = {
    r"(?P<year>-?\d{4}|[1-9]\d\d)(?:[-/.](?P<second>\d\d?|xx)(?:[-/.](?P<third>\d\d?|xx))?)?": (
        _year_first
    ),
    r"(?P<year>[12]\d{3})(?P<second>[01]\d)(?P<third>[0-3]\d)": _year_first,
    r"(\d\d?)(?:[-/]|\. ?)(\d\d?)(?:[-/]|\. ?)(\d{4}|\d\d)": _year_last,
    r"(\d\d?)[-/.](\d{4})": lambda found, _: _calendar(int(found[2]), int(found[1])),
    rf"(?:{_DAY}{_GAP}?)?{_MONTH}{_GAP}?(?P<year>\d{{3,4}})(?: {AD})?": _named_month,
    rf"(?:{_DAY}{_GAP})?{_MONTH}{_GAP}(?P<year>[1-9]\d{{0,3}}) ?(?P<bc>{BC})": _named_month,
    rf"(?:{_DAY}{_GAP})?{_MONTH}{_GAP}(?P<ad>{AD}) ?(?P<year>[1-9]\d{{0,3}})": _named_month,
    rf"(?:{_DAY}{_GAP})?{_MONTH}{_GAP}(?P<year>[1-9]\d?) ?(?P<ad>{AD})": _named_month,
    rf"{_DAY}{_GAP}?{_MONTH}{_GAP}?'?(?P<year>\d\d)": _named_month,
    rf"{_MONTH}{_GAP}{_DAY}{_GAP}'?(?P<year>\d{{2,4}})": _named_month,
    rf"{_DAY}{_GAP}(?P<month>{'|'.join(ROMAN_MONTHS)}){_GAP}(?P<year>\d{{4}}|\d\d)": _named_month,
    # In "Mar-21" the number could be a day.
    rf"{_MONTH}{_GAP}?'?(?P<year>(?<=')\d\d|3[2-9]|[4-9]\d)": _named_month,
    rf"(?P<year>\d{{4}}){_GAP}{_MONTH}(?:{_GAP}{_DAY})?\.?": _named_month,
    rf"(?P<year>\d{{1,7}}|\d{{1,3}},\d{{3}}) ?(?:(?P<bc>{BC})|{AD})": _era,
    rf"{AD} ?(?P<year>\d{{1,4}})": _era,
    # ISO 8601 would write four digits. Collections write -450 for 450 BC.
    r"(?P<bc>-)(?P<year>[1-9]\d\d)": _era,
    r"'(\d\d)": lambda found, style: _calendar(_full_year(found, 1, style)),
    r"y?(-\d{5,7})": lambda found, _: _calendar(int(found[1])),
    rf"(\d{{2,3}}0)'?s(?: ({BC})| {AD})?": _decade,
    r"(?:(?P<number>\d\d?)(?:st|nd|rd|th)|(?P<word>[a-z]+))[ -]"
    rf"(?P<unit>centur(?:y|ies)|cent\.?|c\.?|millennium|mill\.?)(?: (?P<bc>{BC})| {AD})?": _century,
    r"\d\d(?:\d[xu]|xx|uu)": _unspecified,
    rf"(?P<season>{'|'.join(SEASONS)}){_GAP}(?P<year>\d{{4}})": _season,
    rf"winter{_GAP}(\d{{4}})[-/](\d{{1,4}})": _winter,
    r"(?P<year>\d{4})-(?P<season>2[1-4])": _season,
    r"([1-5]\d{4})(?:\.\d+)?": _serial,
}
_FORMS = [(re.compile(pattern), form) for pattern, form in _PATTERNS.items()]
