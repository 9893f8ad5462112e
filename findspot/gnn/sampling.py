"""Neighbour sampling, which keeps a training step's cost from growing with the graph."""

from typing import NamedTuple

import numpy as np

from findspot.kge.triples import Triples
from findspot.record.graph import Flags, Ints

# Neighbours drawn for each entity of the batch, then for each of those.
FANOUTS = (10, 5)


class Subgraph(NamedTuple):
    """The part of the graph in which one step passes messages."""

    entities: Ints
    """In order."""
    edges: Ints
    """Rows of (head, tail), as places among `entities`."""


def whole(links: Triples, visible: Flags) -> Subgraph:
    """Return every entity, with the visible edges."""
    return Subgraph(np.arange(links.size), links.edges[visible][:, [0, 2]])


def sampled(links: Triples, visible: Flags, seeds: Ints, random: np.random.Generator) -> Subgraph:
    """Return the seeds, and a few of their neighbours for each layer."""
    reached = np.zeros(links.size, dtype=bool)
    reached[seeds] = True
    frontier, parts = seeds, []
    for fanout in FANOUTS:
        degrees = links.degrees[frontier]
        counts = np.minimum(degrees, fanout)
        owners = np.repeat(np.arange(len(frontier)), counts)
        turns = np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
        # Even strides from a random start draw no edge twice, and spread over the predicates.
        strides = (turns + random.random(len(frontier))[owners]) * degrees[owners] / counts[owners]
        places = links.csr.starts[frontier][owners] + strides.astype(np.int64)
        parts.append(links.edges[places[visible[places]]][:, [0, 2]])
        frontier = np.unique(parts[-1][:, 1])
        frontier = frontier[~reached[frontier]]
        reached[frontier] = True
    return Subgraph(np.flatnonzero(reached), (np.cumsum(reached) - 1)[np.concatenate(parts)])
