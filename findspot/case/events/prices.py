"""The prices among the claims of one event."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from findspot.record import money
from findspot.record.keys import predicate_key
from findspot.record.source import Cited
from findspot.record.vocabulary import Vocabulary


class Price(NamedTuple):
    """A sum of money that a claim gives."""

    name: str
    """Its predicate, without the currency."""
    amount: float | None
    """None if its words could not be read as a number."""
    currency: str | None
    cited: Cited

    @property
    def was_paid(self) -> bool:
        """Whether it is the price of a sale, as an estimate or a fee is not."""
        return not money.NOT_PAID.search(self.name)

    @property
    def order(self) -> tuple[bool, ...]:
        """The sale's own price comes before what the seller had paid, and a number before words."""
        is_outlay, is_plain = money.OUTLAY.search(self.name), money.PRICE.search(self.name)
        return bool(is_outlay), self.amount is None, not is_plain, not self.currency


def prices_in(values: Sequence[Cited], vocabulary: Vocabulary) -> Iterator[Price]:
    """Yield the prices among one event's values, with the currencies that the others give them."""
    stated = [
        cited
        for cited in values
        if money.NAMES_A_CURRENCY.search(predicate_key(cited[0].predicate))
    ]
    for cited in values:
        claim = cited.claim
        amount = None if isinstance(claim.value, str) else claim.value
        has_sign = amount is not None and money.currency_of(claim)
        if has_sign or money.is_named_as_money(claim.predicate):
            name = money.price_name(vocabulary.sense(claim.predicate).predicate)
            name = money.price_name(vocabulary.sense(name).predicate)
            yield Price(name, amount, money.currency_of(claim, _stated(cited, stated)), cited)


def _stated(price: Cited, currencies: Sequence[Cited]) -> str | None:
    """Return the currency that is claimed beside a price, under the heading most like its own."""
    own = predicate_key(price.claim.predicate).split()
    near = [cited for cited in currencies if cited.claim.locator == price.claim.locator]
    by_likeness: dict[int, set[str]] = {}
    for claim, _ in near or currencies:
        heading = money.NAMES_A_CURRENCY.sub("", predicate_key(claim.predicate))
        words = heading.strip().removeprefix("of ").split()
        # `Purch currency` is that of `Purchase price`, and `Sale currency` is not.
        if all(any(mine.startswith(word) for mine in own) for word in words):
            by_likeness.setdefault(len(words), set()).add(money.currency_called(str(claim.value)))
    found = by_likeness[max(by_likeness)] if by_likeness else set()
    return found.pop() if len(found) == 1 else None
