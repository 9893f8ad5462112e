"""A few of the kills that benchmarks/faults.py makes a hundred of."""

import random

import pytest

import findspot
from tests.faults.trials import TRIALS, Bench


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    with findspot.Case(tmp_path_factory.mktemp("kills")) as case:
        try:
            yield Bench(case)
        finally:
            case.server.stop()


@pytest.mark.parametrize(
    ("name", "victim"), [*((name, "command") for name in TRIALS), ("load", "server")]
)
def test_a_case_opens_as_before_or_as_after(bench, name, victim):
    moment = random.Random(name + victim).uniform(0.25, 0.8)
    assert bench.kill(name, victim, moment) in ("before", "after")
