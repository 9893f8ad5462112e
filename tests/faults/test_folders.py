"""Cases that are damaged, moved, short of space or someone else's."""

import json
import resource
import shutil
import subprocess
import sys
import time

import pytest

import findspot
from findspot import FindspotError
from findspot.api.jobs import STATE, last_job, stop_job
from findspot.api.uploads import Upload
from findspot.case.files import write_new_case
from findspot.case.models import ModelStore
from findspot.record.source import NO_OPTIONS
from tests.support import dump, findspot_command, run_cypher

ROWS = [f"Dealer {n % 3},sold_to,Buyer {n}" for n in range(9)]


@pytest.mark.parametrize(
    "name", ["neo4j", "neo4j/console.log", "vocabulary.toml", "queries/a.cypher", "cache", ".lock"]
)
def test_a_link_in_a_case_reaches_nothing(tmp_path, write, name):
    private, link = write("private.txt", "mine"), tmp_path / "theirs" / name
    write_new_case(tmp_path / "theirs")
    link.parent.mkdir(exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(private)
    for command in findspot.sources, findspot.db_stop, findspot.db_start:
        with pytest.raises(FindspotError, match="is a link"):
            command(findspot.Case(tmp_path / "theirs"))
    assert private.read_text() == "mine\n"


def test_a_jobs_file_cannot_name_someone_elses_process(tmp_path, write):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as stranger:
        job = {"name": "train", "options": {}, "pid": stranger.pid, "started": time.time()}
        write(STATE, json.dumps(job))
        stop_job(findspot.Case(tmp_path))
        assert last_job(findspot.Case(tmp_path)).is_over
        stranger.communicate(b"\n")
    assert stranger.returncode == 0


def test_a_lock_file_with_anything_in_it_keeps_no_one_out(case, write):
    findspot.load(case, write("a.csv", *ROWS))
    (case.folder / ".lock").write_text("pid 12345\n" * 100)
    assert findspot.sources(case)[0]["claims"] == 9


def test_an_upload_replaces_its_earlier_version_after_the_case_has_moved(case, tmp_path):
    case.create()
    Upload(case, [("a.csv", b"Ada,knows,Ben")]).load(NO_OPTIONS, {})
    with findspot.Case(shutil.copytree(case.folder, tmp_path / "moved")) as moved:
        assert Upload(moved, [("a.csv", b"Ada,knows,Cy")]).load(NO_OPTIONS, {})["replaced"] == 1
        assert findspot.sources(moved)[0]["paths"] == [str(moved.folder / "uploads/a.csv")]


@pytest.mark.parametrize("are_lost", [False, True])
def test_vectors_follow_the_models_after_a_cut(case, database, write, monkeypatch, are_lost):
    findspot.load(case, write("a.csv", *ROWS))
    findspot.train(case, model="transe")
    with monkeypatch.context() as patch:
        patch.setattr(ModelStore, "publish", lambda *_: None)
        findspot.train(case, model="distmult")
    if are_lost:
        (case.models.folder / "current.json").write_text("{")
    held = "MATCH (e:Entity) RETURN count(e.transe) AS old, count(e.distmult) AS new"
    assert run_cypher(database, held) == [{"old": 12, "new": 0}]
    assert findspot.query(case, held) == [{"old": 0, "new": 0 if are_lost else 12}]
    if are_lost:
        with pytest.raises(FindspotError, match=r"damaged.*train again"):
            findspot.find_leads(case)


@pytest.mark.parametrize("command", ["backup", "export"])
def test_a_file_that_does_not_fit_leaves_the_old_one(case, database, write, tmp_path, command):
    findspot.load(case, write("a.csv", *ROWS))
    (tmp_path / "out").mkdir()
    getattr(findspot, command)(case, saved := tmp_path / "out/case.csv")
    findspot.load(case, write("b.csv", *(f"A {n**9},knows,B {n**8}" for n in range(500))))
    old, before = saved.read_bytes(), dump(database)

    def shrink():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8192, 8192))

    done = findspot_command(command, saved, "--case", case.folder, preexec_fn=shrink)
    assert (done.returncode, done.stderr) == (1, f"Error: Cannot write {saved}: File too large.\n")
    assert [file.read_bytes() for file in saved.parent.iterdir()] == [old]
    assert dump(database) == before


def test_the_whole_job_asks_no_other_host_after_the_downloads(demo):
    folder, _ = demo
    assert (folder.parent / "hosts").read_text() == ""


def test_a_case_among_your_own_files_deletes_none_of_them(case, write):
    notes = write("case/models/mine/notes.txt", "mine")
    conf = write("case/neo4j/conf/neo4j.conf", "mine")
    with pytest.raises(FindspotError, match="would overwrite"):
        findspot.load(case, write("a.csv", *ROWS))
    assert conf.exists()
    shutil.rmtree(case.server.home)
    findspot.load(case, write("a.csv", *ROWS))
    findspot.train(case, model="transe")
    assert notes.exists()
