"""Finds the facts that give each other away, and makes each set of them one event.

A back-test hides an event whole. If it hid one such fact alone, the rest would lead straight to it,
and the models would promise more than they can do for a real gap.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from findspot.kge.triples import Triples, count_pairs, matches
from findspot.record.graph import NO_EVENT, Flags, Floats, Graph, Ints

# An origin with more statements than this is no single sentence or sale.
LARGEST_ORIGIN = 30
# Batches are looked for among this many of the commonest relations, if they have this many heads.
RELATIONS_TRIED, FEWEST_HEADS = 24, 50
# A batch has at most this many entities, or this share of their kind.
LARGEST_BATCH, LARGEST_SHARE = 30, 0.02
# Batches must explain this share of which entities lack a relation, and this much in nats.
LEAST_EXPLAINED, LEAST_GAIN = 0.3, 20
ALONE = -1
# Two pictures whose vectors have this cosine are copies, or all but so.
COPIES, PICTURES_AT_ONCE = 0.96, 1024


class Grouping(NamedTuple):
    """One way to sort entities into batches, and how well it tells which lack a relation."""

    gain: float
    relation: int
    batches: Ints
    """Each entity's batch, or ALONE."""


def with_shared_origins(graph: Graph, origins: Ints, common: Ints) -> Graph:
    """Make one event of facts with one origin that join the same two, or close a triangle.

    Args:
        origins: Rows of (origin, subject, predicate, object), where an origin is such as a row.
        common: Triples that many origins state, such as a site's country. They join nothing.
    """
    links, origins = Triples(graph), np.unique(origins, axis=0)
    origins = origins[np.bincount(origins[:, 0])[origins[:, 0]] <= LARGEST_ORIGIN]
    facts, of_row = np.unique(links.codes(graph.triples), return_inverse=True)
    cycles = np.searchsorted(facts, links.codes(origins[:, 1:]))[_short_cycles(origins)]
    owners, members = np.repeat(np.arange(len(cycles)), 3), cycles.ravel()
    kept = ~np.isin(facts[members], links.codes(common))
    within = count_pairs(owners[kept], members[kept], (len(cycles), len(facts)))
    groups = connected_components(within.T @ within, directed=False)[1]
    return _with_events(graph, np.where(np.bincount(groups)[groups] > 1, groups, ALONE)[of_row])


def with_batches(graph: Graph) -> Graph:
    """Make one event of the facts of a batch, where the record lacks such facts batch by batch.

    The objects of one acquisition, say, all have a findspot or all lack one.
    """
    links, best = Triples(graph), dict[int, Grouping]()
    for found in _groupings(links):
        predicate = found.relation % len(graph.predicates)
        if predicate not in best or found.gain > best[predicate].gain:
            best[predicate] = found
    groups = np.full(len(graph.triples), ALONE)
    for predicate, (_, relation, batches) in best.items():
        rows = np.flatnonzero(graph.triples[:, 1] == predicate)
        heads = graph.triples[rows, 0 if relation == predicate else 2]
        own = np.where(batches[heads] == ALONE, links.size + heads, batches[heads])
        groups[rows] = own * len(graph.predicates) + predicate
    return _with_events(graph, groups)


def with_copies(graph: Graph) -> Graph:
    """Make one event, by predicate, of the facts of all who have copies of one photograph."""
    if not len(graph.pictured):
        return graph
    vectors, size, pairs = graph.picture_vectors.astype(np.float32), len(graph.keys), []
    for start in range(0, len(vectors), PICTURES_AT_ONCE):
        cosines = vectors[start : start + PICTURES_AT_ONCE] @ vectors.T
        pairs.append(graph.pictured[np.argwhere(cosines > COPIES) + np.array([start, 0])])
    one, other = np.concatenate(pairs).T
    sets = connected_components(count_pairs(one, other, (size, size)), directed=False)[1]
    ends = sets[graph.triples[:, ::2]]
    rows, sides = np.nonzero(np.bincount(sets)[ends] > 1)
    groups = ends[rows, sides] * len(graph.predicates) + graph.triples[rows, 1]
    distinct, groups = np.unique(groups, return_inverse=True)
    # Such a fact may be in an event already, which then goes along with it.
    alone = np.full(len(graph.triples), ALONE)
    alone[rows] = rows
    graph = _with_events(graph, alone)
    chains = np.array(graph.chains or range(graph.events.max(initial=-1) + 1), dtype=np.int64)
    within = count_pairs(groups, chains[graph.events[rows]], (len(distinct), len(chains)))
    joined = connected_components(within.T @ within, directed=False)[1]
    firsts = np.unique(joined, return_index=True)[1]
    return replace(graph, chains=tuple(firsts[joined[chains]].tolist()))


