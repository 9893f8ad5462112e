"""Counts of events and sums of their prices, by party, predicate and period."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from math import fsum
from typing import NamedTuple, TypedDict

from findspot.case.case import Case
from findspot.case.citations import ClaimRow, claim_row
from findspot.case.events.account import Link
from findspot.case.events.figures import Counted, counted
from findspot.case.events.matching import Event, events_of
from findspot.case.lookup import find_entity
from findspot.case.selecting import predicate_keys, predicates_of, typed_as
from findspot.errors import BadArgument, NotFound
from findspot.extraction.provenance.facts import act_named
from findspot.record import money
from findspot.record.claim import Stance
from findspot.record.periods import Unit
from findspot.record.scope import Scope
from findspot.record.when import UNDATED, Day, When
from findspot.util.choices import one_of
from findspot.util.notices import checked_top, cut, held_back, notify
from findspot.util.results import Results, Strings, listed
from findspot.util.words import count, first_of, numbered, sentence

PARTY, PREDICATE = "party", "predicate"
NO_PARTY = "That one is no party to any event. `linked_to=…` counts those of what is linked to it."
ROLES = SUBJECT, OBJECT = "subject", "object"


class Mark(StrEnum):
    """What a reader should know of how an event was counted."""

    UNPRICED = "unpriced"
    UNREAD = "unread"
    """Its price is in words that are no plain number."""
    DISPUTED = "disputed"
    """Its sources give different prices, so none is summed."""
    NO_CURRENCY = "no-currency"
    UNDATED = "undated"
    VAGUE = "vague"
    """Its date could fall in more than one period."""
    UNLINKED = "unlinked"
    """It is only an entity's price, which no link goes with."""
    REPEATED = "repeated"
    """Several accounts are taken to be of this one event."""
    DOUBTFUL = "doubtful"
    """No source states it plainly on its own word."""
    CONTESTED = "contested"
    """Another claim denies it."""


class Sum(TypedDict):
    """The events whose prices have one name and one currency. With no `price`, those with none."""

    price: str | None
    currency: str | None
    """None where no source states it."""
    count: int
    sum: float | None


class Total(Sum):
    """Such a sum within one group. What the events were not grouped by is None."""

    party: str | None
    key: str | None
    role: str | None
    """Whether the party is the predicate's `subject` or its `object`."""
    predicate: str | None
    period: str | None
    """Such as `1916` or `1910s`, or else `undated` or `vague`."""
    year: int | None
    """The period's first."""


class EventRow(TypedDict):
    """One event as it was counted, with the claims of every source that tells of it."""

    event: str
    when: str | None
    price: str | None
    amount: float | None
    currency: str | None
    marks: list[str]
    claims: list[ClaimRow]


class Totals(TypedDict):
    """How many events there are, and what their prices come to, in all and in each group."""

    count: int
    by: list[str]
    sums: Results[Sum]
    marks: dict[str, int]
    """How many events are `unpriced`, `undated` and so on. One may have several marks."""
    totals: Results[Total]
    events: Results[EventRow]


class Choices(TypedDict):
    """What `totals` can be asked for in a case."""

    predicates: list[str]
    prices: list[str]
    types: list[str]


