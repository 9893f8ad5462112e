"""What was corrected, withdrawn or taken back does not return by way of a colleague."""

import pytest

import findspot
from tests.support import edges, run_cypher

TIES = (
    "subject,predicate,object,citation",
    *("Luca Bassi,knew,Anna Keller,Diary", "G. Varro,knew,Otto Lenz,Diary"),
    *("Giulio Varro,knew,Anna Keller,Weiss 1999", 'Otto Lenz,knew,Anna Keller,"Weiss 1999, p. 4"'),
)
CORRECTED = [row.replace("Bassi", "Basso") for row in TIES]


@pytest.fixture
def reply(case, write, tmp_path):
    """Returns the export of a colleague who has only this case's export, and confirms one lead."""
    findspot.load(case, write("ties.csv", *TIES))

    def start_again():
        run_cypher(case.connect(), "MATCH (n) DETACH DELETE n")
        case.close()

    def replied():
        findspot.export(case, tmp_path / "mine.xlsx")
        findspot.backup(case, tmp_path / "mine.findspot")
        start_again()
        findspot.load(case, tmp_path / "mine.xlsx")
        findspot.confirm(case, "Luca Bassi", "knew", "Otto Lenz", source="Letter", by="Kim")
        findspot.export(case, tmp_path / "theirs.csv")
        start_again()
        findspot.restore(case, tmp_path / "mine.findspot")
        return tmp_path / "theirs.csv"

    return replied


def test_a_reply_undoes_no_correction_and_its_confirmations_follow(case, reply, write):
    theirs = reply()
    findspot.load(case, write("ties.csv", *CORRECTED))
    before = edges(case, "KNEW")
    assert findspot.load(case, theirs)["claims"] == 1
    assert edges(case, "KNEW") == before | {("Luca Basso", "knew", "Otto Lenz")}


def test_a_confirmation_that_was_undone_stays_out_whatever_its_names(case, reply, write):
    findspot.judge(case, "Giulio Varro", "G. Varro", "same")
    for name in ("G. Varro", "Giulio Varro", "Luca Bassi"):
        findspot.confirm(case, "Anna Keller", "knew", name, source=f"File on {name}")
    theirs = reply()
    findspot.load(case, write("ties.csv", *CORRECTED))
    for _ in range(3):
        findspot.undo(case)
    findspot.load(case, theirs)
    assert "Anna Keller" not in {subject for subject, _, _ in edges(case, "KNEW")}


@pytest.mark.parametrize("how", ["export", "split"])
def test_a_withdrawn_work_stays_out(case, reply, write, notices, how):
    theirs = reply()
    findspot.withdraw(case, "Weiss 1999")
    parts = write("ties.csv", *TIES[:3]), write("more.csv", TIES[0], *TIES[3:], "Al,knew,Bo,")
    findspot.load(case, *([theirs] if how == "export" else parts))
    assert {s for s, _, o in edges(case, "KNEW") if o == "Anna Keller"} == {"Luca Bassi"}
    assert any("left out 2 claims, as you withdrew Weiss 1999" in notice for notice in notices)
