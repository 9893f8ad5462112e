"""A claim is one statement by one source. All else is derived from claims."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from findspot.record.keys import Mention, digest
from findspot.record.when import When
from findspot.util.words import sentence

Value = str | int | float

# Value claims with these predicates give an entity its name, aliases, label and text.
NAME, ALIAS, TYPE, DESCRIPTION = "name", "alias", "type", "description"
# A link to an authority is claims by this method. One gives the entry's URI under this predicate.
BY_AUTHORITY, SAME_AS = "authority", "same as"
BY_VERDICT, BY_RECORDING = BY_DECISION = "verdict", "recorded"
# The method of the claims of a picture that no table gives to anything.
PHOTOGRAPH = "photograph"
# The method of a model's claim is this, and the name of the language model or the offline reader.
BY_MODEL, OFFLINE_READER = "model:", "offline reader"
UNREVIEWED, ACCEPTED, DISMISSED = "unreviewed", "accepted", "dismissed"


class Stance(StrEnum):
    """How a source stands to a statement, strongest first."""

    ASSERTED = "asserted"
    ATTRIBUTED = "attributed"
    DENIED = "denied"


class Excerpt(NamedTuple):
    """A stretch of a document's text."""

    document: str
    """The document's id."""
    start: int
    end: int


class Claim(NamedTuple):
    """One statement by one source. It has an `object` or a `value`, never both."""

    subject: Mention
    predicate: str
    object: Mention | None = None
    value: Value | None = None
    stance: Stance = Stance.ASSERTED
    attributed_to: str | None = None
    certainty: str | None = None
    when: When | None = None
    event: str | None = None
    """Shared by the claims of one event, such as a sale, and by no others in any source."""
    quote: str | None = None
    citation: str | None = None
    """The work that the file itself cites for this statement."""
    locator: str = ""
    """Where in the file it stands, such as `row 12`."""
    method: str = "table"
    weight: float | None = None
    """The strength of a tie, where its file gives one."""
    undirected: bool = False
    """Whether its file says that the order of the two ends means nothing."""
    chain: str | None = None
    """Shared by the events of one unbroken chain of transfers."""
    excerpt: Excerpt | None = None
    """Where it was read, if in a document. It is empty if a correction took those words away."""
    first_source: str | None = None
    """If it came in an export, the hash of the source that made it. It is no part of its id."""
    needs_review: bool = False
    """Whether it counts only on a person's word."""
    confidence: float | None = None
    """The offline reader's estimate that it read the text rightly, from 0 to 1."""
    review: str | None = None
    """Set from the case's decisions, if it needs one. It is no part of the claim's id."""
    unread: bool = False
    """Set with `review`: whether it was reviewed in bulk, so that no person read it."""

    @property
    def counts(self) -> bool:
        return self.review in (None, ACCEPTED)

    @property
    def ends(self) -> tuple[Mention, ...]:
        return (self.subject, self.object) if self.object else (self.subject,)

    @property
    def keys(self) -> tuple[str, ...]:
        return (self.subject.key, self.object.key) if self.object else (self.subject.key,)

    @property
    def wording(self) -> tuple[str, ...]:
        """What it says, as a reader sees it: without its keys and its place."""
        return (
            self.subject.name,
            self.predicate,
            self.object.name if self.object else repr(self.value),
            self.stance,
            self.when.text if self.when else "",
            self.attributed_to or "",
            self.certainty or "",
            self.quote or "",
        )

    @property
    def sentence(self) -> str:
        target = self.object.name if self.object else self.value
        mark = "" if self.stance == Stance.ASSERTED else f"[{self.stance}] "
        return mark + sentence(self.subject.name, self.predicate, target, not self.object)

    def id_in(self, sha256: str) -> str:
        """Return this claim's id in the file with that hash.

        A review refers to it. So the same words, read at one place in one text, have one id in any
        file and by any model.
        """
        if self.needs_review:
            return digest(self.event or "", *self.wording)
        return self.fingerprint(sha256)

    def fingerprint(self, sha256: str) -> str:
        """Return a hash of the whole claim, in the file with that hash."""
        rare = self.weight, self.undirected, self.chain, self.excerpt
        return digest(
            sha256,
            *self.subject,
            self.predicate,
            *(self.object or (repr(self.value),)),
            self.stance,
            repr(self.when and tuple(self.when)),
            self.attributed_to or "",
            self.certainty or "",
            self.event or "",
            self.quote or "",
            self.citation or "",
            self.locator,
            *((repr(rare),) if any(rare) else ()),
            *(() if self.confidence is None else (repr(self.confidence),)),
        )

    def rekeyed(self, keys: Mapping[str, str]) -> "Claim":
        """Return the same claim, with new keys in place of old ones."""
        if not any(key in keys for key in self.keys):
            return self
        subject, target = self.subject, self.object
        return self._replace(
            subject=subject._replace(key=keys.get(subject.key, subject.key)),
            object=target and target._replace(key=keys.get(target.key, target.key)),
        )
