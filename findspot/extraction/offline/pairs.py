"""Candidates from two names that stand close together, with or without a verb."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations

from findspot.extraction.mentions import LinkedName
from findspot.extraction.offline.candidate import Candidate
from findspot.extraction.offline.chunks import Tag
from findspot.extraction.offline.clauses import clause_of
from findspot.extraction.offline.predicates import PARTY, Predicate
from findspot.extraction.offline.referent import NAMED, UNLISTED, Referent
from findspot.extraction.offline.sentence import Sentence
from findspot.extraction.offline.stances import NO_EVIDENCE, Standing, standing_of
from findspot.extraction.sentences import Span
from findspot.record.claim import Stance
from findspot.record.documents import Document
from findspot.record.kinds import OBJECT, PERSON, PLACE

# The most words between two names that are tried as a pair: with no cue, and with one.
CLOSE, NEAR = 12, 24


def of_pairs(
    document: Document,
    span: Span,
    sentence: Sentence,
    names: Sequence[LinkedName],
    predicates: Sequence[Predicate],
) -> Iterator[Candidate]:
    """Yield each pair of names in a sentence, with each predicate that could link them."""
    # The name in "the Euphronios krater" is no party.
    things = [own for own in sentence.referents.values() if own.kind == OBJECT]
    ends = [
        Referent(name.start, name.end, name.entity, name.kind, NAMED)
        for name in names
        if not any(own.start <= name.start < own.end and own.how != UNLISTED for own in things)
    ]
    for one, other in permutations(ends, 2):
        first, second = sorted((one, other))
        between = _words(document.text[first.end : second.start])
        if len(between) > NEAR or one.entity.key == other.entity.key:
            continue
        if NO_EVIDENCE.search(document.text, span[0], second.start):
            continue
        lead = _words(document.text[span[0] : first.start])[-2:]
        around = *between, *lead, *_words(document.text[second.end : span[1]])[:2]
        for each in predicates:
            fits = each.is_of_pairs and one.kind in each.subject and other.kind in each.object
            if not fits or (each.symmetric and one is not first):
                continue
            cue = next((word for word in around if word.startswith(each.cues)), None)
            features = _layout(document.text, sentence, one, other, ends)
            # In "Lenz, a curator at the museum, met Roke", the museum has no part in the verb.
            is_aside = bool(features["verb between"]) and _is_governed(sentence, first)
            # "Seized by the police in Milan" places the seizure.
            is_aside |= between == ["in"] and "by" in lead and one is first
            standing = _beside_a_verb(document.text, sentence, first, second)
            # No model can bear out a denial, so it needs the predicate's own word.
            if standing.stance is Stance.DENIED and cue not in between:
                continue
            if cue or not (each.needs_cue or is_aside or len(between) > CLOSE):
                # A cue explains why the two stand apart.
                features["verb between"] *= not cue
                features["words between"] = len(between) / (NEAR if cue else CLOSE)
                features["cue"] = float(bool(cue))
                features["person at a place"] = float(
                    one.kind == PERSON and each.subject == PARTY and other.kind == PLACE
                )
                pattern = f"{one.kind} {one is first} {cue or ' '.join(between[:3])}"
                features["other words"] = float(not (cue or each.is_known))
                yield Candidate(document, span, one, each, other, standing, pattern, features)


def _layout(
    text: str, sentence: Sentence, one: Referent, other: Referent, ends: Sequence[Referent]
) -> dict[str, float]:
    """Return what stands between two names."""
    start, end = min(one.end, other.end), max(one.start, other.start)
    tags = {own.tag for own in sentence.chunks if start <= own.start < end}
    kinds, gap = {own.kind for own in ends if start <= own.start < end}, text[start:end]
    layout = {
        "pair": True,
        "verb between": bool(tags & {Tag.VERB, Tag.AUXILIARY}),
        "and between": Tag.CONJUNCTION in tags,
        "clause between": bool(tags & {Tag.SUBORDINATOR, Tag.STOP}),
        "bracket between": gap.count("(") != gap.count(")"),
        "rival between": one.kind in kinds and one.kind != other.kind,
        "one phrase": not tags or (tags <= {Tag.PREPOSITION, Tag.PHRASE} and len(gap) < 9),
        "from or to": bool(re.search(r"\b(?:from|to)(?: the)? $", gap)),
    }
    return {name: float(holds) for name, holds in layout.items()}


def _is_governed(sentence: Sentence, name: Referent) -> bool:
    """Return whether a name follows a preposition, and a comma and a verb follow it."""
    place = next((n for n, own in enumerate(sentence.chunks) if own.end >= name.end), 0)
    is_closed = sentence[place + 1].tag is Tag.COMMA and sentence[place + 2].tag is Tag.VERB
    return is_closed and sentence[place - 1].tag is Tag.PREPOSITION


def _beside_a_verb(text: str, sentence: Sentence, first: Referent, second: Referent) -> Standing:
    """Return how a link is stated. With no verb, as in "Lenz of Vienna", it is asserted."""
    for place, chunk in enumerate(sentence.chunks):
        if chunk.tag is Tag.VERB and first.end <= chunk.start < second.start:
            standing = standing_of(sentence, clause_of(sentence, place), text)
            return (standing or Standing())._replace(when=None)
    return Standing()


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())
