"""Everyday calls read only what they are about, and a case frees what it has cached."""

import gc
import weakref
from unittest.mock import Mock

import pytest

import findspot
from findspot.case.cache import profiles
from findspot.cypher import reader
from findspot.cypher.database import Database, statements
from tests.support import mock_model, run_cypher

OWN = ["Ada Amm,sold to,Ben Bell", "Ben Bell,sold to,Cy Cole", "A. Amm,knew,Cy Cole"]
CALLS = {
    "find": lambda case, _: findspot.find(case, "amm"),
    "show": lambda case, _: findspot.show(case, "Ben Bell"),
    "report": lambda case, folder: findspot.report(case, folder / "ben.html", "Ben Bell"),
    "note": lambda case, _: findspot.note(case, "Ada Amm", "sold to", "Cy Cole", "Ask"),
    "reject": lambda case, _: findspot.reject(case, "Ada Amm", "sold to", "Cy Cole"),
    "confirm": lambda case, _: findspot.confirm(case, "Ada Amm", "knew", "Ben Bell", source="Bill"),
    "judge": lambda case, _: findspot.judge(case, "Ada Amm", "A. Amm", "same"),
}


@pytest.fixture
def hits(monkeypatch):
    """Counts Neo4j's own database hits, by running each statement under PROFILE."""
    counted = []

    def total(plan):
        return plan["dbHits"] + sum(map(total, plan.get("children", ())))

    def profiled(transaction, name, parameters):
        cypher = statements()[name]
        is_plain = cypher.startswith(("SHOW", "CALL db"))
        result = transaction.run(cypher if is_plain else f"PROFILE {cypher}", parameters)
        rows = [dict(record) for record in result]
        counted.append(0 if is_plain else total(result.consume().profile))
        return iter(rows)

    def measure(action):
        counted.clear()
        with monkeypatch.context() as patch:
            patch.setattr(f"{Database.__module__}._rows", profiled)
            action()
        return sum(counted)

    return measure


def test_everyday_calls_do_no_more_work_in_a_larger_case(case, database, write, hits, tmp_path):
    findspot.load(case, write("own.csv", *OWN))

    def work(strangers):
        rows = (f"P{n} Zed,sold to,Q{n % 70} Zed" for n in range(strangers))
        findspot.load(case, write("others.csv", *rows))
        run_cypher(database, "CALL db.prepareForReplanning()")
        case.close()
        case.connect()
        done = {name: hits(lambda f=call: f(case, tmp_path)) for name, call in CALLS.items()}
        for _ in findspot.decisions(case):
            findspot.undo(case)
        return done

    small, large = work(300), work(6000)
    # Each earlier decision costs a few hits, and each of 5,700 more claims would cost one at least.
    assert {name: large[name] for name in CALLS if not 0 < large[name] < small[name] + 1000} == {}


def test_a_confirmation_adds_to_the_cached_record(case, database, write, hits):
    findspot.load(case, write("all.csv", *OWN, *(f"P{n},knew,Q{n}" for n in range(2000))))
    run_cypher(database, "CALL db.prepareForReplanning()")
    assert hits(case.record) > 2000
    findspot.confirm(case, "Ada Amm", "knew", "Ben Bell", source="Bill")
    assert hits(case.record) < 500
    assert len(case.record().claims) == 2004


def test_a_confirmation_does_not_read_the_other_claims_of_a_hub(case, write, monkeypatch):
    findspot.load(case, write("all.csv", *OWN, *(f"Ada Amm,knew,Q{n}" for n in range(50))))
    monkeypatch.setattr(reader, "claim_from", read := Mock(wraps=reader.claim_from))
    findspot.confirm(case, "Ada Amm", "sold to", "Ben Bell", source="Bill")
    # The link's own claim is read for its fact, and again for any denial.
    assert read.call_count <= 2


def test_a_merge_keeps_the_cached_profiles_of_its_parts(case, write):
    findspot.load(case, write("own.csv", *OWN))
    before = profiles(case.record())
    for pair in ("Ada Amm", "A. Amm"), ("Ben Bell", "Cy Cole"):
        findspot.judge(case, *pair, "same")
        assert profiles(case.record().apart) is before
    assert (len(before), len(profiles(case.record()))) == (4, 2)
    findspot.load(case, write("more.csv", "Dee Dunn,knew,Cy Cole"))
    assert len(profiles(case.record().apart)) == 5


def test_closing_a_case_frees_its_record(case, write):
    findspot.load(case, write("own.csv", *OWN))
    findspot.centrality(case), findspot.resolve(case)
    held = [weakref.ref(case.record()), weakref.ref(case.record().view().graph)]
    case.close()
    gc.collect()
    assert [each() for each in held] == [None, None]


def test_a_case_shows_what_it_holds(case, write):
    assert repr(case).endswith(": not made yet>")
    findspot.load(case, write("own.csv", *OWN))
    assert repr(case).endswith(": 3 claims from 1 source, not trained>")


def test_names_too_long_for_the_index_are_found(case, write):
    aliases = (f"Ada Amm,Alias {n:05} {'x' * 30}" for n in range(1000))
    mapping = ("[entities.a]", 'name = "{A}"', "[[claims]]", 'subject = "a"')
    mapping += ('predicate = "alias"', 'text = "{B}"')
    findspot.load(case, write("a.csv", "A,B", *aliases), mapping=write("m.toml", *mapping))
    assert [row["name"] for row in findspot.find(case, "00999")] == ["Ada Amm"]
    assert findspot.show(case, f"alias 00999 {'x' * 30}")["name"] == "Ada Amm"


def test_an_unreviewed_claim_gives_a_known_entity_no_name(case, write):
    findspot.load(case, write("own.csv", "Giulio Varro,knew,Cy Cole"))
    findspot.load(case, write("a.txt", "Giulio Varro sold a vase to Anna Keller."))
    with mock_model(("Giulio Varro", "Anna Keller")) as (url, _):
        findspot.extract(case, only="relations", model="tiny", endpoint=f"{url}/v1")
    assert len(findspot.unreviewed(case)) == 1
    assert [row["claims"] for row in findspot.find(case, "varro")] == [1]
    assert findspot.find(case, "keller") == []
