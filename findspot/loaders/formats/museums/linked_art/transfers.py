"""How an object changed hands: acquisitions, thefts and loans, with what was paid."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from math import fsum
from typing import NamedTuple

from findspot.loaders.formats.json_records import amount
from findspot.loaders.formats.museums.linked_art.dates import when_of
from findspot.loaders.formats.museums.linked_art.nodes import DOUBT, PARTS, Node, in_english
from findspot.loaders.formats.museums.linked_art.parties import described, links
from findspot.loaders.formats.museums.linked_art.tenures import is_tenure, tenures
from findspot.loaders.tables.events import event_label
from findspot.record import money
from findspot.record.claim import TYPE, Claim, Value
from findspot.record.documents import PROVENANCE
from findspot.record.keys import Mention
from findspot.record.kinds import OBJECT
from findspot.util.limits import PairLimit


class Method(NamedTuple):
    """The predicates of a transfer. One that ends in "by", "to" or "from" starts at the object."""

    giver: str
    receiver: str
    between: str | None


SALE = Method("sold", "bought", "sold to")
UNSTATED = Method("transferred", "acquired", "passed to")
CUSTODY = Method("left the custody of", "in the custody of", None)
# These match the AAT's numbers and any labels. The first counts.
METHODS = {
    r"300438467|return of (?:a )?loan|^return\b(?=;|$)": CUSTODY,
    r"restitut|repatriat": Method("returned", "returned to", "returned to"),
    r"forced sale|duress": Method("sold under duress", "bought", "sold under duress to"),
    r"300379554|\bloot": Method("looted from", "looted by", "lost to"),
    r"confiscat|\bseiz|expropriat": Method("seized from", "seized by", "lost to"),
    r"sale of stolen": SALE,
    r"300055292|\btheft|\bstolen": Method("stolen from", "stolen by", "lost to"),
    r"300417655|\bloss\b": Method("lost by", "in the custody of", None),
    r"30041764[56]|\bloan|\blending": Method("lent by", "lent to", "lent to"),
    r"consign": Method("consigned", "handled", "consigned to"),
    r"300417641|beque|\blegs\b": Method("bequeathed", "bequeathed to", "bequeathed to"),
    r"300444188|inherit|descent": Method("transferred", "inherited", "left by descent to"),
    r"300417642|300077989|purchas|\bsale\b|\bsold\b|\bbought|\bauction|\bachat": SALE,
    r"30041763[78]|\bgift|\bdonat|\bdon\b": Method("donated", "donated to", "gave to"),
}
FROM_THE_OBJECT = (" by", " to", " from", " of")
CURRENCIES = {
    **{"300411994": "USD", "300411998": "GBP", "300411996": "EUR", "300412001": "CHF"},
    **{"300412016": "FRF", "300412019": "NLG", "300412000": "CAD", "300411997": "JPY"},
}
TRANSFERS = ("Acquisition", "TransferOfCustody", "Transfer", "Purchase")


class Transfers:
    """The transfers of one file. One that both its object and its activity list is read once."""

    def __init__(self) -> None:
        self._read: set[tuple[str, str]] = set()
        self._events, self._pairs = 0, PairLimit()

    def of_activity(self, activity: Node, base: Claim) -> Iterator[Claim]:
        """Yield the claims of a record that is a provenance activity, or one transfer."""
        parts = [activity, *activity.all(*PARTS)]
        parts += [inner for own in parts[1:] if own.type == "Activity" for inner in own.all(*PARTS)]
        moves = [
            (own, x.thing()) for own in parts for x in _end(own, "of") if own.type != "Payment"
        ]
        payments = [own for own in parts if own.type == "Payment"]
        # In an exchange, no one object has the price.
        is_alike = len({(*(x.party() for x in _end(own, "to")),) for own, _ in moves}) == 1
        for own, thing in moves:
            about = base._replace(subject=thing)
            yield about._replace(predicate=TYPE, value=OBJECT)
            yield from self._transfer(own, activity, about, payments * is_alike, len(moves))
        for own in payments if not is_alike else ():
            yield from self._payment(own, activity, base)
        for own in parts[1:]:
            if own.type == "Encounter":
                for found in own.all("encountered"):
                    yield from encounter(own, base._replace(subject=found.thing()), activity)
            elif own.type != "Payment" and not _end(own, "of"):
                own.skip(f"the {own.type or 'part'} of an activity")

    def of_object(self, record: Node, base: Claim, *, has_statement: bool) -> Iterator[Claim]:
        """Yield who has an object, and the transfers that its own record lists."""
        listed = record.all("changed_ownership_through", "custody_transferred_through")
        listed += record.all("changed_custody_through")
        held = [own for own in listed if is_tenure(own)]
        yield from tenures(held, base)
        for own in (own for own in listed if own not in held):
            whole = next(iter(own.all("part_of")), own)
            payments = [part for part in whole.all(*PARTS) if part.type == "Payment"]
            lot = {thing.thing().key for part in whole.peek(*PARTS) for thing in _end(part, "of")}
            yield from self._transfer(own, whole, base, payments, len(lot))
        # A statement tells of the accession too, often under a short form of the museum's name.
        accession = base._replace(method=PROVENANCE) if has_statement or held else base
        for node in record.all("current_owner"):
            if not (owner := node.party()):
                continue
            yield base._replace(subject=owner, predicate="owns", object=base.subject)
            yield from described(node, owner, base)
            for own in node.all("acquired_title_through"):
                things = [thing.thing().key for thing in _end(own, "of")]
                if base.subject.key in things or not things:
                    if when := when_of(own):
                        yield base._replace(predicate="accession date", value=when.text, when=when)
                    if when or _end(own, "from"):
                        yield from self._transfer(own, own, accession, [], to=node)

    def _transfer(
        self,
        own: Node,
        whole: Node,
        base: Claim,
        payments: Sequence[Node],
        lot: int = 1,
        to: Node | None = None,
    ) -> Iterator[Claim]:
        thing = base.subject
        if own.id and (own.id, thing.key) in self._read:
            return
        self._read.add((own.id, thing.key))
        base = self._event(own, whole, base)
        nodes = _end(own, "from"), _end(own, "to") or [*filter(None, [to])]
        givers, receivers = ([*filter(None, map(Node.party, side))] for side in nodes)
        agents = [*own.all("carried_out_by"), *whole.all("carried_out_by")]
        paid = [*_paid([own, *payments], givers)]
        method = _method(own, whole, thing, bool(paid), [*givers, *receivers])
        for predicate, parties in (method.giver, givers), (method.receiver, receivers):
            for party in parties:
                ends = (thing, party) if predicate.endswith(FROM_THE_OBJECT) else (party, thing)
                yield base._replace(subject=ends[0], predicate=predicate, object=ends[1])
        self._pairs.count(base.locator, len(givers), len(receivers))
        for giver, receiver in product(givers, receivers):
            if method.between and giver != receiver:
                yield base._replace(subject=giver, predicate=method.between, object=receiver)
        is_owned = method.between not in (None, "lost to", "lent to")
        for agent in filter(None, map(Node.party, agents)):
            if agent.key not in {party.key for party in (*givers, *receivers)}:
                predicate = "handled" if is_owned else "took part in a transfer of"
                yield base._replace(subject=agent, predicate=predicate, object=thing)
        if not (givers or receivers):
            yield base._replace(
                predicate="changed hands", value=base.quote or "between unknown parties"
            )
        for node in (*nodes[0], *nodes[1], *agents):
            if named := node.party():
                yield from described(node, named, base)
        # Totals count the prices of one lot as one sale, by this note.
        note = f"for the lot of {lot} objects: {whole.name or whole.id}" if lot > 1 else None
        for name, value, currency in paid:
            price = base._replace(predicate=name, value=value, quote=note)
            yield from money.with_currency(price, currency)

    def _payment(self, own: Node, whole: Node, base: Claim) -> Iterator[Claim]:
        base = self._event(own, whole, base)
        payers, payees = (
            [*filter(None, map(Node.party, own.all(x)))] for x in ("paid_from", "paid_to")
        )
        self._pairs.count(base.locator, len(payers), len(payees))
        for payer, payee in product(payers, payees):
            yield base._replace(subject=payer, predicate="paid", object=payee)
        if not (parties := payers or payees):
            own.skip("a Payment with no parties")
        for _, value, currency in _paid([own], []) if parties else ():
            price = base._replace(subject=parties[0], predicate="amount", value=value, quote=None)
            yield from money.with_currency(price, currency)

    def _event(self, own: Node, whole: Node, base: Claim) -> Claim:
        self._events += 1
        notes = [x.content for node in (whole, own) for x in in_english(node.statements())]
        doubt = DOUBT.search(f"{own.terms} {whole.terms} {own.name} {whole.name}")
        numbered = {"300435722": "possibly", "300435721": "probably"}
        doubts = [words for number, words in numbered.items() if number in own.terms + whole.terms]
        return base._replace(
            when=when_of(own, whole),
            event=event_label("transfer", str(self._events)),
            quote=whole.name or own.name or None,
            citation=" ".join(dict.fromkeys(notes)) or None,
            certainty=doubt[0].lower() if doubt else next(iter(doubts), None),
        )


def is_provenance(activity: Node) -> bool:
    """Return whether an activity is a transfer, a payment or a find, or has one as a part."""
    kinds = {own.type for own in (activity, *activity.peek(*PARTS))}
    return not kinds.isdisjoint((*TRANSFERS, "Payment", "Encounter"))


def encounter(own: Node, base: Claim, *wholes: Node) -> Iterator[Claim]:
    """Yield where and by whom an object was found."""
    base = base._replace(when=when_of(own, *wholes), quote=own.label or None)
    for name, predicate in ("took_place_at", "found at"), ("carried_out_by", "found by"):
        yield from links(base, predicate, [x for node in (own, *wholes) for x in node.all(name)])


def _end(transfer: Node, end: str) -> list[Node]:
    other = "transferred" if end == "of" else f"transferred_{end}"
    return transfer.all(f"transferred_title_{end}", f"transferred_custody_{end}", other)


def _method(own: Node, whole: Node, thing: Mention, is_paid: bool, named: list[Mention]) -> Method:
    """Return how an object passed: by the transfer's classes, its payment, or else its label."""
    # Only a label's first words count, since "The Theft" may be the painting's title.
    heads = [re.split(r" (?:of|from|by|to|for) |[:“\"]", node.name)[0] for node in (own, whole)]
    label = "; ".join(heads)
    for name in (party.name for party in (thing, *named)):
        label = label.replace(name, "")
    for words in own.terms, whole.terms, "sale" * is_paid, label:
        for pattern, method in METHODS.items():
            if re.search(pattern, words, re.IGNORECASE):
                is_kept = own.type == "TransferOfCustody" and method is SALE
                # A department gets the custody of what its museum buys.
                has_title = any(part.type == "Acquisition" for part in whole.peek(*PARTS))
                return CUSTODY if is_kept and has_title else method
    return CUSTODY if own.type == "TransferOfCustody" else UNSTATED


def _paid(
    payments: Sequence[Node], sellers: Sequence[Mention]
) -> Iterator[tuple[str, Value, str | None]]:
    """Yield the price, and any commission, in each currency. Instalments are added up."""
    sums: dict[tuple[str, str | None], list[Value]] = defaultdict(list)
    for payment in payments:
        payees = {party.key for node in payment.all("paid_to") if (party := node.party())}
        payment.all("paid_from")
        is_aside = payees and sellers and payees.isdisjoint(own.key for own in sellers)
        name = "commission" if is_aside or payment.is_a("300393199|commission") else "price"
        for own in payment.all("paid_amount", "sales_price"):
            if words := own.text("value") or own.name:
                sums[name, _currency(own)].append(amount(words))
    for (name, currency), values in sums.items():
        numbers = [value for value in values if not isinstance(value, str)]
        is_plain = len(numbers) == len(values)
        yield (
            name,
            amount(repr(fsum(numbers))) if is_plain else "; ".join(map(str, values)),
            currency,
        )


def _currency(sum: Node) -> str | None:
    for own in sum.peek("currency"):
        known = CURRENCIES.get(own.id[-9:]) or money.currency_in(own.label)
        return known or money.currency_called(own.label or own.id) or None
    return None
