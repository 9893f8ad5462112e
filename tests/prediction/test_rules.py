from itertools import product

import numpy as np
import pytest

from findspot.kge.triples import Triples
from findspot.prediction.rules.evidence import RuleExplainer
from findspot.prediction.rules.mining import mine_constants, mine_paths
from findspot.prediction.rules.paths import NONE
from tests.prediction.graphs import at_random, graph_of, numbered


def rulebook(graph):
    links = Triples(graph)
    return RuleExplainer(links, {"paths": mine_paths(links, 0), "constants": mine_constants(links)})


@pytest.mark.parametrize("seed", range(3))
def test_support_and_predictions_equal_a_count_by_brute_force(seed):
    links = Triples(at_random(12, 40, seed))
    tails = {asked: set() for asked in product(range(links.size), range(links.relations))}
    for head, relation, tail in links.edges.tolist():
        tails[head, relation].add(tail)
    rules = mine_paths(links, 0).tolist()
    assert rules
    for relation, support, predictions, *body in rules:
        paths = [[head] for head in range(links.size) if tails[head, relation]]
        for step in (step for step in body if step != NONE):
            paths = [[*path, to] for path in paths for to in tails[path[-1], step] - {*path}]
        pairs = {(path[0], path[-1]) for path in paths}
        assert predictions == len(pairs)
        assert support == sum(tail in tails[head, relation] for head, tail in pairs)


def test_a_planted_rule_is_readable(models):
    text = "If X works_at A and A located_in Y, then perhaps X lives_in Y"
    [rule] = [rule for rule in models.rules() if rule.text == text]
    assert rule.support == 76
    assert 0.85 < rule.confidence < 1


def test_a_rule_with_constants_names_them_and_cites_the_fact_that_fires_it():
    rows = [(f"Vase {n}", "found_at", "Cerveteri") for n in range(11)]
    rows += [(f"Vase {n}", "claimed_by", "Italy") for n in range(10)]
    graph = graph_of(*rows)
    rules, paths, related = rulebook(graph).explain(
        np.array(numbered(graph, "Vase 10", "claimed_by", "Italy"))
    )
    text = "If X found_at “Cerveteri”, then perhaps X claimed_by “Italy”"
    assert [rule.support for rule in rules if rule.text == text] == [10]
    assert related == (numbered(graph, "Vase 10", "found_at", "Cerveteri"),)
    assert {len(path) for path in paths} == {3}
