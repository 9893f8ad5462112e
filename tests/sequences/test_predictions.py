"""A link that a source states or denies is no longer a guess, anywhere."""

import pytest

import findspot
from findspot import FindspotError
from tests.support import edges

HEADER = "subject,predicate,object,stance"


@pytest.fixture
def rewired(case, write):
    rows = (f"Dealer {n % 4},sold to,Buyer {n % 7}" for n in range(14))
    findspot.load(case, write("sales.csv", *rows))
    findspot.train(case, model="popularity")
    findspot.rewire(case, top=3)
    return case


@pytest.mark.parametrize("stance", ["asserted", "attributed", "denied"])
def test_a_prediction_goes_while_a_source_speaks_of_it(rewired, write, tmp_path, stance):
    first, *rest = guesses = sorted(edges(rewired, "PREDICTED"))
    findspot.load(rewired, write("later.csv", HEADER, ",".join([*first, stance])))
    assert edges(rewired, "PREDICTED") == {*rest}
    exported = findspot.export(rewired, tmp_path / "out.csv", predictions=True)
    counts = findspot.shifts(rewired)["added"], findspot.runs(rewired)[0]["edges"]
    assert (*counts, exported["predictions"]) == (2, 2, 2)
    findspot.withdraw(rewired, "later.csv")
    assert edges(rewired, "PREDICTED") == {*guesses}


def test_it_goes_when_a_merge_or_the_vocabulary_makes_it_a_fact(rewired, write):
    (dealer, _, buyer), (other, _, client), last = sorted(edges(rewired, "PREDICTED"))
    rows = f"The {dealer},sold to,{buyer},", f"{client},bought from,{other},"
    findspot.load(rewired, write("later.csv", HEADER, *rows))
    findspot.judge(rewired, dealer, f"The {dealer}", "same")
    (rewired.folder / "vocabulary.toml").write_text('["sold to"]\ninverses = ["bought from"]')
    assert edges(rewired, "PREDICTED") == {last}
    findspot.undo(rewired)
    assert edges(rewired, "PREDICTED") == {last, (dealer, "sold to", buyer)}


def test_it_goes_when_a_file_ties_the_two_without_direction(rewired, write):
    subject, predicate, target = min(edges(rewired, "PREDICTED"))
    rows = "Source,Target,Type,Label,Weight", f"{target},{subject},Undirected,{predicate},3"
    findspot.load(rewired, write("ties.csv", *rows, f"{subject},{target},Undirected,{predicate},2"))
    assert len(edges(rewired, "PREDICTED")) == 2
    ties = (
        "MATCH (:Entity)-[r {undirected: true}]->() RETURN r.claims AS claims, r.weight AS weight"
    )
    assert findspot.query(rewired, ties) == [{"claims": 2, "weight": 5}]
    assert (subject, predicate, target) not in [
        (x["subject"], x["predicate"], x["object"])
        for x in findspot.find_leads(rewired, include_linked=True)
    ]


def test_it_goes_when_a_message_shows_that_one_wrote_to_the_other(case, write):
    def message(name, sender, recipient):
        return write(name, f"From: {sender}", f"To: {recipient}", f"Subject: {name}", "", "Hello")

    ring = [
        message(f"{n}.eml", f"p{n}@example.org", f"p{(n + 1) % 3}@example.org") for n in range(9)
    ]
    findspot.load(case, *ring)
    findspot.train(case, model="popularity")
    assert findspot.rewire(case, top=1)["added"] == 1
    [(sender, _, recipient)] = edges(case, "PREDICTED")
    findspot.load(case, message("new.eml", sender, recipient))
    assert edges(case, "PREDICTED") == set()


def test_a_verdict_that_is_undone_makes_the_run_whole_again(rewired):
    first, second, _ = guesses = sorted(edges(rewired, "PREDICTED"))
    findspot.confirm(rewired, *first, source="Invoice 12")
    findspot.reject(rewired, *second)
    assert len(edges(rewired, "PREDICTED")) == 1
    findspot.withdraw(rewired, "Invoice 12")
    findspot.reject(rewired, *second, undo=True)
    assert edges(rewired, "PREDICTED") == {*guesses}


def test_a_named_run_is_replaced_only_on_request(rewired):
    findspot.rewire(rewired, top=2, name="mine")
    with pytest.raises(FindspotError, match="overwrite=True"):
        findspot.rewire(rewired, top=1, name="mine")
    assert findspot.rewire(rewired, top=1, name="mine", overwrite=True)["removed"] == 2
    assert findspot.rewire(rewired, top=1)["removed"] == 3


def test_it_goes_when_an_end_becomes_a_placeholder(rewired):
    name = min(guesses := edges(rewired, "PREDICTED"))[2]
    findspot.placeholders(rewired, add=[name])
    assert edges(rewired, "PREDICTED") == {guess for guess in guesses if name not in guess}
