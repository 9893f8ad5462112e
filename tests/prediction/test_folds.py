import numpy as np
import pytest

from findspot.extraction.provenance.claims import claims_of
from findspot.extraction.provenance.parser import parse
from findspot.kge.triples import Triples
from findspot.prediction.evaluation.evaluation_set import EvaluationSet
from findspot.prediction.folds import learnable, plan_at_random, plan_by_time
from findspot.record.claim import Claim
from findspot.record.keys import Mention
from findspot.record.when import Day
from tests.prediction.graphs import at_random, graph_of
from tests.support import claim


def facts(links):
    return set(map(tuple, links.edges.tolist()))


def folds(plan):
    return [*plan.tuning, plan.test]


@pytest.mark.parametrize("seed", range(3))
def test_the_test_facts_reach_neither_the_experts_nor_the_combiner(graph, seed):
    plan = plan_at_random(learnable(graph), seed)
    tested = facts(plan.test.hidden)
    assert len(tested) / len(tested | facts(plan.test.known)) == pytest.approx(0.1, abs=0.01)
    assert plan.tuning
    for fold in folds(plan):
        assert not facts(fold.known) & (tested | facts(fold.hidden))
    assert not any(facts(fold.hidden) & tested for fold in plan.tuning)


@pytest.mark.parametrize("size", [(1000, 64_000), (20_000, 20_000)], ids=["dense", "sparse"])
def test_a_large_graph_trains_once_for_the_combiner_and_the_test(size):
    plan = plan_at_random(at_random(*size), 0)
    [fold] = plan.tuning
    assert fold.known is plan.test.known
    assert not facts(fold.hidden) & facts(plan.test.hidden)


def test_each_fact_of_a_small_graph_is_hidden_once(graph):
    hidden = [facts(fold.hidden) for fold in folds(plan_at_random(learnable(graph), 0))]
    assert (
        sum(map(len, hidden)) == len(set().union(*hidden)) == len(Triples(learnable(graph)).edges)
    )


def test_the_seed_decides_the_split(graph):
    first, again, other = (facts(plan_at_random(graph, seed).test.hidden) for seed in (1, 1, 2))
    assert first == again != other


def test_inverses_and_repeats_stay_on_one_side():
    rows = [(f"A{n}", "sold_to", f"B{n}", "1970") for n in range(100)]
    rows += [(f"B{n}", "bought_from", f"A{n}", "1980") for n in range(100)]
    for fold in folds(plan_at_random(graph_of(*rows), 0)):
        known, hidden = ({*links.edges[:, 0].tolist()} for links in (fold.known, fold.hidden))
        assert hidden
        assert not known & hidden


def test_an_events_claims_stay_on_one_side():
    rows = [claim(f"A{n}", "sold_to", f"B{n}", event=str(n)) for n in range(100)]
    rows += [claim(f"B{n}", "acquired", f"Vase {n}", event=str(n)) for n in range(100)]
    for fold in folds(plan_at_random(graph_of(*rows), 0)):
        assert len(fold.hidden.graph.events)
        assert not np.isin(fold.hidden.graph.events, fold.known.graph.events).any()


def test_a_cut_in_time_tests_only_what_is_new_and_certainly_later():
    graph = graph_of(
        ("Old", "met", "Z", "1960"),
        ("Repeat", "met", "Z", "1960"),
        ("Repeat", "met", "Z", "1990"),
        ("Straddling", "met", "Z", "1970s"),
        ("Undated", "met", "Z"),
        ("New", "met", "Z", "1980"),
    )
    test = plan_by_time(graph, Day(1975, 1, 1).number).test
    known, hidden = (
        {graph.names[subject] for subject in links.graph.triples[:, 0]}
        for links in (test.known, test.hidden)
    )
    assert (known, hidden) == ({"Old", "Repeat"}, {"New"})


def test_placeholders_and_self_loops_are_not_learnt_or_tested(graph):
    subjects, _, objects = learnable(graph).triples.T
    assert graph.placeholder[graph.triples[:, 2]].any()
    assert not (graph.placeholder[subjects] | graph.placeholder[objects]).any()
    assert (subjects != objects).all()


def test_an_unbroken_chain_of_owners_is_hidden_whole():
    said = "Ada {0}, Rome; Ben {0}, Rome; Cy {0}, Rome. Dora {0}, Rome.".format
    names = [f"Lane{a}{b}" for a in "aeiou" for b in "klmnprst"]
    stated = [
        Claim(Mention.named(f"Vase {name}"), "provenance", value=said(name)) for name in names
    ]
    graph = graph_of(*(c for each in stated for c in claims_of(each, parse(each.value))))
    assert len(graph.triples) == 6 * len(names)
    for fold in folds(plan_at_random(graph, 0)):
        holders = [n for n, name in enumerate(graph.names) if not name.startswith("Vase")]
        assert not (fold.known.degrees * fold.hidden.degrees)[holders].any()


def test_a_sample_of_the_hidden_facts_asks_each_from_both_ends():
    fold = plan_at_random(at_random(200, 3000), 0).test
    edges = EvaluationSet.of(fold).on_fewer_facts(40).edges
    assert np.bincount(fold.known.fact_numbers(edges)).tolist() == [2] * 20
    assert set(map(tuple, edges.tolist())) < facts(fold.hidden)
