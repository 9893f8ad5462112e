"""Dates as people write them. Where words allow two readings, the bounds hold both."""

import re
from datetime import date
from numbers import Integral

from findspot.errors import BadArgument, FindspotError
from findspot.record.date_forms import AD, BC, DateOrder, Style, read_form
from findspot.record.keys import fold_case
from findspot.record.spans import Span, shifted
from findspot.record.when import Day, When

__all__ = ["DateOrder", "parse_typed", "parse_when"]

TypedDate = str | int | date

Bounds = tuple[Day | None, Day | None]

LONGEST_DATE = 100
UNDATED = re.compile(
    r"\[?(?:n\.? ?d\.?|s\.? ?d\.?|o\. ?j\.|n/?a|nan|nat|null|none|undated|no date|"
    r"(?:date )?unknown|not (?:known|dated|recorded)|xxxx|0000(?:-00-00)?|[-?. ]*)\]?"
)
CLOCK = re.compile(
    r"(?:t|,? (?:at )?)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m\.?)?"
    r"(?: ?(?:z|utc|gmt|[+-]\d\d(?::?\d\d)?))?(?=$|/)"
)
FILLER = re.compile(
    r"^(?:(?:in|on|during|the|early|mid|late|"
    r"(?:(?:first|second|third|fourth|last) (?:half|quarter)|beginning|middle|end)(?: of)?|"
    r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)[ ,.-]+)+"
)
ROUGH = re.compile(r"(?:(?:circa|ca|c|about|around|approx(?:imately)?|um|vers)\.?|[~?%]) ?(.+)")
DOUBTED = re.compile(r"(.+?) ?(?:[~?%]|\(\?\))")
ANY_DOUBT = re.compile(r"(?:[ /-])(?:circa|ca|c)\.? ?\d|[~?%]")
NO_LATER = re.compile(
    r"(?:(?:by|until|till|up to|no[t]? later than|not after|in or before) |\.\./?|/)(.+)"
    r"|(.+) or (?:earlier|before)"
)
NO_EARLIER = re.compile(
    r"(?:since|from|no[t]? earlier than|not before|in or after) (.+)"
    r"|(.+?)(?: onwards?| or later|/?\.\.|/| ?-| ?(?:-|to) ?(?:present|now|today|ongoing))"
)
BEFORE = re.compile(r"(?:(?:before|prior to|ante|avant|vor) |pre[ -]|< ?)(.+)")
AFTER = re.compile(r"(?:(?:after|après|nach) |post[ -]|> ?)(.+)")
SHORT_RANGE = re.compile(r"(\d{4})(s?) ?([-/–]|to|or) ?(\d\d?)(s?)")
YEAR_AND_PART = re.compile(r"(?<![\d./–-])(\d{4})([-/–])(\d\d?)(?![\ds]|[./–-]\w)")
"""A month or a run of years, as 2003-11 and 1971-73 are."""
UNKNOWN_END = r"(?:\?+|\(\?\)|\.{2,}|unknown(?: date)?|date unknown|n\.? ?d\.?)"
# Before a year, a hyphen is ISO's minus sign, but a longer dash leaves the start open.
OPEN_START = re.compile(
    rf"^(?:{UNKNOWN_END} ?(?:[-‐-―]+|to) ?|(?:[‒-―]|--|- ) ?(?!0\d{{3}}|\d{{3}}$))"
)
OPEN_END = re.compile(rf" ?(?:[-‐-―]+|to) ?{UNKNOWN_END}$")
# Catalogues write the 1870s as 187- or 187?, and the 1800s as 18--.
BLANK_DIGITS = re.compile(
    r"(?<!\d)[12]\d(?:\d\?|\?\?)|(?<![\w.])(?<!ad )(?<!d\. )"
    r"(?:(?:1\d\d|20[0-2])[-–_]|(?:1\d|20)[-_]{2})(?=\??(?:$|[-–/]| (?:-|to|or) ))"
)
# Until 1752 the English year began on 25 March, so the weeks before it were given both years.
EARLY_MONTH = r"(?:jan|feb|mar)[a-z]*"
DUAL_YEAR = re.compile(
    rf"(\b{EARLY_MONTH}[ ,.]+(?:\d\d?(?:st|nd|rd|th)?[ ,]+)?|\b(?:\d\d?[-./]){{2}})?"
    rf"(?<!\d)(1[1-6]\d\d|17[0-4]\d|175[01])/(\d{{1,4}})(?![\d/])(?(1)|(?=,? {EARLY_MONTH}))",
    re.IGNORECASE,
)
# In a genealogy, b.c. 1820 is "born circa 1820".
ERA_FIRST = re.compile(
    r"(?<![\w.])(?<!\d )(?:bce?\.? ?|b\.c\.(?:e\.)? ?(?!\d{4}))"
    r"(\d+(?: ?(?:[-/–]|to) ?\d+(?! ?[\dac]))?)"
)
# The Hellenistic age and the Roman Republic end in these years BC, so 332-30 BC is not 332-330.
ALEXANDER, ENDS_OF_AGES = 336, (27, 30, 31)
BETWEEN = re.compile(r" ?(?:[-/]|\.\.|\b(?:to|and|or|until)\b|(?<=\d{4}),(?= ?\d{4})) ?")


