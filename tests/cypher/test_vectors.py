import numpy as np
import pytest

import findspot
from findspot.case.cache import RecordCache
from findspot.cypher.vectors import gds_ranker, holds_vectors, write_vectors
from tests.support import run_cypher

SCORES = {
    "transe": lambda head, relation, tails: -np.linalg.norm(head + relation - tails, axis=1),
    "distmult": lambda head, relation, tails: tails @ (head * relation),
}


@pytest.fixture
def embedded(case, database, write):
    findspot.load(case, write("a.csv", *(f"Dealer {n},sold_to,Buyer {n % 9}" for n in range(40))))
    with case.reading() as reader:
        graph = RecordCache([], reader.claims(), reader.rules).view().graph
    chance = np.random.default_rng(0)
    vectors = {
        model: tuple(chance.normal(size=(rows, 8)).astype("f4") for rows in (len(graph.keys), 2))
        for model in SCORES
    }
    write_vectors(database, graph, vectors, "first")
    return graph, vectors


@pytest.mark.parametrize("inverted", [False, True])
@pytest.mark.parametrize("model", SCORES)
def test_gds_ranks_as_the_formula_does(embedded, database, model, inverted):
    graph, vectors = embedded
    entities, predicates = vectors[model]
    with gds_ranker(database, model, graph.keys) as rank:
        found = rank(graph.keys, "sold_to", inverted, 5)
        assert rank([], "sold_to", inverted, 5) == []
    for head, key in enumerate(graph.keys):
        scores = SCORES[model](entities[head], predicates[int(inverted)], entities)
        best = [tail for tail in np.argsort(-scores) if tail != head][:5]
        theirs = {other: score for asked, other, score in found if asked == key}
        assert theirs == pytest.approx({graph.keys[tail]: scores[tail] for tail in best}, abs=1e-4)
    assert run_cypher(database, "CALL gds.graph.list()") == []


def test_a_narrower_training_leaves_no_older_vectors(embedded, case, database):
    _, vectors = embedded
    with case.reading() as reader:
        narrower = RecordCache([], reader.claims()[:3], reader.rules).view().graph
    write_vectors(database, narrower, vectors, "second")
    assert holds_vectors(database, narrower, "second")


def test_vectors_outlive_a_load_and_belong_to_one_training(embedded, case, database, write):
    graph, _ = embedded
    findspot.load(case, write("b.csv", "Dealer 1,knows,Newcomer"))
    assert holds_vectors(database, graph, "first")
    assert not holds_vectors(database, graph, "second")
