import pytest

from findspot.leads.training import train
from tests.leads.graphs import text_of, towns


@pytest.fixture(scope="session")
def graph():
    return towns()


@pytest.fixture(scope="session")
def text(graph):
    return text_of(graph)


@pytest.fixture(scope="session")
def models(graph, text):
    return train(graph, lambda _: text)
