"""Proposing, merging and undoing, in a real store."""

import csv
import random
from fractions import Fraction
from unittest.mock import Mock

import pytest

import findspot
from findspot.api.duplicates import still_open
from findspot.case import predictor
from findspot.cypher.derived import Derived
from findspot.errors import FindspotError
from findspot.identity import explaining
from tests.support import dump, edges, findspot_command, findspot_json, rebuild

ROWS = [
    "Ambry Museum,bought,Krater",
    "Ambry Museum,bought,Kylix",
    "The Ambry Museum,bought,Krater",
    "The Ambry Museum,employs,Giulio Varro",
    "Kim,sold_to,J. O. Ambry Museum",
    "G. Varro,knows,Kim",
    "Gina Varro,knows,Lee",
    "Lee,sold_to,Private collection",
]
PEOPLE = """
[entities.person]
name = "{name}"
text = { wikidata = "{qid}" }
dates = { born = "{born}" }
"""


@pytest.fixture
def loaded(case, write):
    findspot.load(case, write("a.csv", *ROWS))
    return case


def graph(database):
    """All but the decisions, and the fingerprint that follows them."""
    return [row for row in dump(database) if not row.startswith(("(['Dec", "(['FindspotCase"))]


def pairs(proposals):
    return [{row["left"], row["right"]} for row in proposals]


def test_proposals_merge_nothing(loaded, database):
    before = dump(database)
    found = findspot.resolve(loaded)
    assert pairs(found)[0] == {"Ambry Museum", "The Ambry Museum"}
    assert "they are linked to the same entities" in found[0]["reasons"]
    assert {"Giulio Varro", "Gina Varro"} not in pairs(found)
    assert dump(database) == before


def test_a_queue_loses_what_is_settled_and_puts_mere_mentions_last(loaded):
    findspot.resolve(loaded)[0]["reasons"].clear()
    first, second, *rest = found = findspot.resolve(loaded, pairs=True)
    assert first["reasons"] and not any(pair["only_mentioned"] for pair in found)
    mentioned = first | {"only_mentioned": True}
    assert still_open(loaded, [mentioned, second]) == [second, mentioned]
    findspot.judge(loaded, first["left_key"], first["right_key"], "different")
    assert still_open(loaded, found) == [second, *rest]
    findspot.judge(loaded, second["left_key"], second["right_key"], "same")
    assert still_open(loaded, [first, second]) == []


def test_one_placeholder_is_added_whole(loaded):
    found = findspot.placeholders(loaded, add="Kim", keep="Private collection")
    assert found["placeholders"] == [{"name": "Kim", "facts": 2}]


def test_a_merge_joins_facts_keeps_aliases_and_is_undone_exactly(loaded, database):
    before = graph(database)
    findspot.judge(loaded, "the ambry museum", "Ambry Museum", "same", by="Kim")
    findspot.judge(loaded, "J. O. Ambry Museum", "The Ambry Museum", "same")
    [museum] = findspot.query(
        loaded,
        "MATCH (m:Entity)-[r:BOUGHT]->({name: 'Krater'}) MATCH (c:Claim {fact: r.id}) "
        "RETURN m.name AS name, m.aliases AS aliases, r.claims AS n, collect(c.subject) AS written",
    )
    assert (museum["name"], museum["n"]) == ("Ambry Museum", 2)
    assert museum["aliases"] == ["J. O. Ambry Museum", "The Ambry Museum"]
    assert sorted(museum["written"]) == ["Ambry Museum", "The Ambry Museum"]
    assert len(findspot.show(loaded, "The Ambry Museum")["facts"]) == 4
    assert findspot.centrality(loaded)[0]["entity"] == "Ambry Museum"
    assert findspot.judgements(loaded)[0]["by"] == "Kim"
    findspot.judge(loaded, "Ambry Museum", "The Ambry Museum", "undo")
    findspot.undo_judgements(loaded)
    assert (graph(database), findspot.judgements(loaded)) == (before, [])


