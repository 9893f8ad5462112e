"""PageRank, degree and communities of any network, by Graph Data Science."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from findspot.cypher.database import Database
from findspot.errors import FindspotError
from findspot.record.graph import Floats, Ints


class Measures(NamedTuple):
    """Each node's PageRank, degree and community."""

    pagerank: Floats
    degree: Ints
    community: Ints
    """Louvain's, numbered from 1 by size."""


def has_gds(database: Database) -> bool:
    """Return whether GDS runs there. AuraDB lists its functions, and fails when one is called."""
    try:
        return bool(database.read("has_gds"))
    except FindspotError:
        return False


def measures(database: Database, size: int, pairs: Ints, earlier: Ints | None = None) -> Measures:
    """Return the measures of a network. `pairs` has each undirected edge once.

    Louvain goes on from any `earlier` communities. Afresh, a few new edges would reshuffle them.
    """
    with projected(database, size, pairs, earlier) as graph:
        pagerank, degree, community = (
            np.array(database.write(name, graph=graph)[0]["values"])
            for name in ("pagerank", "degree", "communities")
        )
    _, found, sizes = np.unique(community, return_inverse=True, return_counts=True)
    numbers = np.argsort(np.argsort(-sizes, kind="stable")) + 1
    return Measures(pagerank / pagerank.sum(), degree.astype(np.int64), numbers[found])


@contextmanager
def projected(
    database: Database, size: int, pairs: Ints, communities: Ints | None = None
) -> Iterator[str]:
    """Yield the name of a graph in the server's memory.

    On a cluster it lives on the writer, so calls go there.
    """
    graph = f"findspot-{uuid.uuid4().hex}"
    sources, targets = pairs.T.tolist()
    starts = [*range(size)] if communities is None else communities.tolist()
    database.write("project_pairs", graph=graph, starts=starts, sources=sources, targets=targets)
    try:
        yield graph
    finally:
        database.write("drop_projection", graph=graph)
