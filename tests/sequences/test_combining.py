"""Taking in a colleague's backup. The colleague works first, on the same server."""

import random
from contextlib import contextmanager
from itertools import combinations, count

import pytest

import findspot
from tests.cli.support import printed
from tests.drawing import catalogue
from tests.readings import ids, read_as
from tests.support import dump, edges, run_cypher

HEAD = "subject,predicate,object"
LEDGER = (
    HEAD,
    *("Giulio Varro,sold to,Anna Keller", "G. Varro,knew,Otto Lenz", "Varro,knew,Paul Brandt"),
    *("Paul Brandt,sold to,Otto Lenz", "A. Keller,knew,Ida Roth"),
)
LEAD = "Giulio Varro", "sold to", "Otto Lenz"


@pytest.fixture
def colleague(database, tmp_path):
    """Opens another case, which leaves only its backup. It may start from a backup."""
    numbers = count()

    @contextmanager
    def working(name="kim", start=None):
        with findspot.Case(tmp_path / f"{name} {next(numbers)}") as theirs:
            if start:
                findspot.restore(theirs, start)
            yield theirs
            findspot.backup(theirs, tmp_path / f"{name}.findspot", overwrite=True)
        run_cypher(database, "MATCH (n) DETACH DELETE n")

    return working


@pytest.fixture
def kim(tmp_path):
    return tmp_path / "kim.findspot"


def graph(case):
    """All that is stored but the history, which keeps its undoings."""
    return [row for row in dump(case.connect()) if not row.startswith("(['Decision']")]


def standing(case):
    return {(x["decision"], x["about"], x["by"]) for x in findspot.decisions(case)}


def test_sources_count_once_decisions_keep_their_authors_and_all_is_undone(
    colleague, case, kim, write, tmp_path
):
    with colleague() as theirs:
        letters = write("letters.csv", HEAD, "Ida Roth,lent to,Eve Lund")
        pots = catalogue(tmp_path, [1])
        findspot.load(theirs, write("kim/book.csv", *LEDGER), letters, pots)
        findspot.merge(theirs, "Giulio Varro", "G. Varro", name="Giulio Varrò", by="Kim")
        findspot.confirm(theirs, "Varro", "sold to", "Ida Roth", source="Invoice 1", by="Lee")
        findspot.judge(theirs, "Eve Lund", "Ida Roth", "part of", by="Kim")
        findspot.link(
            theirs, "Otto Lenz", "7", write("ulan.csv", "id,name", "7,Otto Lenz"), by="Kim"
        )
        findspot.save_query(theirs, "all", "MATCH (e:Entity) RETURN e.name")
        told = standing(theirs)
    findspot.load(case, write("ledger.csv", *LEDGER))
    findspot.link(case, "Ida Roth", "8", write("ulan.csv", "id,name", "8,Ida Roth"), by="Me")
    before, mine = graph(case), standing(case)
    plan = findspot.combine(case, kim, dry_run=True)
    assert graph(case) == before
    done = findspot.combine(case, kim, by="Me")
    assert {**done, "number": None} == plan
    assert (done["sources"], done["shared"]) == (["catalogue.csv", "letters.csv"], 1)
    assert (done["decisions"], done["authors"], done["conflicts"]) == (5, ["Kim", "Lee"], [])
    assert standing(case) == told | mine | {("combined", "kim.findspot", "Me")}
    facts = findspot.show(case, "G. Varro")["facts"]
    assert [(x["subject"], len(x["claims"])) for x in facts] == [("Giulio Varrò", 1)] * 2
    assert all(findspot.show(case, x)["authorities"] for x in ("Otto Lenz", "Ida Roth"))
    assert len([*(case.folder / "pictures").iterdir()]) == 1
    after = dump(case.connect())
    assert "nothing more to add" in printed(case, "combine", kim)
    assert dump(case.connect()) == after
    findspot.undo(case)
    assert (graph(case), standing(case)) == (before, mine)
    assert not [*(case.folder / "pictures").iterdir(), *(case.folder / "queries").iterdir()]
    assert findspot.combine(case, kim)["decisions"] == 5


