import getpass
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from findspot.record.claim import ACCEPTED, DISMISSED, UNREVIEWED

CONFIRMED, REJECTED, REOPENED, NOTED = "confirmed", "rejected", "reopened", "noted"
ON_LEADS = (CONFIRMED, REJECTED, REOPENED, NOTED)
ON_CLAIMS = (ACCEPTED, DISMISSED, UNREVIEWED)
LINKED, UNLINKED = "linked", "unlinked"


class Decision(NamedTuple):
    """A person's word. It refers to keys, so it outlives reloads and retraining.

    A verdict on a lead is about (subject key, predicate, object key), a judgement is about two
    keys or two predicates, a link is about a key and a URI, and a review is about claim ids.
    Decisions are only ever added, and the latest one about a thing stands.
    """

    kind: str
    about: tuple[str, ...]
    by: str
    at: str
    """ISO 8601, in UTC."""
    note: str | None = None


def signature(by: str | None) -> tuple[str, str]:
    """Who decides, and when."""
    return by or getpass.getuser(), datetime.now(UTC).isoformat(timespec="microseconds")


def reviews(decisions: Iterable[Decision]) -> dict[str, str]:
    """How each reviewed claim stands, by its id."""
    return {id: d.kind for d in decisions if d.kind in ON_CLAIMS for id in d.about}
