"""A decision holds what was typed, and an undo restores the word before it."""

from datetime import UTC, datetime

import pytest

import findspot
from findspot import FindspotError
from tests.support import dump, edges, findspot_command, run_cypher, sale

ROWS = [
    *("Giulio Varro,sold to,Anna Keller", "Giulio Varro,sold to,Dario Pell"),
    *("G. Varro,knew,Otto Lenz", "Varro,knew,Paul Brandt", "Paul Brandt,sold to,Otto Lenz"),
]
PAIR = "G. Varro", "Giulio Varro"


@pytest.fixture
def loaded(case, write):
    findspot.load(case, write("ledger.csv", *ROWS))
    return case


def words(case):
    return [(row["judgement"], row["by"]) for row in findspot.judgements(case)]


def test_verdicts_stay_with_the_typed_name_when_a_merge_is_undone(loaded):
    findspot.judge(loaded, *PAIR, "same")
    findspot.confirm(loaded, "G. Varro", "sold to", "Paul Brandt", source="Invoice 12")
    findspot.reject(loaded, "g. varro", "sold to", "Otto Lenz")
    findspot.note(loaded, "Anna Keller", "knew", "G. Varro", text="Ask her")
    findspot.judge(loaded, *PAIR, "undo")
    assert {s for s, _, o in edges(loaded, "SOLD_TO") if o == "Paul Brandt"} == {"G. Varro"}
    assert [(v["subject"], v["object"]) for v in findspot.verdicts(loaded)] == [
        ("G. Varro", "Paul Brandt"),
        ("G. Varro", "Otto Lenz"),
        ("Anna Keller", "G. Varro"),
    ]


def test_a_link_stays_with_the_typed_name_when_a_merge_is_undone(loaded, write):
    findspot.judge(loaded, *PAIR, "same")
    findspot.link(loaded, "G. Varro", "7", write("register.csv", "id,name", "7,Giulio Varro"))
    findspot.judge(loaded, *PAIR, "undo")
    assert [bool(findspot.show(loaded, name)["authorities"]) for name in PAIR] == [True, False]


@pytest.mark.parametrize("word", ["same", "unsure"])
def test_different_is_replaced_only_by_overruling_and_comes_back(loaded, word):
    findspot.judge(loaded, *PAIR, "different", by="Kim")
    with pytest.raises(FindspotError, match=r"Kim judged .* different.*overrule=True"):
        findspot.judge(loaded, *PAIR, word, by="Lee")
    findspot.judge(loaded, *PAIR, word, by="Lee", overrule=True)
    assert words(loaded) == [(word, "Lee")]
    undone = findspot.judge(loaded, *PAIR, "undo")
    assert (undone["undid"]["by"], undone["restored"]["decision"]) == ("Lee", "different")
    findspot.merge_above(loaded, 0.5)
    assert ("different", "Kim") in words(loaded)
    assert findspot.show(loaded, "G. Varro")["key"] != findspot.show(loaded, "Giulio Varro")["key"]


def test_a_file_of_judgements_cannot_replace_different_unasked(loaded, write):
    findspot.judge(loaded, "sold to", "knew", "different", predicates=True)
    file = write("judged.csv", "left,right,judgement", "sold to,knew,same")
    [refused] = findspot.judge_file(loaded, file, predicates=True)["refused"]
    assert "overrule=True" in refused["reason"]


def test_an_undo_that_would_leave_two_both_merged_and_different_is_refused(loaded, database):
    findspot.judge(loaded, *PAIR, "different", by="Kim")
    findspot.judge(loaded, *PAIR, "same", overrule=True)
    for name in PAIR:
        findspot.judge(loaded, name, "Varro", "same")
    before = dump(database)
    with pytest.raises(FindspotError, match="both merged and, as Kim judged, different"):
        findspot.judge(loaded, *PAIR, "undo")
    assert dump(database) == before


def test_a_fast_clock_does_not_put_a_decision_beyond_undoing(loaded, database):
    findspot.judge(loaded, *PAIR, "same")
    findspot.reject(loaded, "Varro", "knew", "Otto Lenz")
    future = datetime(2099, 1, 1, tzinfo=UTC).isoformat()
    run_cypher(database, "MATCH (d:Decision) SET d.at = $at", at=future)
    findspot.judge(loaded, "Anna Keller", "Dario Pell", "different")
    assert [row["left"] in PAIR for row in findspot.undo_judgements(loaded)] == [False]
    findspot.undo_judgements(loaded)
    findspot.reject(loaded, "Varro", "knew", "Otto Lenz", undo=True)
    assert (findspot.judgements(loaded), findspot.decisions(loaded)) == ([], [])


