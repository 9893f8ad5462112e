"""Merging groups, names and types by hand, branches, and claims of one's own."""

import csv

import pytest

import findspot
from tests.cli.support import printed
from tests.support import dump, edges, run_cypher

SALES = (
    "subject,predicate,object,subject_type",
    "Harbin & Co.,sold_to,Ada Roth,Person",
    "Harbin & Co.,sold_to,Ben Voss,Person",
    "Harbin and Co,sold_to,Cy Lund,",
    "Harbins,sold_to,Ada Roth,",
    "Harbin Geneva,sold_to,Di Marsh,",
    "Private collection,sold_to,Di Marsh,",
)
SPELLINGS = "Harbin & Co.", "Harbin and Co", "Harbins"


@pytest.fixture
def sales(case, write):
    findspot.load(case, write("sales.csv", *SALES))
    return case


def sellers(case):
    return {subject for subject, _, _ in edges(case, "SOLD_TO")}


def test_a_group_is_merged_under_one_name_and_undone_in_one_step(sales):
    before = sellers(sales)
    done = findspot.merge(sales, *SPELLINGS, name="Harbin and Company", by="Kim")
    assert (done["name"], len(done["judgements"])) == ("Harbin and Company", 2)
    dossier = findspot.show(sales, "harbins")
    assert (dossier["name"], {*dossier["aliases"]}) == ("Harbin and Company", {*SPELLINGS})
    assert {(x["subject"], x["object"], len(x["claims"])) for x in dossier["facts"]} == {
        ("Harbin and Company", "Ada Roth", 2),
        ("Harbin and Company", "Ben Voss", 1),
        ("Harbin and Company", "Cy Lund", 1),
    }
    findspot.rename(sales, "Ada Roth", "Ada Roth-Lund")
    assert len(findspot.undo(sales, 2, together=True)["undone"]) == 3
    assert sellers(sales) == before
    assert [x["about"] for x in findspot.decisions(sales)] == ["“Ada Roth” as “Ada Roth-Lund”"]


def test_a_group_is_merged_whole_or_not_at_all(sales):
    findspot.judge(sales, "Harbins", "Harbin and Co", "different", by="Kim")
    with pytest.raises(findspot.Conflict, match=r"Nothing was merged\. Kim judged"):
        findspot.merge(sales, SPELLINGS)
    with pytest.raises(findspot.BadArgument, match="two or more"):
        findspot.merge(sales, "Harbins", "HARBINS")
    with pytest.raises(findspot.BadArgument, match="placeholder"):
        findspot.merge(sales, "Harbins", "Harbin Geneva", "Private collection")
    assert len(findspot.decisions(sales)) == 1


def test_unlike_names_are_merged_if_a_person_lists_them_all(case, write):
    names = "A. Roth", "Ada Roth", "Anna Roth", "Mrs Lund"
    findspot.load(case, write("a.csv", "subject,predicate,object", *(f"{x},met,Bo" for x in names)))
    assert len(findspot.merge(case, names)["judgements"]) == 3
    assert len(edges(case, "MET")) == 1


def test_a_name_and_a_type_show_everywhere_and_outlive_a_reload(sales, write, tmp_path):
    findspot.rename(sales, "Harbin & Co.", "Harbin Brothers")
    findspot.set_type(sales, ["Harbin Brothers", "Harbins"], "Auction house")
    assert findspot.set_type(sales, "Harbin Geneva", "AUCTION HOUSE")[0]["about"].endswith("house”")
    findspot.load(sales, write("sales.csv", *SALES, "Harbin & Co.,sold_to,Eve,Person"))
    labelled = run_cypher(sales.connect(), "MATCH (e:AuctionHouse&!Person) RETURN e.name AS name")
    assert {x["name"] for x in labelled} == {"Harbin Brothers", "Harbins", "Harbin Geneva"}
    assert findspot.show(sales, "Harbin & Co.")["types"] == ["Auction house"]
    assert [x["name"] for x in findspot.find(sales, "brothers")] == ["Harbin Brothers"]
    [[step]] = findspot.paths(sales, "Harbin Brothers", "Eve")[0]
    assert step["subject"] == "Harbin Brothers"
    assert findspot.to_networkx(sales).nodes["Harbin Brothers"]["type"] == "Auction house"
    findspot.export(sales, tmp_path / "out.graphml")
    assert "Auction house" in (tmp_path / "out.graphml").read_text()
    findspot.backup(sales, tmp_path / "case.findspot")
    held = dump(sales.connect())
    run_cypher(sales.connect(), "MATCH (n) DETACH DELETE n")
    sales.close()
    findspot.restore(sales, tmp_path / "case.findspot")
    assert dump(sales.connect()) == held


def test_the_last_name_stands_and_stays_with_the_spelling_that_was_renamed(sales):
    findspot.rename(sales, "Harbins", "Harbin's")
    findspot.judge(sales, "Harbin & Co.", "Harbin's", "same")
    assert findspot.show(sales, "Harbin & Co.")["name"] == "Harbin's"
    findspot.rename(sales, "Harbin & Co.", "Harbin Ltd")
    assert [x["about"] for x in findspot.undo(sales)["restored"]] == ["“Harbins” as “Harbin's”"]
    findspot.undo(sales)
    assert sellers(sales) >= {"Harbin & Co.", "Harbin's"}


