import json

import numpy as np
import pytest

from findspot.errors import FindspotError
from findspot.kge.ranks import ranks
from findspot.kge.triples import IndexPairs
from findspot.prediction.evaluation.calibration import HitRates, list_names, within_share
from findspot.prediction.experts.roles import NO_BLANK
from findspot.prediction.lead import Group, LeadFilter
from findspot.prediction.report import interval
from findspot.prediction.training import backtest_before, train
from findspot.record.when import Day
from tests.prediction.graphs import at_random, encoded, graph_of

WOLF = [
    ("Red Riding Hood", "visits", "Grandmother"),
    ("Mother", "sends", "Red Riding Hood"),
    ("Wolf", "meets", "Red Riding Hood"),
    ("Wolf", "eats", "Grandmother"),
    ("Wolf", "eats", "Red Riding Hood"),
    ("Huntsman", "kills", "Wolf"),
    ("Huntsman", "rescues", "Grandmother"),
    ("Huntsman", "rescues", "Red Riding Hood"),
    ("Grandmother", "lives in", "Cottage"),
    ("Cottage", "stands in", "Forest"),
    ("Wolf", "lives in", "Forest"),
    ("Red Riding Hood", "carries", "Basket"),
    ("Basket", "holds", "Cake"),
    ("Mother", "bakes", "Cake"),
]


def trained_on(graph, seed=0):
    return train(graph, encoded, seed=seed)


def test_models_that_can_see_the_structure_beat_popularity(models):
    figures = models.report.models
    for name in ("combined", "kblrn", "rules", "complex", "rotate", "transe", "distmult"):
        assert figures[name]["beats_popularity"], name
        low, high = figures[name]["mrr_interval"]
        assert figures["popularity"]["mrr"] < low < figures[name]["mrr"] < high


def test_the_report_sets_classes_apart_and_is_plain_json(models):
    report = json.loads(json.dumps(models.report.to_json(), allow_nan=False))
    figures = report["models"]["combined"]
    assert figures["queries"] == 2 * report["tested"] > figures["unlinked"]["queries"] > 0
    assert figures["precision@100"] > report["models"]["popularity"]["precision@100"]
    bands = {band: found["queries"] for band, found in figures["by_degree"].items()}
    assert bands.pop("0") > 0
    assert sum(bands.values()) == figures["queries"]


def test_a_predicate_whose_every_object_is_unique_is_untested(models):
    assert "wrote" in models.report.untested_predicates
    assert "sold_to" not in models.report.untested_predicates
    leads = models.leads(wanted=LeadFilter(predicate=models.graph.predicates.index("wrote")))
    assert leads
    assert all(lead.hit_rate is None for lead in leads)


def test_fourteen_facts_run_and_are_too_few_to_test():
    models = trained_on(graph_of(*WOLF))
    assert "14 facts are too few to back-test" in models.report.notes[0]
    assert {figures["mrr"] for figures in models.report.models.values()} == {None}
    assert {lead.hit_rate for lead in models.leads()} == {None}
    assert models.doubts() == []


@pytest.mark.parametrize("objects", [30, 150])
def test_one_dealer_with_objects_that_occur_once_says_why_it_is_untested(objects):
    models = trained_on(graph_of(*(("Giulio Varro", "sold", f"Lot {n}") for n in range(objects))))
    assert models.report.tested == 0
    assert "join entities that have other links" in models.report.notes[0]
    assert all(lead.hit_rate is None for lead in models.leads())


def test_a_random_graph_promises_nothing(seed):
    models = trained_on(at_random(150, 600), seed)
    assert models.report.tested > 40
    # A 95% interval lets a model win by luck in one run of forty. Its hit rate must still be low.
    winners = sum(figures["beats_popularity"] for figures in models.report.models.values())
    assert winners <= 1
    assert ("No model clearly beats popularity" in models.report.notes[-1]) == (winners == 0)
    assert models.leads()
    for name in models.models:
        assert all((lead.hit_rate or 0) <= 0.05 for lead in models.leads(model=name))


@pytest.mark.parametrize(("score", "rank"), [(0.0, 50.5), (np.nan, 100)])
def test_one_score_for_all_is_no_better_than_chance(score, rank):
    tied = np.full((1, 3), score), IndexPairs(np.r_[0], np.r_[1]), np.array([[True, False, True]])
    assert ranks(*tied, pessimistic=True) == 3
    negatives = np.arange(100)[None] != 7
    assert (
        ranks(np.full((1, 100), score), IndexPairs(np.array([0]), np.array([7])), negatives) == rank
    )


def test_other_true_tails_do_not_count_against_an_answer():
    scores, negatives = np.array([[9.0, 8, 7, 6]]), np.array([[False, True, False, True]])
    assert ranks(scores, IndexPairs(np.array([0]), np.array([2])), negatives) == 2


