"""The claims that wait for a review, with what is likely right and new first."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from findspot.case.cache import RecordCache
from findspot.case.citations import (
    CitedFact,
    ClaimRow,
    WaitingClaim,
    claim_row,
    reading_order,
    waiting_row,
)
from findspot.cypher.database import Database
from findspot.cypher.reader import Reader
from findspot.errors import NotFound
from findspot.record.claim import ACCEPTED, UNREVIEWED, Stance
from findspot.record.fact import Triple
from findspot.record.keys import predicate_key
from findspot.record.scope import Scope
from findspot.record.source import Cited
from findspot.util.caching import cached_on_owner
from findspot.util.words import first_of

# A language model gives no confidence.
UNKNOWN_CONFIDENCE = 0.5
PREDICATES_NAMED = 20


class Novelty(StrEnum):
    """What a waiting claim would add, in the order of the queue."""

    NEW = "new"
    """The best reading of a link that the case lacks."""
    REPEAT = "repeat"
    """Another reading of such a link, or of one whose reading was rejected."""
    SUPPORT = "support"
    """It only repeats what is recorded."""


class Queued(NamedTuple):
    """All that the queue needs to know of a claim, which is quick to read for many."""

    id: str
    fact: str
    predicate: str
    """As `predicate_key` spells it."""
    novelty: Novelty
    readings: int
    """How many waiting claims state its link, itself among them."""


def review_queue(reader: Reader, predicate: str | None = None) -> list[Queued]:
    """Return each waiting claim once: by novelty, confidence, readings, and place in the text."""
    state = reader.rules.fingerprint, *(source.id for source in reader.sources())
    queue = _ordered(reader.database, state)
    return [*queue] if predicate is None else _of_predicate(reader, queue, predicate)


@cached_on_owner()
def _ordered(database: Database, _state: tuple[str, ...]) -> list[Queued]:
    """Return the queue, which is kept for as long as the sources and the rules are the same."""
    [found] = database.read("waiting_claims", unknown=UNKNOWN_CONFIDENCE)
    ids, confidences = found["ids"], found["confidences"]
    links = [*zip(found["facts"], found["denials"], strict=True)]
    readings = Counter(dict(zip(ids, links, strict=True)).values())
    settled = database.read("settled_links")[0]["links"]
    recorded = {(fact, is_denial) for fact, is_denial, review in settled if review == ACCEPTED}
    seen = {(fact, is_denial) for fact, is_denial, _ in settled}
    queue: dict[str, Queued] = {}
    for n in sorted(range(len(ids)), key=lambda n: (-confidences[n], -readings[links[n]])):
        link, key = links[n], predicate_key(found["predicates"][n])
        novelty = (
            Novelty.SUPPORT if link in recorded else Novelty.REPEAT if link in seen else Novelty.NEW
        )
        queue.setdefault(ids[n], Queued(ids[n], link[0], key, novelty, readings[link]))
        seen.add(link)
    return sorted(queue.values(), key=attrgetter("novelty"))


def stored(reader: Reader, ids: Collection[str]) -> dict[str, Cited]:
    """Return those of these claims that the case has, as stated, each by its surest reader."""
    found = sorted(reader.reviewable(ids), key=lambda c: (_confidence(c), c.source.title))
    by_id = {cited.claim.id_in(cited.source.sha256): cited for cited in found}
    return {id: by_id[id] for id in ids if id in by_id}


def offer_waiting(facts: Iterable[CitedFact], record: RecordCache, scope: Scope) -> None:
    """Give each fact the record's unreviewed claims that are in `support` of it, or `against`."""
    rules = record.rules
    by_link: dict[tuple[str, bool], dict[str, WaitingClaim]] = defaultdict(dict)
    read = (cited for cited in record.stated if cited.claim.needs_review)
    for cited in sorted(read, key=_confidence, reverse=True):
        claim = rules.applied(cited).claim
        triple, is_denial = Triple.claimed(claim, rules.vocabulary), claim.stance is Stance.DENIED
        if triple and claim.review == UNREVIEWED and (is_denial or scope.admits(cited)):
            row = waiting_row(cited)
            by_link[triple.id, is_denial].setdefault(row["id"], row)
    for fact in facts if by_link else ():
        ends = fact["subject_key"], fact["predicate"], fact["object_key"]
        link = rules.triple(*ends, undirected=fact["undirected"])
        is_denial = fact["stance"] == Stance.DENIED
        if found := by_link.get((link.id, is_denial)):
            fact["support"] = [*found.values()]
        opposed = (by_link.get((id, not is_denial), {}) for id in (link.id, *link.counterparts))
        if against := [row for own in opposed for row in own.values()]:
            fact["against"] = against


def contradicted(reader: Reader, waiting: Mapping[str, Cited]) -> dict[str, list[ClaimRow]]:
    """Return, by each waiting claim's id, the claims that count and that say the opposite."""
    rules = reader.rules
    links = {
        id: (triple.id, *triple.counterparts)
        for id, cited in waiting.items()
        if (triple := Triple.claimed(rules.applied(cited).claim, rules.vocabulary))
    }
    recorded: dict[tuple[str, bool], list[ClaimRow]] = defaultdict(list)
    for cited in reader.claims_of({link for own in links.values() for link in own}):
        if triple := Triple.claimed(cited.claim, rules.vocabulary):
            recorded[triple.id, cited.claim.stance is Stance.DENIED].append(claim_row(cited))

    def opposite(id: str) -> list[ClaimRow]:
        is_denial = waiting[id].claim.stance is Stance.DENIED
        rows = (row for link in links.get(id, ()) for row in recorded[link, not is_denial])
        return sorted(rows, key=reading_order)

    return {id: opposite(id) for id in waiting}


def _confidence(cited: Cited) -> float:
    return UNKNOWN_CONFIDENCE if cited.claim.confidence is None else cited.claim.confidence


def _of_predicate(reader: Reader, queue: list[Queued], predicate: str) -> list[Queued]:
    if (key := predicate_key(predicate)) not in map(predicate_key, reader.predicates()):
        known = first_of(sorted({each.predicate for each in queue}), PREDICATES_NAMED)
        advice = f" Those that wait have: {known}." if known else ""
        raise NotFound(f"No claim has the predicate “{predicate}”.{advice}")
    return [each for each in queue if each.predicate == key]
