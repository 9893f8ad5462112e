"""What a user gets: guesses, each with the reasons for it."""

from typing import NamedTuple

from findspot.record.when import Day

IndexTriple = tuple[int, int, int]
FactPath = tuple[IndexTriple, ...]


class LeadFilter(NamedTuple):
    """Which leads are wanted. The three parts are places in the trained graph."""

    subject: int | None = None
    predicate: int | None = None
    object: int | None = None
    include_linked: bool = False
    """Without it, no lead joins a linked pair, and no hub leads a list that names no entity."""
    at: Day | None = None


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
    """Known facts, each in its stored direction: first those that made the rules fire."""
    attributions: dict[str, float]
    """Each expert's share in what raised the score."""


class Lead(NamedTuple):
    """A predicted triple."""

    triple: IndexTriple
    score: float
    """Between 0 and 1. It orders one model's leads and is not the chance that a lead is true."""
    hit_rate: float | None
    """The share of back-test leads this strong that were hidden facts. None where untested."""
    evidence: Evidence


class Doubt(NamedTuple):
    """A known fact that the models did not expect when it was hidden from them."""

    triple: IndexTriple
    score: float
    """Its plausibility, between 0 and 1."""
