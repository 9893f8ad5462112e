import numpy as np
import pytest

from findspot.case.names import entity_named
from findspot.kge.triples import Triples
from findspot.latent.groups import Groups, backtest_cooccurrence
from findspot.latent.word2vec import METHODS, fit_word2vec
from findspot.record.claim import Claim
from findspot.record.keys import Mention
from tests.prediction.graphs import graph_of

SCHOOLS, ARTISTS = 6, 180


def shows(count=300):
    """Each shows four artists of one school."""
    random = np.random.default_rng(0)
    return [random.choice(range(n % SCHOOLS, ARTISTS, SCHOOLS), 4, False) for n in range(count)]


@pytest.mark.parametrize("method", METHODS)
def test_it_finds_company_that_has_not_met_yet(method, seed):
    known, hidden = Groups(shows(), np.arange(300.0)).split(seed)
    figures, pairs = backtest_cooccurrence(known, hidden, [method], seed)
    assert pairs > 100
    assert figures[method]["median_rank"] < ARTISTS / SCHOOLS < figures["popularity"]["median_rank"]
    assert figures[method]["mrr_new"] > 2 * figures["co-counts"]["mrr_new"]


def test_the_order_of_groups_and_members_does_not_matter():
    groups = shows(40)
    first = fit_word2vec(groups, METHODS[0], seed=0)
    second = fit_word2vec([group[::-1] for group in groups[::-1]], METHODS[0], seed=0)
    assert np.array_equal(first.points, second.points)


def test_the_far_ends_of_a_large_group_are_as_near_as_any_of_its_members(seed):
    points = fit_word2vec([np.arange(200), np.arange(200, 400)], METHODS[0], seed).points
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    beside, far, outside = ((points[:50] * points[n : n + 50]).sum(1).mean() for n in (1, 150, 200))
    assert far == pytest.approx(beside, abs=0.02)
    assert far > outside + 0.3


def test_a_member_is_told_from_a_group_of_the_same_name():
    show = Mention.keyed("show", "1", "Ada")
    graph = graph_of(Claim(Mention.named("Ada"), "shown_in", show))
    member = graph.triples[0, 0]
    assert entity_named(graph, "Ada", among=np.array([member])) == member


def test_the_latest_groups_are_hidden_and_a_lone_member_is_no_group():
    rows = [(who, "shown_in", f"Show {n}", f"{1950 + n}") for n in range(20) for who in "AB"]
    links = Triples(graph_of(*rows, ("A", "shown_in", "Solo", "1990")))
    known, hidden = Groups.of(links, [links.inverse[0]]).split(seed=0)
    assert (len(known.members), len(hidden.members)) == (18, 2)
    assert known.days.max() < hidden.days.min()
    assert backtest_cooccurrence(known, hidden, METHODS, seed=0) == ({}, 0)