def _short_cycles(origins: Ints) -> Ints:
    """Return rows of three places: a triangle's sides, or two statements about one pair."""
    ends = np.column_stack([origins[:, 0].repeat(2), origins[:, 1::2].ravel()])
    nodes = np.unique(ends[:, 0] << 32 | ends[:, 1], return_inverse=True)[1].reshape(-1, 2)
    codes = nodes.min(axis=1) << 32 | nodes.max(axis=1)
    order = np.argsort(codes, kind="stable")
    codes, (low, high) = codes[order], np.sort(nodes[order], axis=1).T
    twins = np.flatnonzero(np.diff(codes) == 0)
    first, second = matches(low, high)
    closed, third = matches(codes, low[first] << 32 | high[second])
    found: Ints = order[
        np.r_[np.c_[twins, twins, twins + 1], np.c_[first[closed], second[closed], third]]
    ]
    return found


def _groupings(links: Triples) -> Iterator[Grouping]:
    """Yield each way of batching entities, by one or two of their values, that explains a lack."""
    heads = np.diff(links.roles_by_relation.indptr)
    relations = np.argsort(-heads, kind="stable")[:RELATIONS_TRIED]
    relations = relations[heads[relations] >= FEWEST_HEADS]
    has = links.roles[:, relations].sign().tocsr()
    columns = [*_columns(links, relations)]
    for (one, first), (other, second) in [
        *zip(columns, columns, strict=True),
        *combinations(columns, 2),
    ]:
        members = np.flatnonzero((first != ALONE) & (second != ALONE))
        is_typical = has[members].sum(axis=0) >= heads[relations] / 2
        asked = np.flatnonzero(is_typical & ~np.isin(relations, [one, other]))
        if not len(asked):
            continue
        codes = first[members] << 32 | second[members]
        _, own, sizes = np.unique(codes, return_inverse=True, return_counts=True)
        is_batch = sizes <= max(LARGEST_BATCH, LARGEST_SHARE * len(members))
        batches = np.full(links.size, ALONE)
        batches[members] = np.where(is_batch[own], own, ALONE)
        gains = _gains(has[members][:, asked], own, sizes, is_batch)
        for gain, relation in zip(gains, relations[asked], strict=True):
            if gain:
                yield Grouping(gain, relation, batches)


def _columns(links: Triples, relations: Ints) -> Iterator[tuple[int, Ints]]:
    """Yield each entity's first tail by relation, with its date too, and each of its numbers."""

    def column(entities: Ints, values: Floats) -> Ints:
        found = np.full(links.size, ALONE)
        found[entities[::-1]] = np.unique(values, return_inverse=True)[1][::-1]
        return found

    for relation in relations:
        rows = np.flatnonzero(links.statements[:, 1] == relation)
        (heads, _, tails), days = links.statements[rows].T, links.days[rows]
        yield relation, column(heads, tails)
        if np.isfinite(days).any():
            yield relation, column(heads, tails + 1j * np.nan_to_num(days))
    counts = np.isfinite(links.graph.numbers).sum(axis=0)
    for values in links.graph.numbers.T[np.argsort(-counts, kind="stable")[:RELATIONS_TRIED]]:
        entities = np.flatnonzero(np.isfinite(values))
        yield ALONE, column(entities, values[entities])


def _gains(has: sparse.csr_array, batches: Ints, sizes: Ints, counted: Flags) -> Floats:
    """Return how much an entity's batch tells of whether it has each relation. 0 if too little."""
    members = count_pairs(batches, np.arange(len(batches)), (len(sizes), len(batches)))
    having = (members @ has).toarray()
    gain = entropy = np.zeros(has.shape[1])
    for counts in having, sizes[:, None] - having:
        usual = (counts.sum(axis=0) + 0.5) / (len(batches) + 1)
        # Each is judged by the rest of its batch, or small batches would explain anything.
        chances = (np.maximum(counts - 1, 0) + usual / 2) / (sizes[:, None] - 0.5)
        gain = gain + (counts * np.log(chances / usual))[counted].sum(axis=0)
        entropy = entropy - counts.sum(axis=0) * np.log(usual)
    return np.where(gain >= np.maximum(LEAST_GAIN, LEAST_EXPLAINED * entropy), gain, 0)


def _with_events(graph: Graph, groups: Ints) -> Graph:
    """Return the graph with an event for each group of the statements that have none."""
    rows = np.flatnonzero((groups != ALONE) & (graph.events == NO_EVENT))
    distinct, numbers = np.unique(groups[rows], return_inverse=True)
    start, events = max(len(graph.chains), graph.events.max(initial=-1) + 1), graph.events.copy()
    events[rows] = start + numbers
    chains = graph.chains and (*graph.chains, *range(start, start + len(distinct)))
    return replace(graph, events=events, chains=chains)
