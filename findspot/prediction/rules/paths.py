"""Walks along the graph's sparse rows. No path visits an entity twice."""

import numpy as np
from numba import njit

from findspot.kge.triples import CsrGraph
from findspot.record.graph import Floats, Ints

LONGEST = 4
NONE = -1
# Limits on the edges that one search reads, so that a hub cannot stall it.
FOLLOW_LIMIT = 30_000
CONNECT_LIMIT = 20_000


@njit(cache=True, nogil=True)
def span(rows: CsrGraph, entity: int, relation: int) -> tuple[int, int]:
    """Return where the entity's edges of this relation start and end."""
    start = rows.starts[entity]
    own = rows.relations[start : rows.starts[entity + 1]]
    return start + np.searchsorted(own, relation), start + np.searchsorted(own, relation + 1)


@njit(cache=True, nogil=True)
def follow(rows: CsrGraph, head: int, body: Ints, counts: Floats, reached: Ints) -> tuple[int, int]:
    """Count the paths from `head` along the relations of `body`, by the entity that they end at.

    `counts` must be zero. Returns how many ends were written to `reached`, and the edges read.
    """
    start, stop = span(rows, head, body[0])
    if start == stop:
        return 0, 1
    trail, at, end = np.empty(LONGEST, np.int64), np.empty(LONGEST, np.int64), np.empty_like(body)
    trail[0], at[0], end[0] = head, start, stop
    depth, found, work = 0, 0, 0
    while depth >= 0 and work < FOLLOW_LIMIT:
        if at[depth] == end[depth]:
            depth -= 1
            continue
        entity = rows.tails[at[depth]]
        at[depth] += 1
        work += 1
        if _visited(trail, depth, entity):
            continue
        if depth + 1 == LONGEST or body[depth + 1] == NONE:
            if counts[entity] == 0:
                reached[found] = entity
                found += 1
            counts[entity] += 1
        else:
            depth += 1
            trail[depth] = entity
            at[depth], end[depth] = span(rows, entity, body[depth])
            work += 8
    return found, work


@njit(cache=True, nogil=True)
def connect(rows: CsrGraph, pairs: Ints, length: int, most: int) -> Ints:
    """Return up to `most` paths of this length for each (head, tail).

    A row is the pair's number, LONGEST relations, and the LONGEST entities that they lead to.
    """
    paths = np.full((len(pairs) * most, 1 + 2 * LONGEST), NONE)
    # The last step is looked up: each neighbour of the tail starts a chain of its edges to it.
    first = np.full(len(rows.starts), NONE)
    trail, taken, tried = (
        np.zeros(LONGEST, np.int64),
        np.zeros(LONGEST, np.int64),
        np.zeros(LONGEST, np.int64),
    )
    found = 0
    for number in range(len(pairs)):
        head, tail = pairs[number, 0], pairs[number, 1]
        base, stop = rows.starts[tail], rows.starts[tail + 1]
        following = np.empty(stop - base, np.int64)
        for edge in range(base, stop):
            following[edge - base], first[rows.tails[edge]] = first[rows.tails[edge]], edge
        trail[0], tried[0] = head, 0
        depth, work, limit = 0, 0, found + most
        while depth >= 0 and work < CONNECT_LIMIT and found < limit and head != tail:
            here = trail[depth]
            if depth == length - 1:
                edge = first[here]
                while edge != NONE and found < limit:
                    paths[found, 0] = number
                    for step in range(depth):
                        paths[found, 1 + step] = taken[step]
                        paths[found, 1 + LONGEST + step] = trail[step + 1]
                    paths[found, 1 + depth] = rows.inverse[rows.relations[edge]]
                    paths[found, 1 + LONGEST + depth] = tail
                    found, edge = found + 1, following[edge - base]
                depth -= 1
                continue
            degree = rows.starts[here + 1] - rows.starts[here]
            if tried[depth] == degree:
                depth -= 1
                continue
            # Each pair starts somewhere else, so that the limits favour no relation.
            edge = rows.starts[here] + (tried[depth] + 7919 * (head + tail)) % degree
            tried[depth] += 1
            work += 1
            entity = rows.tails[edge]
            if entity != tail and not _visited(trail, depth, entity):
                taken[depth] = rows.relations[edge]
                depth += 1
                trail[depth], tried[depth] = entity, 0
        for edge in range(base, stop):
            first[rows.tails[edge]] = NONE
    return paths[:found]


@njit(cache=True, inline="always")
def _visited(trail: Ints, depth: int, entity: int) -> bool:
    seen = False
    for step in range(depth + 1):
        seen |= trail[step] == entity
    return seen
