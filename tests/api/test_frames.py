"""A DataFrame is a source like any file."""

import pandas as pd
import pytest

import findspot
from findspot.errors import BadArgument, BadFile
from tests.support import edges, run_cypher

MAPPING = """
entities.lot = { name = "{Title}", without_key = "row", numbers.price = "{Price}" }
entities.buyer = { name = "{Buyer}" }
claims = [{ subject = "buyer", predicate = "bought", object = "lot" }]
"""


def knows(*names):
    return pd.DataFrame({"subject": "Ada", "predicate": "knows", "object": names})


def known(case):
    return {target for _, _, target in edges(case, "KNOWS")}


def test_the_same_frame_adds_nothing_and_only_a_name_replaces(case):
    assert findspot.load(case, knows("Ben"))["claims"] == 1
    assert findspot.load(case, knows("Ben"))["claims"] == 0
    findspot.load(case, knows("Cy"))
    findspot.load(case, knows("Dee"), name="friends")
    assert findspot.load(case, knows("Eve"), name="friends")["replaced"] == 1
    assert findspot.load(case, knows("Flo"), name="pals", replaces="friends")["replaced"] == 1
    assert known(case) == {"Ben", "Cy", "Flo"}
    assert findspot.withdraw(case, "pals")["claims"] == 1
    assert known(case) == {"Ben", "Cy"}
    assert len([*(case.folder / "uploads").glob("*.csv")]) == 2


def test_a_changed_frame_keeps_its_mapping_and_the_decisions_about_its_rows(case, write):
    sales = pd.DataFrame({"Title": ["Krater", "Bowl"], "Buyer": ["Ada", "Ben"], "Price": [9, None]})
    findspot.load(case, sales, mapping=write("m.toml", MAPPING), name="sales")
    findspot.judge(case, "Krater", "Bowl", "same")
    findspot.load(case, sales.assign(Price=[90, None]), name="sales")
    bought = edges(case, "BOUGHT")
    assert (len(bought), len({lot for *_, lot in bought})) == (2, 1)


def test_a_frame_goes_through_a_backup(case, database, tmp_path):
    findspot.load(case, knows("Ben"), name="friends")
    assert findspot.backup(case, tmp_path / "a.findspot")["uploads"] == 1
    run_cypher(database, "MATCH (n) DETACH DELETE n")
    with findspot.Case(tmp_path / "copy") as copy:
        findspot.restore(copy, tmp_path / "a.findspot")
        [source] = findspot.sources(copy)
        assert source["title"] == "friends"
        assert pd.read_csv(source["paths"][0]).equals(knows("Ben"))
        assert findspot.load(copy, knows("Cy"), name="friends")["replaced"] == 1


def test_lists_of_files_and_frames_load_together(case, write):
    ties = pd.DataFrame({"Source": [1], "Target": [2], "Label": "knows"})
    nodes = pd.DataFrame({"Label": ["Ada", "Ben"]}, index=pd.Index([1, 2], name="Id"))
    files = [write("a.csv", "Ada,knows,Cy"), str(write("b.csv", "Ada,knows,Dee"))]
    findspot.load(case, files, [ties, nodes], name=["ties", "people"])
    assert known(case) == {"Ben", "Cy", "Dee"}


def test_a_bad_frame_is_named_and_leaves_the_earlier_one(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    findspot.load(case, knows("Ben"), name="sales")
    bad = pd.DataFrame({"Seller": ["Ada"], "Buyer": ["Cy"]})
    with pytest.raises(BadFile, match=r"(?s)the DataFrame “sales”.*sales\.mapping\.toml"):
        findspot.load(case, bad, name="sales")
    findspot.load(case, bad, knows("Dee"), name=["sales", "more"], skip_bad=True)
    assert known(case) == {"Ben", "Dee"}
    assert pd.read_csv(case.folder / "uploads/sales.csv").equals(knows("Ben"))


@pytest.mark.parametrize(
    ("given", "name", "cause"),
    [
        ([], (), "nothing to load"),
        (knows("Ben")["object"], (), "Cannot load a Series"),
        ("a.csv", "friends", "1 name for 0 DataFrames"),
        ([knows("Ben"), knows("Cy")], ["a", "a"], "1 name for 2 DataFrames"),
        (knows("Ben"), "../friends", "cannot name a source"),
    ],
)
def test_a_bad_argument_is_named(tmp_path, given, name, cause):
    with pytest.raises(BadArgument, match=cause):
        findspot.load(findspot.Case(tmp_path / "case"), given, name=name)
