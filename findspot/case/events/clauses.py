"""The prices in provenance statements, each given to the sale that it was paid in."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence

from findspot.case.events.account import Account, Link
from findspot.case.events.prices import Price
from findspot.extraction.provenance.claims import HANDLED, METHOD, OWNED, TRANSFERS
from findspot.extraction.provenance.holding import CONSIGNMENT, SALE
from findspot.loaders.tables.sterling import decimal_pounds
from findspot.record import money
from findspot.record.source import Cited

SOLD_TO, CONSIGNED_TO, PASSED_TO = TRANSFERS[SALE], TRANSFERS[CONSIGNMENT], "passed to"
AMOUNT = r"\d{1,3}(?:[,.'’ ]\d{3})+(?:[.,]\d\d)?|\d+(?:[.,]\d\d)?"
OLD_MONEY = r"£ ?[\d,]+(?: \d\d?s\.?(?: \d\d?d)?|(?:[./-]\d\d?){2})"
SUM = rf"{OLD_MONEY}|{money.SIGN}\.? ?(?:{AMOUNT})|(?:{AMOUNT}) ?{money.SIGN}"
# Millions and ranges follow the first number, and leave the sum unread.
WHOLE = r"(?![.,:/–-]?\d| ?(?:k|m|mio|million|thousand)\b)"
BEFORE = rf"\b(?:for|für|pour|bought) |\blot \w+, |\(|, (?=(?:{SUM})[)\]])"
PAID = re.compile(rf"(?:{BEFORE})({SUM})({WHOLE})?", re.IGNORECASE)
NO_SALE = re.compile(
    r"(?i)\b(?:bought[ -]in|unsold|not sold|withdrawn|offered|insured|valued|estimat\w+|"
    r"with (?:\w+ )?(?:an)?others?)\b"
)
# The words around a holder's name that make it the seller, and not the buyer.
SELLER_BEFORE = re.compile(r"(?i)(?:\bfrom|\bsold by|\bvon|\bvendu par) \(?$")
SELLER_AFTER = re.compile(r"(?i)(?<!whom )\b(?:sold|sale|verkauft|vendu)\b")


def with_prices_in_clauses(accounts: Sequence[Account]) -> list[Account]:
    """Give each price to its sale, and make one account of those who bought together."""
    statements: dict[Hashable, list[Account]] = defaultdict(list)
    for account in filter(_holding, accounts):
        statements[account.witness].append(account)
    joined: set[Account] = set()
    for statement in statements.values():
        clauses: dict[str, list[Account]] = defaultdict(list)
        for account in statement:
            clauses[account.links[0].cited.claim.quote or ""].append(account)
        for clause, own in clauses.items():
            first = min(own, key=_unlike_a_sale)
            joined.update(_join_partners(first, own))
            if (found := PAID.search(clause)) and not NO_SALE.search(clause):
                _price(first, found, statement)
    return [account for account in accounts if account not in joined]


def _holding(account: Account) -> Link | None:
    links = (link for link in account.links if link.cited.claim.method == METHOD)
    return next((link for link in links if link.cited.claim.predicate in (OWNED, HANDLED)), None)


def _transfer(account: Account) -> Link | None:
    holds = (OWNED, HANDLED)
    return next((link for link in account.links if link.cited.claim.predicate not in holds), None)


def _how(account: Account) -> str | None:
    return transfer.cited.claim.predicate if (transfer := _transfer(account)) else None


def _unlike_a_sale(account: Account) -> tuple[object, ...]:
    how = _how(account)
    return how != SOLD_TO, how == CONSIGNED_TO, not how, not account.dates, min(account.triples)


def _join_partners(account: Account, clause: Sequence[Account]) -> list[Account]:
    """Add to an account those of its clause that only share its holding, and return them."""
    holding, parties = _holding(account), {key for link in account.links for key in link.triple}
    assert holding
    shared = holding.when, holding.cited.claim.chain
    partners = [
        other
        for other in clause
        for link, *more in [other.links]
        if not more and (link.when, link.cited.claim.chain) == shared
        if link.cited.claim.subject.key not in parties
    ]
    account.links += (other.links[0] for other in partners)
    return partners


def _price(account: Account, found: re.Match[str], statement: Sequence[Account]) -> None:
    """Add a clause's price to the sale that its holder bought in, or else to the one it sold in.

    Where the statement shows no such sale, the price is left unread.
    """
    holding = _holding(account)
    assert holding
    before, name, after = found.string.partition(holding.cited.claim.subject.name)
    is_seller = SELLER_BEFORE.search(before) or (
        len(before) < found.start() and SELLER_AFTER.search(after) and _how(account) != CONSIGNED_TO
    )
    sale = _next_sale(account, statement) if name and is_seller else account
    is_placed = sale and _how(sale) in (SOLD_TO, PASSED_TO, CONSIGNED_TO, None)
    sale = sale or account
    # It was paid when the holding began.
    claim, source = (_transfer(sale) or sale.links[0]).cited
    amount, currency = _amount(found) if is_placed else None, money.currency_in(found[1])
    paid = claim._replace(predicate="price", object=None, value=found[1], quote=found.string)
    thing = holding.cited.claim.object
    assert thing
    sale.prices.append(
        Price("price", amount, currency, Cited(paid._replace(subject=thing), source))
    )


def _next_sale(account: Account, statement: Sequence[Account]) -> Account | None:
    """Return the sale by which a holder parted with the object, through any auction house."""
    for _ in statement:
        holding = _holding(account)
        assert holding
        holder = holding.cited.claim.subject.key
        onward = [
            x for x in statement if (own := _transfer(x)) and own.cited[0].subject.key == holder
        ]
        if len(onward) != 1:
            return None
        if (how := _how(account := onward[0])) != CONSIGNED_TO:
            return account if how == SOLD_TO else None
    return None


def _amount(found: re.Match[str]) -> float | None:
    if pounds := decimal_pounds("£", [found[1]]):
        return pounds[found[1]]
    number = re.search(AMOUNT, found[1])
    assert number
    digits, has_cents = int(re.sub(r"\D", "", number[0])), re.search(r"[.,]\d\d$", number[0])
    # Before 1971, £12.10 was twelve pounds and ten shillings.
    if found[2] is None or (has_cents and money.currency_in(found[1]) == money.POUNDS):
        return None
    return digits / 100 if has_cents else digits
