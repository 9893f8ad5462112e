"""A chain of holders in words, as the terminal, the page and the report give it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from findspot.extraction.provenance import holding as kinds
from findspot.record.keys import fold, plain

# Every page's templates import this module, and these would bring the whole parser.
if TYPE_CHECKING:
    from findspot.api.provenance import ProvenanceQuestion
    from findspot.case.chains import AccountRow, ChainLink
    from findspot.case.decisions import DecisionRow

METHODS = {kinds.CONSIGNMENT: "on consignment"}
UNREAD, DISPUTED, CORRECTED, UNDATED = "unread", "disputed", "corrected", "undated"


def losses(link: ChainLink) -> list[str]:
    """Return any seizure or forced sale by which the holder got the object, or lost it."""
    sides = ("by", link["method"]), ("lost by", link["parted_by"])
    return [f"{side} {method}" for side, method in sides if method in kinds.LOSSES]


def marks(link: ChainLink) -> list[str]:
    """Return what a reader must know before taking a link at its word."""
    is_disputed = link["disputed"] and link["certainty"] != kinds.CONTESTED
    found = link["certainty"], is_disputed and DISPUTED, link["unread"] and UNREAD, *losses(link)
    return [mark for mark in found if mark]


def title(link: ChainLink) -> str:
    return link["holder"] or link["question"] or ""


def dates(link: ChainLink) -> str:
    """Return a holder's dates in the source's words."""
    return link["when"] or UNDATED


def details(link: ChainLink) -> list[str]:
    """Return a holder's type, place, dates and method."""
    if not link["holder"]:
        return []
    method = link["method"] not in kinds.LOSSES and link["method"]
    found = (
        link["type"],
        link["dealer"] and link["type"] not in kinds.TRADE and "as a dealer or agent",
        link["place"],
        dates(link),
        method and METHODS.get(method, f"by {method}"),
        link["joint"] and "jointly with the last",
        link["corrected"] and CORRECTED,
    )
    return [detail for detail in found if detail]


def line(link: ChainLink) -> str:
    """Return a link in one line, with any doubt in front."""
    doubt = f"[{', '.join(marks(link))}] " if link["holder"] and marks(link) else ""
    return doubt + " · ".join([title(link), *details(link)])


def account_title(account: AccountRow) -> str:
    return ", ".join(filter(None, (account["source"], account["locator"])))


def signed(decision: DecisionRow) -> str:
    """Return who decided and when, with any note."""
    return ": ".join(filter(None, (f"{decision['by']}, {decision['at'][:10]}", decision["note"])))


def objects_with(words: str, rows: Sequence[ProvenanceQuestion]) -> list[ProvenanceQuestion]:
    """Return the rows whose number or title has these words. One with just that number is first."""
    if not (number := fold(words)):
        return [*rows]
    wanted = plain(words).split()
    found = (
        row
        for row in rows
        if number in fold(row["number"] or "")
        or (wanted and all(word in plain(row["object"]) for word in wanted))
    )
    return sorted(found, key=lambda row: not has_number(row["number"], words))


def has_number(number: str | None, words: str) -> bool:
    return fold(number or "") == fold(words)
