"""One contract that every expert keeps, then what some of them promise beyond it."""

import numpy as np
import pytest

from findspot.kge.triples import QueryBatch, Triples
from findspot.prediction.ensemble.ensemble import Ensemble
from findspot.prediction.experts.catalogue import EXPERTS
from findspot.prediction.experts.expert import TrainingConfig
from findspot.prediction.folds import learnable
from findspot.prediction.training import descriptions, train
from findspot.record.when import Day
from tests.prediction.graphs import graph_of, numbered, text_of, with_looks, with_texts

every_expert = pytest.mark.parametrize("name", EXPERTS)


@pytest.fixture(scope="module")
def ensemble(models):
    return Ensemble(Triples(learnable(models.graph)), models.text, models.learnt)


@pytest.fixture(scope="module")
def queries(ensemble):
    """Every relation, of every kind of entity, with and without a date."""
    places = np.arange(3 * ensemble.links.size)
    days = np.where(places % 2, np.nan, Day(1800, 1, 1).number + 200.0 * places)
    return QueryBatch(places % ensemble.links.size, places % ensemble.links.relations, days)


def features(ensemble, name, queries):
    return ensemble.score_batch(queries, [name]).features


def scores(ensemble, name, subject, predicate, year=None):
    head, relation, _ = numbered(ensemble.links.graph, subject, predicate, subject)
    day = Day(year, 6, 1).number if year else np.nan
    asked = QueryBatch(np.array([head]), np.array([relation]), np.array([day], dtype=float))
    row = features(ensemble, name, asked)[f"{name}/score"][0]
    return dict(zip(ensemble.links.graph.names, row, strict=True))


@every_expert
def test_signals_are_finite_and_tell_tails_apart(name, ensemble, queries):
    found = features(ensemble, name, queries)
    assert found[f"{name}/score"].std(axis=1).max() > 0
    assert all(np.isfinite(values).all() for values in found.values())


@every_expert
def test_an_answer_does_not_depend_on_the_other_queries(name, ensemble, queries):
    together, rows = features(ensemble, name, queries), np.arange(len(queries))[::-37]
    for feature, values in features(ensemble, name, queries[rows]).items():
        assert np.allclose(values, together[feature][rows], atol=1e-3), feature


@every_expert
def test_one_seed_gives_one_model_in_plain_arrays(name, ensemble, models):
    links = Triples(ensemble.links.graph.with_rows(np.arange(100)))
    first, second = (
        Ensemble.fit(links, models.text, [name], TrainingConfig(seed=3)).learnt[name]
        for _ in range(2)
    )
    assert first.keys() == second.keys()
    for key, values in first.items():
        assert values.dtype.kind in "if"
        assert np.array_equal(values, second[key])


@every_expert
def test_one_fact_is_enough_to_run(name):
    graph = with_texts(graph_of(("Ana", "knows", "Ben", "1970")), "Ana left.")
    graph = with_looks(graph, {"Ana": np.ones(4), "Ben": np.ones(4)})
    ensemble = Ensemble.fit(Triples(graph), text_of(graph), [name], TrainingConfig())
    found = features(ensemble, name, QueryBatch.undated(np.array([0, 1]), np.array([0, 1])))
    assert all(np.isfinite(values).all() for values in found.values())


def test_every_model_has_a_description_of_its_own(models):
    described = descriptions(models)
    assert set(described) == {*EXPERTS, "kblrn", "combined"}
    assert len({*described.values()} - {""}) == len(described)


@every_expert
def test_text_is_encoded_for_just_the_experts_that_say_they_read_it(name):
    graph, asked = with_texts(graph_of(("Ana", "knows", "Ben", "1970")), "Ana met Ben."), []
    if EXPERTS[name].suits(graph):
        train(graph, lambda texts: asked.append(texts) or text_of(graph), model=name)
    assert bool(asked) == EXPERTS[name].reads_text


def test_numbers_favour_a_buyer_of_the_same_generation(ensemble):
    found = scores(ensemble, "numbers", "Dealer 0", "sold_to")
    assert found["Dealer 8"] > found["Town 0"] == 0 > found["Dealer 7"]


def test_recency_favours_those_who_were_active_then(ensemble):
    early, late = (
        scores(ensemble, "recency", "Dealer 3", "sold_to", year) for year in (1905, 1975)
    )
    assert early["Dealer 8"] > early["Dealer 7"]
    assert late["Dealer 8"] < late["Dealer 7"]


def test_text_learns_what_a_relation_does_to_meaning(seed):
    trades = {"bakes bread": "oven", "catches fish": "harbour", "heals people": "stethoscope"}
    rows = [
        (f"Worker {n} who {work}", "needs", need)
        for n in range(20)
        for work, need in trades.items()
    ]
    graph = graph_of(*rows, ("A man who catches fish", "met", "Ana"))
    ensemble = Ensemble.fit(Triples(graph), text_of(graph), ["text"], TrainingConfig(seed))
    found = scores(ensemble, "text", "A man who catches fish", "needs")
    assert max(trades.values(), key=found.get) == "harbour"
