"""Each folder here is a case as one format stored it. They are never edited, and must always open.

`case/` has its files, `store.json` its nodes and edges, and `backup/` its backup, unzipped.
`files/` has the sources, where a test loads them again.
"""

import json
import shutil
from pathlib import Path

import pytest

import findspot
from findspot.record.formats import FORMAT
from tests.support import PowerCut, edges, power_cut_after, run_cypher

FORMATS = sorted(path.parent for path in Path(__file__).parent.glob("*/store.json"))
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


def assert_texts_whole(case):
    """Decisions on a document's claims, and on objects that were known only by their rows."""
    assert edges(case, "SOLD_TO") >= {("Giulio Varro", "sold to", "Anna Keller")}
    assert ("Dario Pell", "sold to", "Giulio Varro") not in edges(case, "SOLD_TO|UNREVIEWED")
    assert edges(case, "LENT_TO") == {("Anna Keller", "lent to", "Paul Brandt")}
    waiting = [claim["passage"]["words"] for claim in findspot.unreviewed(case)]
    assert waiting == [
        "Paul Brandt sold a vase to Harlow Museum",
        "Otto Lenz sold a vase to Dario Pell",
    ]
    assert [m["passage"]["words"] for m in findspot.show(case, "Paul Brandt")["mentions"]] == [
        "Paul Brandt"
    ] * 2
    held = findspot.decisions(case)[::-1]
    assert [(row["decision"], row["by"], row["orphaned"]) for row in held] == [
        *(
            (word, "Kim", False)
            for word in ("accepted", "rejected", "corrected", "same", "different")
        ),
        *(("confirmed", "Kim", False), ("rejected", "Kim", False), ("noted", "Lee", False)),
    ]
    owners = "MATCH (a)-[:OWNED]->(b) WHERE 'Landscape' IN b.aliases + b.name "
    owners += (
        "WITH b, a.name AS name ORDER BY name RETURN collect(name) AS names, b.id ORDER BY names"
    )
    assert [row["names"] for row in findspot.query(case, owners)] == [
        ["Giulio Varro", "Harlow Museum", "Otto Lenz"],
        ["Harlow Museum", "Irma Lenz", "Karl Thane"],
    ]
    assert edges(case, "PREDICTED") == {("Irma Lenz", "owned", "Landscape")}
    chained = "MATCH (c:Claim) RETURN count(DISTINCT c.chain) AS n"
    assert findspot.query(case, chained) == [{"n": 5}]


def check_texts(case, folder):
    assert_texts_whole(case)
    copies = [
        shutil.copy(f, case.folder.parent / f"Copy of {f.name}") for f in folder.glob("files/*")
    ]
    assert findspot.load(case, *copies)["claims"] == 0
    museum = case.folder.parent / "Copy of museum.csv"
    header, *rows = museum.read_text().splitlines()
    museum.write_text("\n".join([header, "Landscape,", *rows[::-1]]))
    assert findspot.load(case, museum)["replaced"]
    assert_texts_whole(case)
    assert findspot.show(case, "Paul Brandt", scope=findspot.limit_to(sources=["article.txt"]))[
        "facts"
    ]
    findspot.withdraw(case, "article.txt")
    assert edges(case, "LENT_TO") == set()


def check(case, folder):
    if (folder / "files").exists():
        check_texts(case, folder)
    else:
        if folder.name == "2":
            assert_decisions_whole(case)
        assert_whole(case)
    assert findspot.query(case, "MATCH (c:FindspotCase) RETURN c.format AS n") == [{"n": FORMAT}]


def store(folder, case, database):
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


def test_every_format_has_a_stored_case():
    assert {folder.name for folder in FORMATS} >= {*map(str, range(1, FORMAT + 1))}


@pytest.mark.parametrize("survived", [2, 5, 6, 8, 11])
def test_a_migration_that_is_cut_off_is_finished_by_the_next_command(case, database, survived):
    store(Path(__file__).with_name("2-texts"), case, database)
    case.connect()
    with power_cut_after(survived), pytest.raises(PowerCut):
        findspot.sources(case)
    assert_texts_whole(case)


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_stored_case_opens(folder, case, database):
    store(folder, case, database)
    check(case, folder)


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_stored_backup_opens(folder, case, tmp_path):
    findspot.restore(case, shutil.make_archive(tmp_path / "backup", "zip", folder / "backup"))
    check(case, folder)