def test_any_history_of_judgements_gives_the_graph_that_a_rebuild_does(loaded, database):
    names, chance = ["Krater", "Kylix", "Kim", "Lee", "Ambry Museum"], random.Random(0)
    for _ in range(10):
        word = chance.choice(["same", "same", "unsure"])
        findspot.judge(loaded, *chance.sample(names, 2), word)
        followed = dump(database)
        rebuild(loaded)
        assert dump(database) == followed


def test_a_merge_outlives_reloads_a_crash_and_a_backup(
    loaded, database, write, tmp_path, monkeypatch
):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Derived, "_replace_facts", lambda *_: 1 / 0)
        findspot.judge(loaded, "Ambry Museum", "The Ambry Museum", "same")
    assert ("Ambry Museum", "employs", "Giulio Varro") in edges(loaded, "EMPLOYS")
    findspot.withdraw(loaded, "a.csv")
    findspot.load(loaded, write("b.csv", *ROWS))
    assert ("Ambry Museum", "employs", "Giulio Varro") in edges(loaded, "EMPLOYS")
    merged = graph(database)
    findspot.backup(loaded, tmp_path / "backup")
    database.driver.execute_query("MATCH (n) DETACH DELETE n")
    with findspot.Case(tmp_path / "restored") as restored:
        findspot.restore(restored, tmp_path / "backup")
        assert graph(database) == merged
        findspot.undo_judgements(restored)
        assert ("The Ambry Museum", "employs", "Giulio Varro") in edges(restored, "EMPLOYS")


def test_different_blocks_a_merge_through_a_chain(loaded):
    findspot.judge(loaded, "Ambry Museum", "J. O. Ambry Museum", "different", by="Kim")
    findspot.judge(loaded, "Ambry Museum", "The Ambry Museum", "same")
    with pytest.raises(FindspotError, match=r"Kim judged .* different"):
        findspot.judge(loaded, "The Ambry Museum", "J. O. Ambry Museum", "same")
    assert not [pair for pair in pairs(findspot.resolve(loaded)) if "Ambry Museum" in pair]
    findspot.judge(loaded, "Ambry Museum", "J. O. Ambry Museum", "same", overrule=True)
    with pytest.raises(FindspotError, match="Undo one first"):
        findspot.judge(loaded, "The Ambry Museum", "J. O. Ambry Museum", "different")


def test_giulio_and_gina_never_merge_through_the_initial(loaded):
    findspot.judge(loaded, "G. Varro", "Giulio Varro", "same")
    with pytest.raises(FindspotError, match="It would join"):
        findspot.judge(loaded, "G. Varro", "Gina Varro", "same")
    findspot.merge_above(loaded, 0.5)
    assert len(findspot.show(loaded, "Gina Varro")["facts"]) == 1


@pytest.mark.parametrize(
    ("first", "last", "cause"),
    [("Q1,", "Q2,", "ids in wikidata"), (",1890", ",1970", "life dates")],
)
def test_ids_and_life_dates_block_a_merge_through_a_chain(case, write, first, last, cause):
    rows = "name,qid,born", f"Anna Keller,{first}", "A. Keller,,", f"Anna M. Keller,{last}"
    findspot.load(case, write("people.csv", *rows), mapping=write("people.toml", PEOPLE))
    findspot.judge(case, "Anna Keller", "A. Keller", "same")
    with pytest.raises(FindspotError, match=cause):
        findspot.judge(case, "A. Keller", "Anna M. Keller", "same")
    assert findspot.resolve(case) == []


def test_a_threshold_merges_at_once_and_is_undone_at_once(loaded, database):
    before = graph(database)
    assert len(findspot.merge_above(loaded, 0.7)) == 2
    assert edges(loaded, "SOLD_TO") >= {("Kim", "sold_to", "Ambry Museum")}
    assert len(findspot.undo_judgements(loaded)) == 2
    assert graph(database) == before


def test_placeholders_and_strangers_are_refused(loaded):
    for names, cause in (("Kim", "Private collection"), "placeholder"), (("Kim", "X"), "No entity"):
        with pytest.raises(FindspotError, match=cause):
            findspot.judge(loaded, *names, "same")