def test_conflicts_are_listed_and_yours_stand_until_you_take_theirs(
    colleague, case, kim, write, notices
):
    with colleague() as theirs:
        findspot.load(theirs, write("ledger.csv", *LEDGER))
        findspot.judge(theirs, "Anna Keller", "A. Keller", "same", by="Kim")
        findspot.judge(theirs, "Varro", "G. Varro", "same", by="Kim")
        findspot.reject(theirs, *LEAD, note="They never met", by="Kim")
        findspot.rename(theirs, "Ida Roth", "Ida Roth-Lund", by="Kim")
        findspot.set_type(theirs, "Otto Lenz", "Person", by="Kim")
        (theirs.folder / "watch-list.txt").write_text("Otto Lenz\n")
    findspot.load(case, write("ledger.csv", *LEDGER))
    findspot.judge(case, "Anna Keller", "A. Keller", "different", by="Me")
    findspot.judge(case, "Giulio Varro", "G. Varro", "same", by="Me")
    findspot.judge(case, "Giulio Varro", "Varro", "different", by="Me")
    findspot.confirm(case, "G. Varro", *LEAD[1:], source="Invoice", by="Me")
    findspot.rename(case, "Ida Roth", "Ida Maria Roth", by="Me")
    findspot.set_type(case, "Otto Lenz", "Person", by="Me")
    before = dump(case.connect())
    done = findspot.combine(case, kim)
    assert [x["number"] for x in done["conflicts"]] == [1, 3, 4, 5, None]
    assert "Otto Lenz" in done["conflicts"][-1]["theirs"]
    assert done["conflicts"][2]["theirs"].endswith("(They never met)")
    assert (done["number"], dump(case.connect())) == (None, before)
    assert "--take 4" in " ".join(printed(case, "combine", kim).split())
    with pytest.raises(findspot.NotFound):
        findspot.combine(case, kim, take=[1, 6])
    before, mine = graph(case), standing(case)
    done = findspot.combine(case, kim, take=[1, 5])
    assert (len(done["conflicts"]), findspot.show(case, "Ida Roth")["name"]) == (3, "Ida Roth-Lund")
    assert len(findspot.undo(case, done["number"])["restored"]) == 2
    assert (graph(case), standing(case)) == (before, mine)
    assert len(findspot.combine(case, kim, take=4)["conflicts"]) == 4
    assert ("rejected", " ".join(LEAD), "Kim") in standing(case)
    findspot.undo(case)
    assert any("had given way, and does not come back" in notice for notice in notices)


def test_their_hidden_names_and_their_notes_are_never_dropped_unsaid(colleague, case, kim, write):
    ledger = write("ledger.csv", *LEDGER)
    objects = write("objects.csv", "title,provenance", 'Cup,"Ada Roth, Basel, 1950"')
    with colleague() as theirs:
        findspot.load(theirs, ledger, objects)
        findspot.redactions(theirs, hide=["Cup", "Quill", "Ida Roth"], show="Otto Lenz")
        findspot.mark_researched(theirs, "Cup", "The licence is forged", by="Kim")
        findspot.mark_researched(theirs, "Cup", "Asked in Basel", by="Kim")
        findspot.reject(theirs, *LEAD, note="They never met", by="Kim")
    findspot.load(case, ledger, objects)
    findspot.redactions(case, show="Ida Roth")
    findspot.mark_researched(case, "Cup", "The file is clean", by="Me")
    findspot.reject(case, *LEAD, by="Me")

    def hidden():
        return {row["name"] for row in findspot.redactions(case, hidden=True)["names"]}

    def notes():
        return [
            line.partition(" (")[0] for line in findspot.researched(case)[0]["note"].split("\n")
        ]

    assert "2 names to hide" in " ".join(printed(case, "combine", kim, "--dry-run").split())
    assert "Cup" not in hidden()
    done = findspot.combine(case, kim)
    assert {"Cup", "Quill", "Otto Lenz"} <= hidden() and "Ida Roth" not in hidden()
    assert notes() == ["Asked in Basel", "The file is clean", "The licence is forged"]
    assert [x["theirs"][-16:] for x in done["conflicts"]] == [
        "(They never met)",
        "hidden",
        "show “Otto Lenz”",
    ]
    assert findspot.combine(case, kim)["number"] is None
    findspot.undo(case, done["number"])
    assert notes() == ["The file is clean"] and "Cup" in hidden()


