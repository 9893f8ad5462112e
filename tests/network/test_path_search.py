"""The search for paths, against a list of every route."""

import random
from itertools import combinations, pairwise
from math import inf, prod

import networkx as nx
import pytest

from findspot.network import paths
from findspot.network.paths import PathFinder


def graph_of(links):
    """Each link is two ends and its spans."""
    graph = nx.Graph()
    for one, other, *spans in links:
        known = graph.get_edge_data(one, other, {"spans": []})["spans"]
        graph.add_edge(one, other, spans=known + spans)
    return graph


def finder_of(graph, in_time_order=False, visited=None):
    def neighbours(key, _):
        if visited is not None:
            visited.add(key)
        return [(other, edge["spans"]) for other, edge in graph[key].items()]

    return PathFinder(neighbours, graph.degree, in_time_order)


def routes(search):
    return [(path[0].ends[0], *(step.ends[1] for step in path)) for path in search.paths]


def cost(graph, route):
    """What the search adds up as logarithms."""
    return prod(2.718281828 * graph.degree(key) for key in route)


def is_in_order(graph, route):
    now = -inf
    for pair in pairwise(route):
        spans = graph.edges[pair]["spans"]
        now = min((max(now, first) for first, last in spans if last >= now), default=inf)
    return now < inf


def random_graph(seed):
    draw = random.Random(seed)

    def spans():
        day = draw.randrange(8)
        return draw.choice([[], [(-inf, day)], [(day, inf)], [(day, day + 2)], *[[(day, day)]] * 6])

    pairs = [("A", "C"), ("D", "B"), *(draw.choices("ABCDEFGH", k=2) for _ in range(seed % 20))]
    return graph_of((*pair, *spans()) for pair in pairs)


@pytest.mark.parametrize("in_time_order", [False, True])
def test_the_search_finds_the_cheapest_routes_in_order(in_time_order):
    sizes = set()
    for seed in range(400):
        graph = random_graph(seed)
        every = {*map(tuple, nx.all_simple_paths(graph, "A", "B"))}
        every = {route for route in every if not in_time_order or is_in_order(graph, route)}
        for wanted in 1, 4, 1000:
            search = finder_of(graph, in_time_order).search("A", "B", wanted)
            found = routes(search)
            assert search.is_whole
            assert len({*found} & every) == len(found)
            cheapest = sorted(cost(graph, route) for route in every)[:wanted]
            assert [cost(graph, route) for route in found] == pytest.approx(cheapest, rel=1e-4)
        sizes.add(len(every))
    assert sizes >= {0, 1, 5, 10}


def test_a_search_that_is_cut_off_still_finds_the_best_paths_and_says_so(monkeypatch):
    monkeypatch.setattr(paths, "MAX_WORK", 0)
    search = finder_of(graph_of(combinations("ABCDEFGHIJ", 2))).search("A", "B", 10**6)
    assert [*map(len, search.paths)] == [1, *[2] * 8, 3]
    assert not search.is_whole


def test_the_best_path_goes_round_a_hub_whose_links_are_never_read():
    ties = [("Ada", "Italy"), ("Ben", "Italy"), ("Ada", "Restorer"), ("Ben", "Restorer")]
    graph, visited = graph_of(ties + [(f"Resident {n}", "Italy") for n in range(30)]), set()
    search = finder_of(graph, visited=visited).search("Ada", "Ben", 5)
    assert [route[1] for route in routes(search)] == ["Restorer", "Italy"]
    assert visited <= {"Ada", "Ben", "Restorer"}


def test_a_clique_with_no_way_out_in_time_is_not_searched():
    dealers, visited = [f"Dealer {n}" for n in range(60)], set()
    sales = [(*pair, (1950, 1950)) for pair in combinations(dealers, 2)]
    graph = graph_of([*sales, (dealers[-1], "Zeno Abt", (1900, 1900))])
    assert finder_of(graph, True, visited).search(dealers[0], "Zeno Abt", 50) == ([], True)
    assert len(visited) <= 3
