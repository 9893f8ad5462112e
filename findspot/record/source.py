import hashlib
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
    origin: str | None = None
    """The id of the source from whose text it was extracted, and with which it goes."""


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
    origin: str | None = None

    @classmethod
    def extracted(cls, origin: Source, how: str, claims: list[Claim]) -> "Reading":
        """Extracting from the same source in the same way replaces the earlier claims."""
        sha256 = hashlib.sha256(f"{origin.sha256} {how}".encode()).hexdigest()
        return cls(f"{origin.title} ({how})", sha256, None, claims, origin=origin.id)

    def source(self) -> Source:
        """The same bytes, read in the same way, have the same id."""
        source_id = digest(self.sha256, *(claim.id_in(self.sha256) for claim in self.claims))
        paths = (self.path,) if self.path else ()
        return Source(source_id, self.title, self.sha256, paths, self.origin)
