"""What the pages learn of a case without reading its record."""

import pytest

import findspot
from findspot.api.overview import best_attested, facts_between, first_neighbours, has_prose

LEDGER = [
    "subject,predicate,object,subject_type,object_type",
    "Ada,sold to,Ben,Person,Dealer",
    "Ada,knew,Cy,Person,Collector",
    "Ben,paid,Cy,Dealer,Collector",
    "Ben,gave to,Louvre,Dealer,Museum",
    *(f"Unknown,owned,Vase {n},," for n in range(9)),
]


@pytest.fixture
def ledger(case, write, monkeypatch):
    findspot.load(case, write("ledger.csv", *LEDGER))
    monkeypatch.setattr(case, "record", lambda *_: pytest.fail("The whole record was read."))
    return case


def test_the_overview_counts_and_follows_a_decision(ledger):
    before = findspot.overview(ledger)
    assert before["claims"] == findspot.sources(ledger)[0]["claims"]
    assert (before["sources"], before["trained"], before["stale"]) == (1, False, False)
    findspot.confirm(ledger, "Ada", "knew", "Ben", source="A letter")
    after = findspot.overview(ledger)
    assert (after["claims"], after["sources"]) == (before["claims"] + 1, 2)
    assert after["revision"] != before["revision"]


def test_the_best_attested_are_no_placeholders(ledger):
    assert [row["name"] for row in best_attested(ledger, 1)] == ["Ben"]


def test_namesakes_have_neighbours_and_a_pair_has_its_facts(ledger):
    ada, ben = (findspot.find(ledger, name)[0]["key"] for name in ("Ada", "Ben"))
    assert first_neighbours(ledger, [ada]) == {ada: ["Ben", "Cy"]}
    assert [fact["predicate"] for fact in facts_between(ledger, ben, ada)] == ["sold to"]


def test_prose_is_noticed_while_it_is_in_the_case(case, write):
    findspot.load(case, write("ledger.csv", *LEDGER))
    assert not has_prose(case)
    findspot.load(case, write("note.txt", "Ada sold the vase to Ben. He kept it."))
    assert has_prose(case)
    findspot.load(case, write("objects.csv", "title,provenance", 'Vase,"Ada, Rome; Ben, 1950."'))
    findspot.withdraw(case, "note.txt")
    assert has_prose(case)
    findspot.withdraw(case, "objects.csv")
    assert not has_prose(case)
