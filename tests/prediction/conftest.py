import pytest

from findspot.prediction.training import train
from tests.prediction.graphs import text_of, towns


@pytest.fixture(scope="session")
def graph():
    return towns()


@pytest.fixture(scope="session")
def text(graph, seed):
    """It asks for the seed so as to be encoded again in each precision."""
    return text_of(graph)


@pytest.fixture(scope="session")
def models(graph, text, seed):
    return train(graph, lambda _: text, seed=seed)
