"""Dates as people write them. Where words allow two readings, the bounds hold both."""

import re

from findspot.errors import FindspotError
from findspot.record.date_forms import AD, BC, DateOrder, read_form
from findspot.record.keys import fold_case
from findspot.record.spans import Span, shifted
from findspot.record.when import Day, When

__all__ = ["DateOrder", "parse_when"]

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
NO_LATER = re.compile(r"(?:(?:by|until|till|up to|no[t]? later than|in or before) |\.\./?|/)(.+)")
NO_EARLIER = re.compile(
    r"(?:since|from|no[t]? earlier than|not before|in or after) (.+)"
    r"|(.+?)(?: onwards?| or later|/?\.\.|/| ?-| ?(?:-|to) ?present)"
)
BEFORE = re.compile(r"(?:(?:before|prior to|ante|avant|vor) |pre[ -]|< ?)(.+)")
AFTER = re.compile(r"(?:(?:after|après|nach) |post[ -]|> ?)(.+)")
SHORT_RANGE = re.compile(r"(\d{4})(s?) ?([-/–]|to|or) ?(\d\d?)(s?)")
BETWEEN = re.compile(r" ?(?:[-/]|\.\.|\b(?:to|and|or|until)\b|(?<=\d{4}),(?= ?\d{4})) ?")


def parse_when(text: str, order: DateOrder | None = None) -> When:
    """The first and last day that `text` could mean. `order` settles dates such as 03/04/1971."""
    words = fold_case(text).replace("’", "'")
    if UNDATED.fullmatch(words):
        return When(text)
    bounds = _bounds(_tidy(words), order) if len(words) <= LONGEST_DATE else None
    if bounds is None:
        raise FindspotError(
            f"“{text[:LONGEST_DATE]}” is not a date in a known form, such as 1972, c. 1972, "
            "1971-73, 6 Dec. 1979 or 1979-12-06."
        )
    return When(text, *bounds)


def _tidy(words: str) -> str:
    words = re.sub(r"[\[\]{}]", "", CLOCK.sub("", words)).strip()
    # A long dash marks 1910–11 as two years, where a hyphen could also mean November.
    return words if SHORT_RANGE.fullmatch(words) else re.sub(r"[‐-―−]", "-", words)


def _bounds(words: str, order: DateOrder | None) -> Bounds | None:
    if span := _span(words, order):
        return span
    for pattern in (NO_LATER, BEFORE, NO_EARLIER, AFTER):
        found = pattern.fullmatch(words)
        if found and (span := _span(found[found.lastindex or 1], order)):
            # "Before c. 1970" may still be 1972, so a rough date keeps its whole margin.
            rough = _without_doubt(found[found.lastindex or 1]) is not None
            if pattern in (NO_LATER, BEFORE):
                return None, span.last if rough or pattern is NO_LATER else shifted(span.first, -1)
            return span.first if rough or pattern is NO_EARLIER else shifted(span.last, 1), None
    return None


def _span(words: str, order: DateOrder | None) -> Span | None:
    # One "c." covers a whole range; with two, each end has its own.
    plain = _without_doubt(words)
    if plain and not ANY_DOUBT.search(plain) and (span := _exact(plain, order)):
        return span.roughly()
    return _exact(words, order)


def _without_doubt(words: str) -> str | None:
    found = ROUGH.fullmatch(words) or DOUBTED.fullmatch(words)
    return found[1] if found else None


def _exact(words: str, order: DateOrder | None) -> Span | None:
    words = FILLER.sub("", words)
    return _short_range(words, order) or read_form(words, order) or _range(words, order)


def _point(words: str, order: DateOrder | None) -> Span | None:
    plain = _without_doubt(words)
    span = read_form(FILLER.sub("", plain), order) if plain else None
    return span.roughly() if span else read_form(FILLER.sub("", words), order)


def _short_range(words: str, order: DateOrder | None) -> Span | None:
    if not (found := SHORT_RANGE.fullmatch(words)):
        return None
    start, decade, mark, tail, _ = found.groups()
    if order is DateOrder.YMD and mark in "-/" and int(tail) <= 12:
        return None
    end = int(start[: -len(tail)] + tail)
    if end <= int(start) and mark not in "-/":
        end += 10 ** len(tail)
    return Span.of_years(int(start), end + (9 if decade else 0)) if end > int(start) else None


def _range(words: str, order: DateOrder | None) -> Span | None:
    words = re.sub(r"^(?:between|from) ", "", words)
    words = re.sub(r"^([a-z]+\.?) (\d\d? ?- ?\d\d?),", r"\2 \1", words)
    if re.fullmatch(r"\d{4}(?:, ?\d{4})+", words):
        years = [int(year) for year in words.split(",")]
        return Span.of_years(min(years), max(years))
    for gap in BETWEEN.finditer(words):
        left, right = words[: gap.start()], words[gap.end() :]
        if re.match(AD, left) and right.isdigit():
            right += " ad"
        if left and (end := _point(right, order)):
            for completed in _completions(left, right):
                start = _point(completed, order)
                if start and start.first <= end.last:
                    return Span(start.first, end.last)
    return None


def _completions(left: str, right: str) -> list[str]:
    """The start of a range borrows what it omits: 3-5 March 1972, 5th-4th century BC."""
    ending = right.split()
    borrowed = [" ".join([left, *ending[cut:]]) for cut in range(len(ending) - 1, 0, -1)]
    if re.search(rf"{BC}$", right) and not re.search(rf"{BC}$", left):
        return [*borrowed, f"{left} bc"]
    return [left, *borrowed]
