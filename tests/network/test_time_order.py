"""Paths in time order, against a search of every route."""

import itertools
import random
from math import inf

import networkx as nx
import pytest

from findspot.network import time_order
from findspot.network.paths import best_paths
from findspot.record.snapshot import snapshot
from tests.support import claim


def routes(graph, search, start):
    found = set()
    for path in search.paths:
        route = [start]
        for [(subject, _, target)], _ in path:
            route.append(subject + target - route[-1])
        found.add(tuple(graph.names[entity] for entity in route))
    return found


def every_route(sales, start, end):
    def is_in_order(route):
        now = -inf
        for pair in itertools.pairwise(route):
            later = [year for *ends, year in sales if {*ends} == {*pair} and year >= now]
            if not later:
                return False
            now = min(later)
        return True

    simple = nx.all_simple_paths(nx.Graph([sale[:2] for sale in sales]), start, end)
    return {tuple(route) for route in simple if is_in_order(route)}


def graph_of(sales):
    return snapshot([claim(a, "sold_to", b, str(year)) for a, b, year in sales])


@pytest.mark.parametrize("most_work", [time_order.MOST_WORK, 0])
def test_the_search_finds_all_routes_or_if_cut_off_one(most_work, monkeypatch):
    monkeypatch.setattr(time_order, "MOST_WORK", most_work)
    sizes = set()
    for seed in range(150):
        draw = random.Random(seed)
        pairs = [("A", "C"), ("D", "B"), *(draw.choices("ABCDEFG", k=2) for _ in range(11))]
        sales = [(*pair, draw.randrange(1950, 1958)) for pair in pairs]
        graph, expected = graph_of(sales), every_route(sales, "A", "B")
        start, end = map(graph.names.index, "AB")
        search = best_paths(graph, start, end, 100, in_time_order=True)
        found = routes(graph, search, start)
        assert found <= expected
        assert len(found) == (len(expected) if most_work else min(1, len(expected)))
        assert search.is_whole == bool(most_work or not expected)
        sizes.add(len(expected))
    assert sizes >= {0, 1, 5}


def test_a_clique_with_no_way_out_in_time_is_not_searched():
    dealers = [f"Dealer {n}" for n in range(200)]
    sales = [(*pair, 1950) for pair in itertools.combinations(dealers, 2)]
    graph = graph_of([*sales, (dealers[-1], "Zeno Abt", 1900)])
    start, end = map(graph.names.index, (dealers[0], "Zeno Abt"))
    assert best_paths(graph, start, end, 50, in_time_order=True) == ([], True)
    many = best_paths(graph, start, end, 10**6)
    assert (len(many.paths) > 50, many.is_whole) == (True, False)