def totals(
    case: Case,
    *,
    by: Strings = PREDICATE,
    predicate: Strings = (),
    party: Strings = (),
    role: str | None = None,
    linked_to: str | None = None,
    type: Strings = (),
    price: str | None = None,
    currency: str | None = None,
    period: str | None = None,
    marked: str | None = None,
    events: int = 0,
    scope: Scope | None = None,
) -> Totals:
    """Count events, such as sales, and add up their prices, by party, predicate and period.

    An event counts once, however many claims, buyers or sources state it. Currencies are kept
    apart. What is denied, unreviewed or predicted never counts.

    Args:
        by: What to group by: any of `party`, `predicate`, and `year` or `decade`.
        predicate: Count only the events that have a link with one of these.
        party: Count only the links of this entity, or those between these two.
        role: Count a party only where it is the link's `subject`, or its `object`.
        linked_to: Count only the events of what is linked to this entity other than by a dealing,
            such as the works of an artist or the objects from a site.
        type: By party, list only the entities of these types.
        price: Add up the value with this name, such as `estimate`, and not each link's own price.
        currency: Count only the events with a price in this currency.
        period: Count only the events of this year or decade, such as `"1916"` or `"1910s"`.
        marked: Count only the events with this mark, such as `unpriced` or `vague`.
        events: How many of the events to list with their claims, by currency and the dearest first.
        scope: Limits from `limit_to`. Those of a period apply to each event's date.

    Returns:
        The `count` and `sums` of all the events, and the `totals` of each group: periods in order,
        and otherwise the largest group first. An event is in every group that it belongs to, so
        the groups of parties or of predicates may add up to more than the whole.

    Raises:
        NotFound: The case has no such predicate, party, type or price.

    Example:
        >>> findspot.totals(case, predicate="sold to", by=["party", "decade"])["totals"].to_frame()
    """
    groups = [one_of((PARTY, PREDICATE, *Unit), own, "way to group") for own in listed(by)]
    units = {own for own in groups if isinstance(own, Unit)}
    scope = scope or Scope()
    _check(units, PARTY in groups, listed(party), role, listed(type), scope)
    with case.reading() as reader:
        view, record = (
            case.view(reader, replace(scope, after=None, before=None)),
            case.record(reader),
        )
        every = events_of(view)
        question = _Question(
            predicates=predicate_keys(view, listed(predicate)),
            parties=[find_entity(reader, name, scope.view).key for name in listed(party)],
            role=role and one_of(ROLES, role, "role"),
            listed=typed_as(record, listed(type)),
            price=price and _price_named(price, every),
            currency=currency and money.currency_called(currency),
            mark=one_of(Mark, marked, "mark") if marked else None,
            groups=groups,
            unit=next(iter(units), None),
            limits=_limits(scope, period),
        )
        names = {key: numbered(own.name, own.number) for key, own in record.entities.items()}
        names |= predicates_of(view)
        if linked_to:
            every = _of_linked(every, find_entity(reader, linked_to, scope.view).key)
    chosen = [own for event in every if (own := question.narrowed(event))]
    if question.parties and not chosen and _of_linked(every, question.parties[0]):
        notify(NO_PARTY)
    kept = [own for own in chosen if question.admits(own)]
    if unplaced := sum(map(question.cannot_place, chosen)):
        notify(f"Left out, as undated or across a limit of the period: {count(unplaced, 'event')}.")
    marks = Counter(mark for own in kept for mark in _marks(own, question.unit))
    sums, top = _sums(kept), checked_top(events, "events")
    shown = cut(_dearest_first(kept, sums), top, "events", option="events") if top else []
    return Totals(
        count=len(kept),
        by=[str(group) for group in groups],
        sums=Results(sums),
        marks={mark.value: marks[mark] for mark in Mark},
        totals=Results(_totals(question, chosen, names)),
        events=Results(_event_row(own, question.unit, names) for own in shown),
    )


def choices(case: Case) -> Choices:
    """Return the case's predicates, the names of its sums of money, and its types."""
    with case.reading() as reader, held_back():
        view, entities = case.view(reader), case.record(reader).entities.values()
        return Choices(
            predicates=sorted(predicates_of(view).values()),
            prices=_prices(events_of(view)),
            types=sorted({kind for entity in entities for kind in entity.types}),
        )


class _Group(NamedTuple):
    party: str | None
    role: str | None
    predicate: str | None


