"""Who brokers between others, on the facts alone or with predicted edges added."""

from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

from findspot.network.betweenness import betweenness
from findspot.record.graph import Floats, Graph, Ints


class Centrality(NamedTuple):
    entities: Ints
    """All but the placeholders."""
    values: Floats
    ranks: Ints
    sampled: float | None


def centrality(graph: Graph, added: Ints | None = None) -> Centrality:
    """`added` holds more (subject, object) pairs to count as edges."""
    pairs = graph.triples[:, [0, 2]]
    if added is not None:
        pairs = np.concatenate([pairs, added])
    named = ~graph.placeholder
    place = np.cumsum(named) - 1
    values, sampled = betweenness(int(named.sum()), place[pairs[named[pairs].all(axis=1)]])
    # Rounding lets equal values share a rank, whatever order their sums were taken in.
    ranks = rankdata(-values.round(13), method="min").astype(np.int64)
    return Centrality(np.flatnonzero(named), values, ranks, sampled)
