"""The full name that a surname or a body's short name stands for, within one document."""

from collections import Counter
from collections.abc import Sequence

from findspot.extraction.gazetteer import words_of
from findspot.extraction.genders import by_name, by_title
from findspot.extraction.recogniser import NameSpan
from findspot.extraction.wrapping import unwrapped
from findspot.identity.names import BODIES
from findspot.record.documents import Document
from findspot.record.kinds import ORGANISATION, PERSON


def in_full(document: Document, names: Sequence[NameSpan]) -> list[str]:
    """Return the names, each in full if the document shows whose it is."""
    written = [unwrapped(document.text, name.start, name.end) for name in names]
    people, bodies = (
        Counter(x for name, x in zip(names, written, strict=True) if name.kind == kind and " " in x)
        for kind in (PERSON, ORGANISATION)
    )

    def full(name: NameSpan, text: str) -> str | None:
        if not (words := words_of(text)):
            return None
        bearers = _distinct([own for own in people if _is_surname(words, own)])
        if pronoun := by_title(document.text, name.start):
            bearers = [own for own in bearers if by_name(own) in (pronoun, None)]
        # A relative who is named once, after the person whom the text is about, is not meant.
        if bearers and all(people[own] == 1 < people[bearers[0]] for own in bearers[1:]):
            return bearers[0]
        if bearers or name.kind != ORGANISATION or (words[0] in BODIES and not words[1:]):
            return None
        longer = _distinct([own for own in bodies if _opens(words, words_of(own))])
        return longer[0] if len(longer) == 1 else None

    return [full(name, text) or text for name, text in zip(names, written, strict=True)]


def _is_surname(words: tuple[str, ...], name: str) -> bool:
    """Return whether some words are a full name's last, with or without what a hyphen joins."""
    return words != words_of(name) and words in (words_of(name)[-1:], words_of(name.split()[-1]))


def _distinct(names: Sequence[str]) -> list[str]:
    """Return the first spelling of each name."""
    first: dict[tuple[str, ...], str] = {}
    for name in names:
        first.setdefault(words_of(name), name)
    return [*first.values()]


def _opens(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    """Return whether a body's name begins so. "Quill New York" is a branch, and no full name."""
    is_body = not BODIES.keys().isdisjoint(long)
    return is_body and len(short) < len(long) and long[: len(short)] == short
