"""All that is measured about each entity before and after a rewiring."""

import itertools
from collections import Counter
from collections.abc import Sequence
from typing import Any, TypedDict

import numpy as np

from findspot.cypher.database import Database
from findspot.cypher.measures import Measures, has_gds, measures
from findspot.network.betweenness import affordable, betweenness
from findspot.network.causes import effects
from findspot.network.centrality import Change, Network, distinct, ranked
from findspot.network.chance import TIE, p_values
from findspot.notices import notify
from findspot.progress import step
from findspot.record.fact import Triple
from findspot.record.graph import Graph, Ints
from findspot.workflows.citations import NamedTriple
from findspot.workflows.placeholders import say_left_out
from findspot.workflows.wording import count

CAUSES = 3
SIGNIFICANCE = 0.05


class Cause(NamedTriple):
    subject_key: str
    object_key: str
    effect: float


class Shift(TypedDict):
    entity: str
    key: str
    before: float
    after: float
    error: float
    rank_before: int
    rank_after: int
    p_value: float
    beyond_chance: bool
    predicted_edges: int
    causes: list[Cause]
    pagerank: list[float] | None
    """Before and after, as are the next two. None where the server has no GDS."""
    degree: list[int] | None
    community: list[int] | None


def shift_rows(
    database: Database, graph: Graph, edges: Sequence[Triple], replaces: bool
) -> list[Shift]:
    say_left_out(graph, "Centrality and paths")
    network = Network.of(graph)
    if not (size := network.size):
        return []
    names, keys = ([column[n] for n in network.entities] for column in (graph.names, graph.keys))
    place = {key: index for index, key in enumerate(keys)}
    given = len(edges)
    edges = [edge for edge in edges if edge.subject in place and edge.object in place]
    if left_out := given - len(edges):
        notify(
            f"Shifts leave out {count(left_out, 'predicted edge')} with an end outside the graph."
        )
    ends = [(place[edge.subject], place[edge.object]) for edge in edges]
    change = Change(network, np.array(ends, dtype=np.int64).reshape(-1, 2), replaces)
    with step("Comparing betweenness"):
        sample = affordable(size, np.concatenate([network.pairs, change.added]))
        before, after = (
            betweenness(size, pairs, sample) for pairs in (network.pairs, change.after)
        )
        parts = effects(change)
    moved = after.values - before.values
    direction = np.sign(moved) * (abs(moved) > TIE)
    chances = np.where(direction, p_values(change, moved > 0), 1)
    ranks = ranked(before.values), ranked(after.values)
    own_edges = np.bincount(change.added.ravel(), minlength=size).tolist()
    others = _other_measures(database, change)

    def causes(entity: int) -> list[Cause]:
        row = slice(*parts.indptr[entity : entity + 2])
        pulls = direction[entity] * parts.data[row]
        strongest = [n for n in np.argsort(-pulls, kind="stable")[:CAUSES] if pulls[n] > TIE]
        return [cause(edges[parts.indices[row][n]], parts.data[row][n]) for n in strongest]

    def cause(edge: Triple, effect: float) -> Cause:
        return Cause(
            subject=names[place[edge.subject]],
            predicate=edge.predicate,
            object=names[place[edge.object]],
            subject_key=edge.subject,
            object_key=edge.object,
            effect=float(effect),
        )

    rows = [
        Shift(
            entity=names[n],
            key=keys[n],
            before=float(before.values[n]),
            after=float(after.values[n]),
            error=float(max(before.errors[n], after.errors[n])),
            rank_before=int(ranks[0][n]),
            rank_after=int(ranks[1][n]),
            p_value=float(chances[n]),
            beyond_chance=bool(chances[n] <= SIGNIFICANCE),
            predicted_edges=own_edges[n],
            causes=causes(n),
            pagerank=others["pagerank"][n],
            degree=others["degree"][n],
            community=others["community"][n],
        )
        for n in range(size)
    ]
    return sorted(rows, key=lambda row: (row["rank_after"], row["entity"]))


def _other_measures(database: Database, change: Change) -> dict[str, list[Any]]:
    size = change.network.size
    if not has_gds(database):
        notify("PageRank, degree and communities need Graph Data Science, which the server lacks.")
        return dict.fromkeys(Measures._fields, [None] * size)
    with step("Measuring PageRank and communities"):
        before = measures(database, size, change.network.pairs)
        after = measures(database, size, distinct(change.after))
    after = after._replace(community=_renumbered(after.community, before.community))
    both = zip(Measures._fields, before, after, strict=True)
    return {name: np.column_stack(pair).tolist() for name, *pair in both}


def _renumbered(after: Ints, before: Ints) -> Ints:
    """A community takes the number of the old one that it overlaps most, if that is still free."""
    numbers: dict[int, int] = {}
    free = set(before.tolist())
    for (new, old), _ in Counter(zip(after.tolist(), before.tolist(), strict=True)).most_common():
        if new not in numbers and old in free:
            numbers[new] = old
            free.remove(old)
    spare = itertools.count(int(before.max()) + 1)
    numbers |= {new: next(spare) for new in sorted({*after.tolist()} - numbers.keys())}
    return np.array([numbers[new] for new in after.tolist()])
