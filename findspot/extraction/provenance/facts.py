"""The holdings that an object's facts state, such as "Kim Vey bought it" or "owned by Roke"."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from findspot.extraction.provenance import holding as kinds
from findspot.extraction.provenance.holding import Evidence, Holding
from findspot.extraction.provenance.parties import type_of
from findspot.record.claim import Claim, Stance
from findspot.record.keys import predicate_key
from findspot.record.source import Cited
from findspot.record.vocabulary import Vocabulary
from findspot.record.when import Day, When

HOLDS, GETS, PARTS = "holds", "gets", "parts"


class Act(NamedTuple):
    """What a predicate says that a holder did."""

    does: str
    method: str | None
    is_of_the_object: bool
    """Whether the object is the predicate's subject."""
    is_plain: bool = True
    """Whether only an object could stand there. A person, too, may be said to have "sold to"."""


# Verbs from a holder to an object: what the holder does, how, and what "to" or "from" then names.
VERBS = {
    r"own(?:s|ed)?|owner of|possess(?:es|ed)?|(?:in )?possession(?: of)?|held|holds|kept|"
    r"handle[sd]|dealt in": (HOLDS, None),
    r"bought|buys|purchase[sd]": (GETS, kinds.SALE),
    r"acquire[sd]|obtain(?:s|ed)|receive[sd]|accession(?:s|ed)|recover(?:s|ed)": (GETS, None),
    r"inherit(?:s|ed)": (GETS, kinds.DESCENT),
    r"seize[sd]|confiscate[sd]|stole|stolen|steals|loot(?:s|ed)": (GETS, kinds.SEIZURE),
    r"commission(?:s|ed)": (GETS, kinds.COMMISSION),
    r"sold under duress|forced to sell|forcibly sold": (PARTS, kinds.FORCED_SALE),
    r"(?:re)?sold|sells|auction(?:s|ed)": (PARTS, kinds.SALE),
    r"donate[sd]|gave|given|gives|gifted|presented": (PARTS, kinds.GIFT),
    r"bequeath(?:s|ed)": (PARTS, kinds.BEQUEST),
    r"consign(?:s|ed)": (PARTS, kinds.CONSIGNMENT),
    r"return(?:s|ed)|restitute[sd]|repatriate[sd]": (PARTS, kinds.RETURN),
    r"transfer(?:s|red)|passed|deaccession(?:s|ed)": (PARTS, None),
}
# Such a verb may as well have an exhibition or a prize for its object.
LOOSE = re.compile(r"receive|recover|kept|present|return|pass|gave|gives|commission")
ROLES = {
    r"(?:former |previous |current |past )?(?:owner|holder)|belong(?:s|ed) to|property of|"
    r"in (?:the )?(?:collection|possession) of": HOLDS,
    "buyer|purchaser": GETS,
    "seller|vendor|donor|consignor": PARTS,
}
DUG_UP = r"(?:excavated|unearthed|dug up|found|discovered) (?:at|in|near|from)|find ?spot"
# What is found in one of these was dug up before.
STORE = re.compile(
    r"(?i)warehouse|free ?port|store|storage|depot|galler|galer|shop|museum|collection|office|"
    r"home|apartment|flat\b|attic\b|garage|bank\b|luggage|airport|customs|raid|possession"
)
AUXILIARY = r"(?:(?:is|was|has|had|been|once|later|formerly|previously|allegedly|\w+ly) )*"


@lru_cache(maxsize=1024)
def act_named(predicate: str) -> Act | None:
    """Return what a predicate says of holding, by its own words."""
    words = re.sub(f"^{AUXILIARY}", "", predicate_key(predicate))
    for role, does in ROLES.items():
        if re.fullmatch(role, words):
            return Act(does, None, True)
    for verb, (does, method) in VERBS.items():
        if not (found := re.fullmatch(rf"(?:{verb})(?: (by|to|from|through|at))?", words)):
            continue
        if not found[1] or found[1] == "by":
            return Act(does, method, bool(found[1]), not LOOSE.match(words))
        does = {"to": GETS, "from": PARTS}.get(found[1], HOLDS)
        is_lost = method == kinds.SEIZURE and not re.match("stole |steals", words)
        is_vague = found[1] == "at" and method != kinds.SALE
        return None if is_vague else Act(does, method, True, is_lost)
    return None