def test_a_name_does_not_keep_a_withdrawn_entity_in_the_case(sales, write):
    findspot.rename(sales, "Harbins", "Harbin's")
    findspot.withdraw(sales, "sales.csv")
    assert not findspot.find(sales, "harbin")
    assert [x["orphaned"] for x in findspot.decisions(sales)] == [True]
    findspot.load(sales, write("sales.csv", *SALES))
    assert "Harbin's" in sellers(sales)


@pytest.mark.parametrize(
    ("name", "new", "cause"),
    [
        ("Harbins", "harbin geneva", "Another entity is called “Harbin Geneva”"),
        ("Private collection", "Mr X", "no one in particular"),
        ("Harbins", " ", "new name is missing"),
        ("Harbins", "Harbins", "already called"),
    ],
)
def test_a_name_that_would_mislead_is_refused(sales, name, new, cause):
    with pytest.raises(findspot.FindspotError, match=cause):
        findspot.rename(sales, name, new)


def test_a_branch_stays_apart_with_a_fact_that_goes_with_the_judgement(sales):
    said = printed(sales, "judge", "Harbin Geneva", "Harbin & Co.", "branch-of", "--by", "Kim")
    assert "“Harbin Geneva” is a branch of “Harbin & Co.”" in said
    assert edges(sales, "BRANCH_OF") == {("Harbin Geneva", "branch of", "Harbin & Co.")}
    assert [x["decision"] for x in findspot.decisions(sales)] == ["branch of"]
    with pytest.raises(findspot.Conflict, match="Undo that first"):
        findspot.judge(sales, "Harbin & Co.", "Harbin Geneva", "same", overrule=True)
    findspot.judge(sales, "Harbins", "Harbin Geneva", "same")
    with pytest.raises(findspot.Conflict, match="Kim judged"):
        findspot.judge(sales, "Harbins", "Harbin & Co.", "same")
    findspot.judge(sales, "Harbin Geneva", "Harbin & Co.", "undo")
    assert not edges(sales, "BRANCH_OF")
    assert [x["title"] for x in findspot.sources(sales)] == ["sales.csv"]


def test_a_claim_by_hand_may_be_all_new_and_goes_with_its_source(sales, notices, tmp_path):
    told = {"source": "Letter 7", "locator": "p. 2", "date": "c. 1970", "by": "Kim"}
    claim = findspot.add_claim(sales, "ada roth", "lent to", "Ida Marsh", quote="to Ida", **told)
    assert (claim["subject"], claim["locator"]) == ("Ada Roth", "p. 2, recorded by Kim")
    assert notices[-2:] == [
        "“Ida Marsh” is new to the case.",
        "The predicate “lent to” is new to the case.",
    ]
    assert edges(sales, "LENT_TO") == {("Ada Roth", "lent to", "Ida Marsh")}
    with pytest.raises(findspot.Conflict, match="already recorded"):
        findspot.add_claim(sales, "Ada Roth", "lent to", "Ida Marsh", quote="to Ida", **told)
    findspot.add_claim(sales, "Ada Roth", "died", "1988", source="Obituary")
    findspot.add_claim(sales, "Ida Marsh", "height", "007", value=True, source="Letter 7")
    findspot.add_claim(sales, "Harbins", "sold to", "Ada Roth", stance="denied", source="Letter 7")
    assert findspot.show(sales, "Harbins")["contradictions"]
    findspot.export(sales, tmp_path / "out.csv")
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert {x["value"] for x in rows} >= {"1988", "007"}
    assert findspot.withdraw(sales, "Letter 7")["decisions"] == 3
    assert [x["about"] for x in findspot.decisions(sales)] == ["Ada Roth, died: 1988"]
    assert not findspot.find(sales, "Ida")


@pytest.mark.parametrize(
    ("link", "source", "cause"),
    [
        (("A", "met", "B"), " ", "needs a source"),
        (("A", "met", ""), "X", "needs a subject"),
        (("A", "died", "banana"), "X", "banana"),
        (("A", "type", "Person"), "X", "set_type"),
    ],
)
def test_a_faulty_claim_is_refused(sales, link, source, cause):
    with pytest.raises(findspot.FindspotError, match=cause):
        findspot.add_claim(sales, *link, source=source)
    assert not findspot.decisions(sales)


def test_the_commands_say_what_they_did(sales):
    assert "Merged 3 names as “Harbins”." in printed(
        sales, "merge", *SPELLINGS, "--name", "Harbins"
    )
    assert "Named “Cy Lund” as “Cyrus Lund”." in printed(sales, "rename", "Cy Lund", "Cyrus Lund")
    assert "Typed “Di Marsh” as “Person”." in printed(sales, "set-type", "Di Marsh", "person")
    said = printed(sales, "add-claim", "Cy Lund", "met", "Di Marsh", "--source", "Diary")
    assert "Cyrus Lund met Di Marsh" in said
