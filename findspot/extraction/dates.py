"""Dates in running text."""

import re
from collections.abc import Iterable
from contextlib import suppress

from findspot.errors import FindspotError
from findspot.record.dates import DateOrder, parse_when
from findspot.record.when import When

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"
    r"sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
DAY = r"\d\d?(?:st|nd|rd|th)?(?: ?[-–] ?\d\d?)?"
YEAR = r"(?:1[0-9]|20)\d\d"
NUMERIC = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-](?:\d{4}|\d\d)")
DATE = (
    rf"(?<![\w#$£€/])(?i:(?:(?:circa|ca?\.|about|around) ?|c(?=\d))?"
    rf"(?:{NUMERIC.pattern}|{YEAR}-\d\d-\d\d|\d\d?/{YEAR}|"
    rf"(?:(?:{DAY} {MONTH}|{MONTH}(?: {DAY})?|spring|summer|autumn|fall|winter),? ?)?{YEAR}"
    rf"(?:['’]?s|[-–/]\d\d?(?![\d/]))?))(?!\w|[.,]\d)"
)
IN_PROSE = re.compile(DATE)


def order_of(texts: Iterable[str]) -> DateOrder | None:
    """The order of day and month, if all the dates that show it show the same."""
    found = [(int(a), int(b)) for text in texts for a, b in NUMERIC.findall(text)]
    day_first, month_first = (sum(p[n] > 12 >= p[1 - n] for p in found) for n in (0, 1))
    if max(day_first, month_first) <= 20 * min(day_first, month_first):
        return None
    return DateOrder.DMY if day_first > month_first else DateOrder.MDY


def has_ambiguous_date(text: str) -> bool:
    """Return whether the text has a date, such as 3/4/1971, that can be read in either order."""
    return any(int(a) != int(b) and max(int(a), int(b)) <= 12 for a, b in NUMERIC.findall(text))


def when_of(text: str, order: DateOrder | None = None) -> When:
    """Return the date, spanning both orders of day and month if need be. Unread, it is open."""
    readings = []
    for tried in [order] if order and has_ambiguous_date(text) else [DateOrder.DMY, DateOrder.MDY]:
        with suppress(FindspotError):
            readings.append(parse_when(text, tried))
    starts, ends = (
        [w.earliest for w in readings if w.earliest],
        [w.latest for w in readings if w.latest],
    )
    return When(text, min(starts, default=None), max(ends, default=None))
