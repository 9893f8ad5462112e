"""Totals in words, for the terminal and the page alike."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from findspot.api.totals import EventRow, Sum, Total, Totals
from findspot.util.words import count

UNSTATED = "currency not stated"
MARKS = {
    "unpriced": "with no price",
    "unread": "with a price that could not be read, and is not summed",
    "disputed": "whose sources give different prices, so that none is summed",
    "no-currency": "with a price in no stated currency, whose sum may mix currencies",
    "undated": "with no date",
    "vague": "whose date could fall in more than one period, so that it is put in none",
    "unlinked": "with only a price, and no buyer or seller",
    "repeated": "told more than once, and counted once",
    "doubtful": "known only by hearsay or with doubt, and counted",
    "contested": "that another claim denies, and counted",
}
ALWAYS_SAID = ("unpriced", "no-currency", "undated")
OVERLAP = (
    "An event is in every row that it belongs to, so the rows may add up to more than the whole."
)
Kind = tuple[str, str | None]
"""A price's name and its currency. Only sums of one kind may be added or compared."""


class Group(NamedTuple):
    """One party, predicate or period, with all its sums."""

    first: Total
    events: int
    sums: dict[Kind, Total]
    shows_role: bool

    @property
    def id(self) -> str:
        row = self.first
        return "|".join(x or "" for x in (row["key"], row["role"], row["predicate"], row["period"]))

    @property
    def label(self) -> str:
        party, predicate = self.first["party"], self.first["predicate"]
        words = f"{party} ({self.first['role']})" if self.shows_role else party
        return ", ".join(filter(None, (words, predicate, self.first["period"]))) or "Prices alone"


def groups(rows: Sequence[Total]) -> list[Group]:
    """Return the rows of each group as one."""
    found, has_roles = [], len({row["role"] for row in rows}) > 1
    for _, own in groupby(rows, lambda x: (x["key"], x["role"], x["predicate"], x["period"])):
        members = [*own]
        sums = {(x["price"], x["currency"]): x for x in members if x["price"]}
        events, shows_role = sum(x["count"] for x in members), has_roles and members[0]["role"]
        found.append(Group(members[0], events, sums, bool(shows_role)))
    return found


def kinds(rows: Iterable[Total]) -> list[Kind]:
    """Return the kinds of sum among some rows, the commonest first."""
    counts: dict[Kind, int] = {}
    for row in rows:
        if row["price"]:
            kind = row["price"], row["currency"]
            counts[kind] = counts.get(kind, 0) + row["count"]
    return sorted(counts, key=lambda kind: (-counts[kind], not kind[1]))


def heading(kind: Kind) -> str:
    return f"{kind[0].capitalize()} ({kind[1] or UNSTATED})"


def figure(amount: float | None) -> str:
    """Return an amount with its cents, unless it has none."""
    return "" if amount is None else f"{amount:,.2f}".removesuffix(".00")


def headline(result: Totals) -> str:
    """Return how many events there are, and what their prices come to."""
    if not result["count"]:
        return "No event fits."
    sums = [_summed(own) for own in result["sums"] if own["price"]]
    said = f"{count(result['count'], 'event')}."
    return f"{said} {' '.join(sums) or 'None has a price that can be summed.'}"


def cautions(result: Totals) -> list[tuple[str, int, str]]:
    """Return each mark that is worth a word, with its number of events and its meaning."""
    said = ((mark, number) for mark, number in result["marks"].items() if result["count"])
    return [(mark, n, MARKS[mark]) for mark, n in said if n or mark in ALWAYS_SAID]


def price_of(event: EventRow) -> str:
    if event["amount"] is None:
        return "no price summed"
    return f"{event['price']} {_money(event['amount'], event['currency'])}"


def details(event: EventRow) -> Sequence[str]:
    """Return an event's date and price, and those marks that these do not show."""
    marks = [x for x in event["marks"] if x not in ALWAYS_SAID]
    return [event["when"] or "undated", price_of(event), *marks]


def places(event: EventRow) -> str:
    """Return where an event's claims stand."""
    found = dict.fromkeys(f"{claim['source']}, {claim['locator']}" for claim in event["claims"])
    return "; ".join(found)


def _summed(own: Sum) -> str:
    total = _money(own["sum"], own["currency"])
    return f"Sum of {own['price']}: {total}, from {count(own['count'], 'event')}."


def _money(amount: float | None, currency: str | None) -> str:
    return f"{figure(amount)} {currency or f'({UNSTATED})'}"