def parse_when(text: str, order: DateOrder | None = None, century: int | None = None) -> When:
    """Return the first and last day that `text` could mean.

    `order` settles dates such as 03/04/1971, and a `century` such as 1800 those like 6 Dec. 21.
    """
    words = fold_case(text).replace("’", "'")
    if UNDATED.fullmatch(words):
        return When(text)
    bounds = _bounds(_tidy(words), Style(order, century)) if len(words) <= LONGEST_DATE else None
    if bounds is None:
        raise FindspotError(
            f"“{text[:LONGEST_DATE]}” is not a date in a known form, such as 1972, c. 1972, "
            "1971-73, 6 Dec. 1979 or 1979-12-06."
        )
    return When(text, *bounds)


def as_typed(given: TypedDate | float | None) -> str:
    """Return a year, a date or a moment in words. A negative year is BC, and NaN is nothing."""
    if given is None or given != given:
        return ""
    if isinstance(given, float) and given.is_integer():
        given = int(given)
    if isinstance(given, Integral):
        year = int(given)
        return str(year) if year > 999 else f"{abs(year)} {'BC' if year < 0 else 'AD'}"
    return given.isoformat()[:10] if isinstance(given, date) else str(given).strip()


def parse_typed(given: TypedDate) -> When:
    """Parse a date that a user has typed, and who can be asked what 2003-11 means."""
    try:
        when = parse_when(text := as_typed(given))
    except FindspotError as error:
        raise BadArgument(str(error)) from error
    if YEAR_AND_PART.search(text) and when != parse_when(text, DateOrder.YMD):
        raise BadArgument(
            f"“{text}” could be a month or a run of years. "
            "Name the month, or write both years in full."
        )
    return when


def run_of_years(found: re.Match[str]) -> str:
    """Write the last year of a match of YEAR_AND_PART in full: 1998-2002 for 1998-02."""
    start, _, tail = found.groups()
    end = int(start[: -len(tail)] + tail)
    return f"{start}-{end if end > int(start) else end + 10 ** len(tail)}"


def new_style(text: str) -> str:
    """Return the text with one year for each dual date: 11 Feb 1731/2 is 11 Feb 1732."""

    def later(found: re.Match[str]) -> str:
        year = str(int(found[2]) + 1)
        return f"{found[1] or ''}{year}" if year.endswith(found[3]) else found[0]

    return DUAL_YEAR.sub(later, text) if "/" in text else text


def _tidy(words: str) -> str:
    words = new_style(re.sub(r"[\[\]{}]", "", CLOCK.sub("", words)).strip())
    words = ERA_FIRST.sub(r"\1 bc", words)
    words = BLANK_DIGITS.sub(lambda year: re.sub(r"\D", "x", year[0]), words)
    words = OPEN_END.sub("/..", OPEN_START.sub("../", words))
    if "–" in words and not re.search(BC, words):
        # A long dash marks 1910–11 as two years, where a hyphen could also mean November.
        words = YEAR_AND_PART.sub(lambda f: run_of_years(f) if f[2] == "–" else f[0], words)
    return words if SHORT_RANGE.fullmatch(words) else re.sub(r"[‐-―−]", "-", words)


def _bounds(words: str, style: Style) -> Bounds | None:
    if span := _span(words, style):
        return span
    for pattern in (NO_LATER, BEFORE, NO_EARLIER, AFTER):
        found = pattern.fullmatch(words)
        if found and (span := _span(found[found.lastindex or 1], style)):
            # "Before c. 1970" may still be 1972, so a rough date keeps its whole margin.
            rough = _without_doubt(found[found.lastindex or 1]) is not None
            if pattern in (NO_LATER, BEFORE):
                return None, span.last if rough or pattern is NO_LATER else shifted(span.first, -1)
            return span.first if rough or pattern is NO_EARLIER else shifted(span.last, 1), None
    return None


