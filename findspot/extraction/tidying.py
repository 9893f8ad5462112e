"""The model's names made whole: it drops initials and legal forms, and splits long names."""

import re
from collections.abc import Iterator, Sequence

from findspot.extraction.recogniser import NameSpan
from findspot.identity.names import BODIES, TITLES, words_of
from findspot.record.kinds import ORGANISATION, PERSON

MIN_SCORE = 0.6
CORE = re.compile(r"\w(?:.*\w)?", re.DOTALL)
BLANK_LINE = re.compile(r"\n\s*\n")
LEGAL_FORM = re.compile(
    r"(?:\.?,? (?:(?:&|and) (?:Co|Company|Sons?|Cie)|Co|Company|Ltd|Limited|Inc|LLC|GmbH)\b)+"
)
SHORTENED = re.compile(r"\b(?:Co|Ltd|Inc|Bros|Corp|Jr|Sr)\.\Z")
OPENING = re.compile(r"(?<![\w.])(?:(?:Sir|Dame|Lord|Lady) )?(?:[A-Z]\. ?)*(?:[OD]['’])?\Z")


def tidied(text: str, found: Sequence[NameSpan]) -> list[NameSpan]:
    """Return the names with their initials and legal forms, and with split names joined."""
    whole: list[NameSpan] = []
    parts = (part for name in found for part in _within_paragraphs(text, name))
    for name in filter(None, (_grown(text, name) for name in parts)):
        if whole and _is_one_name(text, whole[-1], name):
            earlier = whole.pop()
            kind = ORGANISATION if ORGANISATION in (earlier.kind, name.kind) else name.kind
            span = min(earlier.start, name.start), max(earlier.end, name.end)
            name = NameSpan(*span, kind, max(earlier.score, name.score))
        whole.append(name)
    return [name for name in whole if _is_likely(text, name)]


def _within_paragraphs(text: str, name: NameSpan) -> Iterator[NameSpan]:
    """Yield a name in parts, if it runs from a heading into the text below."""
    start = name.start
    for blank in BLANK_LINE.finditer(text, name.start, name.end):
        yield name._replace(start=start, end=blank.start())
        start = blank.end()
    yield name._replace(start=start)


def _grown(text: str, name: NameSpan) -> NameSpan | None:
    if not (core := CORE.search(text, name.start, name.end)):
        return None
    (start, end), kind = core.span(), name.kind
    if legal := LEGAL_FORM.match(text, end):
        end, kind = legal.end(), ORGANISATION
    if BODIES.keys() & words_of(core[0]):
        kind = ORGANISATION
    end += bool(SHORTENED.search(text[start : end + 1]))
    if opening := OPENING.search(text, max(0, start - 20), start):
        start = opening.start()
    return NameSpan(start, end, kind, name.score)


def _is_one_name(text: str, first: NameSpan, second: NameSpan) -> bool:
    """Return whether two spans are one name. A body's is often read as a person's and the rest."""
    between = text[first.end : second.start]
    could_join = first.kind == second.kind == PERSON or second.kind == ORGANISATION
    return (between in (" ", " & ") and could_join) or second.start <= first.end


def _is_likely(text: str, name: NameSpan) -> bool:
    words = {word for word in words_of(text[name.start : name.end]) if len(word) > 1} - TITLES
    # A museum scores low only because the model wavers between a place and a body.
    is_body = len(words) > 1 and not words.isdisjoint(BODIES)
    return bool(words) and (name.score >= MIN_SCORE or is_body)
