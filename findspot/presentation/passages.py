"""Passages in words: how each matches a search, and which parts of it are marked."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from findspot.presentation import wording
from findspot.util.limits import LONGEST_QUOTE
from findspot.util.words import first_of

if TYPE_CHECKING:
    import findspot

NONE_FOUND = "No passage matches."
NONE_EXACT = "No passage has all of those words. These come nearest."
NAMING_BOTH, NO_LINK = "Passages that name both", "Being named together is no sign of any dealing."
GUESSED = "Open what is probably document {}, to judge by its names"
MATCHES = {"some words": "only some of the words", "meaning": "only a like meaning"}
MAX_PEOPLE = 3
KINDS = {
    "message": "message “{}”",
    "draft": "unsent draft “{}”",
    "provenance": "provenance of “{}”",
    "quotation": "quoted about {}",
}


class Part(NamedTuple):
    """Some words of an open text."""

    words: str
    is_chosen: bool
    name: "findspot.NameInText | None"


def cited(text: "findspot.Hit | findspot.OpenText") -> str:
    """Return where a passage stands. A document's locator names it already."""
    what = KINDS.get(text["kind"], "").format(text["title"])
    number = text["number"] != text["title"] and text["number"]
    people = [
        text["sender"] and f"from {text['sender']}",
        text["recipients"] and f"to {first_of(text['recipients'], MAX_PEOPLE, '; ')}",
    ]
    told = what, number, " ".join(each for each in people if each), text["date"]
    return " · ".join([f"{text['source']}, {text['locator']}", *(each for each in told if each)])


def cautions(hit: "findspot.Hit") -> list[str]:
    """Return the ways in which a passage is less than what was asked for."""
    guessed = [f"probably names {name}" for name in hit["probably"]]
    if others := first_of(hit["or_else"], MAX_PEOPLE, " or "):
        guessed = [f"may name {' and '.join(hit['probably'])}, or else {others}"]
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


def has_choice(opened: "findspot.OpenText") -> bool:
    """Return whether it is open at some words, and not as a whole or only at a point."""
    return 1 < opened["end"] - opened["start"] <= LONGEST_QUOTE


def parts(opened: "findspot.OpenText") -> list[Part]:
    """Return an open text in parts, which end where a name or the chosen words do."""
    text, offset, names = opened["text"].replace("\r", " "), opened["offset"], opened["names"]
    chosen = range(opened["start"], opened["end"]) if has_choice(opened) else range(0)
    named = {at: name for name in names for at in range(name["start"], name["end"])}
    cuts = {chosen.start, chosen.stop, *(at for x in names for at in (x["start"], x["end"]))}
    inner = sorted(at for at in cuts if offset < at < offset + len(text))
    return [
        Part(text[start - offset : end - offset], start in chosen, named.get(start))
        for start, end in pairwise([offset, *inner, offset + len(text)])
    ]


def names_in(opened: "findspot.OpenText") -> list[str]:
    """Return the names in an open text, each once, with any doubt."""
    sure = {name["name"] for name in opened["names"] if not name["probably"]}
    names = dict.fromkeys(name["name"] for name in opened["names"])
    return [name if name in sure else f"{name} (probably)" for name in names]


def places_of(fact: "findspot.CitedFact") -> dict[str, str]:
    """Return the places of the texts behind a fact, each with the words that offer it."""
    return {
        x["place"]: GUESSED.format(x["citation"])
        if x["place_is_guess"]
        else f"Open {x['citation'] or x['source']}"
        for x in fact["claims"]
        if x["place"]
    }


def recorded(claim: "findspot.RecordedClaim") -> str:
    return f"Recorded, as decision {claim['number']}: {wording.claimed(claim)}"
