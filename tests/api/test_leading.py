import pytest

import findspot
from findspot import FindspotError
from findspot.case.models import STALE
from tests.support import edges, listed, triple


@pytest.mark.parametrize("model", ["combined", "graphsage", "transe", "rules", "popularity"])
def test_no_lead_is_a_linked_pair_a_self_loop_or_a_placeholder(trained, model):
    linked = {frozenset(fact[::2]) for fact in edges(trained, "!PREDICTED")}
    pairs = [frozenset(lead[::2]) for lead in listed(trained, model=model, top=50)]
    assert len(set(pairs)) == 50
    assert linked.isdisjoint(pairs)
    assert all(len(pair) == 2 and "Private collection" not in pair for pair in pairs)


def test_evidence_is_made_of_facts_with_their_sources(trained):
    facts, leads = edges(trained, "!PREDICTED"), findspot.find_leads(trained, top=10)
    steps = [step for lead in leads for path in lead["evidence"]["paths"] for step in path]
    assert steps
    assert set(map(triple, steps)) <= facts
    assert all(step["claims"][0]["locator"].startswith("row ") for step in steps)
    assert all(sum(lead["evidence"]["shares"].values()) == pytest.approx(1) for lead in leads)
    assert all(lead["predicted"] and 0 <= lead["hit_rate"] <= 1 for lead in leads)


def test_any_part_of_a_lead_can_be_fixed(trained):
    [best] = listed(trained, top=1)
    for place, part in enumerate(("subject", "predicate", "object")):
        found = listed(trained, top=5, **{part: best[place].upper()})
        assert [lead[place] for lead in found] == [best[place]] * 5


def test_the_date_asked_about_changes_the_leads(trained):
    early, late = (listed(trained, predicate="sold_to", at=year) for year in ("1960", "2005"))
    assert listed(trained, predicate="sold_to", at=1960) == early
    assert len(early) == 20
    assert early != late


@pytest.mark.parametrize("model", ["transe", "distmult"])
def test_gds_gives_our_leads(trained, model):
    [(subject, predicate, target)] = listed(trained, model=model, top=1)
    for asked in (
        {},
        {"subject": subject},
        {"subject": subject, "predicate": predicate},
        {"object": target, "predicate": predicate},
    ):
        ours = findspot.find_leads(trained, model=model, top=10, **asked)
        theirs = findspot.find_leads(trained, model=model, top=10, engine="gds", **asked)
        assert len(ours) == 10
        assert [*map(triple, theirs)] == [*map(triple, ours)]
        assert [x["score"] for x in theirs] == pytest.approx([x["score"] for x in ours], rel=1e-3)


def test_gds_scores_the_vectors_in_the_database(trained, database):
    before = listed(trained, model="distmult", engine="gds")
    with database.session() as session:
        session.run("MATCH (v:Embedding) SET v.vector = [x IN v.vector | -x]").consume()
    assert listed(trained, model="distmult", engine="gds") != before


def test_gds_refuses_other_models_by_name(trained):
    with pytest.raises(FindspotError, match="transe and distmult"):
        findspot.find_leads(trained, model="rotate", engine="gds")


def test_a_rejected_lead_never_returns_until_it_is_reopened(trained, write):
    [best] = listed(trained, top=1)
    findspot.rewire(trained, top=5)
    findspot.reject(trained, *best, note="Never met")
    assert best not in edges(trained, "PREDICTED")
    [source] = findspot.sources(trained)
    findspot.withdraw(trained, source["id"])
    findspot.load(trained, *source["paths"])
    assert best not in listed(trained) + listed(trained, subject=best[0], predicate=best[1])
    findspot.reject(trained, *best, undo=True)
    assert listed(trained, top=1) == [best]


def test_a_lead_becomes_a_fact_only_with_a_source(trained):
    [best] = listed(trained, top=1)
    with pytest.raises(FindspotError, match="only with a source"):
        findspot.confirm(trained, *best, source=" ")
    findspot.confirm(trained, *best, source="Invoice 12", date="1971", by="Kim")
    assert best in edges(trained, "!PREDICTED")
    assert best not in listed(trained)
    findspot.withdraw(trained, "Invoice 12")
    assert listed(trained, top=1) == [best]


def test_after_a_load_the_models_say_that_they_are_stale(trained, write, notices):
    first, second = listed(trained, top=2)
    assert STALE not in notices
    rows = [",".join(first), ",".join(second) + ",denied", f"Newcomer,sold_to,{first[0]}"]
    findspot.load(trained, write("new.csv", "subject,predicate,object,stance", *rows))
    assert {first, second}.isdisjoint(listed(trained))
    guesses = findspot.leads(trained, subject="Newcomer")
    assert {(lead["model"], lead["hit_rate"]) for lead in guesses} == {("graphsage", None)}
    assert STALE in notices


def test_doubts_are_cited_facts_and_rules_are_readable(trained):
    doubts, rules = findspot.doubts(trained, top=5), findspot.rules(trained, top=5)
    assert len(doubts) == len(rules) == 5
    assert set(map(triple, doubts)) <= edges(trained, "!PREDICTED")
    assert all(doubt["claims"] for doubt in doubts)
    assert all(rule["support"] >= 2 and 0 < rule["confidence"] <= 1 for rule in rules)
