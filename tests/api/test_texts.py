"""Opening a text, recording a claim from it, and going from a fact to its text."""

import json

import pytest

import findspot
from tests.cli.support import printed
from tests.support import edges

SALE = "In 1972 Giulio Varro sold the krater\nto Anna Keller."
LINK = "Giulio Varro", "sold to", "Anna Keller"
FILLER = "The weather was fine that day. " * 30


@pytest.fixture
def place(case, write):
    findspot.load(case, [write("sale.txt", SALE), write("a.csv", "Giulio Varro,knows,Ben Bell")])
    return findspot.search(case, "krater")[0]["place"]


def test_a_long_text_opens_at_the_place_with_its_names(case, write):
    whole = f"{FILLER * 40}{SALE} {FILLER * 40}".strip()
    findspot.load(case, [write("long.txt", whole), write("a.csv", "Anna Keller,knows,Ben")])
    [hit] = findspot.search(case, "krater")
    opened = findspot.read(case, hit["place"])
    assert whole[opened["start"] : opened["end"]] == hit["quote"]
    assert whole[opened["offset"] :].startswith(opened["text"])
    assert hit["quote"] in opened["text"] != whole
    assert [whole[x["start"] : x["end"]] for x in opened["names"]] == ["Anna Keller"]
    before, after = (findspot.read(case, opened[way]) for way in ("earlier", "later"))
    assert before["offset"] < opened["offset"] < after["offset"]
    assert findspot.read(case, "long.txt")["earlier"] is None
    assert "Names: Anna Keller" in printed(case, "read", hit["place"])
    for wrong in "Ben", "0" * 20, f"{hit['place'][:20]}:5-999999":
        with pytest.raises((findspot.NotFound, findspot.BadArgument)):
            findspot.read(case, wrong)


def test_a_recorded_claim_quotes_its_text_and_can_be_undone(case, place, notices):
    quote = "Varro sold the krater to Anna Keller"
    claim = findspot.record_claim(case, *LINK, place=place, quote=quote, date=1972, by="Kim")
    assert (claim["source"], claim["quote"]) == ("sale.txt", quote)
    assert claim["locator"] == "characters 15–51, recorded by Kim"
    assert "“Anna Keller” is new to the case." in notices
    assert edges(case, "SOLD_TO") == {LINK}
    [[shown]] = [fact["claims"] for fact in findspot.show(case, "Anna Keller")["facts"]]
    assert findspot.read(case, shown["place"])["start"] == 15
    assert len(findspot.search(case, "krater")) == 1
    [listed] = findspot.decisions(case)
    assert (listed["kind"], listed["number"], listed["orphaned"]) == ("claim", 1, False)
    with pytest.raises(findspot.Conflict):
        findspot.record_claim(case, *LINK, place=place, quote=quote, date=1972, by="Kim")
    with pytest.raises(findspot.BadArgument, match="does not have the words"):
        findspot.record_claim(case, *LINK, place=place, quote="Keller sold it")
    findspot.undo(case, claim["number"])
    assert (edges(case, "SOLD_TO"), findspot.decisions(case)) == (set(), [])


def test_a_recorded_claim_lasts_as_long_as_its_file(case, place, write, tmp_path):
    asked = "record-claim", *LINK, "--place", place, "--attributed-to", "Ben Bell", "--json"
    assert json.loads(printed(case, *asked))["stance"] == "attributed"
    findspot.load(case, write("sale.txt", SALE, "It was never seen again."))
    assert edges(case, "SOLD_TO") == {LINK}
    findspot.export(case, tmp_path / "copy.csv")
    findspot.undo(case)
    findspot.load(case, tmp_path / "copy.csv")
    assert edges(case, "SOLD_TO") == set()
    findspot.record_claim(case, *LINK, place="sale.txt")
    findspot.withdraw(case, "sale.txt")
    assert (edges(case, "SOLD_TO"), findspot.decisions(case)) == (set(), [])


def recorded_claim(case):
    facts = findspot.show(case, "Anna Keller")["facts"]
    [[claim]] = [fact["claims"] for fact in facts if fact["predicate"] == "sold to"]
    return claim


def opened_words(case):
    opened = findspot.read(case, recorded_claim(case)["place"])
    return opened["text"][opened["start"] : opened["end"]]


