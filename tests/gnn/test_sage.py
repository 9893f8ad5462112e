from importlib.util import find_spec

import numpy as np
import pytest
import torch

from findspot.gnn import sage
from findspot.gnn.layers import Backend, dgl_backend, torch_backend
from findspot.gnn.sage import FANOUTS, GraphSage, sage_hyperparameters, sampled
from findspot.kge.batches import batches
from findspot.kge.parallel import parallel_map
from findspot.kge.trainer import fit, reciprocal_ranks
from findspot.kge.triples import QueryBatch, Triples
from findspot.prediction.mentions import passage_vectors
from findspot.record.claim import Claim
from findspot.record.keys import Mention
from tests.prediction.graphs import PEOPLE, TOWNS, graph_of, text_of, towns, with_texts


@pytest.fixture(scope="module")
def links():
    return Triples(towns())


@pytest.fixture(scope="module")
def text(links, seed):
    """It asks for the seed so as to be encoded again in each precision."""
    return text_of(links.graph)


@pytest.mark.skipif(not find_spec("dgl"), reason="DGL publishes no wheel for this platform")
def test_dgl_and_torch_give_the_same_vectors_and_gradients(links, text, seed):
    hparams = sage_hyperparameters(links)
    batch = next(batches(links, None, hparams, 0, "cpu"))
    models = [
        GraphSage(links, text, hparams, seed, backend=backend())
        for backend in (dgl_backend, torch_backend)
    ]
    assert torch.allclose(*(model.vectors().entities for model in models), atol=1e-4)
    for model in models:
        model.learn(batch, lr_factor=0)
    ours, theirs = (dict(model.layers.named_parameters()) for model in models)
    assert ours.keys() == theirs.keys()
    for name, weights in ours.items():
        assert (weights.grad - theirs[name].grad).norm() < 0.01 * weights.grad.norm()


def test_the_edges_that_a_step_asks_about_pass_no_messages(links, text):
    passed, backend = [], torch_backend()

    def graph(sources, targets, size):
        passed.extend(zip(targets.tolist(), sources.tolist(), strict=True))
        return backend.graph(sources, targets, size)

    hparams = sage_hyperparameters(links)
    batch = next(batches(links, None, hparams, 0, "cpu"))
    GraphSage(links, text, hparams, 0, backend=Backend(backend.layer, graph)).learn(batch, 1)
    heads, tails = batch.candidates[batch.heads], batch.candidates[batch.answers]
    asked = links.both_ways(torch.stack([heads, batch.relations, tails], dim=1).numpy())
    others = links.edges[~np.isin(links.codes(links.edges), links.codes(asked))]
    assert len(others) < len(links.edges)
    assert sorted(passed) == sorted(map(tuple, others[:, [0, 2]].tolist()))


def test_an_entity_with_no_link_is_placed_by_its_text(seed):
    needs = {"bakes bread": "Oven", "catches fish": "Net", "heals people": "Ward", "sings": "Stage"}
    rows = [
        (f"Worker {n} who {work}", "needs", need) for n in range(20) for work, need in needs.items()
    ]
    newcomers = [f"Worker 20 who {work}" for work in needs]
    graph = graph_of(*rows, *(Claim(Mention.named(name), "born", value=1870) for name in newcomers))
    links, heads = Triples(graph), np.array([graph.names.index(name) for name in newcomers])
    assert not links.degrees[heads].any()
    [result] = parallel_map(
        fit, [GraphSage(links, text_of(graph), sage_hyperparameters(links), seed)]
    )
    best = result.vectors.scores(QueryBatch.undated(heads, 0 * heads)).argmax(dim=1)
    assert [graph.names[tail] for tail in best] == [*needs.values()]


def test_a_sample_has_a_few_visible_edges_of_each_entity(links):
    random = np.random.default_rng(0)
    visible, seeds = random.random(len(links.edges)) < 0.8, np.flatnonzero(links.degrees > 10)[:3]
    entities, edges = sampled(links, visible, seeds, random)
    assert {*seeds} < {*entities} < {*range(links.size)}
    assert {*map(tuple, entities[edges])} <= {*map(tuple, links.edges[visible][:, [0, 2]])}
    counts = np.bincount(entities[edges[:, 0]], minlength=links.size)
    assert counts[seeds].max() <= FANOUTS[0]
    assert np.delete(counts, seeds).max() <= FANOUTS[1]


def test_it_learns_a_small_graph_from_all_neighbours_or_a_sample(links, text, seed, monkeypatch):
    hidden = np.arange(len(links.graph.triples)) % 10 == 0
    known, held_out = (Triples(links.graph.with_rows(rows)) for rows in (~hidden, hidden))

    def mrr():
        [result] = parallel_map(fit, [GraphSage(known, text, sage_hyperparameters(known), seed)])
        return reciprocal_ranks(result.vectors, known, held_out).mean()

    from_all = mrr()
    monkeypatch.setattr(sage, "MAX_EDGES_PER_STEP", 0)
    from_sample = mrr()
    assert from_all != from_sample
    # Within a town, who deals with whom is chance. This is what knowing the town would give.
    by_town = np.mean(1 / np.arange(1, PEOPLE // TOWNS + 1))
    assert min(from_all, from_sample) > by_town


def test_the_passages_that_name_an_entity_place_it(seed):
    rows = [(f"Item {n}", "kept in", f"Store {n * 7 % 45 + 100}") for n in range(90)]
    texts = [f"{item} was entered. It went to {store}." for item, _, store in rows]
    graph = with_texts(graph_of(*rows), *texts)
    hidden = np.arange(len(rows)) % 4 == 0
    known, held_out = (Triples(graph.with_rows(own)) for own in (~hidden, hidden))
    hparams, text = sage_hyperparameters(known), text_of(graph)
    items = np.flatnonzero(held_out.statements[:, 1] == 0)

    def mrr(passages):
        [result] = parallel_map(fit, [GraphSage(known, text, hparams, seed, passages=passages)])
        return reciprocal_ranks(result.vectors, known, held_out)[items].mean()

    assert mrr(passage_vectors(graph, hparams.dim)) > 0.6 > 0.3 > mrr(None)
