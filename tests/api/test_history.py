"""Where a case stands, and all that was done to it."""

import pytest

import findspot
from findspot import BadArgument, Conflict, NotFound
from findspot.api.history import can_load_again, load_again
from findspot.api.uploads import LoadOptions, Upload
from findspot.case.log import LOG
from findspot.cypher.reader import Reader
from findspot.presentation.status import caveat, holdings, next_steps, waiting
from tests.readings import ids, links, read_as
from tests.support import edges, findspot_command, findspot_json

LEDGER = [
    "subject,predicate,object,subject_type,stance",
    "Giulio Varrò,sold_to,Anna Keller,Person,",
    "Giulio Varrò,sold_to,Anna Keller,Person,",
    "G. Varrò,sold_to,Otto Lenz,Person,",
    "Otto Lenz,knew,Anna Keller,,",
    "Otto Lenz,paid,Anna Keller,,denied",
]


def told(events):
    return [(event["what"], event["about"], event["state"]) for event in events]


def test_the_status_is_counted_without_the_record_and_its_queues_on_request(
    case, write, tmp_path, monkeypatch
):
    findspot.load(case, write("ledger.csv", *LEDGER))
    with monkeypatch.context() as patched:
        for owner, name in (findspot.Case, "record"), (Reader, "stated"):
            patched.setattr(owner, name, lambda *_: pytest.fail("Claims were read."))
        state = findspot.status(case)
    assert holdings(state).startswith("This case holds 4 entities and 3 facts")
    assert (state["types"], state["predicates"]) == ({"Person": 2}, {"sold_to": 2, "knew": 1})
    assert "have not been counted" in caveat(state)
    assert [task.call for task in next_steps(state)] == ["train"]

    counted = findspot.status(case, count=True)
    assert counted["queues"] == {"duplicates": 1, "objects": 0, "orphaned": 0}
    assert findspot.status(case) == counted
    findspot.judge(case, "G. Varrò", "Giulio Varrò", "different")
    assert "before the last change" in caveat(findspot.status(case))
    assert caveat(findspot.status(case, count=True)) == "Nothing waits for a decision."

    gap = 'Krater,"Anna Keller, Paris, until 1930; Otto Lenz, Bern, 1950."'
    findspot.load(case, write("objects.csv", "title,provenance", gap))
    read_as(case, tmp_path / "affair.txt", *links("sold to", 3))
    findspot.review(case, "reject", ids(findspot.unreviewed(case, top=1)))
    state = findspot.status(case, count=True)
    assert (state["unread"], state["facts"]) == (["objects.csv"], 3)
    # The krater and the article are new. Those whom only a model named do not count yet.
    assert state["entities"] == 6
    assert [task.words for task in waiting(state)] == [
        "2 claims from the texts to review",
        "1 object whose provenance raises an urgent question",
    ]
    assert [task.call for task in next_steps(state)] == ["extract", "review", "train", "backup"]
    assert findspot_json("status", "--case", case.folder) == state


def test_the_history_has_what_stands_and_what_was_taken_back(case, write):
    findspot.load(case, write("ledger.csv", *LEDGER))
    findspot.judge(case, "Giulio Varrò", "G. Varrò", "unsure", by="Kim")
    findspot.judge(case, "Giulio Varrò", "G. Varrò", "same", by="Lee")
    findspot.reject(case, "Anna Keller", "knew", "G. Varrò", note="Never met", by="Kim")
    findspot.undo(case, by="Lee")
    findspot.load(case, write("extra.csv", "Ada,knew,Ben"))
    findspot.withdraw(case, "extra.csv")
    pair, lead = "“Giulio Varrò” and “G. Varrò”", "Anna Keller knew G. Varrò"
    events = findspot.history(case)
    assert told(events) == [
        ("withdrew", "extra.csv", "stands"),
        ("loaded", "extra.csv", "gone"),
        ("undid “rejected”", lead, "stands"),
        ("rejected", lead, "undone"),
        ("same", pair, "stands"),
        ("unsure", pair, "replaced"),
        ("loaded", "ledger.csv", "stands"),
    ]
    assert [x["number"] for x in events if x["number"]] == [findspot.decisions(case)[0]["number"]]

    def whats(*text, **filters):
        return [event["what"] for event in findspot.history(case, *text, **filters)]

    assert whats(by="kim") == ["rejected", "unsure"]
    assert whats("NEVER varro") == ["rejected"]
    assert whats(kind=["load", "withdrawal"], standing=True) == ["withdrew", "loaded"]
    assert whats(about="Giulio Varrò") == ["undid “rejected”", "rejected", "same", "unsure"]
    assert whats(about="Otto Lenz") == []
    with pytest.raises(BadArgument, match="It has: judgement, load, undo, verdict, withdrawal"):
        findspot.history(case, kind="verdicts")
    printed = findspot_command("history", "--by", "Kim", "--case", case.folder).stdout
    assert [word in printed for word in ("Never met", "replaced", "Lee")] == [True, True, False]

    (case.folder / LOG).write_text('["loaded", "cut sh')
    [load] = findspot.history(case, kind="load")
    assert (load["about"], load["at"], load["state"]) == ("ledger.csv", None, "stands")


def test_a_withdrawal_is_undone_with_the_options_of_the_load_while_its_file_lasts(case, write):
    case.create()
    rows = b"subject,predicate,object,date\nAda,met,Ben,03/04/1971\n"
    Upload(case, [("met.csv", rows)]).load(LoadOptions(date_order="mdy"), {})
    outside = write("knew.csv", "Ada,knew,Cy")
    findspot.load(case, outside)
    before = findspot.sources(case)
    knew, met = (findspot.withdraw(case, source["id"])["id"] for source in before)
    for id in knew, met:
        load_again(case, id)
    assert findspot.sources(case) == before
    assert told(findspot.history(case, "met")) == [
        ("loaded", "met.csv", "stands"),
        ("withdrew", "met.csv", "undone"),
        ("loaded", "met.csv", "gone"),
    ]

    for id in knew, met:
        findspot.withdraw(case, id)
    write("knew.csv", "Ada,knew,Di")
    assert not can_load_again(case, knew)
    with pytest.raises(NotFound, match="has changed"):
        load_again(case, knew)
    Upload(case, [("met.csv", b"Ada,met,Eli\n")]).load(LoadOptions(), {})
    with pytest.raises(Conflict, match="now has another"):
        load_again(case, met)
    assert edges(case, "MET") == {("Ada", "met", "Eli")}
