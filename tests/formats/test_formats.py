"""Each folder here is a case as one format stored it. They are never edited, and must always open.

`case/` has its files, `store.json` its nodes and edges, and `backup/` its backup, unzipped.
"""

import json
import shutil
from pathlib import Path

import pytest

import findspot
from findspot.cypher.schema import FORMAT
from tests.support import run_cypher

FORMATS = [Path(__file__).with_name(str(number)) for number in range(1, FORMAT + 1)]
DATED = "{.*, earliest: date(row.properties.earliest), latest: date(row.properties.latest)}"


def assert_whole(case):
    dossier = findspot.show(case, "Giulio Varro")
    [sale] = [fact for fact in dossier["facts"] if fact["predicate"] == "sold_to"]
    assert [(c["predicate"], c["stance"], c["when"], c["locator"]) for c in sale["claims"]] == [
        ("sold_to", "asserted", "c. 1972", "row 2"),
        ("bought_from", "attributed", "by 1985", "row 3"),
        ("sold_to", "denied", None, "row 4"),
    ]
    assert (sale["claims"][0]["quote"], sale["claims"][0]["citation"]) == ("for cash", "Ledger A")
    assert [claim["object"] for claim in dossier["values"]] == ["Person"]
    assert [(v["verdict"], v["by"]) for v in findspot.verdicts(case)] == [
        ("rejected", "Kim"),
        ("confirmed", "Kim"),
    ]
    assert findspot.placeholders(case)["placeholders"] == [{"name": "Swiss market", "facts": 1}]
    assert [(run["name"], run["edges"]) for run in findspot.runs(case)] == [("first", 1)]
    assert findspot.shifts(case)["added"] == 1
    made = findspot.query(case, "MATCH ()-[r:MADE_IN]->() RETURN r.earliest AS day")
    assert made == [{"day": "-0499-01-01"}]
    findspot.withdraw(case, "ledger.csv")
    assert findspot.query(case, "MATCH (:Entity)-[r]->() RETURN type(r) AS t") == [{"t": "HANDLED"}]


def assert_decisions_whole(case):
    """What format 2 added. It is then taken back, which leaves what format 1 held."""
    merged = findspot.show(case, "L. Roke")
    assert (merged["name"], merged["authorities"]) == ("Lee Roke", ["https://example.org/7"])
    assert [(f["predicate"], len(f["claims"])) for f in merged["facts"]] == [
        ("met", 2),
        ("paid", 1),
    ]
    assert [x["judgement"] for x in findspot.judgements(case)] == ["same", "different", "same"]
    [waiting] = findspot.unreviewed(case)
    assert (waiting["predicate"], waiting["passage"]["words"]) == ("thanked", "Mo thanked Lee Roke")
    assert findspot.query(case, "waiting") == [{"n": 1}]
    for source in ("letter.txt", "diary.csv", "register"):
        findspot.withdraw(case, source)


CHECKS = [assert_whole, assert_decisions_whole]


def check(case, folder):
    for assertion in reversed(CHECKS[: int(folder.name)]):
        assertion(case)
    assert findspot.query(case, "MATCH (c:FindspotCase) RETURN c.format AS n") == [{"n": FORMAT}]


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_stored_case_opens(folder, case, database):
    shutil.copytree(folder / "case", case.folder)
    run_cypher(
        database,
        "UNWIND $nodes AS row WITH row, row.properties AS held "
        f"CREATE (n:$(row.labels)) SET n = held {DATED} WITH collect(n) AS nodes "
        "UNWIND $edges AS row WITH row, row.properties AS held, "
        "nodes[row.start] AS a, nodes[row.end] AS b "
        f"CREATE (a)-[r:$(row.type)]->(b) SET r = held {DATED}",
        **json.loads((folder / "store.json").read_text()),
    )
    check(case, folder)


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_stored_backup_opens(folder, case, tmp_path):
    findspot.restore(case, shutil.make_archive(tmp_path / "backup", "zip", folder / "backup"))
    check(case, folder)