def test_intervals_cover_the_true_mean_though_queries_come_in_pairs():
    random, facts = np.random.default_rng(0), np.repeat(np.arange(80), 2)
    found = np.array([interval(random.random(80)[facts], facts) for _ in range(400)])
    assert 0.92 < ((found[:, 0] < 0.5) & (found[:, 1] > 0.5)).mean() < 0.98


def test_hit_rates_rise_with_the_score_and_stop_at_the_best_that_was_tested():
    scores = np.geomspace(0.5, 0.001, 2000)
    rates = HitRates.measured(np.random.default_rng(0).random(2000) < scores / 2, scores)
    found = [rates.at(score) for score in (1e-6, 0.001, 0.01, 0.1, 0.5)]
    assert found == sorted({*found})
    assert found[3] == pytest.approx(0.05 / 0.95 * 10 / 9, abs=0.02)
    assert rates.at(0.99) == found[-1]
    assert HitRates.measured(np.ones(10, dtype=bool), np.ones(10)) is None


def test_the_rate_of_a_guess_at_a_blank_is_the_share_that_were_right():
    hits, scores = np.arange(300) % 5 < 3, np.linspace(0.41, 0.4, 300)
    assert HitRates.measured(hits, scores, np.ones(300)).at(0.4) == pytest.approx(0.6, abs=0.02)
    # Three bets, each made a hundred times over, prove much less.
    assert 0.4 < HitRates.measured(hits, scores, np.full(300, 0.01)).at(0.4) < 0.5


@pytest.mark.parametrize(("times", "rate"), [(2, 0.5), (20, 0.75), (80, 0.9)])
def test_a_rate_above_a_half_needs_enough_hits_to_prove_it(times, rate):
    hits = np.r_[np.tile([True, True, False, True, False], times), np.zeros(1000, bool)]
    scores = np.r_[np.linspace(0.2, 0.15, 5 * times), np.geomspace(0.05, 0.001, 1000)]
    assert HitRates.measured(hits, scores).at(0.2) == rate


def test_the_guesses_at_an_untested_blank_share_one_answer():
    shares = np.array([0.8, 0.2])
    assert [within_share(0.5, score) for score in shares / (1 + shares)] == [0.5, 0.2]


def test_a_blank_of_a_predicate_with_no_tested_blanks_is_rated_as_any_lead_is():
    groups, blanks = np.full(3, Group.HYPOTHESES), np.array([[7, 1], [7, 2], [NO_BLANK] * 2])
    lists = list_names(groups, np.zeros(3, bool), blanks, measured={"hypotheses", "blanks 1"})
    assert lists.tolist() == ["blanks 1", "hypotheses", "hypotheses"]


@pytest.mark.parametrize(("true", "missing"), [(0.1, 0.5), (0.6, 0.5), (0.9, 0.5), (1, 0)])
def test_the_promised_rate_is_the_real_one_whether_or_not_facts_are_missing(true, missing):
    random, depths = np.random.default_rng(0), np.arange(3200)
    is_true = random.random(3200) < np.where(depths < 400, true, 0.02)
    hidden, scores = is_true & (random.random(3200) >= missing), 1 / (1 + depths)
    rates = HitRates.measured(hidden, scores)
    promised = [rates.at(score) for score in scores[~hidden][:200]]
    assert np.mean(promised) == pytest.approx(is_true[~hidden][:200].mean(), abs=0.1)


def test_the_past_predicts_the_future(seed):
    random, rows = np.random.default_rng(0), [("Dealer 0", "sold_to", "Dealer 1")]
    for circle in random.integers(8, size=400):
        seller, buyer = 8 * random.choice(10, 2, replace=False) + circle
        year = str(random.integers(1950, 1980))
        rows.append((f"Dealer {seller}", "sold_to", f"Dealer {buyer}", year))
    graph = graph_of(*rows)
    report = backtest_before(graph, encoded, Day(1972, 1, 1), seed=seed)
    assert report.models["combined"]["beats_popularity"]
    assert "1 are undated or straddle it" in report.notes[0]


def test_a_date_with_nothing_before_it_gets_one_message(graph):
    with pytest.raises(FindspotError, match="There are 0 before it"):
        backtest_before(graph, encoded, Day(1800, 1, 1))


def test_nothing_to_learn_from_gets_one_message():
    with pytest.raises(FindspotError, match="no facts to train on"):
        trained_on(graph_of(("Ana", "knows", "Ana"), ("Ana", "sold_to", "Private collection")))


def test_a_negative_seed_gets_one_message(graph):
    with pytest.raises(FindspotError, match="seed must be 0 or more"):
        train(graph, encoded, seed=-1)
