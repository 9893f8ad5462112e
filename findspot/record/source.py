import hashlib
from dataclasses import dataclass, field
from typing import NamedTuple

from findspot.record.claim import Claim
from findspot.record.keys import digest


class LoadOptions(NamedTuple):
    """What the user said about how to read a file."""

    mapping: str | None = None
    """The mapping's text."""
    date_order: str | None = None
    century: int | None = None
    """For years of two digits: 1800 makes 21 mean 1821."""
    text_column: str | None = None
    format: str | None = None
    delimiter: str | None = None
    encoding: str | None = None


NO_OPTIONS = LoadOptions()


class Source(NamedTuple):
    """A loaded file. `paths` are all the places from which its bytes were loaded."""

    id: str
    title: str
    sha256: str
    paths: tuple[str, ...] = ()
    origin: str | None = None
    """The id of the source from whose text it was extracted, and with which it goes."""
    options: LoadOptions = NO_OPTIONS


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
    options: LoadOptions = NO_OPTIONS

    @classmethod
    def extracted(cls, origin: Source, how: str, claims: list[Claim]) -> "Reading":
        """Extracting from the same source in the same way replaces the earlier claims."""
        sha256 = hashlib.sha256(f"{origin.sha256} {how}".encode()).hexdigest()
        return cls(f"{origin.title} ({how})", sha256, None, claims, origin=origin.id)

    def source(self) -> Source:
        """The same bytes, read in the same way, have the same id."""
        source_id = digest(self.sha256, *(claim.id_in(self.sha256) for claim in self.claims))
        paths = (self.path,) if self.path else ()
        return Source(source_id, self.title, self.sha256, paths, self.origin, self.options)
