"""One link in an object's chain."""

from dataclasses import dataclass, field

from findspot.record.placeholders import is_generic
from findspot.record.when import UNDATED, When

SALE, GIFT, BEQUEST, DESCENT = "sale", "gift", "bequest", "descent"
EXCHANGE, SEIZURE, RETURN, COMMISSION = "exchange", "seizure", "restitution", "commission"


@dataclass
class Holding:
    """One party's time with an object."""

    name: str
    clause: str
    place: str | None = None
    method: str | None = None
    """How it came to this holder."""
    is_dealer: bool = False
    certainty: str | None = None
    acquired: When | None = None
    until: When | None = None
    born: str | None = None
    died: str | None = None
    follows_directly: bool = False
    notes: list[str] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)
    """Words of the clause that were not understood."""
    unread_before: list[str] = field(default_factory=list)
    """Clauses since the last holder that could not be read, and may name another."""
    parted_by: str | None = None
    """How it left, where the clause says so: "Gift of Anna Keller"."""

    @property
    def is_named(self) -> bool:
        return not is_generic(self.name)

    @property
    def period(self) -> When | None:
        """The dates that the source gives, with no end invented for them."""
        if not self.until:
            return self.acquired
        start, first, _ = self.acquired or UNDATED
        end, _, last = self.until
        text = f"{start} until {end}".strip()
        return When(text) if first and last and last < first else When(text, first, last)


@dataclass
class Chain:
    """A parsed provenance statement."""

    holdings: list[Holding] = field(default_factory=list)
    findspots: list[Holding] = field(default_factory=list)
    unparsed: list[str] = field(default_factory=list)
