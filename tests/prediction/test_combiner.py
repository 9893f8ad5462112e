import tracemalloc

import numpy as np

from findspot.kge.triples import QueryBatch, Triples
from findspot.prediction.ensemble.combiner import fit_reranker
from findspot.prediction.ensemble.ensemble import Ensemble
from findspot.prediction.ensemble.product import TrainingSample, fit_product
from findspot.prediction.experts.expert import TrainingConfig
from tests.prediction.graphs import at_random


def test_the_product_finds_the_weights_that_made_the_answers():
    random = np.random.default_rng(0)
    values = random.normal(size=(3000, 20, 3)).astype(np.float32)
    drawn = values @ [2.0, -1.0, 0.0] + random.gumbel(size=(3000, 20))
    answers_first = np.take_along_axis(values, np.argsort(-drawn)[:, :, None], axis=1)
    features = ["good/score", "wrong/score", "noise/score"]
    product = fit_product(
        features, features, TrainingSample(answers_first, np.zeros((3000, 20), "f"))
    )
    assert np.allclose(product.weights, [2, -1, 0], atol=0.15)


def test_the_trees_learn_which_expert_to_trust_for_which_query(seed):
    random = np.random.default_rng(0)
    inputs = random.normal(size=(2000, 10, 3)).astype(np.float32)
    inputs[:, :, 2] = random.integers(2, size=(2000, 1))
    answers = np.where(inputs[:, :, 2], inputs[:, :, 0], inputs[:, :, 1]).argmax(axis=1)
    summed = inputs[:, :, 0] + inputs[:, :, 1]
    # Each tree sees a third of the features, and real features repeat one another too.
    inputs = np.tile(inputs, 4)
    trees = fit_reranker(inputs[:1500], summed[:1500], np.eye(10)[answers[:1500]], seed=seed)
    added = trees.predict(inputs[1500:].reshape(-1, 12)).reshape(-1, 10)
    before, after = (
        ((summed[1500:] + extra).argmax(axis=1) == answers[1500:]).mean() for extra in (0, added)
    )
    assert after > before + 0.2


def test_memory_does_not_grow_with_entities_squared():
    experts = ["popularity", "rules", "walks", "roles", "lookalikes", "text", "words"]
    links = Triples(at_random(30_000, 40_000))
    text = np.random.default_rng(0).normal(size=(links.size, 16)).astype(np.float32)
    tracemalloc.start()
    ensemble = Ensemble.fit(links, text, experts, TrainingConfig())
    ensemble.score_batch(QueryBatch.undated(np.arange(8), np.zeros(8, dtype=np.int64)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < links.size**2 / 2
