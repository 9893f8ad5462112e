"""`--seeds N` runs only the tests of learnt behaviour, with N seeds in each precision.

Those are the tests that use the `seed` fixture, themselves or through another fixture.
"""

import pytest

PRECISIONS = ("float32", "bfloat16")


def pytest_addoption(parser):
    parser.addoption("--seeds", type=int, metavar="N", help=__doc__.partition("\n")[0])


@pytest.fixture(scope="session")
def seed(seed_and_precision):
    """The seed to train with. Commands that a test runs inherit its precision."""
    number, precision = seed_and_precision
    with pytest.MonkeyPatch.context() as patch:
        if precision:
            patch.setenv("FINDSPOT_PRECISION", precision)
        yield number


@pytest.fixture(scope="session")
def seed_and_precision():
    """Seed 0, in the precision that a user of this machine would get."""
    return 0, None


def pytest_generate_tests(metafunc):
    if (count := metafunc.config.option.seeds) and "seed_and_precision" in metafunc.fixturenames:
        trials = {f"seed{n}-{kind}": (n, kind) for n in range(count) for kind in PRECISIONS}
        metafunc.parametrize(
            "seed_and_precision", list(trials.values()), ids=list(trials), scope="session"
        )


def pytest_collection_modifyitems(config, items):
    if config.option.seeds:
        config.hook.pytest_deselected(
            items=[x for x in items if "seed_and_precision" not in x.fixturenames]
        )
        items[:] = [item for item in items if "seed_and_precision" in item.fixturenames]
