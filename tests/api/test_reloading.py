"""A file that is loaded again keeps the way in which it was read."""

import shutil

import pytest

import findspot
from findspot import FindspotError
from tests.support import edges, findspot_json

MAPPING = """\
entities.seller = { name = "{Seller}" }
entities.buyer = { name = "{Buyer}" }
claims = [{ subject = "seller", predicate = "supplied", object = "buyer", date = "{Date}" }]
"""
HEADER = "Seller,Buyer,Date"


@pytest.fixture(autouse=True)
def proposals_in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def supplied(case):
    return {(seller, buyer) for seller, _, buyer in edges(case, "SUPPLIED")}


def test_a_corrected_file_keeps_its_mapping_and_options(case, write, notices):
    sales, mapping = write("sales.csv", HEADER, "Ada,Bne,03/04/1971"), write("m.toml", MAPPING)
    findspot.load(case, sales, mapping=mapping, date_order="dmy")
    mapping.unlink()
    assert findspot.load(case, write("sales.csv", HEADER, "Ada,Ben,05/06/1971"))["replaced"] == 1
    [fact] = findspot.show(case, "Ben")["facts"]
    assert (fact["predicate"], fact["claims"][0]["earliest"]) == ("supplied", "1971-06-05")
    assert "sales.csv: It was read as before, with its mapping, date order (dmy)." in notices
    findspot.load(case, sales, date_order="mdy")
    assert findspot.show(case, "Ben")["facts"][0]["claims"][0]["earliest"] == "1971-05-06"


def test_a_mapping_that_no_longer_fits_stops_the_load_and_is_handed_back(case, write, tmp_path):
    findspot.load(case, write("a.csv", HEADER, "Ada,Ben,1971"), mapping=write("m.toml", MAPPING))
    with pytest.raises(FindspotError, match=r"no longer fits.*no column “Buyer”"):
        findspot.load(case, write("a.csv", "Seller,Client,Date", "Ada,Cy,1971"))
    assert supplied(case) == {("Ada", "Ben")}
    assert (tmp_path / "a.mapping.toml").read_text().strip() == MAPPING.strip()


def test_a_kept_mapping_needs_neither_its_files_name_nor_its_headings_file(case, write, tmp_path):
    by_name = "\n".join(f"sheets.sales.{line}" for line in MAPPING.splitlines())
    mapping = write("m.toml", 'sheets.sales.headings = "header.csv"', by_name)
    header, sales = write("header.csv", HEADER), write("sales.csv", "Ada,Ben,1971")
    findspot.load(case, sales, mapping=mapping)
    header.unlink()
    assert findspot.load(case, shutil.copy(sales, tmp_path / "sales (1).csv"))["claims"] == 0
    (tmp_path / "sales (1).csv").unlink()
    findspot.load(case, write("sales.csv", "Ada,Cy,1971"))
    assert supplied(case) == {("Ada", "Cy")}


def test_a_renamed_copy_of_a_document_adds_nothing(case, write):
    findspot.load(case, write("article.txt", "Varro came."))
    again = findspot.load(case, write("article (1).txt", "Varro came."))
    assert (again["claims"], again["replaced"]) == (0, 0)


def test_a_new_files_mapping_leaves_the_others_theirs(case, write, tmp_path):
    findspot.load(case, write("in/a.csv", HEADER, "Ada,Ben,1971"), mapping=write("m.toml", MAPPING))
    write("in/a.csv", HEADER, "Ada,Cy,1971"), write("in/b.csv", "Giver,Taker,Date", "Eli,Fay,1980")
    other = write("n.toml", MAPPING.replace("{Seller}", "{Giver}").replace("{Buyer}", "{Taker}"))
    findspot.load(case, tmp_path / "in", mapping=other)
    assert supplied(case) == {("Ada", "Cy"), ("Eli", "Fay")}


def test_a_file_saved_again_as_unicode_loses_its_old_encoding(case, tmp_path):
    (path := tmp_path / "a.txt").write_bytes("Łoś^supplied^Ben\n".encode("cp1250"))
    flags = "--format", "csv", "--delimiter", "^", "--encoding", "windows-1250"
    assert findspot_json("load", path, *flags, "--case", case.folder)["claims"] == 1
    assert supplied(case) == {("Łoś", "Ben")}
    path.write_bytes("Łoś^supplied^Żak\n".encode())
    findspot.load(case, path)
    assert supplied(case) == {("Łoś", "Żak")}


@pytest.mark.parametrize("in_folder", [True, False])
@pytest.mark.parametrize("left", [(), (HEADER,)])
def test_an_emptied_file_takes_its_claims_away(case, write, left, in_folder):
    sales, other = write("in/a.csv", HEADER, "Ada,Ben,1971"), write("in/b.csv", "Cy,supplied,Eli")
    findspot.load(case, sales, other, mapping=write("m.toml", MAPPING))
    write("in/a.csv", *left)
    assert findspot.load(case, sales.parent if in_folder else sales)["replaced"] == 1
    assert supplied(case) == {("Cy", "Eli")}


def test_a_skipped_file_keeps_its_earlier_claims(case, write, tmp_path):
    write("in/a.json", '[["Ada", "supplied", "Ben"]]')
    findspot.load(case, tmp_path / "in")
    write("in/a.json", '[["Ada", '), write("in/b.csv", "Cy,supplied,Eli")
    loaded = findspot.load(case, tmp_path / "in", skip_bad=True)
    assert [row["source"] for row in loaded["rejected"]] == ["a.json"]
    assert supplied(case) == {("Ada", "Ben"), ("Cy", "Eli")}