@dataclass
class _Question:
    """What is asked for, with each name turned into its key."""

    predicates: set[str]
    parties: list[str]
    role: str | None
    listed: set[str] | None
    price: str | None
    currency: str | None
    mark: Mark | None
    groups: list[str]
    unit: Unit | None
    limits: Scope

    def narrowed(self, event: Event) -> Counted | None:
        """Return the event as the links that are asked about tell of it, if it has any."""
        if links := [link for link in event.links if self._wants(link)]:
            return counted(event, links, self.price)
        is_wanted = not (event.links or self.predicates or self.role)
        return counted(event, [], self.price) if is_wanted and self._is_about(event) else None

    def admits(self, own: Counted) -> bool:
        return self._fits(own) and (not self.limits.has_limits or self.limits.admits(own.dated))

    def cannot_place(self, own: Counted) -> bool:
        """Return whether an event is left out only as it is undated or straddles a limit."""
        return self.limits.has_limits and self._fits(own) and self.limits.cannot_place(own.dated)

    def _fits(self, own: Counted) -> bool:
        if self.currency and self.currency != (own.summed and own.summed.currency):
            return False
        return not self.mark or self.mark in _marks(own, self.unit)

    def grouped(self, own: Counted) -> Iterator[tuple[_Group, Counted]]:
        """Yield each group that an event is in, with the event as that group's links tell of it."""
        found: dict[_Group, list[Link]] = defaultdict(list)
        for link in own.links:
            predicate = link.triple.predicate if PREDICATE in self.groups else None
            for party, role in self._ends(link):
                found[_Group(party, role, predicate)].append(link)
        if not own.links and (PARTY not in self.groups or self._lists(_priced(own.event))):
            yield _Group(_priced(own.event) if PARTY in self.groups else None, None, None), own
        for group, links in found.items():
            yield group, own if links == own.links else counted(own.event, links, self.price)

    def _ends(self, link: Link) -> Iterator[tuple[str | None, str | None]]:
        if PARTY not in self.groups:
            yield None, None
            return
        if self._is_bystander(link):
            return
        # Across predicates, a subject may be a seller or a buyer.
        has_role = link.has_direction and (len(self.predicates) == 1 or PREDICATE in self.groups)
        for key, role in zip(link.triple[::2], ROLES, strict=True):
            plays = self.role in (None, role) or not link.has_direction
            if self._lists(key) and (self.parties or plays):
                yield key, role if has_role else None

    def _lists(self, key: str) -> bool:
        return self.listed is None or key in self.listed

    def _plays(self, key: str, link: Link) -> bool:
        return not (self.role and link.has_direction) or key == getattr(link.triple, self.role)

    def _wants(self, link: Link) -> bool:
        if self.predicates and link.triple.predicate not in self.predicates:
            return False
        if self.parties and self._is_bystander(link):
            return False
        is_theirs = all(key in link.triple[::2] for key in self.parties)
        return is_theirs and all(self._plays(key, link) for key in self.parties[:1])

    def _is_bystander(self, link: Link) -> bool:
        """Return whether a link only shares the row, as an artist's does, and is not asked for."""
        return link.is_aside and not self.predicates

    def _is_about(self, event: Event) -> bool:
        return all(key == _priced(event) for key in self.parties)


def _check(
    units: set[Unit],
    is_by_party: bool,
    parties: Sequence[str],
    role: str | None,
    types: Sequence[str],
    scope: Scope,
) -> None:
    if len(units) > 1:
        raise BadArgument("Group by year or by decade, and not by both.")
    if parties[2:]:
        raise BadArgument("A link has two ends, so name at most two parties.")
    if role and not (parties or is_by_party):
        raise BadArgument('`role=…` needs a `party=…`, or `by="party"`.')
    if types and not is_by_party:
        raise BadArgument('`type=…` chooses the parties to list, so it needs `by="party"`.')
    if Stance.DENIED in scope.stances:
        raise BadArgument("What a source denies is never counted. Choose another stance.")


def _of_linked(events: Sequence[Event], key: str) -> list[Event]:
    """Return the events of all that a link other than a dealing joins to an entity."""
    linked = set()
    for account in (account for event in events for account in event.accounts):
        for link in account.links:
            if key in (ends := {*link.triple[::2]}) and not act_named(link.cited.claim.predicate):
                # A priced link between two parties is a dealing, whatever it is called.
                linked |= (ends & account.objects if link.prices else ends) - {key}

    def concerns_them(event: Event) -> bool:
        claims = (cited.claim for account in event.accounts for cited in account.claims)
        others = [claim.keys for claim in claims if key not in claim.keys]
        return any(linked.intersection(keys) for keys in others)

    return [*filter(concerns_them, events)]


def _dearest_first(events: Iterable[Counted], sums: Sequence[Sum]) -> list[Counted]:
    """Return the events of each currency together, since no amount is converted."""
    currencies = [own["currency"] for own in sums if own["price"]]

    def order(own: Counted) -> tuple[int, float]:
        if not (price := own.summed):
            return len(currencies), 0
        return currencies.index(price.currency), -(price.amount or 0)

    return sorted(events, key=order)


def _limits(scope: Scope, period: object) -> Scope:
    """Return the scope's limits on dates, narrowed to a year or a decade as a row names it."""
    if not period:
        return Scope(after=scope.after, before=scope.before)
    if not (found := re.fullmatch(r"([1-9]\d*)(?:((?<=0)s)|( BC)( to .+)?)?", str(period))):
        raise BadArgument(f"“{period}” is no year or decade. Write it as 1916 or 1910s.")
    first = 1 - int(found[1]) if found[3] else int(found[1])
    unit = Unit.DECADE if found[2] or found[4] else Unit.YEAR
    after, before = Day(first - 1, 12, 31), Day(first + unit.years, 1, 1)
    return Scope(after=max(after, scope.after or after), before=min(before, scope.before or before))