def _span(words: str, style: Style) -> Span | None:
    # One "c." covers a whole range; with two, each end has its own.
    plain = _without_doubt(words)
    if plain and not ANY_DOUBT.search(plain) and (span := _exact(plain, style)):
        return span.roughly()
    return _exact(words, style)


def _without_doubt(words: str) -> str | None:
    found = ROUGH.fullmatch(words) or DOUBTED.fullmatch(words)
    return found[1] if found else None


def _exact(words: str, style: Style) -> Span | None:
    words = FILLER.sub("", words)
    return _short_range(words, style) or read_form(words, style) or _range(words, style)


def _point(words: str, style: Style) -> Span | None:
    plain = _without_doubt(words)
    span = read_form(FILLER.sub("", plain), style) if plain else None
    return span.roughly() if span else read_form(FILLER.sub("", words), style)


def _short_range(words: str, style: Style) -> Span | None:
    if not (found := SHORT_RANGE.fullmatch(words)):
        return None
    start, decade, mark, tail, _ = found.groups()
    if style.order is DateOrder.YMD and mark in "-/" and int(tail) <= 12:
        return None
    end = int(start[: -len(tail)] + tail)
    if end <= int(start) and mark not in "-/":
        end += 10 ** len(tail)
    return Span.of_years(int(start), end + (9 if decade else 0)) if end > int(start) else None


def _range(words: str, style: Style) -> Span | None:
    words = re.sub(r"^(?:between|from) ", "", words)
    words = re.sub(r"^([a-z]+\.?) (\d\d? ?- ?\d\d?),", r"\2 \1", words)
    if re.fullmatch(r"\d{4}(?:, ?\d{4})+", words):
        years = [int(year) for year in words.split(",")]
        return Span.of_years(min(years), max(years))
    for gap in BETWEEN.finditer(words):
        left, right = words[: gap.start()], words[gap.end() :]
        if re.match(AD, left) and right.isdigit():
            right += " ad"
        if gap[0].strip() in "-/":
            right = _unabridged(left, right)
        # 450 BC - 400 may end in either era.
        if (year := re.search(rf"(\d+) ?{BC}$", left)) and right.isdigit():
            right = right if int(right) > int(year[1]) else ""
        if left and (end := _point(right, style)):
            for completed in _completions(left, right):
                start = _point(completed, style)
                if start and start.first <= end.last:
                    return Span(start.first, end.last)
            if start := _in_year_before(left, end, style):
                return Span(start.first, end.last)
    return None


def _in_year_before(left: str, end: Span, style: Style) -> Span | None:
    """Move the start of a range that runs over New Year, as 28 Dec - 3 Jan 1872 does."""
    if not re.fullmatch(r"(?:\d\d? )?[^\W\d]+\.?", left):
        return None
    start = _point(f"{left} {end.last.year - 1}", style)
    return start if start and start.first.month - end.last.month > 6 else None


def _unabridged(left: str, right: str) -> str:
    """Give the end of a range the hundreds that it omits: 530-20 BC, AD 117-38."""
    start = re.fullmatch(rf"(?:{AD} ?)?(\d{{3,4}})", _without_doubt(left) or left)
    end = re.fullmatch(rf"(\d\d?) ?(?:({BC})|{AD})", right)
    if not (start and end):
        return right
    first, last, whole = int(start[1]), int(end[1]), int(start[1][: -len(end[1])] + end[1])
    if not end[2]:
        return f"{whole} ad"
    # 175-50 BC may well run to 50 BC, and those bounds hold both readings.
    is_whole = whole >= first or first < 200 or (first <= ALEXANDER and last in ENDS_OF_AGES)
    return right if is_whole else f"{whole} bc"


def _completions(left: str, right: str) -> list[str]:
    """Give the start of a range what it omits: 3-5 March 1972, 5th-4th century BC."""
    ending = right.split()
    borrowed = [" ".join([left, *ending[cut:]]) for cut in range(len(ending) - 1, 0, -1)]
    if re.search(rf"{BC}$", right) and not re.search(rf"{BC}$", left):
        return [*borrowed, f"{left} bc"]
    return [left, *borrowed]
