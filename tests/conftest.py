"""Real Neo4j servers for the tests. Each worker shares one, and each test finds it empty."""

import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest

import findspot
from findspot.cypher.database import Database
from findspot.fiction.files import RECORD_FILE, write_trade
from findspot.util.hub import NAMES_MODEL, RELATIONS_MODEL, pretrained
from findspot.util.notices import notices_to
from findspot.vision.embedding import MODEL as PICTURES_MODEL
from tests.support import findspot_json, offline, run_cypher, select, separate_server

SLOWEST_FIRST = ("demo", "dashboards", "faults", "cypher", "prediction")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a slow fixture go to one worker, and the workers finish together."""

    def group(item):
        folder = item.path.parent.name
        if shared := {"demo", "demo_trade"} & {*item.fixturenames}:
            return min(shared)
        return (
            folder if folder == "prediction" else str(item.path.relative_to(Path(__file__).parent))
        )

    for item in items:
        item.add_marker(pytest.mark.xdist_group(group(item)))
    items.sort(key=lambda item: [not group(item).startswith(slow) for slow in SLOWEST_FIRST])


@pytest.fixture(scope="session", autouse=True)
def quick_java():
    """These servers are too short-lived to repay Java's second compiler, or its class checks."""
    quick = "-XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
    os.environ["JAVA_TOOL_OPTIONS"] = f"{os.environ.get('JAVA_TOOL_OPTIONS', '')} {quick}"


@pytest.fixture(scope="session", autouse=True)
def no_outside_server():
    """Tests wipe databases, so they must never be pointed at the developer's own."""
    for name in [name for name in os.environ if name.startswith(("NEO4J_", "FINDSPOT_CASE"))]:
        del os.environ[name]


@pytest.fixture(scope="session")
def shared_address(tmp_path_factory):
    with separate_server(tmp_path_factory.mktemp("shared-server")) as address:
        yield address


@pytest.fixture
def database(shared_address, monkeypatch):
    """The shared server, empty, and selected as a user would select their own."""
    select(shared_address, monkeypatch)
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
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return path

    return write_lines


@pytest.fixture
def notices():
    heard = []
    with notices_to(heard.append):
        yield heard


@pytest.fixture(scope="session")
def demo(tmp_path_factory, seed):
    """The whole job, run once from the command line on a server of its own, and offline."""
    folder = tmp_path_factory.mktemp("demo") / "case"
    for model in NAMES_MODEL, RELATIONS_MODEL, PICTURES_MODEL:
        pretrained(model, str)
    try:
        yield (
            folder,
            findspot_json(
                "demo",
                "--no-dashboard",
                "--seed",
                seed,
                "--case",
                folder,
                env=offline(folder.parent),
            ),
        )
    finally:
        findspot.Case(folder).server.stop()


@pytest.fixture(scope="session")
def demo_trade(tmp_path_factory, shared_address, seed):
    """The folder of the demo's generated trade, with models trained on that one file."""
    folder = tmp_path_factory.mktemp("trade")
    with pytest.MonkeyPatch.context() as patch, findspot.Case(folder) as case:
        select(shared_address, patch)
        with closing(Database(shared_address)) as connection:
            run_cypher(connection, "MATCH (n) DETACH DELETE n")
        case.create()
        findspot.load(case, write_trade(folder, seed).record)
        findspot.train(case, seed=seed)
    return folder


@pytest.fixture
def trained(demo_trade, case):
    """A case that may be changed, with the record and the models of the demo's trade."""
    findspot.load(case, demo_trade / RECORD_FILE)
    shutil.copytree(demo_trade / "models", case.folder / "models")
    return case
