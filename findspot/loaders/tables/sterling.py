"""Sums in pounds, shillings and pence, as decimal pounds."""

import re
from collections.abc import Iterable

HEADING = re.compile(r"(?:£|\bl)\W*s\W*d\b", re.IGNORECASE)
FARTHINGS = {"¼": 0.25, "½": 0.5, "¾": 0.75}
SIGN = r"(?:[£₤]|l\.?) ?"
POUNDS = r"(?P<pounds>\d{1,3}(?:,\d{3}){1,3}|\d{1,9})"
SHILLINGS = r"(?P<shillings>\d\d?|[-–—])"
PENCE = r"(?P<pence>(?:1[01]|0?\d)(?: ?[¼½¾])?|[¼½¾]|[-–—])"
GAP = r"(?: ?[./:–-] ?| ?,, ?| )"
FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?:(?:{SIGN}|(?=[\d,]+ ?[l£])){POUNDS}(?: ?[l£]|(?!\d))[ .,:/-]*)?"
        rf"(?:{SHILLINGS} ?(?:sh?|shillings?)[ .,:/-]*)?(?:{PENCE} ?(?:d|pence)\.?)?",
        rf"(?:{SIGN})?{POUNDS}{GAP}{SHILLINGS}s?{GAP}{PENCE}(?:d\.?)?",
        rf"{SHILLINGS}/{PENCE}(?:d\.?)?",
    )
]
# By itself 10s may be seconds, and 3/10/6 a date.
CERTAIN = re.compile(r"[£₤]|\d ?l|s.+d|shilling|pence", re.IGNORECASE)


def decimal_pounds(heading: str, texts: Iterable[str]) -> dict[str, float]:
    """Return the cells that are such sums, if the heading or a cell shows that there are any."""
    sums = {text: pounds for text in texts if (pounds := _pounds(text)) is not None}
    is_shown = (
        HEADING.search(heading)
        or any(map(CERTAIN.search, sums))
        or ("£" in heading and any(not re.fullmatch(r"\d+/[-–—]", text) for text in sums))
    )
    return sums if is_shown else {}


def _pounds(text: str) -> float | None:
    if text.replace(".", "", 1).isdecimal():
        return None
    found = next(filter(None, (form.fullmatch(text.strip("[]")) for form in FORMS)), None)
    if not found or not (found["shillings"] or found["pence"]) or not re.search(r"\d", text):
        return None
    pounds, shillings, pence = (
        _amount(found.groupdict().get(unit) or "") for unit in ("pounds", "shillings", "pence")
    )
    # A price may be 25s., but is never £1 25s.
    return None if pounds and shillings >= 20 else round(pounds + shillings / 20 + pence / 240, 4)


def _amount(text: str) -> float:
    return int(re.sub(r"\D", "", text) or 0) + FARTHINGS.get(text[-1:], 0)
