import csv
import random

import pytest

import findspot
from findspot import FindspotError
from tests.support import dump

HEADER = "subject,predicate,object,date,stance,quote,subject_type"


def facts(case):
    rows = findspot.query(
        case,
        "MATCH (a:Entity)-[r:!PREDICTED]->(b:Entity) "
        "RETURN a.name AS a, r.predicate AS p, b.name AS b, r.claims AS n",
    )
    return {(row["a"], row["p"], row["b"]): row["n"] for row in rows}


def titles(case):
    return [(source["title"], source["claims"]) for source in findspot.sources(case)]


def random_rows(chance):
    names = ["Ada", "ADA", "Ben", "Cy", "Dora", "Eli", "Private collection"]
    return [
        ",".join(map(chance.choice, columns))
        for columns in [
            (
                names,
                ["sold_to", "Sold to", "knows"],
                names,
                ["", "1972", "by 1985", "450 BC"],
                ["", "", "attributed", "denied"],
                ["", "as written"],
                ["", "", "Person", "Gallery"],
            )
        ]
        * chance.randint(1, 12)
    ]


def test_a_row_becomes_a_claim_a_fact_and_two_entities(case, write):
    loaded = findspot.load(case, write("a.csv", HEADER, "Ada,sold to,Ben,c. 1972,,for cash,Person"))
    assert (loaded["entities"], loaded["rejected"]) == (2, [])
    [row] = findspot.query(
        case,
        "MATCH (a:Entity:Person)-[r:SOLD_TO]->(b:Entity), "
        "(c:Claim {fact: r.id})-[:FROM]->(s:Source) "
        "RETURN a.name, b.name, r.stance, c.when, c.quote, c.locator, s.title",
    )
    assert [*row.values()] == ["Ada", "Ben", "asserted", "c. 1972", "for cash", "row 2", "a.csv"]
    assert findspot.query(case, "MATCH (:Claim)--(e:Entity) RETURN e") == []


def test_the_same_bytes_add_nothing_under_any_name(case, database, write):
    findspot.load(case, write("a.csv", "Ada,sold_to,Ben"))
    before = dump(database)
    again = findspot.load(case, write("a.csv", "Ada,sold_to,Ben"))
    assert (again["claims"], again["entities"], dump(database)) == (0, 0, before)
    assert findspot.load(case, write("copy.csv", "Ada,sold_to,Ben"))["claims"] == 0
    assert titles(case) == [("a.csv", 1)]


def test_a_corrected_file_replaces_its_own_claims(case, write):
    findspot.load(case, write("a.csv", "Ada,sold_to,Bne", "Ada,knows,Cy"))
    loaded = findspot.load(case, write("a.csv", "Ada,sold_to,Ben", "Ada,knows,Cy"))
    assert loaded["replaced"] == 2
    assert facts(case) == {("Ada", "sold_to", "Ben"): 1, ("Ada", "knows", "Cy"): 1}
    assert findspot.query(case, "MATCH (e:Entity {name: 'Bne'}) RETURN e") == []


def test_two_files_that_share_only_a_name_are_two_sources(case, write):
    first = write("rome/a.csv", "Ada,sold_to,Ben", "Ada,knows,Cy")
    findspot.load(case, first, write("basel/a.csv", "Ada,sold_to,Ben"))
    assert facts(case)["Ada", "sold_to", "Ben"] == 2
    assert titles(case) == [("basel/a.csv", 1), ("rome/a.csv", 2)]
    with pytest.raises(FindspotError, match="Several sources"):
        findspot.withdraw(case, "a.csv")
    findspot.withdraw(case, first)
    assert facts(case) == {("Ada", "sold_to", "Ben"): 1}


