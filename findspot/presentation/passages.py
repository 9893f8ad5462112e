"""Passages in words: how each matches a search, and which parts of it are marked."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import findspot

NONE_FOUND = "No passage matches."
NONE_EXACT = "No passage has all of those words. These come nearest."
MATCHES = {"some words": "only some of the words", "meaning": "only a like meaning"}
KINDS = {
    "message": "message “{}”",
    "draft": "unsent draft “{}”",
    "provenance": "provenance of “{}”",
    "quotation": "quoted about {}",
}


def cited(text: "findspot.Hit") -> str:
    """Return where a passage stands. A document's locator names it already."""
    what = KINDS.get(text["kind"], "").format(text["title"])
    return " · ".join(filter(None, [f"{text['source']}, {text['locator']}", what]))


def cautions(hit: "findspot.Hit") -> list[str]:
    """Return the ways in which a passage is less than what was asked for."""
    guessed = (f"probably names {name}" for name in hit["probably"])
    return [*filter(None, [MATCHES.get(hit["match"])]), *guessed]


def are_only_near(hits: Sequence["findspot.Hit"]) -> bool:
    return bool(hits) and hits[0]["match"] in MATCHES


def marked(words: str, marks: Iterable[Sequence[int]]) -> list[tuple[str, bool]]:
    """Return the words in parts, each with whether it is marked. The marks come in order."""
    parts, done = [], 0
    for start, end in marks:
        if end > done:
            parts += [(words[done:start], False), (words[max(start, done) : end], True)]
            done = end
    return [*parts, (words[done:], False)]