def test_a_recorded_claim_follows_its_words_into_a_corrected_text(case, place, write, notices):
    findspot.record_claim(case, *LINK, place=place, quote="Varro sold", by="Kim")
    corrected = "Rome was hot.", SALE
    findspot.load(case, write("sale.txt", *corrected))
    assert "1 recorded claim followed the quoted words into the new text." in notices
    assert opened_words(case) == "Varro sold"
    assert recorded_claim(case)["locator"] == "characters 29–39, recorded by Kim"
    with pytest.raises(findspot.Conflict):
        findspot.record_claim(case, *LINK, place="sale.txt", quote="Varro sold", by="Kim")
    findspot.load(case, write("sale.txt", SALE.replace("In 1972", "It is untrue that")))
    assert any("have changed: Giulio Varro sold to Anna Keller (decision 1)" in x for x in notices)
    claim = recorded_claim(case)
    assert (claim["place"], claim["quote"]) == (None, "Varro sold")
    assert claim["locator"] == "an earlier version, recorded by Kim"
    assert "Open" not in printed(case, "show", "Anna Keller")
    findspot.load(case, write("final.txt", *corrected), replaces="sale.txt")
    assert (opened_words(case), recorded_claim(case)["source"]) == ("Varro sold", "final.txt")
    assert [each["note"] for each in findspot.decisions(case)] == ["final.txt"]
    findspot.withdraw(case, "final.txt")
    assert (edges(case, "SOLD_TO"), findspot.decisions(case)) == (set(), [])


@pytest.mark.parametrize(
    ("heading", "cells"),
    [("title,provenance", "{}"), ("subject,predicate,object,quote", "{},met,Cy")],
)
def test_a_recorded_claim_follows_its_row(case, write, heading, cells):
    def row(name, words):
        return f"{cells.format(name)},{words}"

    findspot.load(case, write("a.csv", heading, row("Cup", "Sold by Varro."), row("Jug", "Lost.")))
    findspot.record_claim(case, *LINK, place=findspot.search(case, "varro")[0]["place"])
    rows = row("Jug", "Sold by Varro."), row("Cup", "Found in Rome. Sold by Varro.")
    findspot.load(case, write("a.csv", heading, *rows))
    assert opened_words(case) == "Sold by Varro."
    assert findspot.read(case, recorded_claim(case)["place"])["title"] == "Cup"


def test_a_quotation_may_be_typed_with_plain_marks(case, write):
    words = "Keller’s “ﬁne” ware-\nhouse—in Gene\u0300ve…"
    findspot.load(case, write("a.txt", f"He saw {words} It burned."))
    typed = 'Keller\'s "fine" warehouse - in Genève...'
    claim = findspot.record_claim(case, *LINK, place="a.txt", quote=typed)
    assert claim["quote"] == " ".join(words.split())


def test_paths_offer_the_passages_that_name_both_ends(case, place, write, notices):
    findspot.load(case, write("b.csv", "Anna Keller,knows,Cy"))
    assert findspot.paths(case, "Giulio Varro", "Anna Keller") == []
    assert notices[-1].startswith("Some passages name both.")
    assert place in printed(case, "paths", "Giulio Varro", "Anna Keller")
    assert place not in printed(case, "paths", "Giulio Varro", "Ben Bell")


def test_a_row_opens_the_document_that_it_cites(case, write):
    cells = {"sold to": "sale", "met": "sale.txt p. 3", "paid": "2", "knew": "1", "saw": "Times"}
    rows = (f"Giulio Varro,{verb},Anna Keller,{cell}" for verb, cell in cells.items())
    files = [
        write("sale.txt", FILLER + SALE),
        write("1.txt", "No one lived in Rome."),
        write("2.txt", "Giulio Varro paid Keller."),
        write("rows.csv", "subject,predicate,object,article_id", *rows),
    ]
    findspot.load(case, files)
    facts = findspot.show(case, "Anna Keller")["facts"]
    places = {fact["predicate"]: fact["claims"][0]["place"] for fact in facts}
    opened = {verb: at and findspot.read(case, at)["title"] for verb, at in places.items()}
    assert opened == {"sold to": "sale.txt", "met": "sale.txt", "paid": "2.txt"} | dict.fromkeys(
        ["knew", "saw"]
    )
    assert places["sold to"] == findspot.search(case, "krater")[0]["place"]
    [[step]] = findspot.paths(case, "Giulio Varro", "Anna Keller")
    assert {fact["predicate"]: fact["claims"][0]["place"] for fact in step} == places


def test_a_number_that_means_another_document_is_a_marked_guess(case, write):
    rows = "Giulio Varro,sold to,Anna Keller,1", "Otto Lenz,paid,Anna Keller,1"
    files = [
        write("1.txt", "Giulio Varro lived in Rome."),
        write("2.txt", f"{SALE} Otto Lenz paid her."),
        write("rows.csv", "subject,predicate,object,article_id", *rows),
    ]
    findspot.load(case, files)
    [[claim]] = [fact["claims"] for fact in findspot.show(case, "Giulio Varro")["facts"]]
    assert (findspot.read(case, claim["place"])["title"], claim["place_is_guess"]) == (
        "2.txt",
        True,
    )
    assert "probably document 1" in printed(case, "show", "Giulio Varro")
