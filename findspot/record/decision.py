from typing import NamedTuple

CONFIRMED, REJECTED, REOPENED = "confirmed", "rejected", "reopened"


class Decision(NamedTuple):
    """A person's word. It refers to keys, so it outlives reloads and retraining.

    A verdict on a lead is about (subject key, predicate, object key). Decisions are only ever
    added, and the latest one about a thing stands.
    """

    kind: str
    about: tuple[str, ...]
    by: str
    at: str
    """ISO 8601, in UTC."""
    note: str | None = None
