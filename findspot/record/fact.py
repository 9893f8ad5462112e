"""A fact is one edge for all the claims of the same triple."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import fsum
from typing import NamedTuple

from findspot.record.claim import UNREVIEWED, Claim, Stance
from findspot.record.keys import digest, predicate_key
from findspot.record.vocabulary import Vocabulary
from findspot.record.when import UNDATED, Day


class Triple(NamedTuple):
    """Two entity keys and a predicate, in the vocabulary's wording and direction."""

    subject: str
    predicate: str
    object: str

    @classmethod
    def of(
        cls,
        subject: str,
        predicate: str,
        target: str,
        vocabulary: Vocabulary,
        undirected: bool = False,
    ) -> "Triple":
        sense = vocabulary.sense(predicate)
        if sense.inverted or (sense.symmetric and target < subject):
            subject, target = target, subject
        triple = cls(subject, sense.predicate, target)
        return triple.undirected if undirected and not sense.symmetric else triple

    @classmethod
    def claimed(cls, claim: Claim, vocabulary: Vocabulary) -> "Triple | None":
        if claim.object is None:
            return None
        subject, target = claim.subject.key, claim.object.key
        return cls.of(subject, claim.predicate, target, vocabulary, claim.undirected)

    @property
    def reversed(self) -> "Triple":
        return Triple(self.object, self.predicate, self.subject)

    @property
    def undirected(self) -> "Triple":
        return Undirected(*min(self, self.reversed))

    @property
    def id(self) -> str:
        return digest("fact", self.subject, predicate_key(self.predicate), self.object)

    @property
    def counterparts(self) -> tuple[str, ...]:
        """The ids of the same link with a direction if it has none, and else without."""
        return (self.undirected.id,)


class Undirected(Triple):
    """A triple whose order means nothing. It is another fact than that of either direction."""

    __slots__ = ()

    @property
    def id(self) -> str:
        return digest("undirected", self.subject, predicate_key(self.predicate), self.object)

    @property
    def counterparts(self) -> tuple[str, ...]:
        return Triple(*self).id, self.reversed.id


class Fact(NamedTuple):
    """One edge for all the claims of the same triple."""

    id: str
    triple: Triple
    stance: Stance
    claims: int
    denials: int
    earliest: Day | None
    latest: Day | None
    weight: float | None = None
    """The sum of the weights that its claims give."""
    undirected: bool = False
    """Whether none of its claims gives it a direction."""
    unreviewed: bool = False
    denied_as: tuple[str, ...] = ()
    """Those of its counterparts that a claim denies, which denies this fact too."""
    unread: bool = False
    """Whether all of its claims were accepted in bulk, so that no person has read any."""


def derive_facts(claims: Iterable[Claim], vocabulary: Vocabulary) -> list[Fact]:
    """Return the facts that the claims support. A triple that is only denied is no fact."""
    by_fact: dict[str, list[tuple[Triple, Claim]]] = defaultdict(list)
    denials: list[Triple] = []
    for claim in claims:
        if triple := Triple.claimed(claim, vocabulary):
            by_fact[triple.id].append((triple, claim))
            if claim.stance is Stance.DENIED:
                denials.append(triple)
    facts = {id: fact for id, stated in by_fact.items() if (fact := _fact(id, stated))}
    for denied in denials:
        for id in facts.keys() & denied.counterparts:
            denied_as = tuple(sorted({*facts[id].denied_as, denied.id}))
            facts[id] = facts[id]._replace(denials=facts[id].denials + 1, denied_as=denied_as)
    return [*facts.values()]


def derive_edges(claims: Sequence[Claim], vocabulary: Vocabulary) -> list[Fact]:
    """Return the facts, and the triples that so far only unreviewed claims support."""
    facts = derive_facts((claim for claim in claims if claim.counts), vocabulary)
    waiting = derive_facts((claim for claim in claims if claim.review == UNREVIEWED), vocabulary)
    known = {fact.id for fact in facts} if waiting else ()
    return facts + [fact._replace(unreviewed=True) for fact in waiting if fact.id not in known]


def commonest(counts: Mapping[str, int]) -> str:
    """Return the most used spelling, in any order of loading. Ties go to ordinary capitals."""
    return min(counts, key=lambda text: (-counts[text], text.isupper(), text))


def _fact(fact_id: str, stated: Sequence[tuple[Triple, Claim]]) -> Fact | None:
    support = [pair for pair in stated if pair[1].stance is not Stance.DENIED]
    if not support:
        return None
    triple, first = support[0]
    if len(stated) == 1:
        _, earliest, latest = first.when or UNDATED
        stance, weight, undirected = first.stance, first.weight, first.undirected
        fields = stance, 1, 0, earliest, latest, weight, undirected
        return Fact(fact_id, triple, *fields, unread=first.unread)
    triple = triple._replace(predicate=commonest(Counter(t.predicate for t, _ in support)))
    stance = min(claim.stance for _, claim in support)
    dates = [c.when for _, c in support if c.when and (c.when.earliest or c.when.latest)]
    starts = [when.earliest for when in dates if when.earliest]
    ends = [when.latest for when in dates if when.latest]
    # One open-ended claim, such as "by 1985", leaves the fact open on that side.
    earliest = min(starts) if dates and len(starts) == len(dates) else None
    latest = max(ends) if dates and len(ends) == len(dates) else None
    weights = [claim.weight for _, claim in support if claim.weight is not None]
    return Fact(
        id=fact_id,
        triple=triple,
        stance=stance,
        claims=len(support),
        denials=len(stated) - len(support),
        earliest=earliest,
        latest=latest,
        weight=fsum(weights) if weights else None,
        undirected=all(claim.undirected for _, claim in support),
        unread=all(claim.unread for _, claim in support),
    )
