import json
import zipfile

import pytest

import findspot
from findspot import FindspotError
from tests.support import dump, run_cypher


@pytest.fixture
def saved(case, write, tmp_path):
    rows = ["Ada,sold_to,Ben,450 BC,“so”", "Cy,bought_from,Ben,by 1985,", "Cy,knows,Müller,,"]
    findspot.load(case, write("a.csv", "subject,predicate,object,date,quote", *rows))
    (case.folder / "vocabulary.toml").write_text('[sold_to]\ninverses = ["bought_from"]')
    findspot.placeholders(case, add=["Müller"])
    findspot.reject(case, "Ada", "knows", "Cy", note="Never met", by="Kim")
    findspot.confirm(case, "Ada", "sold_to", "Cy", source="Invoice 12", by="Kim")
    findspot.backup(case, tmp_path / "case.findspot")
    return tmp_path / "case.findspot"


@pytest.fixture
def elsewhere(database, tmp_path):
    """Makes a new case on an empty database, as on another machine."""

    def new_case():
        run_cypher(database, "MATCH (n) DETACH DELETE n")
        (tmp_path / "a.csv").unlink()
        return findspot.Case(tmp_path / "restored")

    return new_case


def record(database):
    return [row for row in dump(database) if "FindspotCase" not in row]


def test_a_backup_restores_the_whole_graph_and_its_decisions(saved, database, elsewhere):
    before = record(database)
    with elsewhere() as case:
        restored = findspot.restore(case, saved)
        assert [v["verdict"] for v in findspot.verdicts(case)] == ["rejected", "confirmed"]
    assert (restored["claims"], restored["decisions"]) == (4, 2)
    assert record(database) == before


def test_restore_never_overwrites_a_case(saved, case, database):
    before = dump(database)
    with pytest.raises(FindspotError, match="not empty"):
        findspot.restore(case, saved)
    assert dump(database) == before


def test_a_case_whose_sources_are_all_withdrawn_counts_as_empty(case, write, tmp_path):
    findspot.load(case, write("a.csv", "Ada,knows,Ben", "Ben,knows,Cy", "Cy,knows,Dee"))
    findspot.train(case, model="transe")
    findspot.rewire(case, top=1)
    findspot.backup(case, tmp_path / "case.findspot")
    findspot.withdraw(case, "a.csv")
    findspot.restore(case, tmp_path / "case.findspot")
    assert [run["edges"] for run in findspot.runs(case)] == [1]


def test_backup_overwrites_only_a_backup(saved, case, tmp_path):
    assert findspot.backup(case, saved)["claims"] == 4
    with pytest.raises(FindspotError, match="not a backup"):
        findspot.backup(case, tmp_path / "a.csv")


def test_a_damaged_backup_makes_no_case(saved, elsewhere):
    saved.write_bytes(saved.read_bytes()[:-200])
    case = elsewhere()
    with pytest.raises(FindspotError, match="damaged"):
        findspot.restore(case, saved)
    assert not case.folder.exists()


def test_a_newer_backup_is_refused(case, tmp_path):
    with zipfile.ZipFile(tmp_path / "future.findspot", "w") as archive:
        archive.writestr("case.json", json.dumps({"format": 99}))
    with pytest.raises(FindspotError, match="newer Findspot"):
        findspot.restore(case, tmp_path / "future.findspot")
