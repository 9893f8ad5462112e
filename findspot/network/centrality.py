"""The undirected network of named entities, and who brokers between others in it."""

from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from findspot.record.graph import Flags, Floats, Graph, Ints


class Network(NamedTuple):
    """A graph without placeholders, directions or repeated links."""

    entities: Ints
    """The graph's entities but the placeholders. Pairs are places among these."""
    pairs: Ints

    @classmethod
    def of(cls, graph: Graph) -> "Network":
        named = ~graph.placeholder
        ends = graph.triples[:, [0, 2]]
        pairs = (np.cumsum(named) - 1)[ends[named[ends].all(axis=1)]]
        return cls(np.flatnonzero(named), distinct(pairs))

    @property
    def size(self) -> int:
        return len(self.entities)


class NetworkChange(NamedTuple):
    """Predicted pairs that join a network's own, or take their place."""

    network: Network
    added: Ints
    replaces: bool = False

    @property
    def kept(self) -> Ints:
        return self.network.pairs[: 0 if self.replaces else None]

    @property
    def after(self) -> Ints:
        return np.concatenate([self.kept, self.added])


def among(graph: Graph, kept: Flags) -> Graph:
    """Return the graph of only these entities, which must be all that its facts join."""
    places = np.cumsum(kept) - 1
    triples = graph.triples.copy()
    triples[:, [0, 2]] = places[triples[:, [0, 2]]]
    return replace(
        graph,
        keys=(*compress(graph.keys, kept),),
        names=(*compress(graph.names, kept),),
        types=(*compress(graph.types, kept),),
        descriptions=(*compress(graph.descriptions, kept),),
        aliases=(*compress(graph.aliases, kept),),
        placeholder=graph.placeholder[kept],
        numbers=graph.numbers[kept],
        triples=triples,
        excluded=graph.excluded[:0],
    )


def distinct(pairs: Ints) -> Ints:
    """Return each pair once, whichever way round, and no self-loop."""
    low, high = np.sort(pairs[pairs[:, 0] != pairs[:, 1]], axis=1).T
    base = high.max(initial=0) + 1
    return np.column_stack(np.divmod(np.unique(low * base + high), base))


def ranked(values: Floats) -> Ints:
    """Return each value's rank, with 1 for the greatest."""
    # Rounding lets equal values share a rank, whatever order their sums were taken in.
    _, places, counts = np.unique(-values.round(13), return_inverse=True, return_counts=True)
    ranks: Ints = (counts.cumsum() - counts + 1)[places]
    return ranks
