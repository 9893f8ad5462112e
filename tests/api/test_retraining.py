"""Training after a small change, and leads for an entity that came after the training."""

import numpy as np
import pytest

import findspot
from findspot.prediction import training
from tests.support import listed

CIRCLES = 8
NEW = [f"Newcomer,knows,Dealer 3-{n}" for n in (1, 2, 4)]
# In each circle, everyone but its first dealer sells to the circle's museum.
FACTS = [
    row
    for circle in range(CIRCLES)
    for n in range(10)
    for row in [
        *(f"Dealer {circle}-{n},knows,Dealer {circle}-{(n + step) % 10}" for step in (1, 3, 4)),
        *[f"Dealer {circle}-{n},sold to,Museum {circle}"] * bool(n),
    ]
]


@pytest.fixture
def trained(case, write, seed):
    findspot.load(case, write("circles.csv", *FACTS))
    findspot.train(case, model="graphsage", seed=seed)
    return case


@pytest.fixture
def backtests(monkeypatch):
    done, real = [], training.backtest
    monkeypatch.setattr(training, "backtest", lambda *given: done.append(1) or real(*given))
    return done


def best_buyer(case, seller):
    [lead] = findspot.leads(case, subject=seller, predicate="sold to", top=1)
    return lead


def test_a_newcomer_has_leads_with_no_training(trained, write, notices):
    before, last = listed(trained, subject="Dealer 3-0"), trained.models.last().id
    findspot.load(trained, write("more.csv", *NEW, "Newcomer,visited,A New Town"))
    lead = best_buyer(trained, "Newcomer")
    assert (lead["object"], lead["model"], lead["hit_rate"]) == ("Museum 3", "graphsage", None)
    assert lead["evidence"]["paths"][0][0]["subject"] == "Newcomer"
    assert any("newer than the training" in notice for notice in notices)
    assert (listed(trained, subject="Dealer 3-0"), trained.models.last().id) == (before, last)

    findspot.reject(trained, "Newcomer", "sold to", "Museum 3")
    assert best_buyer(trained, "Newcomer")["object"] != "Museum 3"


def test_a_few_more_facts_are_learnt_under_the_same_test(case, write, backtests):
    findspot.load(case, write("circles.csv", *FACTS))
    first = findspot.train(case)
    doubted = [(x["subject"], x["object"], x["score"]) for x in findspot.doubts(case)]
    more = *NEW, "Dealer 0-0,sold to,Museum 0", "Aaron First,advised,Dealer 1-1"
    findspot.load(case, write("more.csv", *more))
    second = findspot.train(case)
    assert len(backtests) == 1
    assert second["models"]["combined"]["mrr"] == first["models"]["combined"]["mrr"]
    assert "have since grown by 5" in second["notes"][-1]
    assert "advised" in second["untested_predicates"]
    assert not findspot.overview(case)["stale"]
    assert [(x["subject"], x["object"], x["score"]) for x in findspot.doubts(case)] == doubted
    assert ("Dealer 0-0", "sold to", "Museum 0") not in listed(case, include_linked=True)
    assert best_buyer(case, "Dealer 5-0")["object"] == "Museum 5"
    lead = best_buyer(case, "Newcomer")
    assert (lead["object"], lead["model"]) == ("Museum 3", "combined")
    learnt = case.models.load(case.models.last()).learnt
    assert all(np.isfinite(rows).all() for own in learnt.values() for rows in own.values())

    leads = listed(case)
    assert findspot.train(case) == second
    assert (listed(case), len(backtests)) == (leads, 1)


def test_any_other_change_is_trained_from_the_start(case, write, backtests):
    def tests_again(**options):
        count = len(backtests)
        findspot.train(case, **{"model": "common-neighbours"} | options)
        return len(backtests) > count

    findspot.load(case, [write("circles.csv", *FACTS), write("more.csv", *NEW)])
    assert tests_again()
    assert not tests_again()
    assert tests_again(fresh=True)
    findspot.withdraw(case, "more.csv")
    assert tests_again()
    findspot.judge(case, "Dealer 0-0", "Dealer 0-5", "same")
    assert tests_again()
    # Small additions add up.
    for number, expected in enumerate([False, True]):
        rows = (f"Clerk {number}-{n},knows,Dealer 1-1" for n in range(6))
        findspot.load(case, write(f"clerks {number}.csv", *rows))
        assert tests_again() == expected
    assert tests_again(seed=1)
    assert tests_again(seed=1, model="popularity")
