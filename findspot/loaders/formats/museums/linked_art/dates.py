"""The date of an activity, from its words or else from its bounds."""

import re
from contextlib import suppress

from findspot.errors import FindspotError
from findspot.loaders.formats.museums.linked_art.nodes import Node
from findspot.record.dates import parse_when
from findspot.record.when import Day, When
from findspot.util.words import year_text

MOMENT = re.compile(r"(-?\d{1,6})(?:-(\d\d)(?:-(\d\d))?)?(T.*)?")


def when_of(*activities: Node) -> When | None:
    """Return the date of the first of these activities that has one."""
    spans = (span for own in activities for span in own.all("timespan"))
    return next(filter(None, map(_when, spans)), None)


def _when(span: Node) -> When | None:
    # The words come first, because museums do not agree on whether -0500 is 500 or 501 BC.
    words = next(iter(span.names), span.label)
    first = _day(span.text("begin_of_the_begin", "end_of_the_begin"), is_end=False)
    end = span.text("end_of_the_end", "begin_of_the_end")
    last = _day(end, is_end=True)
    if first and last and first < last and "-01-01T00:00:00" in end:
        last = Day(last.year - 1, 12, 31)
    with suppress(FindspotError):
        # Of a century, the bounds may say which part is meant.
        is_narrower = "century" in words and first and last and first.year > 0 and first <= last
        if ((when := parse_when(words)).earliest or when.latest) and not is_narrower:
            return when
    if (first and last and last < first) or not (first or last):
        return When(words) if re.search(r"\d", words) else None
    bounds = _in_words(first, last)
    is_telling = words and not re.search(r"(?i)time ?span|^date", words)
    return When(f"{words} ({bounds})" if is_telling else bounds, first, last)


def _day(moment: str, *, is_end: bool) -> Day | None:
    # Databases write the years 0 and 9999 for an open end.
    if not (found := MOMENT.fullmatch(moment)) or abs(year := int(found[1])) in (0, 9999):
        return None
    month = int(found[2] or (12 if is_end else 1))
    with suppress(ValueError):
        if found[3] or not is_end:
            return Day.from_number(Day(year, month, int(found[3] or 1)).number)
        return Day.from_number(Day(year + month // 12, month % 12 + 1, 1).number - 1)
    return None


def _in_words(first: Day | None, last: Day | None) -> str:
    is_years = (not first or first[1:] == (1, 1)) and (not last or last[1:] == (12, 31))
    start, end = (
        day and (year_text(day.year) if is_years or day.year < 1 else day.iso)
        for day in (first, last)
    )
    if start and end:
        return start if start == end else f"{start} to {end}"
    return f"{start} or later" if start else f"by {end}"