def test_a_later_namesake_is_cited_with_its_folder_and_each_keeps_its_title(case, write, tmp_path):
    findspot.load(case, write("rome/1970/a.csv", "Ada,sold_to,Ben"))
    findspot.load(case, write("basel/1970/a.csv", "Ada,knows,Cy"))
    findspot.load(case, write("paris/1970/a.csv", "Ben,knows,Cy"))
    expected = ["1970/a.csv", "a.csv", "paris/1970/a.csv"]
    assert titles(case) == [(title, 1) for title in expected]
    for town, name in ("rome", "Dora"), ("basel", "Eli"), ("paris", "Flo"):
        write(f"{town}/1970/a.csv", f"{name},knows,Cy", f"{name},knows,Ben")
    findspot.load(case, *(tmp_path / town for town in ("paris", "rome", "basel")))
    assert titles(case) == [(title, 2) for title in expected]
    with pytest.raises(FindspotError, match="Several sources"):
        findspot.withdraw(case, "a.csv")
    assert findspot.withdraw(case, "1970/a.csv")["paths"] == [str(tmp_path / "basel/1970/a.csv")]


def test_any_text_is_a_name_or_a_predicate(case, tmp_path):
    names = ["NA", "nan", "null", "None", "007", "7", "1028", "10280", "x" * 20_000]
    names += ["'}) DETACH DELETE n //", "$rows", "a\\u0027b", "🏺"]
    predicates = ["sold to (via agent)", "co-owner", "售予", "a`b", "predicted", "FROM", "→", "?"]
    predicates += ["y" * 20_000]
    rows = [(name, predicate, "Basel") for name in names for predicate in predicates]
    with (tmp_path / "odd.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("subject", "predicate", "object"), *rows])
    assert findspot.load(case, tmp_path / "odd.csv")["entities"] == len(names) + 1
    assert facts(case) == dict.fromkeys(rows, 1)
    assert findspot.query(case, "MATCH (:Entity)-[r:PREDICTED|FROM]->() RETURN r") == []


def test_a_type_cannot_pass_an_entity_off_as_a_source(case, write):
    findspot.load(case, write("a.csv", HEADER, "Ledger 4,mentions,Ben,,,,Source"))
    assert findspot.query(case, "MATCH (s:Source) RETURN s.title AS t") == [{"t": "a.csv"}]


@pytest.mark.parametrize("content", [b"", b"\n\n", bytes(range(256)) * 8, None])
def test_a_bad_file_fails_the_whole_load_and_changes_nothing(case, database, write, content):
    findspot.load(case, write("a.csv", "Ada,sold_to,Ben"))
    before, bad = dump(database), case.folder.with_name("bad.csv")
    if content is not None:
        bad.write_bytes(content)
    with pytest.raises(FindspotError, match=r"bad\.csv"):
        findspot.load(case, write("good.csv", "Cy,sold_to,Ben"), bad)
    assert dump(database) == before


@pytest.mark.parametrize("seed", range(8))
def test_load_then_withdraw_gives_the_graph_before(case, database, write, seed):
    chance = random.Random(seed)
    findspot.load(case, write("kept.csv", HEADER, *random_rows(chance)))
    before = dump(database)
    findspot.load(case, write("taken back.csv", HEADER, *random_rows(chance)))
    assert dump(database) != before
    findspot.withdraw(case, "taken back.csv")
    assert dump(database) == before


@pytest.mark.parametrize("seed", range(4))
def test_the_order_of_loading_does_not_matter(case, database, write, seed):
    chance = random.Random(seed)
    files = [write(f"{n}.csv", HEADER, *random_rows(chance)) for n in range(3)]
    findspot.load(case, *files)
    together = dump(database)
    for file in files:
        findspot.withdraw(case, file)
    for file in reversed(files):
        findspot.load(case, file)
    assert dump(database) == together


def test_facts_follow_the_vocabulary_and_claims_keep_their_words(case, database, write):
    findspot.load(case, write("a.csv", "Ada,sold_to,Ben", "Ben,bought_from,Ada"))
    before, vocabulary = dump(database), case.folder / "vocabulary.toml"
    vocabulary.write_text('[sold_to]\ninverses = ["bought_from"]', encoding="utf-8-sig")
    assert facts(case) == {("Ada", "sold_to", "Ben"): 2}
    [fact] = findspot.show(case, "Ada")["facts"]
    assert [claim["predicate"] for claim in fact["claims"]] == ["sold_to", "bought_from"]
    vocabulary.write_text("")
    assert len(facts(case)) == 2
    assert dump(database) == before
