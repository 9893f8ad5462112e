import json

import numpy as np
import pytest

from findspot.api.training import evaluate_split
from findspot.errors import FindspotError


@pytest.fixture
def folder(write, tmp_path):
    """Links within eight circles. The test also names an entity that training never saw."""
    pairs = [(a, b) for a in range(48) for b in range(48) if a != b and a % 8 == b % 8]
    rows = [f"p{a}\tmet\tp{b}" for a, b in np.random.default_rng(0).permutation(pairs)]
    write("test.tsv", *rows[:24], "stranger\tmet\tp0")
    write("valid.tsv", *rows[24:48])
    write("train.tsv", *rows[48:])
    return tmp_path


def test_every_model_is_reported_on_both_ends_of_every_test_triple(folder, seed):
    report = json.loads(json.dumps(evaluate_split(folder, seed=seed), allow_nan=False))
    models = report["models"]
    geometries = {"transe", "distmult", "complex", "rotate"}
    assert {"popularity", "graphsage", "rules", "kblrn", "combined", *geometries} <= set(models)
    assert {figures["queries"] for figures in models.values()} == {50}
    assert models["combined"]["mrr"] > 0.8 > 0.3 > models["popularity"]["mrr"]
    assert report["seconds"] > 0


def test_one_model_is_reported_beside_popularity(folder):
    models = evaluate_split(folder, model="kblrn")["models"]
    assert list(models) == ["popularity", "common-neighbours", "kblrn"]


def test_popularity_equals_a_count_by_hand(write, tmp_path):
    write("train.tsv", "a\tr\tx", "b\tr\tx", "c\tr\ty")
    write("valid.tsv", "d\tr\tx")
    write("test.tsv", "d\tr\ty")
    # With x filtered, y comes first. With c filtered, d follows a and b and ties with x and y.
    figures = evaluate_split(tmp_path, model="popularity")["models"]["popularity"]
    assert figures["mrr"] == pytest.approx((1 + 1 / 4) / 2)


def test_a_dated_triple_is_filtered_only_by_those_of_its_day(write, tmp_path):
    write("train.tsv", "a\tr\tx\t2014-01-01", "b\tr\tx\t2014-01-01", "a\tr\ty\t2014-01-01")
    write("valid.tsv", "b\tr\ty\t2014-01-05")
    write("test.tsv", "a\tr\ty\t2014-01-02")
    # x is a's tail on another day, so it still outranks y. As a head, a comes first.
    figures = evaluate_split(tmp_path, model="popularity")["models"]["popularity"]
    assert figures["mrr"] == pytest.approx((1 / 2 + 1) / 2)


def test_a_model_that_the_split_cannot_have_gets_one_message(folder):
    with pytest.raises(FindspotError, match="no model “tcomplex”"):
        evaluate_split(folder, model="tcomplex")
