"""What a user gets: guesses, each with the reasons for it."""

from enum import IntEnum
from typing import NamedTuple

from findspot.record.claim import Excerpt
from findspot.record.when import Day

IndexTriple = tuple[int, int, int]
FactPath = tuple[IndexTriple, ...]


class Group(IntEnum):
    """The three lists that candidates are sorted into."""

    HYPOTHESES = 0
    STATED = 1
    """A document may say it."""
    TIDYING = 2
    """It is no news: a like name or a collection gives it away."""


class LeadFilter(NamedTuple):
    """Which leads are wanted. The three parts are places in the trained graph."""

    subject: int | None = None
    predicate: int | tuple[int, ...] | None = None
    object: int | None = None
    include_linked: bool = False
    """Without it, no lead joins a linked pair, and no hub leads a list that names no entity."""
    at: Day | None = None
    groups: tuple[Group, ...] = (Group.HYPOTHESES,)
    kinds: tuple[str, ...] = ()
    """If there are any, an end must be of one of them."""
    barred: tuple[int, ...] = ()
    """Predicates that are not wanted."""


ANYTHING = LeadFilter()


class Rule(NamedTuple):
    """A mined rule in words."""

    text: str
    support: int
    """How many known facts the rule predicts."""
    confidence: float


class Evidence(NamedTuple):
    """The reasons for a lead."""

    rules: tuple[Rule, ...]
    paths: tuple[FactPath, ...]
    """Known facts that lead from one end to the other, the most specific path first."""
    related: tuple[IndexTriple, ...]
    """Known facts about one end that made a rule fire."""
    attributions: dict[str, float]
    """Each expert's share in what raised the score."""
    passages: tuple[Excerpt, ...] = ()
    lookalikes: tuple[int, ...] = ()
    """Entities that have this link, and whose pictures are like those of the end that lacks it."""


class Lead(NamedTuple):
    """A predicted triple."""

    triple: IndexTriple
    score: float
    """Between 0 and 1. It orders one model's leads and is not the chance that a lead is true."""
    hit_rate: float | None
    """The share of back-test leads this strong that were hidden facts. None where untested."""
    evidence: Evidence
    group: Group = Group.HYPOTHESES


class Doubt(NamedTuple):
    """A known fact that the models did not expect when it was hidden from them."""

    triple: IndexTriple
    score: float
    """Its plausibility, between 0 and 1."""
