"""A withdrawal takes all that rests on what it names, and says how much first."""

import pytest

import findspot
from findspot import FindspotError
from tests.support import edges, findspot_command, sale

ROWS = [
    'Ada,sold to,Ben,"Ledger A, p. 4"',
    "Ben,sold to,Cy,Ledger A 2",
    "Cy,sold to,Dee,",
    "Ada,met,Eli,",
]


@pytest.fixture
def loaded(case, write):
    findspot.load(case, write("sales.csv", "subject,predicate,object,citation", *ROWS))
    return case


def sellers(case):
    return sorted(f"{seller} {buyer}" for seller, _, buyer in edges(case, "SOLD_TO"))


def test_a_work_takes_its_confirmations_and_the_rows_that_cite_it(loaded):
    findspot.reject(loaded, "Ada", "sold to", "Cy", by="Kim")
    for buyer in "Cy", "Dee":
        findspot.confirm(loaded, "Ada", "sold to", buyer, source="Ledger A")
    assert findspot.withdraw(loaded, "ledger a")["claims"] == 3
    assert sellers(loaded) == ["Ben Cy", "Cy Dee"]
    assert [(v["verdict"], v["status"]) for v in findspot.verdicts(loaded)] == [
        ("rejected", "stands"),
        ("confirmed", "undone"),
        ("confirmed", "undone"),
    ]


def test_a_file_takes_the_leads_that_were_confirmed_on_its_word(loaded, write):
    findspot.load(loaded, letter := write("letter.txt", "Ada sold it to Dee."))
    findspot.confirm(loaded, "Ada", "sold to", "Dee", source="letter.txt")
    findspot.withdraw(loaded, letter)
    assert "Ada Dee" not in sellers(loaded)


def test_a_folder_takes_its_files_but_not_its_neighbours(loaded, write, tmp_path):
    write("box/a.csv", "Eli,sold to,Ben"), write("box/inner/b.csv", "Fay,sold to,Ben")
    write("box/sales.csv", (tmp_path / "sales.csv").read_text().strip())
    findspot.load(loaded, tmp_path / "box", write("box 2/c.csv", "Gus,sold to,Ben"))
    assert findspot.withdraw(loaded, tmp_path / "box")["claims"] == 2
    assert sellers(loaded) == ["Ada Ben", "Ben Cy", "Cy Dee", "Gus Ben"]
    with pytest.raises(FindspotError, match="No source, cited work or folder"):
        findspot.withdraw(loaded, tmp_path / "box")


@pytest.mark.parametrize(("title", "claims"), [("article.txt", 4), ("article.txt (tiny)", 2)])
def test_corrections_go_too_and_the_count_comes_first(case, write, read_sales, title, claims):
    findspot.load(case, write("article.txt", sale("Giulio Varro", "Anna Keller")))
    [id] = read_sales(case, ("Giulio Varro", "Anna Keller"))
    findspot.correct(case, id, predicate="lent to")
    assert findspot.withdraw(case, title, dry_run=True)["claims"] == claims
    assert edges(case, "LENT_TO")
    done = findspot_command("withdraw", title, "--case", case.folder, input="")
    assert done.stderr.startswith(f"Withdrawing {title} takes {claims} claims")
    assert edges(case, "LENT_TO") == set()
    findspot.load(case, write("article.txt", sale("Giulio Varro", "Anna Keller")))
    assert read_sales(case, ("Giulio Varro", "Anna Keller")) == []
    assert edges(case, "LENT_TO")
    findspot.withdraw(case, "article.txt (correction 1)")
    assert [claim["id"] for claim in findspot.unreviewed(case)] == [id]


def test_a_training_outlives_the_source_that_it_was_limited_to(loaded, write, notices):
    findspot.load(loaded, write("first.csv", "Ada,knew,Ben", "Ben,knew,Cy", "Cy,knew,Dee"))
    findspot.train(loaded, scope=findspot.limit_to(sources=["first.csv"]), model="popularity")
    findspot.withdraw(loaded, "first.csv")
    assert findspot.reject(loaded, "Ada", "sold to", "Dee")["verdict"] == "rejected"
    assert findspot.holes(loaded) == []
    findspot.train(loaded, scope=loaded.models.scope(), model="popularity")
    assert "sold to" in {lead["predicate"] for lead in findspot.find_leads(loaded)}
    assert any("“first.csv”, which has gone" in notice for notice in notices)
    with pytest.raises(FindspotError, match="No source is called"):
        findspot.centrality(loaded, scope=findspot.limit_to(sources=["first.csv"]))


def test_a_withdrawn_work_stays_out_when_its_file_is_corrected(loaded, write, notices):
    findspot.withdraw(loaded, "Ledger A")
    for buyer in "Fay", "Gus":
        rows = [*ROWS, f"Dee,sold to,{buyer},"]
        findspot.load(loaded, write("sales.csv", "subject,predicate,object,citation", *rows))
        assert sellers(loaded) == ["Ben Cy", "Cy Dee", f"Dee {buyer}"]
    assert "left out 1 claim, as you withdrew Ledger A" in notices[-1]
