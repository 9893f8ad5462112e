"""What a combination brought, and what it left for a person."""

from dataclasses import dataclass, field
from typing import TypedDict

from findspot.record.decision import COMBINED, Decision


class Disagreement(TypedDict):
    """Something on which the two cases differ. Yours stands, and theirs was not taken."""

    about: str
    yours: str
    theirs: str
    number: int | None
    """Your decision, if there is one. Give it to `take` to have theirs."""
    claim: str | None
    """If that is a review, the id of the claim, which `take` wants in the number's place."""


def disagreement(
    about: str, yours: str, theirs: str, number: int | None = None, claim: str | None = None
) -> Disagreement:
    return Disagreement(about=about, yours=yours, theirs=theirs, number=number, claim=claim)


@dataclass
class Brought:
    """What a case holds only because of a backup. Its decision keeps this, for the undo."""

    file: str
    sources: dict[str, str] = field(default_factory=dict)
    """Each one's id, by its hash."""
    claims: dict[str, list[str]] = field(default_factory=dict)
    """The ids of those that joined a source of the case, by that source's hash."""
    decisions: list[int] = field(default_factory=list)
    saved: dict[str, str] = field(default_factory=dict)
    """The hash of each saved query and view, by its file's name."""
    exports: list[str] = field(default_factory=list)
    """The titles of the case's exports that lost claims, as their first sources had come."""
    hidden: list[str] = field(default_factory=list)
    """The names that came to be hidden in redacted files."""
    displaced: list[tuple[int, str | None]] = field(default_factory=list)
    """The case's own decisions that gave way, each by its number and, for a review, its claim."""


def brought_by(decisions: list[Decision]) -> list[Brought]:
    return [Brought(**each.detail) for each in decisions if each.kind == COMBINED]
