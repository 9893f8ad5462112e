"""Where a relation's vector starts, which matters more than any other setting."""

from enum import Enum

from findspot.kge.triples import Triples

# Up to this many edges, training twice takes seconds.
CHEAP = 20_000
SPARSE_DEGREE = 3


class Init(Enum):
    NEUTRAL = 1
    """At no change, so that even one link draws its two ends together. It suits sparse graphs."""
    RANDOM = 2
    """Each somewhere else, which tells relations apart sooner where there are facts enough."""


def inits_for(links: Triples) -> list[Init]:
    """The starts that are worth trying on held-out facts, the likelier first."""
    is_sparse = len(links.edges) < SPARSE_DEGREE * (links.degrees > 0).sum()
    starts = [Init.NEUTRAL, Init.RANDOM] if is_sparse else [Init.RANDOM, Init.NEUTRAL]
    return starts if len(links.edges) <= CHEAP else starts[:1]
