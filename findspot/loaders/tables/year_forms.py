"""What a column's other dates show about 2003-11, -1952 and 6 Dec. 21."""

import re
from collections.abc import Iterable, Sequence
from datetime import date

from findspot.record.date_forms import AD, BC
from findspot.record.dates import OPEN_START, YEAR_AND_PART
from findspot.record.when import When

WHOLE_DAY = re.compile(r"(?<!\d)\d{4}([-/])\d\d?\1\d\d?(?!\d)")
WHOLE_RUN = re.compile(r"(?<![\d./-])\d{4} ?[-–/] ?\d{4}(?![\d./-])")
SIGNED_YEAR = re.compile(r"-([12]\d{3})")
WHOLE_NUMBER = re.compile(r"([-−]?)([1-9]\d{0,3})")
# Statistical programs write these for a missing value.
MISSING_CODE = re.compile(r"[-−](?:1|9+)")
ANCIENT = re.compile(rf"^(?:-0\d{{3}}|-\d{{1,3}}$|-[3-9]\d{{3}}|−)|\d ?{BC}", re.IGNORECASE)
OTHER_BC = re.compile(rf"^[-−]0\d{{3}}|\d ?{BC}|^{BC}", re.IGNORECASE)
ERA = re.compile(rf"(?<![a-z]){AD}(?![a-z])|(?<!\d)0\d{{3}}", re.IGNORECASE)
# 1998-02 may run into the next century, but nobody shortens 1950 to 2002 so.
LONGEST_RUN = 25


def could_be_either(found: re.Match[str]) -> bool:
    """Return whether a match of YEAR_AND_PART reads both as a month and as a run of years."""
    start, mark, tail = found.groups()
    years = (int(tail) - int(start)) % 10 ** len(tail)
    is_short = 0 < years <= LONGEST_RUN and (len(tail) == 2 or int(tail) > int(start[-1]))
    return mark != "–" and int(tail) <= 12 and is_short


def shows_months(texts: Iterable[str]) -> set[bool]:
    """Return a set with True if a text is plainly year-month, and False if one is year-year."""
    shown = set()
    for text in texts:
        if WHOLE_DAY.search(text):
            shown.add(True)
        elif WHOLE_RUN.search(text):
            shown.add(False)
        elif (found := YEAR_AND_PART.search(text)) and not could_be_either(found):
            shown.add(found[2] != "–" and int(found[3]) <= 12)
    return shown


def is_bc(when: When) -> bool:
    return any(year < 1 for year in _years(when))


def lacks_era(when: When) -> bool:
    """Return whether a date is early enough to be BC, and does not say that it is not."""
    return 0 < min(_years(when), default=0) < 1000 and not ERA.search(when.text)


def shows_signed_years(texts: Sequence[str]) -> bool:
    """Return whether years are plain numbers, as in a database where -450 is 450 BC."""
    numbers = [WHOLE_NUMBER.fullmatch(text) for text in texts if not MISSING_CODE.fullmatch(text)]
    lengths = {len(found[2]) for found in numbers if found and found[1]}
    # Among modern dates, -72 may be "until 1972".
    is_modern = not lengths & {3, 4} and any(re.search(r"\d{4}", text) for text in texts)
    return bool(lengths - {4}) and not is_modern and not any(map(OTHER_BC.search, texts))


def shows_open_starts(texts: Sequence[str]) -> bool:
    """Return whether -1952 stands among periods, and no dates BC, and so means until 1952."""
    return not any(map(ANCIENT.search, texts)) and any(
        OPEN_START.match(text) or WHOLE_RUN.search(text) or re.fullmatch(r"\d{4} ?[-–]\??", text)
        for text in texts
    )


class WholeYears:
    """The years that a column writes in full."""

    def __init__(self, dates: Iterable[When]) -> None:
        years = [year for when in dates for year in _years(when) if year > 1000]
        self._first, self._last = min(years, default=0), max(years, default=0)
        self.century = (self._first + self._last) // 2 - 50 if years else 1900
        """The start of the hundred years around them."""

    def bear_out(self, when: When) -> bool:
        """Return whether a date is past, and far nearer to them than in any other century."""
        return bool(self._first) and all(
            year <= max(date.today().year, self._last)
            and min(map(self._distance, (year - 100, year + 100))) > 2 * self._distance(year) + 10
            for year in _years(when)
        )

    def are_near(self, year: int) -> bool:
        return not self._first or self._distance(year) <= LONGEST_RUN

    def _distance(self, year: int) -> int:
        return max(self._first - year, year - self._last, 0)


def _years(when: When) -> list[int]:
    return [day.year for day in (when.earliest, when.latest) if day]
