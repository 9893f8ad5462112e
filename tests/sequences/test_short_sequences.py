"""Two or three ordinary steps, after which one thing must hold."""

from contextlib import suppress

import pytest

import findspot
from findspot import FindspotError
from findspot.record.snapshot import snapshot
from tests.support import dump, edges, run_cypher, sale

PAIR = "G. Varro", "Giulio Varro"
LENZ = 'Landscape,"Otto Lenz, Vienna, by 1925; purchased by Harlow Museum, 1952."'
THANE = 'Landscape,"Karl Thane, Basel, by 1930; gift to Lund Museum, 1961."'
QUILL = 'Landscape,"Mara Quill, Rome, by 1950; bequest to Ames College, 1972."'
PELL = 'Paesaggio,"Dario Pell, Milan, by 1940; sold to Ugo Fini, 1944."'


@pytest.fixture
def namesakes(case, write):
    rows = "Giulio Varro,knew,Dario Pell", "G. Varro,knew,Dario Pell", "Otto Lenz,knew,Ugo Fini"
    findspot.load(case, write("ledger.csv", *rows))
    return case


@pytest.mark.parametrize("rows", [[LENZ, QUILL, THANE], [THANE, LENZ]], ids=["inserted", "sorted"])
def test_a_merge_stays_with_its_object_when_its_row_moves(case, write, rows):
    police = write("police.csv", "title,provenance", PELL)
    findspot.load(case, write("objects.csv", "title,provenance", LENZ, THANE), police)
    findspot.extract(case, only=["provenance"])
    owned = "MATCH (:Entity {name: 'Karl Thane'})-[:OWNED]->(x) RETURN x.id AS key"
    findspot.judge(case, findspot.query(case, owned)[0]["key"], "Paesaggio", "same")
    findspot.load(case, write("objects.csv", "title,provenance", *rows))
    findspot.extract(case, only=["provenance"])
    owners = "MATCH (:Entity {name: 'Ugo Fini'})-[:OWNED]->()<-[:OWNED]-(b) RETURN b.name AS b"
    found = {row["b"] for row in findspot.query(case, owners)}
    assert found == {"Dario Pell", "Karl Thane", "Lund Museum"}


@pytest.mark.parametrize(("verdict", "more"), [("reject", {}), ("note", {"text": "Ask him"})])
def test_a_verdict_is_on_either_typed_name_once_they_are_parted(namesakes, verdict, more):
    findspot.judge(namesakes, *PAIR, "same")
    for name, other in zip(PAIR, ("Otto Lenz", "Ugo Fini"), strict=True):
        getattr(findspot, verdict)(namesakes, name, "knew", other, **more)
    findspot.judge(namesakes, *PAIR, "undo")
    assert {(row["subject"], row["object"]) for row in findspot.verdicts(namesakes)} == {
        ("G. Varro", "Otto Lenz"),
        ("Giulio Varro", "Ugo Fini"),
    }


def test_different_outlasts_a_colleagues_attempt_and_a_bulk_merge(namesakes):
    findspot.judge(namesakes, *PAIR, "different", by="Kim")
    with suppress(FindspotError):
        findspot.judge(namesakes, *PAIR, "same", by="Lee")
        findspot.judge(namesakes, *PAIR, "undo")
    findspot.merge_above(namesakes, 0.5)
    assert [(row["judgement"], row["by"]) for row in findspot.judgements(namesakes)] == [
        ("different", "Kim")
    ]


def test_both_of_a_parted_pair_have_their_vectors(namesakes, database):
    def entities():
        return [row for row in dump(database) if row.startswith("(['Entity'")]

    findspot.train(namesakes, model="transe")
    before = entities()
    findspot.judge(namesakes, *PAIR, "same")
    findspot.judge(namesakes, *PAIR, "undo")
    assert (len(before), entities()) == (5, before)


@pytest.mark.parametrize("left", [(), ("subject,predicate,object",)], ids=["nothing", "header"])
def test_a_folder_s_emptied_table_has_no_claims(case, write, tmp_path, left):
    write("in/a.csv", "subject,predicate,object", "Ada,knew,Ben"), write("in/b.csv", "Cy,knew,Eli")
    findspot.load(case, tmp_path / "in")
    write("in/a.csv", *left)
    findspot.load(case, tmp_path / "in")
    assert edges(case, "KNEW") == {("Cy", "knew", "Eli")}


def test_exported_transfers_are_still_one_chain(case, write, database, tmp_path):
    def chains(case):
        return snapshot([cited.claim for cited in case.record().claims]).chains

    row = 'Urn,"Otto Lenz, Vienna; sold to Karl Thane, Basel, 1950; gift to Lund Museum, 1961."'
    findspot.load(case, write("objects.csv", "title,provenance", row))
    findspot.extract(case, only=["provenance"])
    before = chains(case)
    findspot.export(case, tmp_path / "all.csv")
    run_cypher(database, "MATCH (n) DETACH DELETE n")
    with findspot.Case(tmp_path / "other") as other:
        findspot.load(other, tmp_path / "all.csv")
        assert (len(before) > 1, len({*before}), chains(other)) == (True, 1, before)


def test_a_withdrawn_article_takes_its_corrections_and_counts_them(case, write, read_sales):
    findspot.load(case, write("article.txt", sale("Dario Pell", "Giulio Varro")))
    [id] = read_sales(case, ("Dario Pell", "Giulio Varro"))
    findspot.correct(case, id, predicate="worked for")
    held = sum(source["claims"] for source in findspot.sources(case))
    gone = findspot.withdraw(case, "article.txt")["claims"]
    assert (gone, edges(case, "WORKED_FOR")) == (held, set())


def test_a_corrected_title_loses_nothing_that_was_extracted(case, write):
    findspot.load(case, write("objects.csv", "title,provenance", LENZ, PELL))
    findspot.extract(case, only=["provenance"])
    sales = edges(case, "SOLD_TO")
    findspot.load(case, write("objects.csv", "title,provenance", f"Alpine {LENZ}", PELL))
    assert (len(sales), edges(case, "SOLD_TO")) == (2, sales)


def test_an_undirected_tie_is_one_fact_from_either_end(case, write):
    rows = "Lenz,Keller,Undirected", "Keller,Lenz,Undirected"
    findspot.load(case, write("ties.csv", "Source,Target,Type", *rows))
    assert findspot.query(case, "MATCH (:Entity)-[r]->() RETURN r.claims AS n") == [{"n": 2}]
