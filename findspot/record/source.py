"""Sources, and what reading a file gives."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from findspot.record.claim import Claim
from findspot.record.keys import digest

VERSION = r"(?<![a-z])(?:v\d+|copy|final|new|corrected|fixed|revised)|\(\d\)"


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


class Origin(NamedTuple):
    """The source from whose text another was made, and with which that one goes."""

    id: str
    title: str
    extraction: str
    """What made it: `names`, `provenance`, the name of a reader of relations, or a correction."""


class Source(NamedTuple):
    """A loaded file. `paths` are all the places from which its bytes were loaded."""

    id: str
    title: str
    sha256: str
    paths: tuple[str, ...] = ()
    origin: Origin | None = None
    options: LoadOptions = NO_OPTIONS
    is_export: bool = False
    """Whether its claims are copies, each of which cites the source that made it."""
    withdrawn: tuple[str, ...] = ()
    """Cited works whose rows are left out, in this version of the file and in later ones."""
    supersedes: tuple[str, ...] = ()
    """The hashes of this file's earlier versions, and of what was extracted from them."""

    @property
    def has_rows(self) -> bool:
        """Whether it is a file that speaks for itself, and no copy of others' claims."""
        return bool(self.paths) and not self.is_export

    @property
    def is_from_statements(self) -> bool:
        """Whether its claims were extracted from another source's provenance statements."""
        return self.origin is not None and self.origin.extraction == "provenance"

    @property
    def is_of_names(self) -> bool:
        """Whether its claims are the names that were found in another source's documents."""
        return self.origin is not None and self.origin.extraction == "names"


class Cited(NamedTuple):
    """A claim with the source that makes it."""

    claim: Claim
    source: Source


class Amendment(NamedTuple):
    """A few claims that leave a large source, and a few that join it."""

    removed: Sequence[Claim]
    added: Sequence[Claim]

    def id_of(self, source: Source) -> str:
        """Return the source's new id. It is the same however the same claims were arrived at."""
        id = int(source.id, 16)
        for claim in (*self.removed, *self.added):
            id ^= int(claim.fingerprint(source.sha256), 16)
        return f"{id:0{len(source.id)}x}"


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
    origin: Origin | None = None
    options: LoadOptions = NO_OPTIONS
    is_export: bool = False
    withdrawn: tuple[str, ...] = ()
    copied_from: dict[str, str] = field(default_factory=dict)
    """In an export, the title of the source that each claim was copied from, by its locator."""
    pictures: dict[str, Path | bytes] = field(default_factory=dict)
    """By their hashes, the pictures that its claims give, for the case to keep."""
    absent: list[tuple[Claim, str, Rejected | None]] = field(default_factory=list)
    """Each cell and name of a picture that was not found, which an earlier version may have had."""

    @classmethod
    def extracted(cls, parent: Source, how: str, claims: list[Claim]) -> "Reading":
        """Return a reading of what was extracted from a source.

        Its hash is such that extracting in the same way again replaces it.
        """
        origin, sha256 = Origin(parent.id, parent.title, how), hash_of(f"{parent.sha256} {how}")
        return cls(f"{parent.title} ({how})", sha256, None, claims, origin=origin)

    def source(self) -> Source:
        paths = (self.path,) if self.path else ()
        id = source_id(self.sha256, self.claims)
        return Source(
            id,
            self.title,
            self.sha256,
            paths,
            self.origin,
            self.options,
            self.is_export,
            self.withdrawn,
        )


def source_id(sha256: str, claims: Iterable[Claim]) -> str:
    """Return an id that is the same for the same bytes, read in the same way."""
    return digest(sha256, *(claim.fingerprint(sha256) for claim in claims))


def hash_of(words: str) -> str:
    """Return what stands for the hash of a source that is no file."""
    return hashlib.sha256(words.encode()).hexdigest()


def source_stem(title: str) -> str:
    """Return a file's name without its suffix, or a mark of its version such as "v2" or "copy"."""
    name = title.rpartition("/")[2].casefold()
    return re.sub(rf"(?:[ _-]*(?:{VERSION}))*(?:\.\w+)?$", "", name, count=1)
