"""A model's statement, held to the text. A check only drops it, weakens it or turns it round."""

import re
from collections.abc import Collection, Mapping

from findspot.extraction.dates import when_of
from findspot.extraction.sentences import Span, around, sentences
from findspot.identity.names import parse_name
from findspot.record.claim import Claim, Stance
from findspot.record.keys import Mention, predicate_key

NEGATION = re.compile(
    r"(?i)\b(?:not(?! only| until)|never|neither|no (?:evidence|record|proof)|declin(?:ed|es|ing)|"
    r"refus(?:ed|es|ing)|den(?:ied|ies|ying)|turned down|failed to)\b|n['’]t\b"
)
HEARSAY = re.compile(
    r"(?i)\b(?:according to|alleg\w+|reportedly|supposedly|rumou?r\w*|claim(?:s|ed)|accus\w+|"
    r"suspect(?:s|ed)|said|says|believe[sd]?|testified|told)\b"
)
DOUBT = re.compile(r"(?i)\b(?:possibly|probably|perhaps|(?:may|might) have)\b")
PRONOUN = re.compile(r"(?i)(?:he|she|it|they|him|her|them|who|which|this|that|we|i|the|an?)")
PARTICIPLES = {"gave": "given", "stole": "stolen", "took": "taken"}


class Unsupported(Exception):
    """The text does not bear a statement out."""


def checked(
    said: Mapping[str, object], passage: str, predicates: Collection[str]
) -> tuple[Claim, Span]:
    """Return what the model said as a claim, and where its quotation stands in the passage."""
    words = {name: " ".join(text.split()) for name, text in said.items() if isinstance(text, str)}
    known = {predicate_key(predicate): predicate for predicate in predicates}
    if not (predicate := known.get(predicate_key(words.get("predicate", "")))):
        raise Unsupported("Its predicate is not on the list.")
    if words.get("stance") not in tuple(Stance):
        raise Unsupported("It has no stance.")
    if not (found := _find(words.get("quote", "").strip(' ."“”'), passage)):
        raise Unsupported("Its quotation is not in the text.")
    ends = [_end(words.get(role, ""), found[0], passage) for role in ("subject", "object")]
    (subject, first), (target, second) = ends
    if first.start() < second.end() and second.start() < first.end():
        raise Unsupported("Its two ends are the same words.")
    # A quotation can stop short of the "not" or the "according to" that governs it.
    sentence = passage[slice(*around(sentences(passage), *found.span()))]
    if _is_agent(second, predicate):
        subject, target = target, subject
    stance, doubt = Stance(words["stance"]), DOUBT.search(sentence)
    if stance is not Stance.DENIED and NEGATION.search(sentence):
        raise Unsupported("Its sentence denies or declines something, and it is given as true.")
    if stance is Stance.ASSERTED and HEARSAY.search(sentence):
        stance = Stance.ATTRIBUTED
    speaker = _find(words.get("attributed_to", ""), passage)
    when = when_of(date[0]) if (date := _find(words.get("date", ""), sentence)) else None
    claim = Claim(
        Mention.named(subject),
        predicate,
        Mention.named(target),
        stance=stance,
        attributed_to=speaker[0] if speaker and stance is not Stance.ASSERTED else None,
        certainty=doubt and doubt[0].lower(),
        when=when if when and (when.earliest or when.latest) else None,
        quote=found[0],
    )
    return claim, found.span()


def _find(words: str, text: str) -> re.Match[str] | None:
    """Find whole words, whatever their case, spacing, quotes and dashes."""
    if not any(map(str.isalnum, words)):
        return None
    pattern = r"\s+".join(map(re.escape, words.split()))
    for alike in ("'‘’", '"“”', "-–—"):
        pattern = re.sub(rf"\\?[{alike}]", f"[{alike}]", pattern)
    return re.search(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE)


def _end(name: str, quote: str, passage: str) -> tuple[str, re.Match[str]]:
    """Return a name as the passage has it, and where the quotation has it, perhaps by surname."""
    name = re.sub(r"(?i)^(?:the|an?) ", "", name)
    written = None if PRONOUN.fullmatch(name) else _find(name, passage)
    parsed = parse_name(name) if written else ()
    is_person = parsed and not parsed[0].bodies and name.istitle()
    place = _find(name, quote) or (_find(name.split()[-1], quote) if is_person else None)
    if not (written and place):
        raise Unsupported("Its quotation does not name both ends.")
    return " ".join(written[0].split()), place


def _is_agent(end: re.Match[str], predicate: str) -> bool:
    """Return whether this end is the agent of a passive, as B is in "was sold to A by B"."""
    verb = predicate_key(predicate).split()[0]
    participle = re.escape(PARTICIPLES.get(verb, verb))
    passive = rf"(?i)\b{participle}\b[^.;]* by (?:the )?(?:\w+\.? ){{0,2}}$"
    return not predicate.endswith(" by") and bool(re.search(passive, end.string[: end.start()]))
