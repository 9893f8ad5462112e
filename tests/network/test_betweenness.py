import networkx as nx
import numpy as np
import pytest

from findspot.network.betweenness import affordable, betweenness
from findspot.network.centrality import Network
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
