"""The whole case as communities: sets of entities that are linked mostly to one another."""

from collections import Counter, defaultdict
from typing import NamedTuple, TypedDict

import numpy as np

from findspot.case.case import Case
from findspot.case.edges import years_of
from findspot.case.scopes import say_left_out
from findspot.cypher.measures import has_gds, measures
from findspot.cypher.reader import Reader
from findspot.record.diagram import Diagram, Edge, Node, Years
from findspot.record.graph import Graph, Ints
from findspot.record.scope import Scope
from findspot.record.when import Day
from findspot.util.progress import step
from findspot.util.results import Results

MAX_DRAWN = 30


class Community(TypedDict):
    """Entities that are linked more to one another than to the rest."""

    number: int
    """From 1, for the largest."""
    size: int
    facts_within: int
    facts_outside: int
    """How many facts link a member to another community."""
    types: dict[str, int]
    """How many members have each type, the commonest first."""
    members: list[str]
    """Their names, those with the most neighbours first."""
    keys: list[str]


class Partition(NamedTuple):
    """The communities of a case, and a drawing of the largest."""

    communities: Results[Community]
    diagram: Diagram
    """Each node has the id and the name of its community's first member."""
    bridges: dict[frozenset[str], Counter[tuple[str, str]]]
    """For two of those nodes, the number of facts between each pair of their members' keys."""


def communities(case: Case, *, scope: Scope | None = None) -> Results[Community]:
    """Divide the case into communities: sets of entities that are linked mostly to one another.

    They are found by the Louvain method, on the facts alone. A community is a pattern in the
    sources, and no sign that its members knew each other or acted together.

    Args:
        scope: Limits from `limit_to`, such as a period.

    Returns:
        The communities, the largest first. Placeholders, and entities that are linked to no
        other, are in none.

    Example:
        >>> [own["members"][:3] for own in findspot.communities(case)]
    """
    return partition(case, scope).communities


def partition(case: Case, scope: Scope | None = None) -> Partition:
    """Return what `communities` does, with a drawing."""
    with case.reading() as reader, step("Finding communities"):
        say_left_out(whole := case.view(reader, scope).graph)
        graph = whole.without_placeholders()
        ends = graph.facts[:, [0, 2]]
        pairs = np.unique(np.sort(ends[ends[:, 0] != ends[:, 1]]), axis=0)
        degrees = np.bincount(pairs.ravel(), minlength=len(graph.keys))
        found: dict[int, list[int]] = defaultdict(list)
        labels = _louvain(reader, len(graph.keys), pairs) if len(pairs) else []
    for entity in np.argsort(-degrees, kind="stable")[: np.count_nonzero(degrees)].tolist():
        found[labels[entity]].append(entity)
    ranked = sorted(found.values(), key=len, reverse=True)
    numbers = np.zeros(len(graph.keys), dtype=np.int64)
    for number, members in enumerate(ranked, 1):
        numbers[members] = number
    sides = numbers[ends]
    is_within = sides[:, 0] == sides[:, 1]
    within, outside = Counter(sides[is_within, 0].tolist()), Counter(sides[~is_within].flat)
    rows = Results(
        Community(
            number=number,
            size=len(members),
            facts_within=within[number],
            facts_outside=outside[number],
            types=dict(Counter(filter(None, (graph.types[n] for n in members))).most_common()),
            members=[graph.names[n] for n in members],
            keys=[graph.keys[n] for n in members],
        )
        for number, members in enumerate(ranked, 1)
    )
    return _drawn(graph, rows, numbers)


def _louvain(reader: Reader, size: int, pairs: Ints) -> list[int]:
    """Return a label for each entity, which it shares with the rest of its community."""
    if has_gds(reader.database):
        return [*map(int, measures(reader.database, size, pairs).community)]
    import networkx as nx

    found = nx.community.louvain_communities(nx.Graph(pairs.tolist()), seed=0)
    labels = {entity: label for label, members in enumerate(found) for entity in members}
    return [labels.get(entity, -1) for entity in range(size)]


def _drawn(graph: Graph, rows: Results[Community], numbers: Ints) -> Partition:
    ids = [row["keys"][0] for row in rows[:MAX_DRAWN]]
    nodes = {
        id: Node(id, row["members"][0], members=row["size"])
        for id, row in zip(ids, rows, strict=False)
    }
    sides = numbers[graph.triples[:, [0, 2]]]
    between = graph.with_rows((sides[:, 0] != sides[:, 1]) & (sides <= len(ids)).all(axis=1))
    dates: dict[tuple[int, ...], set[Years | None]] = defaultdict(set)
    for triple, span in zip(between.triples.tolist(), between.spans.tolist(), strict=True):
        years = (None if np.isnan(day) else Day.from_number(int(day)).year for day in span)
        dates[tuple(triple)].add(years_of(*years))
    alike = Counter[Edge]()
    bridges: dict[frozenset[str], Counter[tuple[str, str]]] = defaultdict(Counter)
    for (a, _, b), own in dates.items():
        one, other = sorted(ids[numbers[end] - 1] for end in (a, b))
        alike[Edge(one, "", other, undirected=True).dated(own)] += 1
        bridges[frozenset((one, other))][graph.keys[min(a, b)], graph.keys[max(a, b)]] += 1
    edges = [edge._replace(links=links) for edge, links in alike.items()]
    return Partition(rows, Diagram(nodes, edges), dict(bridges))
