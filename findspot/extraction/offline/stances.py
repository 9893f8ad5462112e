"""How a sentence stands to what it says: whether it happened, on whose word, and when."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from findspot.extraction.dates import when_of
from findspot.extraction.offline.chunks import Tag
from findspot.extraction.offline.clauses import (
    APART,
    Clause,
    before_apposition,
    is_passive,
    subject_of,
)
from findspot.extraction.offline.referent import NAMED, PRONOUN
from findspot.extraction.offline.refutals import is_refuted, opens_as_false
from findspot.extraction.offline.sentence import Sentence
from findspot.extraction.offline.words import DEALING, VERBS, is_noun, is_reporting, stem
from findspot.record.claim import Stance
from findspot.record.when import When

HEARSAY = re.compile(r"(?i)\b(?:allegedly|reportedly|supposedly|purportedly|reputedly)\b")
DOUBT = re.compile(
    r"(?i)\b(?:possibly|probably|perhaps|apparently|likely|possible(?= that)|"
    r"presumably|(?:may|might) have)\b"
)
NO_EVIDENCE = re.compile(r"(?i)\bno (?:evidence|record|proof)\b(?:(?!\b(?:but|yet)\b)[^;])*\Z")
NOT_AGAIN = re.compile(
    r"(?i)(?:\bnot|n['’]t|\bnever)\b"
    r"(?:(?!\b(?:and|but|(?:al)?though|because|despite|if|wh\w+)\b)[^,;])*"
    r"\b(?:again|any ?more|any longer)\b"
)
NOTHING = re.compile(
    r"(?i)(?:to |from )?(?:nothing|none|neither|no)\b"
    r"(?![.-]| (?:but|fewer|less|more|other|later|doubt)\b)"
)
FELL_THROUGH = re.compile(
    r"(?i)\b(?:fell through|(?:was|were) (?:cancell?ed|called off|annulled|never completed))\b"
)
BACKED_OUT = re.compile(
    r"(?i)\bbut\b[^,;]*?\b(?:(?:backed|pulled)\s+out\b|(?:refused|declined|withdrew)(?=\s*(?:[,;]|$)))"
)
MODALS = {"will", "would", "shall", "should", "can", "could", "must"}
CONDITIONS, NEGATIONS = {"if", "whether", "unless"}, {"not", "never", "neither", "no"}
# "Interested in buying" is no purchase.
INTENDING = {"against", "without", "from", "about", "for", "in", "than"}
CHARGING = ("accus", "suspect", "convict", "guilty")
FACTUAL, SEEMING = ("achieving", "refusing", "reporting", "denying"), ("appear", "seem")
DATING = ("in", "on", "during", "around", "about", "as")
BOUNDS = ("by", "before", "after", "since")


class Standing(NamedTuple):
    """The fields of a claim that say how far it is stated."""

    stance: Stance = Stance.ASSERTED
    attributed_to: str | None = None
    certainty: str | None = None
    when: When | None = None


def standing_of(sentence: Sentence, clause: Clause, text: str) -> Standing | None:
    """Return how a clause is stated, or None if it is a plan, an offer or an open question."""
    has_failed = _has_failed(sentence, clause, text)
    is_unknown = NO_EVIDENCE.search(text, sentence[0].start, sentence[clause.verb].start)
    if is_unknown or _is_unreal(sentence, clause, has_failed=has_failed):
        return None
    start = sentence[max(0, _opening(sentence, clause.first) - 1)].start
    doubt = DOUBT.search(text, start, sentence[clause.verb].end)
    is_either = "either" in sentence.words(clause.first, clause.last)
    stance, source = _reported(sentence, clause.verb, text)
    is_reported = stance is not Stance.ASSERTED
    if clause.excepted or has_failed or _is_denied(sentence, clause, text):
        stance = Stance.DENIED
    if is_refuted(sentence, clause, text, is_reported=is_reported):
        # To call a denial false is not quite to state the thing.
        stance = Stance.ATTRIBUTED if stance is Stance.DENIED else Stance.DENIED
        # Whoever told the story does not share the writer's view of it.
        source = source if opens_as_false(sentence, clause, text) else None
    return Standing(
        stance,
        source,
        doubt[0].lower() if doubt else "possibly" if is_either else None,
        _date(sentence, clause),
    )


def _has_failed(sentence: Sentence, clause: Clause, text: str) -> bool:
    """Return whether the words after a clause say that its dealing came to nothing."""
    start, end = sentence[clause.verb].end, sentence.chunks[-1].end
    failure = FELL_THROUGH.search(text, start, end)
    if not failure and _governor(sentence, clause.first) in VERBS["attempting"]:
        failure = BACKED_OUT.search(text, start, end)
    # In "sold it to Roke after another sale fell through", this one took place.
    return failure is not None and not any(
        own.word in ("after", "because", "once", "since", "when")
        or (own.tag is Tag.VERB and stem(own.word) in DEALING)
        for own in sentence.chunks[clause.verb + 1 :]
        if own.start < failure.start()
    )


def _is_unreal(sentence: Sentence, clause: Clause, *, has_failed: bool) -> bool:
    aids, governor = {*sentence.words(clause.first, clause.verb)}, _governor(sentence, clause.first)
    opener, verb = sentence[_opening(sentence, clause.first)].word, sentence[clause.verb]
    if aids & MODALS or opener in CONDITIONS or sentence.chunks[-1].word == "?":
        return True
    if verb.parts:
        return any(own.word in VERBS["planned"] for own in verb.parts)
    is_charge = any(
        stem(word) in CHARGING for word in sentence.words(clause.first - 3, clause.first)
    )
    lead = sentence[clause.first - 1].word
    if lead in INTENDING or (lead == "of" and not is_charge):
        return True
    is_factual = governor is None or any(governor in VERBS[own] for own in FACTUAL)
    is_factual |= has_failed and governor in VERBS["attempting"]
    return "have" not in aids and bool(aids & {"may", "might"} or not is_factual)


def _is_denied(sentence: Sentence, clause: Clause, text: str) -> bool:
    aids, opening = sentence.words(clause.first, clause.verb), _opening(sentence, clause.first)
    subject = sentence[clause.first - 1]
    words = {*aids, sentence[opening].word, *(own.word for own in subject.parts[:1])}
    # "Not only", "not until" and "never again" deny nothing.
    is_hedged = "only" in aids or "until" in sentence.words(clause.verb, clause.last + 1)
    again = NOT_AGAIN.search(text, sentence[clause.first].start, sentence.chunks[-1].end)
    is_hedged |= again is not None and again.start() < sentence[clause.verb].start
    return bool(
        (words & NEGATIONS and not is_hedged)
        or sentence[sentence.head(clause.first - 1) - 1].word == "nor"
        or NOTHING.match(text, sentence[clause.verb].end + 1)
        or _governor(sentence, clause.first) in VERBS["refusing"]
    )


def _reported(sentence: Sentence, verb: int, text: str) -> tuple[Stance, str | None]:
    """Return the stance that the nearest report gives a verb, and whose word it is."""
    start = next((at for at in range(verb, 0, -1) if sentence[at].word == ";"), 0)
    size = len(sentence.chunks)
    # "…, the police said" reports all that stands before it.
    closing = [at for at in (size - 1, size - 2) if "," in sentence.words(at - 2, at) and at > verb]
    for at in (*range(verb - 1, start - 1, -1), *closing):
        if _is_report(sentence, at, is_closing=at > verb):
            word = sentence[at].word
            is_impersonal = sentence[at].parts or is_passive(sentence, at) or stem(word) in SEEMING
            speakers = [] if is_impersonal else subject_of(sentence, at)[0]
            # After a quotation, "she said" is seldom anyone whom the quotation names.
            ways = (NAMED,) if at > verb else (NAMED, PRONOUN)
            names = [own.entity.name for own in speakers if own.how in ways]
            stance = Stance.DENIED if word in VERBS["denying"] else Stance.ATTRIBUTED
            return stance, " and ".join(names) or _unnamed_speaker(sentence, at, text)
    for at in (at for at in range(start, size) if sentence[at].word == "according to"):
        own, phrase = sentence.referents.get(at + 1), sentence[at + 1]
        source = own.entity.name if own and own.how == NAMED else text[phrase.start : phrase.end]
        return Stance.ATTRIBUTED, source or None
    is_hearsay = HEARSAY.search(text, sentence[start].start, sentence[min(verb + 1, size - 1)].end)
    return Stance.ATTRIBUTED if is_hearsay else Stance.ASSERTED, None


def _unnamed_speaker(sentence: Sentence, report: int, text: str) -> str | None:
    """Return the words for a speaker such as "prosecutors"."""
    phrase = sentence[report - 1]
    is_plain = phrase.parts and phrase.parts[-1].tag is Tag.WORD and not sentence[report].parts
    is_plain = (
        is_plain and not is_passive(sentence, report) and stem(sentence[report].word) not in SEEMING
    )
    return text[phrase.start : phrase.end] if is_plain else None


def _is_report(sentence: Sentence, at: int, *, is_closing: bool) -> bool:
    """Return whether what follows a word is only said or thought."""
    chunk, following = sentence[at], sentence[at + 1].word
    if chunk.word in VERBS["denying"] and NEGATIONS & {*sentence.words(at - 2, at)}:
        return False
    if chunk.parts:
        return following == "that" and is_noun(chunk.word, "report")
    if chunk.tag is not Tag.VERB or not is_reporting(chunk.word):
        is_factive = stem(chunk.word) in map(stem, VERBS["factive"])
        return chunk.tag is Tag.VERB and following == "that" and not is_factive
    is_charge = stem(chunk.word) in CHARGING[:2] and "of" in sentence.words(at, at + 3)
    leads_on = following in ("that", "to") or sentence.opens_clause(at + 1)
    return is_closing or is_charge or leads_on or chunk.word == "told"


def _opening(sentence: Sentence, first: int) -> int:
    """Return where the clause begins whose verb's group begins at `first`."""
    starts = (Tag.SUBORDINATOR, Tag.RELATIVE, Tag.STOP, Tag.VERB)
    return next((at for at in reversed(range(first)) if sentence[at].tag in starts), 0)