def test_work_goes_back_and_forth_and_an_undo_on_either_side_is_a_conflict(
    colleague, case, kim, write, tmp_path
):
    mine = tmp_path / "me.findspot"
    with colleague("me") as first:
        findspot.load(first, write("ledger.csv", *LEDGER))
        findspot.judge(first, "Giulio Varro", "G. Varro", "same", by="Me")
        findspot.judge(first, "Anna Keller", "A. Keller", "same", by="Me")
    with colleague(start=mine) as theirs:
        findspot.undo(theirs, 1, by="Kim")
        findspot.note(theirs, *LEAD, "Ask in Basel", by="Kim")
    with colleague("me", start=mine) as second:
        findspot.undo(second, 2, by="Me")
        done = findspot.combine(second, kim)
        assert done["decisions"] == 1
        assert [(x["yours"][:10], x["theirs"][:17]) for x in done["conflicts"]] == [
            ("same, by M", "taken back by Kim"),
            ("taken back", "same, by Me on 20"),
        ]
    findspot.restore(case, kim)
    back = findspot.combine(case, mine)
    assert (back["number"], len(back["conflicts"])) == (None, 2)
    findspot.judge(case, "Giulio Varro", "G. Varro", "different", by="Lee")
    told = [x["yours"] for x in findspot.combine(case, mine)["conflicts"]]
    assert told[-1].startswith("taken back by Kim, and now different, by Lee")
    findspot.judge(case, "Giulio Varro", "G. Varro", "same", overrule=True, by="Lee")
    assert len(findspot.combine(case, mine)["conflicts"]) == 1


def test_reviews_are_compared_claim_by_claim_and_corrections_come_whole(
    colleague, case, kim, tmp_path
):
    links = [(f"Dealer {n}", "sold to", f"Buyer {n}", 0.9 - n / 100) for n in range(4)]
    with colleague() as theirs:
        read_as(theirs, tmp_path / "a.txt", *links)
        claims = ids(findspot.unreviewed(theirs))
        findspot.review(theirs, "accept", claims[:3], by="Kim")
        findspot.correct(theirs, claims[3], predicate="lent to", by="Kim")
    read_as(case, tmp_path / "a.txt", *links)
    findspot.review(case, "reject", claims[0], by="Me")
    findspot.review(case, "accept", claims[1], by="Me")
    before = graph(case)
    done = findspot.combine(case, kim)
    assert [x["claim"] for x in done["conflicts"]] == claims[:1]
    assert {s for s, _, _ in edges(case, "SOLD_TO")} == {"Dealer 1", "Dealer 2"}
    assert edges(case, "LENT_TO") == {("Dealer 3", "lent to", "Buyer 3")}
    assert {x["id"]: x["by"] for x in findspot.reviews(case)} == dict(
        zip(claims, ["Me", "Me", "Kim", "Kim"], strict=True)
    )
    assert findspot.combine(case, kim)["number"] is None
    taken = findspot.combine(case, kim, take=claims[0][:8])
    assert len(edges(case, "SOLD_TO")) == 3
    findspot.undo(case, taken["number"])
    findspot.undo(case, done["number"])
    assert graph(case) == before


def test_versions_of_a_file_are_never_mixed_and_namesakes_are_told_apart(
    colleague, case, kim, write
):
    with colleague() as theirs:
        resaved = write("kim/ledger.csv", *(row.replace(",", ";") for row in LEDGER))
        edited = write("kim/loans.csv", HEAD, "Al,lent to,Bo", "Cy,lent to,Di", "Ed,lent to,Flo")
        findspot.load(theirs, resaved, edited, write("kim/notes.csv", HEAD, "Al,met,Cy"))
        findspot.confirm(theirs, "Al", "met", "Bo", source="notes.csv")
    loans = write("loans.csv", HEAD, "Al,lent to,Bo", "Cy,lent to,Di", "Ed,lent to,Fay")
    findspot.load(case, write("ledger.csv", *LEDGER), loans, write("notes.csv", HEAD, "Bo,met,Di"))
    done = findspot.combine(case, kim)
    assert (done["sources"], done["shared"], done["claims"]) == (["kim/notes.csv"], 1, 2)
    assert [x["about"] for x in done["conflicts"]] == ["loans.csv"]
    assert findspot.combine(case, kim)["number"] is None
    assert findspot.withdraw(case, "kim/notes.csv")["claims"] == 2
    assert edges(case, "MET") == {("Bo", "met", "Di")}


