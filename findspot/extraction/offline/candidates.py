"""The statements that a document may make, before any model has checked them."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from findspot.extraction.known import KnownEntities
from findspot.extraction.mentions import LinkedName
from findspot.extraction.offline.chunks import Tag, chunks
from findspot.extraction.offline.clauses import Sentence
from findspot.extraction.offline.predicates import OBJECT, PARTY, THEME, Predicate
from findspot.extraction.offline.referents import NAMED, UNLISTED, VAGUE, Referent, Referents
from findspot.extraction.offline.stances import Standing, standing_of
from findspot.extraction.offline.words import FRAMES, is_english, stem
from findspot.extraction.recogniser import PERSON, PLACE
from findspot.extraction.sentences import Span, sentences
from findspot.record.documents import Document

# The most words between two names that are tried as a pair: with no cue, and with one.
CLOSE, NEAR = 12, 24


class Candidate(NamedTuple):
    """A statement that a sentence may make."""

    document: Document
    sentence: Span
    subject: Referent
    predicate: Predicate
    object: Referent
    standing: Standing
    pattern: str
    """The words that suggest it, which other sentences may share."""
    features: dict[str, float]

    def hypotheses(self) -> list[str]:
        """Return it in the predicate's wordings, and in the sentence's own words for its ends."""
        one, other = (
            self.document.words(end.start, end.end) for end in (self.subject, self.object)
        )
        return [
            re.sub("{(subject|object)}", lambda end: one if end[1] == "subject" else other, wording)
            for wording in self.predicate.wordings
        ]


def candidates(
    document: Document,
    names: Sequence[LinkedName],
    predicates: Sequence[Predicate],
    known: KnownEntities,
) -> Iterator[Candidate]:
    """Yield what each sentence's verbs say, and each pair of names that may be linked."""
    verbs = {stem(verb) for own in FRAMES.values() for verb in own}
    verbs = verbs.union(*(frame.stems for each in predicates for frame in each.frames))
    if not is_english(document.text):
        # Its verbs mean nothing to the grammar, so only the model can tell what links two names.
        predicates = [
            own._replace(frames=(), is_of_pairs=True, needs_cue=False) for own in predicates
        ]
    referents, starts = Referents(document, known), [name.start for name in names]
    for start, end in sentences(document.text):
        own = names[bisect_left(starts, start) : bisect_left(starts, end)]
        if found := chunks(document.text, start, end, own, verbs):
            sentence = Sentence(found, referents.of(found))
            yield from _of_verbs(document, (start, end), sentence, predicates)
            yield from _of_pairs(document, (start, end), sentence, own, predicates)


def _of_verbs(
    document: Document, span: Span, sentence: Sentence, predicates: Sequence[Predicate]
) -> Iterator[Candidate]:
    for place, verb in enumerate(sentence.chunks):
        own = stem(verb.word) if verb.tag is Tag.VERB else None
        frames = [(each, x) for each in predicates for x in each.frames if own in x.stems]
        clause = sentence.clause(place) if frames else None
        if not (clause and (standing := standing_of(sentence, clause, document.text))):
            continue
        for predicate, frame in frames:
            subjects = _fitting(
                clause.parts.get(frame.subject, ()), predicate.subject, frame.subject
            )
            targets = _fitting(clause.parts.get(frame.object, ()), predicate.object, frame.object)
            for subject, target in product(subjects, targets):
                # "Lenz sold material" adds nothing to "Lenz sold to Roke".
                is_idle = target.how == VAGUE and " " not in target.entity.name
                is_idle &= bool(clause.parts.get("to") or clause.parts.get("from"))
                if subject.entity.key != target.entity.key and not is_idle:
                    features = {"verb": 1.0, f"subject {clause.subject}": 1.0}
                    features |= {end.how: 1.0 for end in (subject, target) if end.how != NAMED}
                    features["untyped"] = float(
                        subject.kind not in predicate.subject or target.kind not in predicate.object
                    )
                    pattern = f"{own} {frame.subject} {frame.object}"
                    yield Candidate(
                        document, span, subject, predicate, target, standing, pattern, features
                    )


def _fitting(found: Sequence[Referent], kinds: frozenset[str], part: str) -> Iterator[Referent]:
    """Yield those of the right kind. A state may act as a party, and a name may be a title."""
    for own in found:
        is_party = own.kind == PLACE and kinds >= PARTY and part in ("agent", "to")
        is_title = own.kind != PERSON and own.how == NAMED and OBJECT in kinds and part == THEME
        is_untyped = own.kind is None and kinds != {OBJECT}
        if own.kind in kinds or is_party or is_title or is_untyped:
            yield own


def _of_pairs(
    document: Document,
    span: Span,
    sentence: Sentence,
    names: Sequence[LinkedName],
    predicates: Sequence[Predicate],
) -> Iterator[Candidate]:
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
        lead = _words(document.text[span[0] : first.start])[-2:]
        around = *between, *lead, *_words(document.text[second.end : span[1]])[:2]
        for each in predicates:
            fits = each.is_of_pairs and one.kind in each.subject and other.kind in each.object
            if not fits or (each.symmetric and one is not first):
                continue
            cue = next((word for word in around if word.startswith(each.cues)), None)
            features = _layout(document.text, sentence, one, other, ends)
            # In "Lenz, a curator at the museum, met Roke", the museum has no part in the verb.
            is_aside = features["verb between"] and _is_governed(sentence, first)
            if cue or not (each.needs_cue or is_aside or len(between) > CLOSE):
                # A cue explains why the two stand apart.
                features["verb between"] *= not cue
                features["words between"] = len(between) / (NEAR if cue else CLOSE)
                features["cue"] = float(bool(cue))
                features["person at a place"] = float(
                    one.kind == PERSON and each.subject == PARTY and other.kind == PLACE
                )
                pattern = f"{one.kind} {one is first} {cue or ' '.join(between[:3])}"
                standing = _beside_a_verb(document.text, sentence, first, second)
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
            standing = standing_of(sentence, sentence.clause(place), text)
            return (standing or Standing())._replace(when=None)
    return Standing()


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())
