"""Real Neo4j servers for the tests. One is shared, and each test finds it empty."""

import os
import shutil
from contextlib import closing

import pytest

import findspot
from findspot.cypher.database import Database
from findspot.notices import notices_to
from tests.support import findspot_json, run_cypher


@pytest.fixture(scope="session", autouse=True)
def no_outside_server():
    """Tests wipe databases, so they must never be pointed at the developer's own."""
    for name in [name for name in os.environ if name.startswith(("NEO4J_", "FINDSPOT_CASE"))]:
        del os.environ[name]


@pytest.fixture(scope="session")
def shared_address(tmp_path_factory):
    host = findspot.Case(tmp_path_factory.mktemp("shared-server"))
    host.create()
    yield host.server.start()
    host.server.stop()


@pytest.fixture
def database(shared_address, monkeypatch):
    """The shared server, empty, and selected as a user would select their own."""
    monkeypatch.setenv("NEO4J_URI", shared_address.uri)
    monkeypatch.setenv("NEO4J_USERNAME", shared_address.username)
    monkeypatch.setenv("NEO4J_PASSWORD", shared_address.password)
    monkeypatch.setenv("NEO4J_DATABASE", shared_address.database)
    with closing(Database(shared_address)) as connection:
        run_cypher(connection, "MATCH (n) DETACH DELETE n")
        yield connection


@pytest.fixture
def case(database, tmp_path):
    with findspot.Case(tmp_path / "case") as opened:
        yield opened


@pytest.fixture
def write(tmp_path):
    """Writes a file of lines, and gives its path."""

    def write_lines(name, *lines):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return path

    return write_lines


@pytest.fixture
def notices():
    heard = []
    with notices_to(heard.append):
        yield heard


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The whole job, run once from the command line on a server of its own."""
    folder = tmp_path_factory.mktemp("demo") / "case"
    try:
        yield folder, findspot_json("demo", "--no-dashboard", "--case", folder)
    finally:
        findspot.Case(folder).server.stop()


@pytest.fixture
def trained(demo, case):
    """A case that may be changed, with the demo's record and models."""
    folder, _ = demo
    findspot.load(case, folder / "fictional-antiquities-trade.csv")
    shutil.copytree(folder / "models", case.folder / "models")
    return case