def _priced(event: Event) -> str:
    """Return the key of the entity whose price is all that an event has."""
    return event.accounts[0].prices[0].cited.claim.subject.key


def _prices(events: Iterable[Event]) -> list[str]:
    return sorted({own.name for event in events for x in event.accounts for own in x.prices})


def _price_named(name: str, events: Iterable[Event]) -> str:
    if (wanted := money.price_name(name)) in (known := _prices(events)):
        return wanted
    others = first_of([f"“{own}”" for own in known], 8) or "none"
    raise NotFound(f"No sum of money is called “{name}”. The case has {others}.")


def _marks(own: Counted, unit: Unit | None) -> list[Mark]:
    claims = [link.cited.claim for link in own.links] or [own.event.accounts[0].first_claim.claim]
    applies = {
        Mark.UNPRICED: not own.price,
        Mark.UNREAD: own.price and own.price.amount is None,
        Mark.DISPUTED: own.is_disputed,
        Mark.NO_CURRENCY: own.summed and not own.summed.currency,
        Mark.UNDATED: own.when == UNDATED,
        Mark.VAGUE: unit and own.when != UNDATED and unit.start(own.when) is None,
        Mark.UNLINKED: not own.links,
        Mark.REPEATED: own.event.accounts[1:],
        Mark.DOUBTFUL: all(x.stance is not Stance.ASSERTED or x.certainty for x in claims),
        Mark.CONTESTED: own.event.denials,
    }
    return [mark for mark in Mark if applies[mark]]


def _sums(events: Iterable[Counted]) -> list[Sum]:
    """Return a sum for each name and currency, the commonest first, and the unsummed last."""
    amounts: dict[tuple[str | None, str | None], list[float]] = defaultdict(list)
    for price in (own.summed for own in events):
        kind = (price.name, price.currency) if price else (None, None)
        amounts[kind].append((price and price.amount) or 0)
    rows = [
        Sum(
            price=name, currency=currency, count=len(own), sum=round(fsum(own), 4) if name else None
        )
        for (name, currency), own in amounts.items()
    ]
    rows.sort(key=lambda x: (not x["currency"], x["currency"], x["price"] or ""))
    return sorted(rows, key=lambda x: (not x["price"], -x["count"]))


def _totals(question: _Question, events: Iterable[Counted], names: dict[str, str]) -> list[Total]:
    unit = question.unit
    found: dict[tuple[_Group, str | None, int | None], list[Counted]] = defaultdict(list)
    for group, own in (pair for event in events for pair in question.grouped(event)):
        if question.admits(own):
            found[group, *_period(own.when, unit)].append(own)
    sizes = Counter[_Group]()
    for (group, _, _), members in found.items():
        sizes[group] += len(members)

    def order(cell: tuple[_Group, str | None, int | None]) -> tuple[object, ...]:
        group, period, year = cell
        words = [names.get(own or "", "") for own in group]
        return -sizes[group], words, str(group), year is None, year, period

    return [
        Total(
            party=group.party and names[group.party],
            key=group.party,
            role=group.role,
            predicate=group.predicate and names[group.predicate],
            period=period,
            year=year,
            **own,
        )
        for group, period, year in sorted(found, key=order)
        for own in _sums(found[group, period, year])
    ]


def _period(when: When, unit: Unit | None) -> tuple[str | None, int | None]:
    if not unit:
        return None, None
    if (start := unit.start(when)) is None:
        return (Mark.UNDATED if when == UNDATED else Mark.VAGUE).value, None
    return unit.label(start), start


def _event_row(own: Counted, unit: Unit | None, names: dict[str, str]) -> EventRow:
    claims = [cited for account in own.event.accounts for cited in account.claims]
    acts = [link for link in own.links if act_named(link.cited.claim.predicate)]
    said = (
        sentence(names[a], names[verb], names[b])
        for a, verb, b in (x.triple for x in acts or own.links)
    )
    return EventRow(
        event="; ".join(dict.fromkeys(said)) or names[_priced(own.event)],
        when=own.when.text or None,
        price=own.price.name if own.price else None,
        amount=own.summed.amount if own.summed else None,
        currency=own.price.currency if own.price else None,
        marks=[mark.value for mark in _marks(own, unit)],
        claims=[*map(claim_row, [*own.event.denials, *claims])],
    )
