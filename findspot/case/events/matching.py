"""Which accounts tell of the same event, so that it counts once."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import inf

from findspot.case.cache import ScopedClaims
from findspot.case.events.account import Account, Link, date_of, overlap, triple_of
from findspot.case.events.grouping import accounts_of
from findspot.record.claim import Stance
from findspot.record.fact import Triple
from findspot.record.source import Cited
from findspot.record.when import When
from findspot.util.caching import cached_on_owner
from findspot.util.progress import step


@dataclass(eq=False)
class Event:
    """Something that happened once, with each account of it."""

    accounts: list[Account]
    denials: list[Cited] = field(default_factory=list)

    @property
    def links(self) -> list[Link]:
        return [link for account in self.accounts for link in account.links]


@cached_on_owner()
def events_of(view: ScopedClaims) -> list[Event]:
    """Return the events that the claims inside a view tell of, whatever their order of loading."""
    vocabulary = view.rules.vocabulary
    with step("Counting each event once"):
        denied = [cited for cited in view.outside if cited.claim.stance is Stance.DENIED]
        accounts = sorted(accounts_of([*view.inside, *denied], vocabulary), key=_fullest_first)
        ends = {end for account in accounts for own, _ in account.claims for end in own.ends}
        placeholders = {end.key for end in ends if view.rules.placeholders.covers(end)}
        events = _matched([own for own in accounts if own.links], placeholders)
        events += _unclaimed([own for own in accounts if not own.links], events)
    denials: dict[Triple, list[Cited]] = defaultdict(list)
    for cited in (cited for cited in denied if cited.claim.object):
        denials[triple_of(cited.claim, vocabulary)].append(cited)
    for event in events if denials else ():
        against = ((own, link) for link in event.links for own in denials.get(link.triple, ()))
        event.denials = [*{own: None for own, link in against if overlap(date_of(own), link.when)}]
    return events


def length(when: When) -> float:
    """Return the days that a date leaves open."""
    return when.latest.number - when.earliest.number if when.earliest and when.latest else inf


def _fullest_first(account: Account) -> tuple[object, ...]:
    """A vague account could match several events, so it chooses after those that could not."""
    claim, source = account.first_claim
    span = min(map(length, account.dates), default=inf)
    place = source.title, source.id, len(claim.locator), claim.locator, claim.event or ""
    return not account.objects, not account.prices, span, not account.dates, place


def _matched(accounts: Iterable[Account], placeholders: Container[str]) -> list[Event]:
    events: list[Event] = []
    stating: dict[Triple, dict[Hashable, list[Event]]] = defaultdict(lambda: defaultdict(list))
    for account in accounts:
        # Two sales to "Private collection" need not be to one buyer.
        named = sorted(t for t in account.triples if not any(k in placeholders for k in t[::2]))
        candidates = (
            event
            for triple in named
            for witness, own in stating[triple].items()
            if witness != account.witness
            for event in own
            if all(_may_be_one(account, other) for other in event.accounts)
        )
        if event := min(candidates, key=lambda own: _unlikeness(account, own), default=None):
            event.accounts.append(account)
        else:
            events.append(event := Event([account]))
        for triple in named:
            stating[triple][account.witness].append(event)
    return events


def _may_be_one(one: Account, other: Account) -> bool:
    """Return whether two witnesses agree on the date, the parties and the object."""
    if one.witness == other.witness or not _dates_fit(one, other):
        return False
    for predicate in {t.predicate for t in one.triples} & {t.predicate for t in other.triples}:
        if not any(triple.predicate == predicate for triple in one.triples & other.triples):
            return False
    if one.objects and other.objects:
        return not one.objects.isdisjoint(other.objects)
    # With no object to go by, another price is another sale.
    return not (_amounts(one) and _amounts(other) and _amounts(one).isdisjoint(_amounts(other)))


def _unlikeness(account: Account, event: Event) -> tuple[bool, bool]:
    first = event.accounts[0]
    return _amounts(account).isdisjoint(_amounts(first)), account.dates.isdisjoint(first.dates)


def _dates_fit(one: Account, other: Account) -> bool:
    pairs = [*product(_moments(one), _moments(other))]
    return not pairs or any(overlap(*pair) for pair in pairs)


def _moments(account: Account) -> list[When]:
    """Return its dates but for any that hold another, as the years of owning hold the purchase."""
    return [
        when
        for when in account.dates
        if not any(length(own) < length(when) and overlap(own, when) for own in account.dates)
    ]


def _amounts(account: Account) -> set[float]:
    return {own.amount for own in account.prices if own.was_paid and own.amount is not None}


def _unclaimed(priced: Sequence[Account], events: Sequence[Event]) -> Iterator[Event]:
    """Yield the prices that stand alone, unless their object has just one sale that fits."""
    about: dict[str, list[Event]] = defaultdict(list)
    for event in events if priced else ():
        for key in {key for account in event.accounts for key in account.sold}:
            about[key].append(event)
    for account in priced:
        own = about[account.prices[0].cited.claim.subject.key]
        fitting = [event for event in own if all(_takes(x, account) for x in event.accounts)]
        if len(fitting) == 1:
            fitting[0].accounts.append(account)
        else:
            own.append(event := Event([account]))
            yield event


def _takes(sale: Account, price: Account) -> bool:
    is_repeated = sale.witness != price.witness and _amounts(sale) & _amounts(price)
    return _dates_fit(sale, price) and bool(is_repeated or not sale.prices)
