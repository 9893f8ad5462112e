"""The one price and the one date with which an event is counted."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from findspot.case.events.account import Link, date_of, object_in
from findspot.case.events.matching import Event, length
from findspot.case.events.prices import Price
from findspot.record.source import Cited
from findspot.record.when import UNDATED, When


class Counted(NamedTuple):
    """An event, as some of its links tell of it."""

    event: Event
    links: Sequence[Link]
    price: Price | None
    is_disputed: bool
    """Whether its claims give that price different amounts in one currency."""
    when: When

    @property
    def summed(self) -> Price | None:
        """Its price, if that can be added to others."""
        is_clear = self.price and self.price.amount is not None and not self.is_disputed
        return self.price if is_clear else None

    @property
    def dated(self) -> Cited:
        """A claim that stands for the whole event, so that a scope can place it."""
        claim, source = self.event.accounts[0].first_claim
        return Cited(claim._replace(when=self.when, event=claim.event or "event"), source)


def counted(event: Event, links: Sequence[Link], name: str | None = None) -> Counted:
    """Return an event with the price that goes with these links, or the one with this name."""
    prices = _candidates(event, links, name)
    price = min(prices, key=lambda own: (own.order, own.name), default=None)
    rivals = {own.amount for own in prices if price and _is_rival(own, price)}
    paired = [link for link in links if any(price and p.name == price.name for p in link.prices)]
    dates = Counter(link.when for link in paired or links)
    if price and (name or not links or dates.keys() == {UNDATED}) and date_of(price.cited).text:
        dates = Counter([date_of(price.cited)])
    if len(event.accounts) > 1:
        # The account that dates it most closely may do so under another predicate.
        others = (own for own in event.accounts if len(own.dates) == 1)
        dates = Counter({*dates, *(when for own in others for when in own.dates)})
    del dates[UNDATED]
    when = min(dates, key=lambda own: (-dates[own], length(own), own.text), default=UNDATED)
    return Counted(event, links, price, len(rivals - {None}) > 1, when)


def _candidates(event: Event, links: Sequence[Link], name: str | None) -> list[Price]:
    if links and all(link.is_aside for link in links):
        return []
    if name:
        return [own for account in event.accounts for own in account.prices if own.name == name]
    # Who sold the object got the price of that sale, and not of the next one in the row.
    direct = [link for link in links if link.prices and object_in(link.cited.claim)]
    prices = [price for link in direct or links for price in link.prices]
    for account in event.accounts:
        if not any(link in links for link in account.links):
            prices += (price for price in account.prices if price.was_paid)
    return prices


def _is_rival(one: Price, other: Price) -> bool:
    """Return whether two prices should be equal, as a purchase's and a sale's need not be."""
    is_same_price = one.name == other.name or (
        one.cited.source != other.cited.source and one.order[0] == other.order[0]
    )
    return is_same_price and one.currency == other.currency
