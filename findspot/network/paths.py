"""How two entities are connected."""

from itertools import islice, pairwise
from math import log

import networkx as nx

from findspot.record.graph import Graph

Step = list[tuple[int, int, int]]
"""The facts that join two neighbours on a path."""


def best_paths(graph: Graph, start: int, end: int, count: int) -> list[list[Step]]:
    """The shortest paths, where a step costs more the busier its ends are.

    That two people both lived in Italy says less than that both knew one restorer.
    """
    network = nx.Graph()
    network.add_nodes_from([start, end])
    for subject, predicate, target in graph.without_placeholders().facts.tolist():
        network.add_edge(subject, target)
        network[subject][target].setdefault("facts", []).append((subject, predicate, target))
    if not nx.has_path(network, start, end):
        return []

    def cost(one: int, other: int, _: object) -> float:
        return 1 + sum(log(network.degree[node]) for node in {one, other} - {start, end}) / 2

    routes = islice(nx.shortest_simple_paths(network, start, end, weight=cost), count)
    return [[network[a][b]["facts"] for a, b in pairwise(route)] for route in routes]
