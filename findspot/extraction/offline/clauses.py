"""Who did what in a sentence: each verb with its agent, its theme and its other parts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from findspot.extraction.offline.chunks import Tag, is_past
from findspot.extraction.offline.predicates import AGENT, THEME
from findspot.extraction.offline.referent import NAMED, Referent
from findspot.extraction.offline.sentence import GOVERNING, OPENS_CLAUSE, Sentence
from findspot.extraction.offline.words import VERBS
from findspot.record.kinds import OBJECT

BESIDE, SHARED, RELATIVE, APART = "beside", "shared", "relative", "apart"

Parts = dict[str, list[Referent]]


class Clause(NamedTuple):
    """One verb, or a noun such as "sale", and those who have a part in it."""

    verb: int
    """Its place among the sentence's chunks."""
    first: int
    """The place of the first word of the verb's group, such as "had" in "had not been sold"."""
    last: int
    """The place after the last chunk that belongs to it."""
    parts: Mapping[str, Sequence[Referent]]
    """By `agent`, `theme` or a preposition."""
    subject: str
    """How its subject was found."""
    excepted: str | None = None
    """The part that is denied, as `to` is in "sold to Lenz, but not to Roke"."""
    resumed: int | None = None
    """Where it goes on without its verb, as in "and in 1961 from Roke to Vey"."""


def clause_of(sentence: Sentence, verb: int) -> Clause:
    """Return the clause of the verb at this place."""
    first, (parts, last) = _group(sentence, verb), _complements(sentence, verb + 1)
    subjects, how = subject_of(sentence, verb)
    # In "found it to be a fake", nothing was found.
    if sentence[verb + 1].parts and sentence.words(verb + 2, verb + 4) == ["to", "be"]:
        parts.clear()
    if is_passive(sentence, verb):
        parts[AGENT], parts[THEME] = parts.pop("by", []), subjects
    else:
        parts[AGENT] = subjects
        if not sentence[verb + 1].parts:
            parts[THEME] = _antecedent(sentence, first)
        elif _has_two_objects(sentence, verb) and not parts["to"]:
            parts["to"], parts[THEME] = parts[THEME], sentence.meant(verb + 2)
    # "The dealer from whom Roke bought it" names that part before the subject.
    if sentence[first - 2].word == "whom" and sentence[first - 3].tag is Tag.PREPOSITION:
        at = first - 4 - (sentence[first - 4].tag is Tag.COMMA)
        parts[sentence[first - 3].word] = sentence.described(at, is_party=True)
    return Clause(verb, first, last, parts, how)


def clause_of_noun(sentence: Sentence, place: int) -> Clause:
    """Return the clause in "Lenz's sale of the vase to Roke"."""
    parts, last = _complements(sentence, place + 2)
    *_, owner, mark, _ = (None, None, *sentence[place].parts)
    if owner and owner.name and mark and mark.word == "'s":
        parts["by"] = [Referent(owner.start, owner.end, owner.name.entity, owner.name.kind, NAMED)]
    parts[AGENT] = parts.pop("by", [])
    return Clause(place, place, last, parts, SHARED)


def exception_to(sentence: Sentence, clause: Clause) -> Clause | None:
    """Return what ", but not to Roke" denies, if such words follow the clause."""
    at = clause.last + (sentence[clause.last].tag is Tag.COMMA)
    at += sentence[at].word in ("but", "and", "though")
    if not _excepts(sentence, at):
        return None
    role, (others, _) = sentence[at + 1].word, _complements(sentence, at + 1)
    role = AGENT if role == "by" else role
    parts = {**clause.parts, role: others[sentence[at + 1].word]}
    return clause._replace(parts=parts, excepted=role)


def sequel_to(sentence: Sentence, clause: Clause) -> Clause | None:
    """Return what ", and in 1961 from Roke to Vey" adds, if such words follow the clause."""
    if sentence[clause.last].word != "and":
        return None
    parts, last = _complements(sentence, at := clause.last + 1)
    is_closed = sentence[last].tag in (Tag.COMMA, Tag.CONJUNCTION, Tag.STOP)
    # With only one new party, the other could be either of the two before.
    if not (parts["from"] and parts["to"] and is_closed) or parts[THEME]:
        return None
    if not (clause.parts.get("from") and clause.parts.get("to")):
        return None
    parts[AGENT], parts[THEME] = [*clause.parts[AGENT]], [*clause.parts[THEME]]
    return clause._replace(parts=parts, last=last, resumed=at)


