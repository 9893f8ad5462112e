"""Objects' chains of holders, from their provenance statements or else from the facts."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import TypedDict

from findspot.case.cache import RecordCache
from findspot.case.citations import citation, claim_row
from findspot.extraction.dates import order_of, when_of
from findspot.extraction.provenance.audit import Thing, gaps
from findspot.extraction.provenance.claims import is_statement, parsed
from findspot.extraction.provenance.holding import Chain, Holding
from findspot.extraction.provenance.parser import parse
from findspot.extraction.provenance.parties import ARTIST
from findspot.identity.names import readings
from findspot.record.claim import Claim, Stance
from findspot.record.contents import by_source
from findspot.record.dates import DateOrder
from findspot.record.entity import Entity
from findspot.record.keys import predicate_key
from findspot.record.source import Cited, Source
from findspot.record.when import UNDATED
from findspot.util.caching import cached_on_owner

MADE = re.compile(
    r"^(?:creation ?date|date ?(?:created|made|begin)?|made|created|dated|object ?date)$"
)
ACCESSIONED = re.compile(r"^(?:date ?acquired|(?:acquisition|accession) ?(?:date|year))$")
MAKER = re.compile(r"^(?:creator|artist|maker|attribution)s?(?: ?name)?$")
# Predicates from a holder to an object. One that ends in "to" or "from" leads to another party.
HOLDS = re.compile(
    r"^(?:.*\b)?(?:own(?:s|ed|er of)|possess\w*(?: of)?|acquire[sd]|bought|buys|"
    r"purchase[sd]|sold|sells|handle[sd]|held|holds|donate[sd]|consign(?:s|ed))$"
)
UNPLACED = "No source dates these holders, so their order is unknown."
PARTS_WITH = re.compile(r"sold|sells|donat|consign")


class Link(TypedDict):
    """A holder, or a gap in which there is only a `question`."""

    holder: str | None
    dealer: bool
    method: str | None
    when: str | None
    place: str | None
    certainty: str | None
    evidence: list[str]
    question: str | None


@cached_on_owner()
def parsed_statements(record: RecordCache) -> list[tuple[Cited, Chain]]:
    """In an order that does not depend on the store's."""
    return [
        (Cited(statement, source), chain)
        for source, own in _statements(record).items()
        for statement, chain in parsed(own)
    ]


def has_statements(record: RecordCache) -> bool:
    return bool(_statements(record))


def thing_of(entity: Entity, holdings: Sequence[Holding]) -> Thing:
    def values(heading: re.Pattern[str]) -> list[str]:
        return [
            str(v) for name, own in entity.attributes.items() if heading.match(name) for v in own
        ]

    makers = {word for value in values(MAKER) for name in readings(value) for word in name.words}
    is_maker = any(
        any(map(ARTIST.fullmatch, [first.name, *first.rest]))
        or any(name.words and {*name.words} <= makers for name in readings(first.name))
        for first in holdings[:1]
    )
    made, accessioned = (when_of([*values(heading), ""][0]) for heading in (MADE, ACCESSIONED))
    return Thing(made, accessioned, is_maker)


def chain_of(record: RecordCache, entity: Entity, claims: Sequence[Cited]) -> list[Link]:
    """From the `claims` about it. It is empty for what no one is said to have held."""
    stated = [cited for cited in claims if is_statement(cited.claim)]
    holdings = (
        _parsed(record, stated[0]).holdings if stated else _from_facts(record, entity, claims)
    )
    # A statement gives an order by itself. Facts give one only by their dates.
    placed = [own for own in holdings if stated or (own.period or UNDATED).year is not None]
    found = gaps(placed, thing_of(entity, placed)) if placed else []
    before, links = {id(gap.after): f"Gap? {gap.words}" for gap in found}, []
    for holding in (*placed, None):
        if question := before.get(id(holding)):
            links.append(_link(Holding("", ""), question))
        if holding:
            links.append(_link(holding, None))
    if unplaced := [_link(own, None) for own in holdings if own not in placed]:
        links += [_link(Holding("", ""), UNPLACED), *unplaced]
    return links


def _link(holding: Holding, question: str | None) -> Link:
    return Link(
        holder=holding.name or None,
        dealer=holding.is_dealer,
        method=holding.method,
        when=holding.period and holding.period.text,
        place=holding.place,
        certainty=holding.certainty,
        evidence=[*filter(None, (holding.clause, *holding.notes))],
        question=question,
    )


@cached_on_owner()
def _statements(record: RecordCache) -> dict[Source, list[Claim]]:
    found = by_source(cited for cited in record.unmerged_claims if is_statement(cited.claim))
    return {source: found[source] for source in record.sources if source in found}


def _parsed(record: RecordCache, statement: Cited) -> Chain:
    return parse(str(statement.claim.value), _date_orders(record)[statement.source])


@cached_on_owner()
def _date_orders(record: RecordCache) -> dict[Source, DateOrder | None]:
    return {
        source: order_of(str(claim.value) for claim in own)
        for source, own in _statements(record).items()
    }


def _from_facts(record: RecordCache, entity: Entity, claims: Sequence[Cited]) -> list[Holding]:
    """In order of date, the undated last. Two follow directly only in one event, of one date."""
    held: dict[str, Holding] = {}
    events: dict[str, set[str | None]] = defaultdict(set)
    for cited in claims:
        claim, holder = cited.claim, cited.claim.subject.key
        verb = predicate_key(record.rules.vocabulary.sense(claim.predicate).predicate)
        if holder != entity.key and claim.stance is not Stance.DENIED and HOLDS.match(verb):
            own = held.setdefault(holder, Holding(record.entities[holder].name, ""))
            own.notes.append(f"{claim.predicate}: {citation(claim_row(cited))}")
            own.certainty = (
                own.certainty or claim.certainty or (claim.attributed_to and "attributed")
            )
            if PARTS_WITH.search(verb):
                own.until, own.parted_by = own.until or claim.when, verb
            else:
                own.acquired = own.acquired or claim.when
            events[holder].add(claim.event)

    def order(key: str) -> tuple[object, ...]:
        own = held[key]
        year = (own.acquired or own.until or UNDATED).year
        return year is None, year or 0, bool(own.acquired) + (not own.parted_by), own.name

    keys = sorted(held, key=order)
    for first, second in pairwise(keys):
        dates = {held[first].until, held[second].acquired} - {None}
        is_one_event = bool(events[first] & events[second] - {None})
        held[second].follows_directly = is_one_event and len(dates) < 2
    return [held[key] for key in keys]
