import networkx as nx
import numpy as np
import pytest

from findspot.network import resemblance
from findspot.network.betweenness import betweenness
from findspot.network.causes import effects
from findspot.network.centrality import Network, NetworkChange, distinct
from findspot.network.chance import LIKE_DEGREES, DegreeMatching, likelihood, p_values


def change_of(graph, added, replaces=False):
    network = Network(np.arange(len(graph)), distinct(np.array(graph.edges)))
    return NetworkChange(network, np.array(added), replaces)


def moved(change):
    size = change.network.size
    return betweenness(size, change.after).values - betweenness(size, change.network.pairs).values


def scale_free(seed, size=120, added=10):
    graph = nx.barabasi_albert_graph(size, 2, seed=seed)
    return change_of(graph, np.random.default_rng(seed).permutation([*nx.non_edges(graph)])[:added])


@pytest.mark.parametrize("seed", range(5))
def test_the_edges_parts_add_up_to_each_shift(seed):
    change = scale_free(seed)
    np.testing.assert_allclose(effects(change).sum(axis=1), moved(change), atol=6e-4)


def test_each_edge_gets_what_it_would_do_alone_where_they_are_apart():
    added = [(0, 8), (9, 15)]
    graph = nx.disjoint_union(nx.path_graph(9), nx.path_graph(7))
    parts = effects(change_of(graph, added)).toarray()
    for edge, pair in enumerate(added):
        np.testing.assert_allclose(parts[:, edge], moved(change_of(graph, [pair])), atol=1e-9)
    assert parts[0, 0] > 0 > parts[4, 0]


def test_random_edges_are_new_and_match_the_degrees():
    change = scale_free(0, added=30)
    drawn = DegreeMatching(change).draw(np.random.default_rng(0))
    assert len(distinct(np.r_[change.kept, drawn])) == len(change.kept) + 30
    assert len(distinct(np.r_[change.added, drawn])) > 50
    degrees = 1 + np.bincount(change.kept.ravel())
    assert (abs(np.log(degrees[drawn] / degrees[change.added])) < np.log(LIKE_DEGREES)).all()


def test_random_edges_seldom_give_any_shift_beyond_chance():
    """Unadjusted, each of these graphs would have several. One graph in twenty may have any."""
    least = np.array([p_values(scale_free(seed, size=80)).min() for seed in range(20)])
    assert (least <= 0.05).sum() <= 2
    assert 0.3 < least.mean() < 0.7


def test_a_planted_broker_is_beyond_chance_and_few_others_are():
    change = change_of(nx.watts_strogatz_graph(120, 4, 0), [(0, end) for end in range(20, 120, 20)])
    found = p_values(change)
    assert found[0] == 0.01
    assert {*np.flatnonzero(found <= 0.05)} <= {*range(0, 120, 20)}


def test_a_shift_is_as_likely_as_the_edges_that_it_needs():
    """0 stands between 1 and 2 only with both its edges, and 3 between 4 and 5 with its one."""
    graph = nx.empty_graph(7)
    graph.add_edge(3, 4)
    change = change_of(graph, [(0, 1), (0, 2), (3, 5)])
    likely = likelihood(change, np.array([1, 0.3, 0.02]), np.zeros(7))
    assert likely.probabilities.tolist() == [0.3, 0, 0, 0.02, 0, 0, 0]
    np.testing.assert_allclose(likely.shifts[[0, 3]], [0.3 / 15, 0.02 / 15])
    assert likely.ranks[[0, 3]].tolist() == [[1, 1], [1, 2]]
    both = likelihood(change, np.array([0.5, 0.4, 0]), np.zeros(7))
    assert both.probabilities[0] == pytest.approx(0.2, abs=0.06)


@pytest.mark.parametrize("most", [5, 1000])
def test_blocks_find_the_pairs_that_a_whole_matrix_does(most, monkeypatch):
    monkeypatch.setattr(resemblance, "CELLS_PER_BLOCK", 400)
    vectors = np.random.default_rng(0).normal(size=(60, 3))
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    cosines = np.triu(unit @ unit.T, 1)
    closest, *rest = sorted(np.argwhere(cosines > 0.8).tolist(), key=lambda p: -cosines[*p])
    found = resemblance.resembling(vectors, 0.8, np.array([closest[::-1]]), most)
    assert found.total == len(rest)
    assert found.pairs.tolist() == rest[:most]
