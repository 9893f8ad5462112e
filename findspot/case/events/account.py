"""What one source says of one event: its links, and the price that goes with each."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from findspot.case.events.prices import Price
from findspot.extraction.provenance import claims as provenance
from findspot.extraction.provenance.facts import act_named
from findspot.extraction.provenance.holding import SALE
from findspot.record import mail
from findspot.record.claim import Claim
from findspot.record.fact import Triple
from findspot.record.keys import predicate_key
from findspot.record.scope import works_in
from findspot.record.source import Cited
from findspot.record.vocabulary import Vocabulary
from findspot.record.when import UNDATED, When


@dataclass(eq=False)
class Link:
    """A claim between two entities, with the prices that go with it."""

    triple: Triple
    """Its predicate is a key."""
    cited: Cited
    has_direction: bool
    is_aside: bool = False
    """Whether it only shares the event's row, and so has neither its price nor its date."""
    prices: Sequence[Price] = ()

    @property
    def when(self) -> When:
        return date_of(self.cited)


@dataclass(eq=False)
class Account:
    """One source's claims about one event."""

    links: list[Link] = field(default_factory=list)
    prices: list[Price] = field(default_factory=list)

    @property
    def claims(self) -> list[Cited]:
        return [*dict.fromkeys(own.cited for part in (self.links, self.prices) for own in part)]

    @property
    def first_claim(self) -> Cited:
        return (self.links or self.prices)[0].cited

    @cached_property
    def triples(self) -> set[Triple]:
        return {link.triple for link in self.links if not link.is_aside}

    @cached_property
    def objects(self) -> set[str]:
        """The keys of what changed hands, as far as the predicates' own words show."""
        return {key for link in self.links if (key := object_in(link.cited.claim))}

    @property
    def sold(self) -> set[str]:
        """Those of the objects that it says were bought or sold."""
        acts = ((act_named(link.cited.claim.predicate), link.cited.claim) for link in self.links)
        return {key for act, c in acts if act and act.method == SALE and (key := object_in(c))}

    @cached_property
    def dates(self) -> set[When]:
        own = [link.cited for link in self.links if not link.is_aside] or self.claims
        return {*map(date_of, own)} - {UNDATED}

    @cached_property
    def witness(self) -> Hashable:
        """Two accounts by one witness are two events. A text may tell of one event twice."""
        claim, source = self.first_claim
        if claim.method == mail.METHOD:
            return mail.METHOD
        if claim.method == provenance.METHOD:
            return source.id, claim.locator
        if claim.excerpt or claim.needs_review:
            return self
        return source.id, works_in(claim.citation or "")[1]


def date_of(cited: Cited) -> When:
    """Return a claim's date. Words that give no day at all count as none."""
    when = cited.claim.when
    return when if when and (when.earliest or when.latest) else UNDATED


def triple_of(claim: Claim, vocabulary: Vocabulary) -> Triple:
    triple = Triple.claimed(claim, vocabulary)
    assert triple
    return Triple(triple.subject, predicate_key(triple.predicate), triple.object)


def object_in(claim: Claim) -> str | None:
    """Return the key of the end that a link shows to be an object, as `bought` does."""
    if claim.object and (act := act_named(claim.predicate)) and act.is_plain:
        return (claim.subject if act.is_of_the_object else claim.object).key
    return None


def overlap(one: When, other: When) -> bool:
    """Return whether two dates could be the same day. An undated one could be any."""
    return not any(
        first.latest and second.earliest and first.latest < second.earliest
        for first, second in ((one, other), (other, one))
    )
