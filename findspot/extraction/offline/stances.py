"""How a sentence stands to what it says: whether it happened, on whose word, and when."""

import re
from itertools import takewhile
from typing import NamedTuple

from findspot.extraction.dates import when_of
from findspot.extraction.offline.chunks import Tag
from findspot.extraction.offline.clauses import Clause, Sentence
from findspot.extraction.offline.referents import NAMED, PRONOUN
from findspot.extraction.offline.words import VERBS
from findspot.record.claim import Stance
from findspot.record.when import When

HEARSAY = re.compile(r"(?i)\b(?:allegedly|reportedly|supposedly|purportedly|reputedly)\b")
DOUBT = re.compile(
    r"(?i)\b(?:possibly|probably|perhaps|apparently|likely|possible(?= that)|"
    r"presumably|(?:may|might) have)\b"
)
NO_EVIDENCE = re.compile(r"(?i)\b(?:no (?:evidence|record|proof)|(?:not true|untrue|false) that)\b")
FELL_THROUGH = re.compile(
    r"(?i)\b(?:fell through|(?:was|were) (?:cancell?ed|called off|annulled|never completed))\b"
)
UNREAL = ("will", "would", "shall", "should", "can", "could", "must", "if", "whether", "unless")
BOUNDS = ("by", "before", "after", "since")


class Standing(NamedTuple):
    """The fields of a claim that say how far it is stated."""

    stance: Stance = Stance.ASSERTED
    attributed_to: str | None = None
    certainty: str | None = None
    when: When | None = None


def standing_of(sentence: Sentence, clause: Clause, text: str) -> Standing | None:
    """Return how a clause is stated, or None if it is only a plan, an offer or a question."""
    aids = [own.word for own in sentence.chunks[clause.first : clause.verb]]
    opening = _opening(sentence, clause.first)
    before = text[sentence[max(0, opening - 1)].start : sentence[clause.verb].start]
    governor = _governor(sentence, clause.first)
    is_unreal = any(word in UNREAL for word in (*aids, sentence[opening].word))
    is_unreal |= sentence[clause.first - 1].word in (
        "against",
        "without",
        "from",
        "about",
        "for",
        "of",
        "in",
    )
    is_unreal |= bool({"may", "might"} & {*aids}) and "have" not in aids
    if governor is not None and governor not in VERBS["achieving"] | VERBS["refusing"]:
        is_unreal |= "have" not in aids and governor not in VERBS["denying"] | VERBS["reporting"]
    if is_unreal or sentence.chunks[-1].word == "?":
        return None
    whole = text[sentence[0].start : sentence.chunks[-1].end]
    negated = {"not", "never", "neither"} & {*aids, sentence[opening].word}
    is_dated_by_not = "until" in (
        own.word for own in sentence.chunks[clause.verb : clause.last + 1]
    )
    is_denied = bool(negated) and not is_dated_by_not and "only" not in aids
    is_denied |= governor in VERBS["refusing"] or bool(FELL_THROUGH.search(whole))
    standing = reported(sentence, clause.verb, text)
    doubt = DOUBT.search(before)
    is_either = any(own.word == "either" for own in sentence.chunks[clause.first : clause.last])
    return standing._replace(
        stance=Stance.DENIED if is_denied else standing.stance,
        certainty=doubt[0].lower() if doubt else "possibly" if is_either else None,
        when=_date(sentence, clause),
    )


def reported(sentence: Sentence, place: int, text: str) -> Standing:
    """Return whose word the chunk at a place is, and whether that word denies it."""
    if NO_EVIDENCE.search(text, sentence[0].start, sentence[place].start):
        return Standing(Stance.DENIED)
    for at, chunk in enumerate(sentence.chunks):
        if chunk.word == "according to":
            source = sentence.referents.get(at + 1)
            words = text[sentence[at + 1].start : sentence[at + 1].end]
            return Standing(
                Stance.ATTRIBUTED,
                source.entity.name if source and source.how == NAMED else words or None,
            )
        # "…, the police said" reports all that stands before it.
        is_closing = at == len(sentence.chunks) - 1 or (
            at == len(sentence.chunks) - 2 and sentence[at - 1].tag is Tag.COMMA
        )
        is_denial = chunk.word in VERBS["denying"]
        is_report = chunk.tag is Tag.VERB and (is_denial or chunk.word in VERBS["reporting"])
        following = sentence[at + 1]
        leads_on = following.word in ("that", "to") or sentence.opens_clause_at(at + 1)
        is_charge = chunk.word in ("accused", "suspected")
        leads_on |= chunk.word == "told" or (
            is_charge and "of" in (following.word, sentence[at + 2].word)
        )
        if is_report and ((at < place and leads_on) or is_closing):
            is_passive = sentence.is_passive(at) or chunk.word.startswith(("appear", "seem"))
            speakers = [] if is_passive else sentence.subject(at)[0]
            names = [own.entity.name for own in speakers if own.how in (NAMED, PRONOUN)]
            stance = Stance.DENIED if is_denial else Stance.ATTRIBUTED
            return Standing(stance, " and ".join(names) or None)
    is_hearsay = HEARSAY.search(
        text, sentence[0].start, sentence[place + 1].end or sentence[place].end
    )
    return Standing(Stance.ATTRIBUTED if is_hearsay else Stance.ASSERTED)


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
    before = takewhile(
        lambda at: sentence[at].tag is not Tag.CONJUNCTION or at != clause.first - 1,
        range(clause.verb - 1, _opening(sentence, clause.first) - 1, -1),
    )
    for at in (*range(clause.verb, clause.last), *before):
        if sentence[at].tag is not Tag.DATE:
            continue
        first = at - 2 * _is_range(sentence, at - 2)
        words, lead = (
            sentence[first].word,
            sentence[first - 1 - (sentence[first - 1].word == "the")].word,
        )
        if _is_range(sentence, first):
            when = when_of(f"{words} to {sentence[first + 2].word}")
        elif lead in ("of", "from", "to", "and", "for", "until"):
            continue
        else:
            when = when_of(f"{lead} {words}" if lead in BOUNDS else words)
        return when if when.earliest or when.latest else None
    return None


def _is_range(sentence: Sentence, first: int) -> bool:
    is_joined = sentence[first + 1].word in ("and", "or", "to", "until")
    return is_joined and sentence[first].tag is sentence[first + 2].tag is Tag.DATE