def test_an_undo_keeps_what_another_backup_or_a_later_load_also_brought(
    colleague, case, kim, write, tmp_path
):
    ledger, letters = write("ledger.csv", *LEDGER), write("letters.csv", HEAD, "Al,met,Bo")
    with colleague() as theirs:
        findspot.load(theirs, ledger, letters)
        findspot.judge(theirs, "Giulio Varro", "G. Varro", "same", by="Kim")
    with colleague("lee", start=kim) as theirs:
        findspot.reject(theirs, *LEAD, by="Lee")
    first = findspot.combine(case, kim)["number"]
    second = findspot.combine(case, tmp_path / "lee.findspot")["number"]
    findspot.load(case, letters)
    findspot.undo(case, first)
    assert {by for _, _, by in standing(case)} >= {"Kim", "Lee"}
    assert len(findspot.sources(case)) == 2
    findspot.undo(case, second)
    assert [x["paths"] for x in findspot.sources(case)] == [[str(letters)]]
    assert not standing(case)


def test_their_correction_of_a_holding_comes_with_its_statement(colleague, case, kim, write):
    table = "id,title,provenance", '7,Cup,"Ada Roth, Basel, 1950; sold to Ben Voss, 1960"'
    with colleague() as theirs:
        findspot.load(theirs, write("objects.csv", *table))
        findspot.extract(theirs)
        findspot.correct_holding(theirs, "Cup", holder="Ben Voss", to="Benedikt Voss")
        told = edges(theirs, "SOLD_TO")
    assert findspot.combine(case, kim)["decisions"] == 1
    assert edges(case, "SOLD_TO") == told == {("Ada Roth", "sold to", "Benedikt Voss")}
    findspot.undo(case, 1)
    assert edges(case, "SOLD_TO") == {("Ada Roth", "sold to", "Ben Voss")}


def test_a_reply_that_rests_on_your_export_adds_only_its_news(
    colleague, case, kim, write, tmp_path
):
    with colleague("me") as first:
        findspot.load(first, write("ledger.csv", *LEDGER))
        findspot.export(first, tmp_path / "mine.xlsx")
    with colleague() as theirs:
        findspot.load(theirs, tmp_path / "mine.xlsx")
        findspot.confirm(theirs, *LEAD, source="Invoice")
    findspot.restore(case, tmp_path / "me.findspot")
    done = findspot.combine(case, kim)
    assert (done["claims"], done["sources"]) == (1, [])
    assert findspot.combine(case, kim)["number"] is None


@pytest.mark.parametrize("seed", range(3))
def test_no_mix_of_judgements_overturns_one_of_yours(colleague, case, kim, write, seed):
    rng, names = random.Random(seed), ["Lund", "A. Lund", "Ada Lund", "Ada M. Lund", "A. M. Lund"]
    rows = write("ties.csv", HEAD, *(f"{name},met,Bo" for name in names))

    def judge_some(own, by):
        findspot.load(own, rows)
        pairs = rng.sample([*combinations(names, 2)], 4)
        lines = (f"{a},{b},{rng.choice(['same', 'different'])}" for a, b in pairs)
        return findspot.judge_file(own, write("j.csv", "left,right,judgement", *lines), by=by)

    with colleague() as theirs:
        judge_some(theirs, "Kim")
    mine, before = judge_some(case, "Me")["judged"], graph(case)
    number = findspot.combine(case, kim)["number"]
    for row in (*mine, *findspot.judgements(case)):
        left, right = (findspot.show(case, row[end])["key"] for end in ("left_key", "right_key"))
        assert (left == right) == (row["judgement"] == "same")
    assert findspot.combine(case, kim)["number"] is None
    findspot.undo(case, number)
    assert graph(case) == before
