"""From claims to accounts: which are of one event, and which price goes with each link."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from findspot.case.events.account import Account, Link, date_of, object_in, overlap, triple_of
from findspot.case.events.clauses import with_prices_in_clauses
from findspot.case.events.prices import Price, prices_in
from findspot.extraction.provenance import claims as provenance
from findspot.record import mail
from findspot.record.claim import Stance
from findspot.record.source import Cited
from findspot.record.vocabulary import Vocabulary

# A ledger repeats the price of a lot beside each of its objects, with a note that says so.
FOR_SEVERAL = re.compile(r"(?i)^(?:for|für|pour)\b.*(?:\d|\b(?:lot|pair|set|both|all)\b)")


class Group(NamedTuple):
    """The claims of one event, and those that only share its row."""

    claims: list[Cited]
    asides: list[Cited]


def accounts_of(claims: Iterable[Cited], vocabulary: Vocabulary) -> list[Account]:
    """Return an account for each event that has a link or a price. Denials are no part of any."""
    accounts = [
        account
        for group in _groups(claims)
        for lot in _lots(group, vocabulary)
        if (account := _account(lot, vocabulary))
    ]
    accounts = _with_lots_joined(with_prices_in_clauses(accounts))
    _pair(accounts)
    return accounts


def _groups(claims: Iterable[Cited]) -> list[Group]:
    """Group claims by event. One that has none goes with its row of a mapped table, or alone."""
    events: dict[Hashable, Group] = defaultdict(lambda: Group([], []))
    loose: dict[Hashable, list[Cited]] = defaultdict(list)
    in_row: dict[Hashable, dict[Hashable, None]] = defaultdict(dict)
    for number, cited in enumerate(claims):
        claim, source = cited
        row = source.id, claim.locator
        if claim.event:
            event = claim.event, None if claim.method == mail.METHOD else source.id
            events[event].claims.append(cited)
            in_row[row][event] = None
        else:
            loose[row if source.options.mapping or not claim.object else number].append(cited)
    for place, own in loose.items():
        if shared := [*in_row.get(place, ())]:
            # Beside several events, a price could be that of any.
            kept = [cited for cited in own if cited.claim.object or not shared[1:]]
            events[min(shared, key=str)].asides.extend(kept)
        else:
            events[place] = Group(own, [])
    return [Group(*(sorted(part, key=_reading_order) for part in own)) for own in events.values()]


def _reading_order(cited: Cited) -> tuple[object, ...]:
    """The store keeps claims in no order, and no result may depend on the one that it gives."""
    claim = cited.claim
    return len(claim.locator), claim.locator, claim.predicate, claim.keys, str(claim.value)


def _lots(group: Group, vocabulary: Vocabulary) -> list[Group]:
    """Split an event whose rows price different things, as those of an auction do."""
    rows: dict[str, Group] = defaultdict(lambda: Group([], []))
    for part, claims in enumerate(group):
        for cited in claims:
            rows[cited.claim.locator][part].append(cited)
    if len(rows) < 2:
        return [group]
    paid = [own for own in _prices(group, vocabulary) if own.was_paid]
    main = min(paid, key=lambda price: price.order).name if paid else None
    priced: dict[str, frozenset[tuple[str, object]]] = defaultdict(frozenset)
    for claim in (price.cited.claim for price in paid if price.name == main):
        priced[claim.locator] |= {(claim.subject.key, claim.value)}
    lots = {lot: Group([], []) for lot in priced.values()}
    if len(lots) < 2:
        return [group]
    rest = Group([], [])
    for locator, row in rows.items():
        named = {key for claim, _ in row.claims for key in claim.keys}
        own = [lots[lot] for lot in lots if any(key in named for key, _ in lot)]
        if locator in priced:
            own = [lots[priced[locator]]]
        elif any(s.options.mapping or (not own and object_in(c)) for c, s in row.claims):
            own = [rest]
        for lot in own or lots.values():
            lot.claims.extend(row.claims)
            lot.asides.extend(row.asides)
    return [*lots.values(), rest]


def _prices(group: Group, vocabulary: Vocabulary) -> Iterator[Price]:
    values = [cited for part in group for cited in part if not cited.claim.object]
    return prices_in([own for own in values if own.claim.stance is not Stance.DENIED], vocabulary)


def _account(group: Group, vocabulary: Vocabulary) -> Account | None:
    links = [
        Link(triple_of(claim, vocabulary), Cited(claim, source), has_direction, bool(is_aside))
        for is_aside, claims in enumerate(group)
        for claim, source in claims
        if claim.object and claim.stance is not Stance.DENIED
        for has_direction in [not (claim.undirected or vocabulary.sense(claim.predicate).symmetric)]
    ]
    # A row that denies a sale gives no price, whatever the stance of the price's own claim.
    is_denied = any(claim.object and claim.stance is Stance.DENIED for claim, _ in group.claims)
    prices = [] if is_denied else [*_prices(group, vocabulary)]
    return Account(links, prices) if links or any(own.was_paid for own in prices) else None


def _with_lots_joined(accounts: list[Account]) -> list[Account]:
    lots: dict[Hashable, Account] = {}
    for account in accounts:
        notes = {
            (source.id, price.name, price.amount, claim.when, claim.quote)
            for price in account.prices
            for claim, source in [price.cited]
            if claim.method != provenance.METHOD and FOR_SEVERAL.search(claim.quote or "")
        }
        if (first := lots.setdefault(frozenset(notes) or account, account)) is not account:
            first.links += account.links
            first.prices += account.prices
    return [*lots.values()]


def _pair(accounts: Sequence[Account]) -> None:
    """Give each link its prices: those that its source always dates as it does that predicate.

    So in a row with a purchase and a sale, each has its own, even where both are of one year.
    """
    agrees: dict[tuple[str, str], dict[str, bool]] = defaultdict(dict)
    paid = {
        link: [price for price in account.prices if price.was_paid]
        for account in accounts
        for link in account.links
        if account.prices and not link.is_aside
    }
    for link, prices in paid.items():
        own = agrees[link.cited.source.id, link.triple.predicate]
        for price in prices:
            own[price.name] = own.get(price.name, True) and date_of(price.cited) == link.when
    for link, prices in paid.items():
        own = agrees[link.cited.source.id, link.triple.predicate]
        if link.cited.claim.method == provenance.METHOD:
            link.prices = prices
        elif any(own.values()):
            link.prices = [price for price in prices if own[price.name]]
        else:
            link.prices = [price for price in prices if overlap(date_of(price.cited), link.when)]