def subject_of(sentence: Sentence, verb: int) -> tuple[list[Referent], str]:
    """Return those whom a verb's subject means, and how they were found."""
    at = _group(sentence, verb) - 1
    is_reduced = at == verb - 1 and is_passive(sentence, verb)
    while sentence[at].tag in (Tag.DATE, Tag.ADVERB) or sentence[at + 1].tag is Tag.DATE:
        at -= 1
    chunk, before = sentence[at], sentence[at - 1]
    if chunk.tag is Tag.RELATIVE:
        at -= 1 + (before.tag is Tag.COMMA)
        return sentence.described(at, is_party=chunk.word == "who"), RELATIVE
    if chunk.word == "to" and before.tag is Tag.VERB:
        return subject_of(sentence, at - 1)
    is_next = sentence[at + 1].word == "then" and sentence[sentence.head(at) - 1].tag is Tag.VERB
    if chunk.parts and not is_next:
        if is_reduced:
            return sentence.described(at), RELATIVE
        return sentence.joined(_subject_ending_at(sentence, at)), BESIDE
    if chunk.tag is Tag.COMMA and before.parts and is_reduced:
        return sentence.described(at - 1), RELATIVE
    is_apart = chunk.tag is Tag.COMMA and (before.parts or before.tag is Tag.DATE)
    if is_apart and (head := before_apposition(sentence, at)) is not None:
        return sentence.joined(head), APART
    is_next |= chunk.tag in (Tag.CONJUNCTION, Tag.COMMA, Tag.PREPOSITION, Tag.VERB)
    if is_next and (earlier := _verb_before(sentence, at + 1)) is not None:
        return subject_of(sentence, earlier)[0], SHARED
    return _subject_after(sentence, verb), SHARED


def is_passive(sentence: Sentence, verb: int) -> bool:
    """Return whether a verb's subject is its theme. With no auxiliary, its neighbours tell."""
    first = _group(sentence, verb)
    aids = {own.word for own in sentence.chunks[first:verb] if own.tag is Tag.AUXILIARY}
    if not is_past(sentence[verb].word) or sentence[verb].word in VERBS["intransitive"]:
        return False
    if aids:
        return not aids.isdisjoint(VERBS["be"])
    before = sentence[first - 1]
    after = next((own for own in sentence.chunks[verb + 1 :] if own.tag is not Tag.ADVERB), None)
    if (after and (after.parts or after.word == "that")) or before.tag is Tag.RELATIVE:
        return False
    if "by" in _complements(sentence, verb + 1)[0]:
        return True
    if before.parts:
        # "The vase sold to Lenz" is passive, and "Roke sold to Lenz" is not.
        own, is_governed = (
            sentence.referents.get(first - 1),
            sentence[first - 2].tag is Tag.PREPOSITION,
        )
        is_party = own and own.kind != OBJECT and not is_governed
        return not is_party and before.parts[-1].tag is not Tag.PRONOUN
    earlier = _verb_before(sentence, first)
    return before.tag is not Tag.CONJUNCTION or earlier is None or is_passive(sentence, earlier)


def _excepts(sentence: Sentence, at: int) -> bool:
    return sentence[at].word in ("not", "never") and sentence[at + 1].tag is Tag.PREPOSITION


def _has_two_objects(sentence: Sentence, verb: int) -> bool:
    """Return whether the one who gets a thing stands before it, as in "sold Roke a vase"."""
    is_thing = any(own.kind == OBJECT for own in sentence.meant(verb + 1))
    return sentence[verb + 2].word == "what" or bool(sentence[verb + 2].parts and not is_thing)


def _group(sentence: Sentence, verb: int) -> int:
    while sentence[verb - 1].tag in (Tag.AUXILIARY, Tag.ADVERB):
        verb -= 1
    return verb


