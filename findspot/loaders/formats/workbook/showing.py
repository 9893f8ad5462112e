"""A number or a date as its sheet shows it."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

from xlfmt import format_value

from findspot.errors import FindspotError
from findspot.loaders.tables.table import Formatted
from findspot.record.dates import DateOrder, parse_when

# The formats that a file names only by number (ECMA-376, part 1, 18.8.30). The currency of 5 to 8,
# 42 and 44 is that of the machine that opens the file, so it is left out.
BUILT_IN = {
    **{1: "0", 2: "0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00", 48: "##0.0E+0"},
    **{14: "m/d/yyyy", 15: "d-mmm-yy", 22: "m/d/yyyy h:mm"},
    **{12: "# ?/?", 13: "# ??/??", 16: "d-mmm", 17: "mmm-yy"},
    **{18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss"},
    **{45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 3: "#,##0", 4: "#,##0.00"},
    **dict.fromkeys((5, 6, 37, 38, 41, 42), "#,##0;(#,##0)"),
    **dict.fromkeys((7, 8, 39, 40, 43, 44), "#,##0.00;(#,##0.00)"),
}
LITERAL = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]')
CLOCK = re.compile(r"\d+(?::\d+)+(?:[.,]\d+)?(?: ?[AP]M)?")
CONDITION = re.compile(r"\[[<>=]")
AROUND_TEXT = re.compile(r'(?:.*;)?(?:"([^"]*)")?@(?:"([^"]*)")?')
SLASH = "\ue000"
LONGEST_CODE = 255


def matters(code: str) -> bool:
    """Return whether a format may show something other than the plain number or the whole day."""
    letters = LITERAL.sub("", code).lower()
    is_day = "d" in letters and "y" in letters and not code.startswith(('"', "\\"))
    is_plain = code.lower() in ("", "general", "@") or is_day
    return not is_plain and len(code) <= LONGEST_CODE


def is_date(code: str) -> bool:
    """Return whether a number format shows a day or a year."""
    return bool(re.search("[dy]", LITERAL.sub("", code).lower()))


def plain(value: object) -> str:
    """Return a value with no format: the stock number 7 is not `7.0`."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{Decimal(f'{value:.15g}'):f}"
    if isinstance(value, datetime) and value.time() != time():
        return value.isoformat(" ", "seconds")
    if isinstance(value, date):
        return value.isoformat()[:10]
    return str(value).upper() if isinstance(value, bool) else str(value)


def in_format(value: object, code: str) -> str:
    """Return a value as that number format shows it."""
    if isinstance(value, str):
        found = AROUND_TEXT.fullmatch(code)
        return f"{found[1] or ''}{value}{found[2] or ''}" if found and value else value
    try:
        number = Decimal(str(value)) if type(value) in (int, float) else Decimal(0)
        quick = _quick(code) if number > 0 else None
        return as_shown(value, quick(number) if quick else _formatted(value, code))
    except Exception:  # A format that cannot be applied must not cost the cell its value.
        return plain(value)


def _formatted(value: object, code: str) -> str:
    if isinstance(value, date) and value.year <= 1900:
        # xlfmt knows only Excel's years, and the calendar repeats after 400.
        year = 2000 + value.year % 400
        return _formatted(value.replace(year=year), code).replace(str(year), str(value.year))
    value = value / timedelta(days=1) if isinstance(value, timedelta) else value
    # xlfmt drops the minus sign under a condition, and takes the slash in 00\/00 for a fraction's.
    if isinstance(value, int | float) and value < 0 and CONDITION.search(code):
        return plain(value)
    code = LITERAL.sub(lambda literal: literal[0].replace("/", SLASH), code)
    return str(format_value(value, code)).replace(SLASH, "/")


@lru_cache(maxsize=256)
def _quick(code: str) -> Callable[[Decimal], str] | None:
    """Return a ten times faster way to show a positive number in a format such as £1,400.00."""
    found = re.fullmatch(r"(\D*)1(,?)234\2(?:567)(?:\.(0+))?(\D*)", _formatted(1234567, code))
    if not found or CONDITION.search(code):
        return None
    before, comma, zeros, after = found.groups("")
    step = Decimal(10) ** -len(zeros)

    def show(number: Decimal) -> str:
        return f"{before}{number.quantize(step, ROUND_HALF_UP):{comma}f}{after}"

    return show if show(Decimal("0.123456")) == _formatted(0.123456, code) else None


def as_shown(value: object, words: str) -> str:
    """Return the words that a cell shows, unless they hide its value or leave its date in doubt."""
    words, stored = " ".join(words.split()), plain(value)
    if isinstance(value, date):
        words = _date(value, words) if any(map(str.isalnum, words)) else _date(value, stored)
    # A column that is too narrow shows ###, or a long number as 1.2E+12.
    elif not any(map(str.isalnum, words)) or words.replace(",", ".") == stored or "E+" in words:
        return stored
    return stored if words == stored else Formatted.of(words, stored)


@lru_cache(maxsize=256)
def _qualifier(opening: str) -> str:
    """Return the words such as "before" or "c." with which a format opens, if it does."""
    words = opening.split()
    for count in range(len(words), 0, -1):
        with suppress(FindspotError):
            text, first, last = parse_when(" ".join([*words[:count], "1972-03-14"]))
            return "" if first == last else text.removesuffix("1972-03-14")
    return ""


def _date(day: date, words: str) -> str:
    """Return a whole day in ISO's form, and a month or a year as no more than that."""
    words = CLOCK.sub("", words).strip() or words
    numbers, is_named = re.findall(r"\d+", words), bool(re.search(r"[^\W\d_]{3}", words))
    parts = len(numbers) + is_named
    if parts > 2 or any(len(number) > 4 for number in numbers):
        return f"{_qualifier(re.split(r'[0-9]', words)[0])}{plain(day)}"
    if str(day.year) in numbers:
        with suppress(FindspotError):
            if parse_when(words, DateOrder.YMD).earliest:
                return words
    elif f"{day.year % 100:02}" not in numbers:
        return words
    return f"{day:%b} {day.year}" if parts == 2 else str(day.year)
