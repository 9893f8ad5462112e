"""Servers that Findspot starts itself."""

import json
import os
import shutil
import socket
import stat
import sys
from contextlib import closing
from dataclasses import replace

import psutil
import pytest

import findspot
from findspot.case.files import write_new_case
from findspot.cypher.database import Database
from findspot.cypher.measures import has_gds
from findspot.cypher.server import keeper, local
from tests.support import findspot_json, run_cypher, wait_until


@pytest.fixture(scope="module")
def own_case(tmp_path_factory):
    folder = tmp_path_factory.mktemp("local")
    (folder / "sales.csv").write_text("Ada,sold_to,Ben\n")
    with findspot.Case(folder / "dossier Müller") as case:
        findspot.load(case, folder / "sales.csv")
        yield case
        case.server.stop()


def server_process(case):
    case.connect()
    return psutil.Process(json.loads((case.server.home / "server.json").read_text())["pid"])


def test_it_listens_only_on_loopback_behind_a_private_password(own_case):
    process = server_process(own_case)
    status = findspot_json("db", "status", "--case", own_case.folder)
    listening = [c.laddr for c in process.net_connections() if c.status == psutil.CONN_LISTEN]
    assert [f"bolt://{ip.removeprefix('::ffff:')}:{port}" for ip, port in listening] == [
        status["uri"]
    ]
    password_file = own_case.server.password_file
    assert status["password_file"] == str(password_file)
    assert stat.S_IMODE(password_file.stat().st_mode) == 0o600
    assert password_file.read_text() not in json.dumps([status, process.cmdline()])


def test_it_reports_nothing_home(own_case):
    settings = "SHOW SETTINGS 'dbms.usage_report.enabled', 'client.allow_telemetry' YIELD value"
    assert run_cypher(own_case.connect(), settings) == [{"value": "false"}] * 2


def test_it_stays_up_between_commands_beside_another_case(own_case, shared_address):
    first = server_process(own_case).pid
    assert findspot_json("sources", "--case", own_case.folder)[0]["claims"] == 1
    assert server_process(own_case).pid == first
    with closing(Database(shared_address)) as other:
        assert run_cypher(other, "RETURN 1 AS up") == [{"up": 1}]
    assert own_case.server.address().uri.rpartition(":")[2] not in shared_address.uri


def test_the_record_outlives_a_killed_server_a_lost_password_and_a_taken_port(
    own_case, monkeypatch
):
    server_process(own_case).kill()
    wait_until(lambda: own_case.server.address() is None)
    own_case.server.password_file.unlink()
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        ports = [local.free_port(), squatter.getsockname()[1]]
        monkeypatch.setattr(local, "free_port", ports.pop)
        assert findspot.sources(own_case)[0]["claims"] == 1
    assert ports == []


def test_a_copy_gets_a_server_of_its_own_with_gds_whatever_its_paths(
    own_case, tmp_path, monkeypatch
):
    original = server_process(own_case)
    shutil.copytree(own_case.folder, tmp_path / "copie é 售 %41 #?${x}")
    runtime = own_case.server.install()
    (tmp_path / "caché 售").mkdir()
    (tmp_path / "caché 售" / runtime.name).symlink_to(runtime)
    monkeypatch.setenv("FINDSPOT_CACHE", str(tmp_path / "caché 售"))
    with findspot.Case(tmp_path / "copie é 售 %41 #?${x}") as copy:
        try:
            findspot.withdraw(copy, "sales.csv")
            assert has_gds(copy.connect())
            copied = server_process(copy)
            copy.folder.rename(tmp_path / "moved")
            wait_until(lambda: not copied.is_running())
        finally:
            copy.server.stop()
    assert not copy.folder.exists()
    assert server_process(own_case) == original
    assert findspot.sources(own_case)[0]["claims"] == 1


def test_it_stops_when_told_and_when_idle(own_case):
    own_case.connect()
    assert findspot.db_stop(own_case)["running"] is False
    impatient = replace(own_case.server, idle_minutes=0.05)
    with closing(Database(impatient.start())) as visitor:
        assert run_cypher(visitor, "MATCH (e:Entity) RETURN count(e) AS n") == [{"n": 2}]
    wait_until(lambda: not findspot.db_status(own_case)["running"])


@pytest.mark.parametrize(
    "state",
    [json.dumps({"pid": os.getpid(), "port": 1}), '{"pid": -1}', '{"pid": "x"}', "[]", ""],
    ids=["ours", "all", "words", "list", "empty"],
)
def test_a_stale_state_file_never_gets_another_process_signalled(tmp_path, state):
    case = findspot.Case(tmp_path)
    write_new_case(tmp_path)
    case.server.home.mkdir()
    (case.server.home / "server.json").write_text(state)
    assert case.server.stop() is False
    assert findspot.db_status(case)["running"] is False


def test_no_server_starts_or_goes_on_with_a_full_disk(tmp_path, monkeypatch):
    write_new_case(tmp_path)
    for module, name in (local, "LEAST_FREE_BYTES"), (keeper, "LAST_BYTES"):
        monkeypatch.setattr(module, name, 2**70)
    with pytest.raises(findspot.FindspotError, match="is full"):
        findspot.sources(findspot.Case(tmp_path))
    sleeper = [
        sys.executable,
        "-c",
        f"import time; time.sleep(30); open({str(tmp_path / 'alive')!r}, 'w')",
    ]
    keeper.keep(tmp_path / "state.json", 1, 600, sleeper)
    assert not (tmp_path / "alive").exists()