def _subject_ending_at(sentence: Sentence, place: int) -> int:
    """Return the main phrase of a subject: the vases, in "vases seized from Lenz were returned"."""
    head = sentence.head(place)
    if sentence[head - 1].tag is Tag.PREPOSITION and is_past(sentence[head - 2].word):
        head = sentence.head(head - 3) if sentence[head - 3].parts else head
    # In "At a sale in Basel Lenz bought", the subject comes last.
    lead = sentence[head - 1]
    return place if lead.tag is Tag.PREPOSITION and lead.word not in OPENS_CLAUSE else head


def _subject_after(sentence: Sentence, verb: int) -> list[Referent]:
    """Return the subject of the verb in "Having bought it, Lenz left"."""
    last = _complements(sentence, verb + 1)[1]
    is_fronted = sentence[last].tag is Tag.COMMA and sentence.opens_clause(last + 1)
    return sentence.meant(last + 1) if is_fronted else []


def _verb_before(sentence: Sentence, place: int) -> int | None:
    """Return the last verb before a place, but for any that only describes a noun."""
    for at in reversed(range(place)):
        chunk, following = sentence[at], sentence[at + 1]
        if chunk.tag is Tag.STOP:
            break
        is_bare = sentence[at - 1].parts and following.tag is Tag.PREPOSITION
        is_describing = is_bare and sentence[sentence.head(at - 1) - 1].tag in GOVERNING[:2]
        is_copula = chunk.word in VERBS["be"] and following.parts
        if (chunk.tag is Tag.VERB and not is_describing) or is_copula:
            return at
    return None


def before_apposition(sentence: Sentence, comma: int) -> int | None:
    """Return the phrase that commas part from its verb, as in "Lenz, a dealer, sold"."""
    found = None
    for at in reversed(range(comma - 1)):
        if sentence[at].tag is Tag.STOP:
            break
        if sentence[at].tag is Tag.COMMA and sentence[at - 1].parts:
            head = sentence.head(at - 1)
            if sentence[head - 1].tag in (Tag.STOP, Tag.SUBORDINATOR, Tag.DATE, Tag.COMMA):
                found = head
    return found


def _antecedent(sentence: Sentence, first: int) -> list[Referent]:
    """Return the theme of the verb in "the vase that Lenz sold"."""
    at = first - 2 if sentence[first - 1].parts else -1
    if sentence[at].word in ("that", "which"):
        at -= 1 + (sentence[at - 1].tag is Tag.COMMA)
    return sentence.described(at) if sentence[at].parts else []


def _complements(sentence: Sentence, place: int) -> tuple[Parts, int]:
    """Return the phrases after a verb by their prepositions, and the place where they end."""
    parts: Parts = defaultdict(list)
    role: str | None = THEME
    last = role
    while True:
        chunk, following = sentence[place], sentence[place + 1]
        opens_clause = sentence.opens_clause(place + 1)
        if chunk.parts:
            if role and role != "of":
                parts[role] += [own for own in sentence.meant(place) if own not in parts[role]]
            is_listed = following.word in ("and", "or") or sentence.is_list(place + 1)
            last, role = role, role if is_listed else None
        elif chunk.word == "including":
            role = last
        elif chunk.tag is Tag.PREPOSITION and not (chunk.word in OPENS_CLAUSE and opens_clause):
            role = "from" if sentence.words(place - 1, place + 1) == ["out", "of"] else chunk.word
            role = None if parts.get(role) else role
        elif chunk.tag in (Tag.COMMA, Tag.CONJUNCTION):
            is_more = chunk.tag is Tag.COMMA or following.tag is Tag.CONJUNCTION
            is_apposed = following.parts and sentence.words(place + 2, place + 4) == [",", "in"]
            goes_on = role or is_apposed if following.parts else is_more
            if opens_clause or not goes_on or chunk.word == "but":
                return parts, place
        elif chunk.tag not in (Tag.DATE, Tag.ADVERB) or _excepts(sentence, place):
            return parts, place
        place += 1
