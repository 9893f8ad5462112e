"""Telling places from names, and continental Europe from the rest."""

import re
from functools import lru_cache

from anyascii import anyascii

from findspot.record.places import PLACE_LISTS

SEVERAL = re.compile(r",|;|/|\b(?:and|or|und|et|near|then|later)\b")
SITE = re.compile(r"(?:tell|deir|tepe|tomb|necropolis) (?!of )")
SEAT = re.compile(r"(?:Schlo(?:ss|ß)|Burg|Kloster|Château|Palazzo|Kasteel) ")


def _key(place: str) -> str:
    letters = re.sub(r"[.?]|\(\?\)", "", anyascii(place)).lower()
    return re.sub(
        r"^(?:the|south(?:ern)?|north(?:ern)?) (?!\w+ina|dak|afr|kor)", "", letters.strip()
    )


REGIONS, TOWNS, STATES, ELSEWHERE = (
    frozenset(map(_key, PLACE_LISTS[name]))
    for name in ("continental_regions", "continental_towns", "states", "elsewhere")
)
CONTINENTAL = REGIONS | TOWNS
PLACES = CONTINENTAL | STATES | ELSEWHERE


@lru_cache(maxsize=2**14)
def is_place(words: str) -> bool:
    """Return whether the words name nothing but known places, as "Paris and London" does."""
    parts = [part for part in map(_key, SEVERAL.split(words)) if part]
    return bool(parts) and all(part in PLACES or SITE.match(part) for part in parts)


def has_place(words: str) -> bool:
    return any(map(is_place, SEVERAL.split(words)))


def is_state(words: str) -> bool:
    return _key(words) in STATES


def is_region(words: str) -> bool:
    return _key(words) in REGIONS


def continental_place(place: str | None) -> str | None:
    """Return the first of these places that is in continental Europe, if any is."""
    for one in re.split(r"\b(?:and|or|und|et)\b|;", place or ""):
        parts = [part.strip() for part in SEVERAL.split(one)]
        for part, following in zip(parts, [*parts[1:], ""], strict=True):
            if (_key(part) in CONTINENTAL or SEAT.match(part)) and not is_state(following):
                return part
    return None
