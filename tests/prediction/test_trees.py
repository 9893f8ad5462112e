"""Boosted trees, on data whose truth is known."""

import numpy as np
import pytest

from findspot.prediction.ensemble.trees import Settings, boosted

SETTINGS = Settings(trees=120, leaves=8, learning_rate=0.3, l2=1, least_rows=10)


def squares(target):
    return lambda predicted: (predicted - target, np.ones(len(target)))


@pytest.fixture
def rows(seed):
    """The last feature is nearly always 0, and the one before it never changes."""
    random = np.random.default_rng(seed)
    found = random.integers(0, 20, (4000, 5)).astype("f4")
    found[:, 3], found[:, 4] = 7, found[:, 4] * (random.random(4000) < 0.05)
    return found


def test_steps_an_interaction_and_a_rare_value_are_learnt_and_credited(rows, seed):
    target = 2.0 * ((rows[:, 0] > 9) & (rows[:, 1] > 4)) + 3 * (rows[:, 4] > 10)
    trees = boosted(rows[:3000], squares(target[:3000]), SETTINGS, seed)
    predicted, moved = trees.predict(rows[3000:]), trees.contributions(rows[3000:])
    assert np.abs(predicted - target[3000:]).mean() < 0.05
    assert moved.sum(axis=1) + trees.values[trees.roots].sum() == pytest.approx(predicted, abs=1e-4)
    credit = np.abs(moved).mean(axis=0)
    assert credit[3] == 0 and credit[2] < credit[4] < credit[1] < credit[0]


def test_noise_is_not_learnt_where_rows_are_held_out(rows, seed):
    noise = np.random.default_rng(seed + 1).normal(size=4000)
    held_out = rows[3000:], lambda predicted: ((predicted - noise[3000:]) ** 2).sum()
    assert len(boosted(rows[:3000], squares(noise[:3000]), SETTINGS, seed, held_out).roots) < 20


def test_rows_that_cannot_be_split_get_their_mean():
    trees = boosted(np.ones((30, 2), "f4"), squares(np.arange(30.0)), SETTINGS, 0)
    assert trees.predict(np.zeros((1, 2))) == pytest.approx([14.5])
