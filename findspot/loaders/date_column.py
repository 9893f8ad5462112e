"""A column of dates, whose order of day and month is settled once for all its cells."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from findspot.errors import FindspotError
from findspot.loaders.text import quoted
from findspot.record.date_forms import LAST_YEAR, serial_day
from findspot.record.dates import DateOrder, parse_when
from findspot.record.source import Reading, Rejected
from findspot.record.spans import Span
from findspot.record.when import When

YEAR_LAST = re.compile(r"(?<![\d./-])(\d\d?)(?:[-/]|\. ?)(\d\d?)(?:[-/]|\. ?)(?:\d{4}|\d\d)(?!\d)")
YEAR_FIRST = re.compile(r"(?<!\d)\d{4}[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
SHORT_YEAR = re.compile(r"\d\d?[-/. ]+(?:\d\d?|[^\W\d]{3,})[-/. ]+'?\d\d")
ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
SERIAL = re.compile(r"([1-5]\d{4}|\d{4})(?:[.,]\d+)?")
# This many witnesses to one order make a lone witness to the other a slip of the hand.
OVERWHELMING = 20


class DateColumn:
    def __init__(
        self,
        heading: str,
        cells: Iterable[str],
        order: DateOrder | None,
        reading: Reading,
        typed: Collection[str] = (),
        by_year: bool = False,
    ) -> None:
        self._by_year = by_year
        self._heading, self._given, self._reading, self._typed = heading, order, reading, typed
        self._known: dict[str, tuple[When, str | None]] = {}
        texts = [text for text in dict.fromkeys(cells) if text]
        self._has_serials = any(re.fullmatch(r"[1-5]\d{4}(?:[.,]\d+)?", text) for text in texts)
        texts = [text for text in texts if text not in typed]
        # Where only years are wanted, the order of day and month does not matter.
        ordered = [] if by_year else texts
        self._year_last = self._settle(ordered, YEAR_LAST, DateOrder.DMY, DateOrder.MDY)
        self._year_first = self._settle(ordered, YEAR_FIRST, DateOrder.YDM, DateOrder.YMD)
        if self._has_serials:
            self._note("numbers such as 26372 were read as a spreadsheet's dates")
        if self._year_first is DateOrder.YDM:
            self._note("dates were read as year-day-month")
        if any(SHORT_YEAR.fullmatch(text) for text in texts):
            self._note("years of two digits were read as 1930 to 2029")

    def read(self, text: str, locator: str) -> When | None:
        """The cell's date. One that cannot be read keeps its words, and is listed."""
        if not text:
            return None
        if text not in self._known:
            when, problem = self._parse(text)
            year = self._by_year and _year(possible_readings(text) if problem else [when])
            self._known[text] = (year, None) if year else (when, problem)
        when, problem = self._known[text]
        if problem and Rejected(locator, problem) not in self._reading.rejected[-20:]:
            self._reading.rejected.append(Rejected(locator, problem))
        return when

    def as_value(self, text: str, locator: str) -> tuple[str, When | None]:
        """A date that is itself the value of a claim, such as a birth date."""
        when = self.read(text, locator)
        return when.text if when else text, when

    def _parse(self, text: str) -> tuple[When, str | None]:
        serial = self._has_serials and SERIAL.fullmatch(text)
        if serial and int(serial[1]) > LAST_YEAR:
            return parse_when(serial_day(int(serial[1])).iso), None
        if text in self._typed:
            order: DateOrder | None = DateOrder.YMD
        elif YEAR_FIRST.search(text):
            order = self._year_first or DateOrder.YMD
        else:
            order = self._year_last or self._given
        try:
            return parse_when(text, order), None
        except FindspotError:
            reason = f"{quoted(text)} in {quoted(self._heading)} could not be read as a date."
            return When(text), f"{reason} The row was loaded with those words and no bounds."

    def _settle(
        self, texts: list[str], pattern: re.Pattern[str], by_day: DateOrder, by_month: DateOrder
    ) -> DateOrder | None:
        witnesses: dict[DateOrder | None, list[str]] = defaultdict(list)
        for text in texts:
            for found in pattern.finditer(text):
                first, second = int(found[1]), int(found[2])
                if first != second and 0 < min(first, second) <= 12 and max(first, second) <= 31:
                    shown = by_day if first > 12 else by_month if second > 12 else None
                    witnesses[shown].append(text)
        days, months, undecided = witnesses[by_day], witnesses[by_month], witnesses[None]
        if self._given in (by_day, by_month):
            other = by_month if self._given is by_day else by_day
            if witnesses[other] and undecided and not witnesses[self._given]:
                raise self._question(f"{quoted(witnesses[other][0])} is not {self._given}", other)
            return self._given
        if pattern is YEAR_FIRST and len(days) == 1 and ISO_DAY.search(days[0]):
            days = []  # One impossible month does not turn ISO dates around.
        if len(days) > OVERWHELMING * len(months) or len(months) > OVERWHELMING * len(days):
            return by_day if len(days) > len(months) else by_month
        if days and months:
            cause = f"{quoted(days[0])} has the day first but {quoted(months[0])} the month"
            raise self._question(cause, by_day, by_month)
        if undecided and pattern is YEAR_LAST and not self._is_short_year_first(undecided):
            cause = f"{quoted(undecided[0])} could have the day or the month first"
            raise self._question(cause, by_day, by_month)
        return None

    def _is_short_year_first(self, texts: list[str]) -> bool:
        return self._given is not None and all(map(SHORT_YEAR.fullmatch, texts))

    def _question(self, cause: str, *orders: DateOrder) -> FindspotError:
        flags = " or ".join(f"--date-order {order}" for order in orders)
        return FindspotError(
            f"The dates in {quoted(self._heading)} are ambiguous: {cause}. "
            f"Correct them, or load the file with {flags}."
        )

    def _note(self, choice: str) -> None:
        note = f"In {quoted(self._heading)}, {choice}."
        if note not in self._reading.notes:
            self._reading.notes.append(note)


def _year(readings: Iterable[When]) -> When | None:
    """The one year in which all the readings fall."""
    years = {day and day.year for when in readings for day in (when.earliest, when.latest)}
    if len(years) != 1 or (year := years.pop()) is None or year < 100:
        return None
    return When(str(year), *Span.of_years(year, year))


def are_dates(cells: Iterable[str]) -> bool:
    """Whether most filled cells are dates. A five-digit number alone is no sign of one."""
    texts = [text for text in dict.fromkeys(cells) if text][:200]
    dated = sum(_is_date(text) for text in texts if not re.fullmatch(r"\d{5}[.\d]*", text))
    return dated > 0.6 * len(texts) and any(char.isdigit() for text in texts for char in text)


def possible_readings(text: str) -> list[When]:
    """What the words mean in each order that can read them."""
    readings = []
    for order in (None, *DateOrder):
        try:
            readings.append(parse_when(text, order))
        except FindspotError:
            continue
    return readings


def _is_date(text: str) -> bool:
    return bool(possible_readings(text))


def between(start: When | None, end: When | None) -> When | None:
    """The period from one date to another. With no start it is open on that side."""
    if end is None or start == end:
        return start
    if start is None:
        return When(f"until {end.text}", None, end.latest)
    text = f"{start.text} to {end.text}"
    if start.earliest and end.latest and end.latest < start.earliest:
        return When(text, end.earliest, start.latest)
    return When(text, start.earliest, end.latest)
