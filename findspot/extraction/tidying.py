"""The model's names made whole: it drops initials and legal forms, and splits long names."""

import re
from collections.abc import Container, Iterator, Sequence

from findspot.extraction.gazetteer import combined
from findspot.extraction.recogniser import NameSpan
from findspot.extraction.wrapping import unwrapped
from findspot.identity.names import BODIES, PARTICLES, TITLES, words_of
from findspot.record.documents import HARD, LINE_END
from findspot.record.kinds import ORGANISATION, PERSON

MIN_SCORE = 0.6
CORE = re.compile(r"\w(?:.*\w)?", re.DOTALL)
BLANK_LINE = re.compile(r"\n\s*\n")
LEGAL_FORM = re.compile(
    r"(?:\.?,? (?:(?:&|and) (?:Co|Company|Sons?|Cie)|Co|Company|Ltd|Limited|Inc|LLC|GmbH)\b)+"
)
SHORTENED = re.compile(r"\b(?:Co|Ltd|Inc|Bros|Corp|Jr|Sr)\.\Z")
OPENING = re.compile(r"(?<![\w.])(?:(?:Sir|Dame|Lord|Lady) )?(?:[A-Z]\. ?)*(?:[OD]['’])?\Z")
HYPHEN = rf"(?:{LINE_END.pattern}|[{HARD}])"
NEXT_HALF, FIRST_HALF = re.compile(rf"{HYPHEN}([^\W\d]+)"), re.compile(rf"\b(\w+){HYPHEN}\Z")
AFFIXES = {"anti", "ex", "non", "post", "pre", "pro", "then", "based", "born", "era", "owned"}
ARTICLE = re.compile(r"(?i)\b(?:the|an?)\s+\Z")
NEXT_WORDS = re.compile(r"(?: |[ \t]*\r?\n[ \t]*)(\w+)(?: [A-Z][a-z]\w*)*")
LAST_WORD = re.compile(r"\s*\b(\w+)\Z")
# In "the museum in Basel", these lead to another name. The other particles lead on within one.
PARTING = {"and", "at", "et", "for", "in", "on", "und"}
LEADING = (PARTICLES - PARTING) | {"the", "für", "las", "los", "san", "santa"}


def tidied(text: str, found: Sequence[NameSpan]) -> list[NameSpan]:
    """Return the names with their initials and legal forms, and with split names joined."""
    whole: list[NameSpan] = []
    parts = (part for name in found for part in _within_paragraphs(text, name))
    for name in filter(None, (_grown(text, name) for name in parts)):
        if whole and _is_double(text, whole[-1], name):
            name = whole.pop()._replace(end=name.end)
        elif whole and _is_one_name(text, whole[-1], name):
            earlier = whole.pop()
            kind = ORGANISATION if ORGANISATION in (earlier.kind, name.kind) else name.kind
            span = min(earlier.start, name.start), max(earlier.end, name.end)
            name = NameSpan(*span, kind, max(earlier.score, name.score))
        whole.append(name)
    edges = {edge for name in whole for edge in (name.start, name.end)}
    names = [_completed(text, name, edges) for name in whole]
    names = [name for name in names if _is_likely(text, name)]
    return combined(names, _double_surnames(text, names))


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
    if between.isspace() and not BLANK_LINE.search(between) and _leads_on(text, first):
        return True
    return (between in (" ", " & ") and could_join) or second.start <= first.end


def _leads_on(text: str, name: NameSpan) -> bool:
    """Return whether a name is cut short, as "Government of El" is. "Minh Le" is whole."""
    *others, last = text[name.start : name.end].split()
    if last in PARTING and len(others) == 1:
        return others[0].lower() in BODIES
    return bool(others) and (last if name.kind == PERSON else last.lower()) in LEADING


def _is_double(text: str, first: NameSpan, second: NameSpan) -> bool:
    """Return whether a hyphen makes one person of two spans, as it does in "Karl Meyer-Lenz"."""
    if first.kind != PERSON or not re.fullmatch(HYPHEN, text[first.end : second.start]):
        return False
    is_full = [bool(text[own.start : own.end].split()[1:]) for own in (first, second)]
    # "The Lenz-Roke letters" are those of two people.
    return not all(is_full) if any(is_full) else not _has_article(text, first)


def _has_article(text: str, name: NameSpan) -> bool:
    return bool(ARTICLE.search(text, max(0, name.start - 8), name.start))


def _completed(text: str, name: NameSpan, edges: Container[int]) -> NameSpan:
    """Return a name with the rest that the model left out, and with no particle at its end.

    `edges` has where each of the text's names starts and ends.
    """
    while _leads_on(text, name) and (word := NEXT_WORDS.match(text, name.end)):
        if not (word[1].istitle() or word[1] == "the"):
            break
        name = name._replace(end=word.end())
    while (last := LAST_WORD.search(text, name.start, name.end)) and last[1] in LEADING | PARTING:
        name = name._replace(end=last.start())
    is_person = name.kind == PERSON and not _has_article(text, name)
    if half := NEXT_HALF.match(text, name.end):
        is_broken = unwrapped(text, name.start, half.end())[-len(half[1]) - 1 :].isalpha()
        if is_broken or (is_person and _is_half(half, edges)):
            name = name._replace(end=half.end())
    half = FIRST_HALF.search(text, max(0, name.start - 30), name.start)
    if half and is_person and _is_half(half, edges) and " " in text[name.start : name.end]:
        name = name._replace(start=half.start())
    return name


def _is_half(half: re.Match[str], edges: Container[int]) -> bool:
    is_free = half.start(1) not in edges and half.end(1) not in edges
    return is_free and half[1].istitle() and half[1].lower() not in AFFIXES


def _double_surnames(text: str, names: Sequence[NameSpan]) -> Iterator[NameSpan]:
    """Yield each use of a surname that has a hyphen in someone's full name."""
    people = (unwrapped(text, own.start, own.end).split() for own in names if own.kind == PERSON)
    for surname in sorted({own[-1] for own in people if own[1:] and "-" in own[-1]}):
        pattern = HYPHEN.join(map(re.escape, surname.split("-")))
        yield from (NameSpan(*own.span(), PERSON) for own in re.finditer(rf"\b{pattern}\b", text))


def _is_likely(text: str, name: NameSpan) -> bool:
    words = {word for word in words_of(text[name.start : name.end]) if len(word) > 1} - TITLES
    # A museum scores low only because the model wavers between a place and a body.
    is_body = len(words) > 1 and not words.isdisjoint(BODIES)
    return bool(words) and (name.score >= MIN_SCORE or is_body)