def _governor(sentence: Sentence, first: int) -> str | None:
    """Return the word on which a verb depends, as "refused" in "refused to sell"."""
    if sentence[first - 1].word == "to":
        return sentence[first - 2 - (sentence[first - 2].word == "on")].word
    return None


def _date(sentence: Sentence, clause: Clause) -> When | None:
    """Return the date after the verb or, failing that, the nearest before it in its own clause."""
    before = () if clause.resumed else _own_before(sentence, clause)
    for at in (*range(clause.resumed or clause.verb, clause.last), *before):
        if sentence[at].tag is not Tag.DATE:
            continue
        first = at - 2 * _is_range(sentence, at - 2)
        words, lead = (
            sentence[first].word,
            sentence[first - 1 - (sentence[first - 1].word == "the")].word,
        )
        if _is_range(sentence, first):
            when = when_of(f"{words} to {sentence[first + 2].word}")
        elif lead == "of" and is_noun(sentence[first - 2].word, "season"):
            when = when_of(words)
        elif lead not in (*BOUNDS, *DATING):
            continue
        else:
            when = when_of(f"{lead} {words}" if lead in BOUNDS else words)
        return when if when.earliest or when.latest else None
    return None


def _own_before(sentence: Sentence, clause: Clause) -> Iterator[int]:
    """Yield the places before a verb, the nearest first, at which a date would be its own.

    In "In 1920 Lenz, who died in 1931, sold it", only 1920 is.
    """
    end = clause.first
    if sentence[end - 1].tag is Tag.CONJUNCTION:
        return
    if sentence[end - 1].tag is Tag.COMMA:
        if sentence[end - 2].tag is Tag.DATE and sentence[end - 4].tag is Tag.COMMA:
            yield end - 2
        # A participle, as in "the vase, looted from Ambry", does not share the main verb's date.
        if clause.subject != APART or (head := before_apposition(sentence, end - 1)) is None:
            return
        end = head
    opening, run = _opening(sentence, end), list[int]()
    for at in range(end - 1, opening - 2, -1):
        chunk = sentence[at]
        if at >= opening and chunk.tag in (Tag.VERB, Tag.AUXILIARY):
            run.clear()
        elif at < opening or chunk.tag in (Tag.COMMA, Tag.CONJUNCTION):
            # "A dealer since 1911, Lenz sold" describes him.
            first = sentence[at + 1].parts[:1]
            is_apposed = first and first[0].word in ("a", "an") and run[:1] != [end - 1]
            is_apposed = is_apposed and Tag.ADVERB not in (sentence[own].tag for own in run)
            yield from () if is_apposed else run
            run = []
        else:
            run.append(at)


def _is_range(sentence: Sentence, first: int) -> bool:
    is_joined = sentence[first + 1].word in ("and", "or", "to", "until")
    return is_joined and sentence[first].tag is sentence[first + 2].tag is Tag.DATE