def test_undo_goes_back_through_reviews_and_corrections_in_turn(case, write, read_sales):
    sales = [("Giulio Varro", "Anna Keller"), ("Dario Pell", "Otto Lenz")]
    findspot.load(case, write("article.txt", *(sale(*each) for each in sales)))
    first, second = read_sales(case, *sales)

    def state():
        return {(s, p) for s, p, _ in edges(case, "!UNREVIEWED")}, len(findspot.unreviewed(case))

    steps = [
        lambda: findspot.review(case, "accept", [first]),
        lambda: findspot.correct(case, second, predicate="lent to"),
        lambda: findspot.correct(case, second, predicate="gave to"),
        lambda: findspot.review(case, "accept", [second]),
        lambda: findspot.review(case, "reject", [first, second]),
    ]
    states = [state(), *((step(), state())[1] for step in steps)]
    assert states[3] == ({("Giulio Varro", "sold to"), ("Dario Pell", "gave to")}, 0)
    assert states[4] == ({("Giulio Varro", "sold to"), ("Dario Pell", "sold to")}, 0)
    assert [(findspot.undo(case), state())[1] for _ in steps] == states[-2::-1]
    assert len(findspot.sources(case)) == 2


def test_the_terminal_says_what_was_undone_and_what_stands_again(case, write, read_sales):
    findspot.load(case, write("article.txt", sale("Giulio Varro", "Anna Keller")))
    [id] = read_sales(case, ("Giulio Varro", "Anna Keller"))
    findspot.review(case, "accept", [id], by="Kim")
    findspot.review(case, "reject", [id], by="Lee")
    claim = "Giulio Varro sold to Anna Keller"
    assert findspot_command("review", "undo", id, "--case", case.folder).stdout == (
        f"Undid Lee's “rejected” on {claim}. That restores Kim's “accepted” on {claim}.\n"
    )


def test_undoing_a_merge_gives_back_the_vectors(loaded, database):
    findspot.train(loaded, model="transe")
    before = dump(database)
    findspot.judge(loaded, *PAIR, "same")
    findspot.undo(loaded)
    assert [row for row in dump(database) if "Decision" not in row] == before


def test_undo_takes_back_a_link_and_leaves_the_others(loaded, write):
    register = write("register.csv", "id,name", "7,Giulio Varro", "8,Anna Keller")
    findspot.reject(loaded, "Varro", "knew", "Otto Lenz")
    findspot.link(loaded, "Anna Keller", "8", register)
    findspot.link(loaded, "Giulio Varro", "7", register)
    assert [row["kind"] for row in findspot.undo(loaded)["undone"]] == ["link"]
    names = "Giulio Varro", "Anna Keller"
    assert [bool(findspot.show(loaded, name)["authorities"]) for name in names] == [False, True]
    assert [row["kind"] for row in findspot.decisions(loaded)] == ["link", "verdict"]
    findspot.unlink(loaded, "Anna Keller")
    assert [row["kind"] for row in findspot.decisions(loaded)] == ["verdict"]


@pytest.mark.parametrize("how", ["undo", "reopen"])
def test_undoing_a_rejection_restores_the_confirmations_that_it_replaced(loaded, database, how):
    lead = "Varro", "knew", "Otto Lenz"
    findspot.confirm(loaded, *lead, source="Letter 3", date="1951", quote="my friend Lenz")
    findspot.confirm(loaded, *lead, source="Diary")
    before = [row for row in dump(database) if "Decision" not in row], findspot.decisions(loaded)
    findspot.reject(loaded, *lead)
    assert lead not in edges(loaded, "KNEW")
    if how == "undo":
        assert [row["note"] for row in findspot.undo(loaded)["restored"]] == ["Letter 3", "Diary"]
    else:
        findspot.reject(loaded, *lead, undo=True)
    graph = [row for row in dump(database) if "Decision" not in row]
    assert (graph, findspot.decisions(loaded)) == before


def test_a_confirmation_does_not_return_once_its_work_is_withdrawn(loaded):
    lead = "Varro", "knew", "Otto Lenz"
    findspot.confirm(loaded, *lead, source="Diary, p. 4")
    findspot.confirm(loaded, "Varro", "knew", "Anna Keller", source="Diary")
    rejection = findspot.reject(loaded, *lead)
    findspot.withdraw(loaded, "Diary")
    assert findspot.undo(loaded, rejection["number"])["restored"] == []
    assert lead not in edges(loaded, "KNEW")


def test_a_reopening_stands_only_until_the_next_verdict(loaded):
    lead = "Varro", "knew", "Otto Lenz"
    findspot.reject(loaded, *lead)
    findspot.undo(loaded)
    assert [row["status"] for row in findspot.verdicts(loaded)] == ["undone", "stands"]
    findspot.reject(loaded, *lead)
    assert [row["status"] for row in findspot.verdicts(loaded)] == ["undone", "replaced", "stands"]