def test_judgements_come_from_a_file_and_from_a_prompt(loaded, tmp_path):
    file, case = tmp_path / "pairs.csv", ["--case", loaded.folder]
    findspot_json("resolve", "--top", 3, "--out", file, *case)
    with file.open(encoding="utf-8-sig") as saved:
        rows = list(csv.reader(saved))
    rows[1][2], rows[2][2] = "Same", "perhaps"
    with file.open("w", encoding="cp1252", newline="") as edited:
        csv.writer(edited, delimiter=";").writerows(rows)
    result = findspot_json("judge", "--file", file, *case)
    assert [row["judgement"] for row in result["judged"]] == ["same"]
    assert [row["locator"] for row in result["refused"]] == ["row 3"]
    asked = findspot_json("resolve", "--ask", *case, input="u\n\nq\n")
    assert [row["judgement"] for row in asked] == ["unsure"]
    assert "unsure" in findspot_command("judgements", *case).stdout


def test_predicates_are_proposed_merged_and_parted(case, database, write):
    rows = [f"Dealer {n},{word},Buyer {n}" for n in range(4) for word in ("sold to", "sells to")]
    rows += [f"Buyer {n},bought from,Dealer {n}" for n in range(3)] + ["Kim,born in,Lima"]
    findspot.load(case, write("a.csv", *rows))
    before, found = graph(database), findspot.resolve(case, predicates=True)
    assert (pairs(found)[0], found[0]["proposed"]) == ({"sold to", "sells to"}, "same")
    assert {row["proposed"] for row in found[1:]} == {"inverse"}
    findspot.judge(case, "sold to", "sells to", "same", predicates=True)
    findspot.judge(case, "sells_to", "bought from", "inverse", predicates=True)
    counts = findspot.query(case, "MATCH ()-[r:SOLD_TO]->() RETURN r.claims AS n ORDER BY n")
    assert [row["n"] for row in counts] == [2, 3, 3, 3]
    assert findspot.resolve(case, predicates=True) == []
    with pytest.raises(FindspotError, match="both one and two"):
        findspot.judge(case, "sold to", "bought from", "different", predicates=True)
    for _ in range(2):
        findspot.undo_judgements(case)
    assert graph(database) == before


def test_leads_that_were_checked_in_training_have_the_same_duplicates(loaded, monkeypatch):
    def lists():
        return [findspot.leads(loaded, top=100, group=own) for own in ("hypotheses", "tidying")]

    findspot.train(loaded, model="popularity")
    news, tidying = expected = lists()
    assert news and not any(lead["duplicate"] for lead in news)
    assert any(lead["duplicate"] for lead in tidying)
    monkeypatch.setattr(explaining, "FACTS_PER_CHECK", Fraction(1, 1000))
    findspot.train(loaded, model="popularity")
    monkeypatch.setattr(predictor, "explanation", checked := Mock(wraps=predictor.explanation))
    assert findspot.leads(loaded, top=100) == news
    assert all(explaining.explanation(*call.args) for call in checked.call_args_list)
    checked.reset_mock()
    assert lists() == expected
    assert checked.called


def test_a_lead_that_a_duplicate_explains_says_so_and_goes_with_the_merge(loaded, database):
    findspot.train(loaded, model="popularity")
    asked = {"subject": "The Ambry Museum", "predicate": "bought", "object": "Kylix"}
    [lead] = findspot.find_leads(loaded, **asked)
    assert {lead["duplicate"]["left"], lead["duplicate"]["right"]} == {
        "The Ambry Museum",
        "Ambry Museum",
    }
    [other] = findspot.find_leads(loaded, subject="Lee", predicate="bought", object="Kylix")
    assert other["duplicate"] is None
    findspot.rewire(loaded, top=50)
    before = graph(database)
    findspot.judge(loaded, "Ambry Museum", "The Ambry Museum", "same")
    assert findspot.find_leads(loaded, **asked) == []
    assert findspot.shifts(loaded)["shifts"]
    findspot.undo_judgements(loaded)
    assert graph(database) == before


