from enum import StrEnum
from typing import NamedTuple

from findspot.record.keys import Mention, digest
from findspot.record.when import When

Value = str | int | float

# Value claims with these predicates give an entity its name, aliases, label and text.
NAME, ALIAS, TYPE, DESCRIPTION = "name", "alias", "type", "description"
# A link to an authority is claims by this method. One gives the entry's URI under this predicate.
BY_AUTHORITY, SAME_AS = "authority", "same as"
# A claim that a language model made has a method that starts so, and waits for a person's review.
BY_MODEL = "model:"
UNREVIEWED, ACCEPTED, DISMISSED = "unreviewed", "accepted", "dismissed"
# An event that is one of an unbroken chain of transfers has the chain's id, this, and its number.
IN_CHAIN = " transfer "


class Stance(StrEnum):
    """How a source stands to a statement, strongest first."""

    ASSERTED = "asserted"
    ATTRIBUTED = "attributed"
    DENIED = "denied"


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
    review: str | None = None
    """Set from the case's decisions, if it needs one. It is no part of the claim's id."""

    @property
    def needs_review(self) -> bool:
        return self.object is not None and self.method.startswith(BY_MODEL)

    @property
    def counts(self) -> bool:
        return self.review in (None, ACCEPTED)

    def id_in(self, sha256: str) -> str:
        """This claim's id in the file with that hash."""
        subject, predicate, target, value, stance, *_ = self
        return digest(
            # Its event names the document, so its review holds when the rest of the file changes.
            self.method if self.needs_review else sha256,
            *subject,
            predicate,
            *(target or (repr(value),)),
            stance,
            repr(self.when and tuple(self.when)),
            self.attributed_to or "",
            self.certainty or "",
            self.event or "",
            self.quote or "",
            self.citation or "",
            self.locator,
            *([repr((self.weight, self.undirected))] if self.weight or self.undirected else ()),
        )
