from fractions import Fraction

import networkx as nx
import numpy as np
import pytest

from findspot.network.betweenness import affordable, betweenness
from findspot.network.centrality import Network
from findspot.network.weighted import weighted_betweenness
from findspot.record.snapshot import snapshot
from tests.support import claim


def oracle(size, pairs):
    network = nx.empty_graph(size)
    network.add_edges_from((a, b) for a, b in pairs.tolist() if a != b)
    values = nx.betweenness_centrality(network)
    return [values[node] for node in range(size)]


@pytest.mark.parametrize("seed", range(40))
def test_betweenness_equals_networkx(seed):
    """The graphs have repeats, self-loops, islands and many entities with the same neighbours."""
    chance = np.random.default_rng(seed)
    size = int(chance.integers(1, 60))
    hubs = int(chance.integers(1, size + 1))
    count = int(chance.integers(0, 3 * size))
    pairs = np.c_[chance.integers(0, size, count), chance.integers(0, hubs, count)]
    found = betweenness(size, pairs)
    assert affordable(size, pairs) is None
    assert not found.errors.any()
    np.testing.assert_allclose(found.values, oracle(size, pairs), atol=1e-12)


@pytest.mark.parametrize("seed", range(20))
def test_weighted_betweenness_equals_networkx_with_exact_lengths(seed):
    chance = np.random.default_rng(seed)
    size = int(chance.integers(1, 30))
    pairs, strengths = (
        chance.integers(0, size, (2 * size, 2)),
        chance.choice([1, 2, 3, 6], 2 * size),
    )
    network = nx.empty_graph(size)
    for (a, b), strength in zip(pairs.tolist(), strengths.tolist(), strict=True):
        total = strength + network.get_edge_data(a, b, {"strength": 0})["strength"]
        network.add_edge(a, b, strength=total, length=Fraction(1, total))
    network.remove_edges_from([*nx.selfloop_edges(network)])
    wanted = nx.betweenness_centrality(network, weight="length")
    found = weighted_betweenness(size, pairs, strengths.astype(float))
    np.testing.assert_allclose(found.values, [wanted[node] for node in range(size)], atol=1e-12)


def test_past_the_limit_weighted_betweenness_is_estimated_too():
    pairs = np.array(nx.barabasi_albert_graph(400, 2, seed=0).edges)
    estimate = weighted_betweenness(400, pairs, np.ones(len(pairs)), max_steps=1_500_000)
    exact = betweenness(400, pairs).values
    assert estimate.errors.any()
    assert estimate.values.sum() == pytest.approx(exact.sum(), rel=0.05)


def test_past_the_limit_it_estimates_with_an_honest_error():
    pairs = np.array(nx.barabasi_albert_graph(400, 2, seed=0).edges)
    sample = affordable(400, pairs, max_steps=300_000)
    exact, estimate = betweenness(400, pairs).values, betweenness(400, pairs, sample)
    assert 120 < sample < 240
    assert np.corrcoef(exact, estimate.values)[0, 1] > 0.98
    brokers = np.argsort(-exact)[:100]
    misses = abs(estimate.values - exact)[brokers] / estimate.errors[brokers]
    assert 0.4 < np.median(misses) < 1.1


def test_a_placeholder_brokers_nothing():
    sales = [claim(f"Seller {n}", "sold_to", "Private collection") for n in range(40)]
    graph = snapshot(sales)
    entities, pairs = Network.of(graph)
    assert "Private collection" not in [graph.names[entity] for entity in entities]
    assert (len(entities), len(pairs)) == (40, 0)