def act_of(predicate: str, vocabulary: Vocabulary) -> Act | None:
    """Return what a predicate says of holding, or what any that the vocabulary ties to it says."""
    sense = vocabulary.sense(predicate)
    tied = ((w, own) for w, own in vocabulary.senses.items() if own.predicate == sense.predicate)
    for word, other in ((predicate, sense), *tied):
        if act := act_named(word):
            is_turned = other.inverted != sense.inverted
            return act._replace(is_of_the_object=act.is_of_the_object != is_turned)
    return None


def acts_on(
    key: str, claims: Iterable[Cited], vocabulary: Vocabulary
) -> Iterator[tuple[Cited, Act]]:
    """Yield the claims that could say who held the entity with this key."""
    for cited in claims:
        claim = cited.claim
        if claim.object and claim.subject.key != claim.object.key:
            act = act_of(claim.predicate, vocabulary)
            if act and key == (claim.subject if act.is_of_the_object else claim.object).key:
                yield cited, act


def findspots_of(key: str, claims: Iterable[Cited], names: Mapping[str, str]) -> Iterator[Holding]:
    """Yield the places at which facts have the entity with this key dug up, if they say when."""
    for cited in claims:
        claim = cited.claim
        if not (claim.object and claim.when) or claim.subject.key != key:
            continue
        is_find = re.fullmatch(f"{AUXILIARY}(?:{DUG_UP})", predicate_key(claim.predicate))
        if is_find and not STORE.search(claim.object.name):
            yield holding_of(cited, Act(GETS, None, is_of_the_object=True), names)


def is_a_party(key: str, claims: Iterable[Cited], vocabulary: Vocabulary) -> bool:
    """Return whether the entity with this key is said to have held something itself."""
    for claim, _ in claims:
        act = act_of(claim.predicate, vocabulary) if claim.object else None
        if act and act.is_plain and not act.is_of_the_object and claim.subject.key == key:
            return True
    return False


def holding_of(cited: Cited, act: Act, names: Mapping[str, str]) -> Holding:
    """Return the holding that one claim states."""
    claim, source = cited
    party = claim.object if act.is_of_the_object and claim.object else claim.subject
    words = claim.quote or " ".join(
        filter(None, (_sentence(claim), claim.when and claim.when.text))
    )
    own = Holding(names.get(party.key, party.name), words, key=party.key)
    own.events = frozenset(filter(None, (claim.event,)))
    # A sentence that was put together here must not pass for the source's own words.
    own.evidence = [Evidence(source.title, claim.locator, claim.quote or "")]
    own.type = type_of(own.name)
    own.is_dealer = bool(re.search("handle|dealt|through|at$", predicate_key(claim.predicate)))
    unread = claim.unread and f"No person has read the claim in {source.title}."
    own.notes = [note for note in (claim.citation, unread) if note]
    is_hearsay = claim.attributed_to or claim.stance is Stance.ATTRIBUTED
    own.certainty = claim.certainty or ("attributed" if is_hearsay else None)
    if claim.stance is Stance.DENIED:
        own.certainty = kinds.DENIED
    if act.does == GETS:
        own.acquired, own.method = claim.when, act.method
    elif act.does == PARTS:
        own.until, own.parted_by = claim.when, act.method
    elif claim.when:
        own.acquired, own.until = _tenure(claim.when)
    return own


def _sentence(claim: Claim) -> str:
    words = f"{claim.subject.name} {claim.predicate} {claim.object and claim.object.name}"
    return f"Denied: {words}" if claim.stance is Stance.DENIED else words


def _tenure(when: When) -> tuple[When | None, When | None]:
    """Return the start and the end of a holding with this date. One date is only a sighting."""
    text, first, last = when
    if not (first and last):
        is_end = last and not re.match(r"(?i)by|before|prior", text)
        is_start = first and not re.match(r"(?i)after", text)
        if last and is_end:
            return None, _moment(last)
        return _moment(first) if first and is_start else when, None
    is_span = re.search(r"\d ?(?:–|to|until) ?|\d{4}\D+\d{4}|^\d{4} ?[-/] ?\d\d$", text)
    if is_span and " or " not in text and first[:2] != last[:2]:
        return _moment(first), _moment(last)
    return When(text, None, last), None


def _moment(day: Day) -> When:
    """Return a bound as a date: its year, if it is the first or the last day of one."""
    if day[1:] in ((1, 1), (12, 31)):
        return When(str(day.year), Day(day.year, 1, 1), Day(day.year, 12, 31))
    return When(day.iso, day, day)
