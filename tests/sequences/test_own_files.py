"""Nothing of the user's is overwritten without their word, and a backup holds all of it."""

import pytest

import findspot
from findspot import FindspotError
from tests.support import run_cypher


@pytest.fixture
def loaded(case, write):
    findspot.load(case, write("sales.csv", "Ada,sold to,Ben"))
    return case


def elsewhere(database, folder):
    run_cypher(database, "MATCH (n) DETACH DELETE n")
    return findspot.Case(folder)


def test_an_export_replaces_only_what_findspot_wrote_and_no_one_changed(loaded, write, tmp_path):
    thesis = write("thesis.csv", "years of work")
    with pytest.raises(FindspotError, match="overwrite=True"):
        findspot.export(loaded, thesis)
    assert thesis.read_text() == "years of work\n"
    findspot.export(loaded, thesis, overwrite=True)
    assert findspot.export(loaded, thesis)["claims"] == 1
    thesis.write_bytes(thesis.read_bytes() + b"my own remarks")
    with pytest.raises(FindspotError, match="not as Findspot wrote it"):
        findspot.export(loaded, thesis)


def test_a_backup_does_not_replace_that_of_another_case(loaded, database, write, tmp_path):
    findspot.load(loaded, shared := write("police.csv", "Cy,knew,Dee"))
    findspot.backup(loaded, tmp_path / "case.findspot")
    with elsewhere(database, tmp_path / "other") as other:
        findspot.load(other, shared)
        with pytest.raises(FindspotError, match="backup of other sources"):
            findspot.backup(other, tmp_path / "case.findspot")


def test_a_restore_does_not_replace_rules_that_were_edited(loaded, tmp_path):
    findspot.backup(loaded, tmp_path / "case.findspot")
    findspot.withdraw(loaded, "sales.csv")
    (loaded.folder / "placeholders.txt").write_text("Swiss market\n")
    with pytest.raises(FindspotError, match=r"would replace your .*placeholders"):
        findspot.restore(loaded, tmp_path / "case.findspot")


def test_a_backup_holds_uploads_and_mappings_but_no_withdrawn_file(
    loaded, database, write, tmp_path
):
    rules = ["[entities.dealer]", 'name = "{Who}"', 'text = {town = "{Town}"}']
    mapping = write("case/uploads/Müller's list.mapping.toml", *rules)
    table = write("case/uploads/Müller's list.csv", "Who,Town", "Cy,Basel")
    findspot.load(loaded, table, mapping=mapping)
    findspot.load(loaded, write("case/uploads/secret.txt", "An informant wrote."))
    findspot.withdraw(loaded, "secret.txt")
    assert [file.read_text() for file in loaded.folder.rglob("secret.txt")] == [
        "An informant wrote.\n"
    ]
    findspot.backup(loaded, tmp_path / "case.findspot")
    with elsewhere(database, tmp_path / "restored") as restored:
        findspot.restore(restored, tmp_path / "case.findspot")
        kept = {file.name: file.read_bytes() for file in (restored.folder / "uploads").iterdir()}
        assert kept == {file.name: file.read_bytes() for file in (table, mapping)}
        corrected = write("restored/uploads/Müller's list.csv", "Who,Town", "Cy,Rome")
        assert findspot.load(restored, corrected)["replaced"] == 1
        assert [value["object"] for value in findspot.show(restored, "Cy")["values"]] == ["Rome"]
