from dataclasses import dataclass, field
from typing import NamedTuple

from findspot.record.claim import Claim
from findspot.record.keys import digest


class Source(NamedTuple):
    """A loaded file. `paths` are all the places from which its bytes were loaded."""

    id: str
    title: str
    sha256: str
    paths: tuple[str, ...] = ()


class Cited(NamedTuple):
    """A claim with the source that makes it."""

    claim: Claim
    source: Source


class Rejected(NamedTuple):
    """A row, or a cell of one, that did not load."""

    locator: str
    reason: str


@dataclass
class Reading:
    """All that one file says, and all in it that could not be understood."""

    title: str
    sha256: str
    path: str | None
    claims: list[Claim]
    rejected: list[Rejected] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Choices made while reading that the user should know of, such as a skipped title row."""

    def source(self) -> Source:
        """The same bytes, read in the same way, have the same id."""
        source_id = digest(self.sha256, *(claim.id_in(self.sha256) for claim in self.claims))
        return Source(source_id, self.title, self.sha256, (self.path,) if self.path else ())
