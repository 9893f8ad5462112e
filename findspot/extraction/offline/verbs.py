"""Candidates from the parts that a verb gives to the phrases around it."""

from collections.abc import Iterator, Sequence
from itertools import product

from findspot.extraction.offline.candidate import Candidate
from findspot.extraction.offline.chunks import Tag
from findspot.extraction.offline.clauses import (
    Clause,
    clause_of,
    clause_of_noun,
    exception_to,
    is_passive,
    sequel_to,
)
from findspot.extraction.offline.predicates import AGENT, PARTY, THEME, Frame, Predicate
from findspot.extraction.offline.referent import NAMED, VAGUE, Referent
from findspot.extraction.offline.sentence import Sentence
from findspot.extraction.offline.stances import standing_of
from findspot.extraction.offline.words import EVENTS, stem
from findspot.extraction.sentences import Span
from findspot.record.claim import Stance
from findspot.record.documents import Document
from findspot.record.kinds import OBJECT, ORGANISATION, PERSON, PLACE


def of_verbs(
    document: Document, span: Span, sentence: Sentence, predicates: Sequence[Predicate]
) -> Iterator[Candidate]:
    """Yield what each verb of a sentence says, by each frame that has that verb."""
    for verb, clause in _clauses(sentence, predicates):
        if not (standing := standing_of(sentence, clause, document.text)):
            continue
        for predicate, frame in ((x, own) for x in predicates for own in x.frames):
            if standing.stance is Stance.DENIED and _leaves_out_a_party(sentence, clause, frame):
                continue
            for subject, target in _ends(clause, predicate, frame) if verb in frame.stems else ():
                is_typed = subject.kind in predicate.subject and target.kind in predicate.object
                features = {
                    "verb": 1.0,
                    f"subject {clause.subject}": 1.0,
                    "untyped": 1.0 - is_typed,
                }
                features |= {end.how: 1.0 for end in (subject, target) if end.how != NAMED}
                pattern = f"{verb} {frame.subject} {frame.object}"
                yield Candidate(
                    document, span, subject, predicate, target, standing, pattern, features
                )


def _clauses(sentence: Sentence, predicates: Sequence[Predicate]) -> Iterator[tuple[str, Clause]]:
    """Yield the stem and the clause of each verb that some frame has, and of each noun for one."""
    for place, chunk in enumerate(sentence.chunks):
        verb = stem(chunk.word)
        if chunk.tag is Tag.VERB and any(verb in x.stems for own in predicates for x in own.frames):
            yield verb, (clause := clause_of(sentence, place))
            if denial := exception_to(sentence, clause):
                yield verb, denial
            while sequel := sequel_to(sentence, clause):
                yield verb, (clause := sequel)
        elif chunk.parts and sentence[place + 1].word == "of":
            for frame in (frame for frame, nouns in EVENTS.items() if chunk.word in nouns):
                yield stem(frame), clause_of_noun(sentence, place)


def _leaves_out_a_party(sentence: Sentence, clause: Clause, frame: Frame) -> bool:
    """Return whether a frame about the thing omits someone whom the clause has.

    If Lenz did not sell the vase to Roke, he may still have sold it, and Roke have bought it.
    """
    roles = {*sentence.words(clause.verb, clause.last), clause.excepted} & {"to", "from"}
    is_active = sentence[clause.verb].tag is Tag.VERB and not is_passive(sentence, clause.verb)
    roles |= {AGENT} if is_active or clause.parts.get(AGENT) else set()
    return THEME in (ends := {frame.subject, frame.object}) and not roles <= ends


def _ends(
    clause: Clause, predicate: Predicate, frame: Frame
) -> Iterator[tuple[Referent, Referent]]:
    if clause.excepted not in (None, frame.subject, frame.object):
        return
    subjects, targets = (
        [own for own in clause.parts.get(part, ()) if _fits(own, kinds, part, predicate)]
        for part, kinds in ((frame.subject, predicate.subject), (frame.object, predicate.object))
    )
    for subject, target in product(subjects, targets):
        # "Lenz sold material" adds nothing to "Lenz sold to Roke".
        is_idle = target.how == VAGUE and " " not in target.entity.name
        is_idle &= bool(clause.parts.get("to") or clause.parts.get("from"))
        if subject.entity.key != target.entity.key and not is_idle:
            yield subject, target


def _fits(own: Referent, kinds: frozenset[str], part: str, predicate: Predicate) -> bool:
    """Return whether an end is of the right kind, allowing for mistakes in the kinds of names."""
    is_state = own.kind == PLACE and kinds >= PARTY and part in (AGENT, "to")
    is_title = own.kind != PERSON and own.how == NAMED and OBJECT in kinds and part == THEME
    # Beside a verb, "worked for" may link two people, though any two that stand close do not.
    is_party = predicate.is_of_pairs and own.kind in PARTY and kinds == {ORGANISATION}
    is_untyped = own.kind is None and kinds != {OBJECT}
    return own.kind in kinds or is_state or is_title or is_party or is_untyped
