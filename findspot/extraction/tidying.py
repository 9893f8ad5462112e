"""The model's names made whole: it drops initials and legal forms, and splits long names."""

import re
from collections.abc import Sequence

from findspot.extraction.recogniser import ORGANISATION, PERSON, NameSpan
from findspot.identity.names import BODIES, TITLES, words_of

MIN_SCORE = 0.6
CORE = re.compile(r"\w(?:.*\w)?", re.DOTALL)
LEGAL_FORM = re.compile(
    r"(?:\.?,? (?:(?:&|and) (?:Co|Company|Sons?|Cie)|Co|Company|Ltd|Limited|Inc|LLC|GmbH)\b)+"
)
SHORTENED = re.compile(r"\b(?:Co|Ltd|Inc|Bros|Corp|Jr|Sr)\.$")
OPENING = re.compile(r"(?<![\w.])(?:(?:Sir|Dame|Lord|Lady) )?(?:[A-Z]\. ?)*$")


def tidied(text: str, found: Sequence[NameSpan]) -> list[NameSpan]:
    """Return the names with their initials and legal forms, and with split names joined."""
    whole: list[NameSpan] = []
    for name in filter(None, (_grown(text, name) for name in found)):
        if whole and _is_one_name(text, whole[-1], name):
            earlier = whole.pop()
            kind = ORGANISATION if ORGANISATION in (earlier.kind, name.kind) else name.kind
            span = min(earlier.start, name.start), max(earlier.end, name.end)
            name = NameSpan(*span, kind, max(earlier.score, name.score))
        whole.append(name)
    return [name for name in whole if name.score >= MIN_SCORE and _has_a_word(text, name)]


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


def _has_a_word(text: str, name: NameSpan) -> bool:
    return any(len(word) > 1 for word in {*words_of(text[name.start : name.end])} - TITLES)