SIX = ["Thane & Co.", "Thane and Company", "Thane's", "Thanes", "Thane & Co. Ltd", "Thane"]
BRANCHES = ["Thane's New York", "Thane's London"]


@pytest.fixture
def firms(case, write):
    rows = [f"{name},sold,Lot {n}" for n, name in enumerate([*SIX, *BRANCHES, SIX[2]], start=11)]
    findspot.load(case, write("firms.csv", *rows))
    return case


def names(proposal):
    return [member["name"] for member in proposal["members"]]


def test_six_spellings_are_one_group_and_each_branch_is_asked_about_once(firms, tmp_path):
    group, *branches = found = findspot.resolve(firms)
    assert (group["left"], sorted(names(group))) == ("Thane's", sorted(SIX))
    assert sorted((x["left"], x["proposed"], x["right"]) for x in branches) == [
        (name, "branch of", "Thane's") for name in sorted(BRANCHES)
    ]
    assert findspot_json("resolve", "--case", firms.folder) == found
    every = findspot_json("resolve", "--pairs", "--case", firms.folder)
    assert sum(pair <= {*SIX} for pair in pairs(every)) == 15
    findspot.save_proposals(found, tmp_path / "pairs.csv")
    assert len((tmp_path / "pairs.csv").read_text().splitlines()) == 1 + 5 + 2

    findspot.judge(firms, "Thanes", "Thane", "different")
    assert len(still_open(firms, found)[0]["members"]) == 5
    for queue in still_open(firms, found), findspot.resolve(firms):
        assert {name for own in queue for name in names(own)} >= {*SIX} - {"Thanes", "Thane"}
        assert not any({"Thanes", "Thane"} <= {*names(own)} for own in queue)


def test_no_threshold_merges_a_branch_even_after_a_person_has_merged_one(firms):
    findspot.merge_above(firms, 0.5)
    assert {*findspot.show(firms, "Thane's")["aliases"]} == {*SIX} - {"Thane's"}
    findspot.judge(firms, "Thane's", "Thane's London", "same")
    assert findspot.merge_above(firms, 0.5) == []
    [branch] = findspot.resolve(firms)
    findspot.judge(firms, branch["left_key"], branch["right_key"], branch["proposed"])
    assert edges(firms, "BRANCH_OF") == {("Thane's New York", "branch of", "Thane's")}
    assert findspot.resolve(firms) == []


def test_the_prompt_merges_some_of_a_group_and_judges_branches_either_way(firms):
    group, first, second = findspot.resolve(firms)
    typed = "9\n3 1 2\ns\nb\nrp\n"
    given = findspot_json("resolve", "--ask", "--case", firms.folder, input=typed)
    assert [row["judgement"] for row in given] == ["same"] * 5 + ["branch of", "part of"]
    assert {row["left_key"] for row in given[5:]} == {first["left_key"], second["right_key"]}
    whole = findspot.show(firms, "Thane")
    assert (whole["name"], len(whole["aliases"])) == (names(group)[2], 5)


def test_works_of_one_title_under_two_stock_numbers_are_not_proposed(case, write):
    mapping = """
        entities.work = {name = "{title}", key = "{stock}", namespace = "stock", type = "Artwork"}
        entities.buyer = {name = "{buyer}"}
        claims = [{subject = "buyer", predicate = "bought", object = "work"}]
    """
    rows = "stock,title,buyer", "M1,Windy Orchard,Harcourt's", "M2,Windy Orchard,Harcourt's"
    findspot.load(case, write("stock.csv", *rows), mapping=write("stock.toml", mapping))
    assert not findspot.resolve(case)
    assert [row["name"] for row in findspot.find(case, "Harcourts")] == ["Harcourt's"]
    ranked = findspot.centrality(case)
    assert sorted(row["number"] or "" for row in ranked) == ["", "M1", "M2"]
    findspot.judge(case, "M1", "M2", "same")
    assert len(findspot.find(case, "orchard")) == 1
