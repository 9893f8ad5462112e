"""Words that a typesetter broke at the end of a line, made whole again."""

import re
import unicodedata
from collections.abc import Container

from findspot.record.documents import HARD, LINE_END, PAGE_BREAK, SOFT

LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
LETTER = r"[^\W\d_]"
PAGE_NUMBER = r"[^\S\f]*+(?:\d{1,4}[^\S\f]*+)?"
NEXT_PAGE = f"{PAGE_NUMBER}{PAGE_BREAK}{PAGE_NUMBER}"
BROKEN = re.compile(
    rf"(?<!{LETTER})(?P<head>{LETTER}++)(?P<space> ?)(?P<hyphen>[{HARD}{SOFT}])"
    rf"(?:(?P<page>{NEXT_PAGE})"
    rf"(?P<over>{LETTER}\S*+) ?|[ \t]*+\r?\n[ \t]*+(?={LETTER}))"
)
BROKEN_YEARS = re.compile(rf"\b(\d{{4}})([{HARD}–])[ \t]*\r?\n[ \t]*(\d\d|\d{{4}})\b")
WORD = re.compile(rf"{LETTER}+")
COMPOUND = re.compile(rf"(?<!{LETTER})({LETTER}++)[{HARD}](?=({LETTER}+))")
# As in "pre- and post-war".
CONJUNCTION = re.compile(r"(?:and|or|und|oder|bzw|sowie|och)\b(?!-)")
# As in "Aix-en-Provence" and "Geneva-based". Without a dictionary, others show only by recurring.
LINK = re.compile(r"(?:en|sur|sous|upon|on|in|of|am|de|du|des|la|le|les|al|el|ud|y|i|e)-")
ENDING = re.compile(r"(?:known|based|owned|born|backed|listed|registered|speaking|century|era)\b")
PREFIXES = ("JEAN", "SAINT", "SAINTE", "ANGLO", "FRANCO", "GRECO", "GRAECO", "NON", "SELF")


def rejoined(text: str) -> str:
    """Return the text with its broken words made whole.

    Len-/zinger loses its hyphen and Meyer-/Lenz keeps it, unless the text shows otherwise.
    """
    text = BROKEN_YEARS.sub(_run_of_years, text.translate(LIGATURES))
    folded = text.casefold()
    spellings = {*WORD.findall(folded), *map("-".join, COMPOUND.findall(folded))}
    # Shorter ones, such as Son and Man, end too many names to show anything.
    words = WORD.findall(LINE_END.sub("", text))
    names = {word.upper() for word in words if word[0].isupper() and len(word) > 3}

    def mended(found: re.Match[str]) -> str:
        over = found["over"] or ""
        following = over or text[found.end() : found.end() + 100]
        joint = _joint(found, following, spellings, names)
        return found[0] if joint is None else f"{found['head']}{joint}{over}{found['page'] or ''}"

    # Some fonts give every hyphen as a soft one, which shows where a capital or a figure follows.
    return re.sub(
        "\xad(.?)",
        lambda soft: f"-{soft[1]}" if soft[1].isupper() or soft[1].isdigit() else soft[1],
        BROKEN.sub(mended, text),
    )


def _run_of_years(found: re.Match[str]) -> str:
    """Join two years across a line's end, if they make a period.

    An open period may end its line, and the next begin with the number of a lot.
    """
    start, _, end = found.groups()
    return "".join(found.groups()) if 0 < int(end) - int(start[-len(end) :]) < 100 else found[0]


def _joint(
    found: re.Match[str], following: str, spellings: Container[str], names: Container[str]
) -> str | None:
    """Return what stands between the two parts, or None if they are not one word."""
    head, tail = found["head"], WORD.findall(following)[0]
    is_whole = f"{head}{tail}".casefold() in spellings
    is_compound = f"{head}-{tail}".casefold() in spellings
    if is_whole != is_compound:
        return "" if is_whole else "-"
    is_capitals = head.isupper() and tail.isupper()
    following = following.lower() if is_capitals else following
    # It may be a dash, or the heading of the next page may follow.
    if found["space"] or (found["page"] and not tail.islower()) or CONJUNCTION.match(following):
        return None
    if is_capitals:
        # Capitals do not show where a second name begins, but its use elsewhere does.
        is_double = tail in names or head in PREFIXES or min(len(head), len(tail)) < 2
        if is_double and head not in ("MC", "MAC") and found["hyphen"] in HARD:
            return "-"
    elif tail[0].isupper():
        is_broken = head in ("Mc", "Mac") or (found["hyphen"] in SOFT and tail.isupper())
        return "" if is_broken else "-"
    is_linked = LINK.match(following) or (
        (len(head) > 4 or head.lower() in ("well", "best")) and ENDING.match(following)
    )
    return "-" if is_linked and found["hyphen"] in HARD else ""
