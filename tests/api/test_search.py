"""Passages are found by words, meaning and names, and follow the record."""

import json

import pytest

import findspot
from findspot.api import search as searching
from tests.cli.support import printed
from tests.loaders.test_archives import zipped
from tests.support import run_cypher

TEXTS = {
    "raid.txt": "Police raided a store in Genève. They seized Polaroids of looted vases.",
    "sale.txt": "The krater was sold to Anna Keller by Giulio Varro.",
    "loan.txt": "A cup was sold by Anna Keller. Her firm, Galerie Nord, paid 售予 no tax.",
    "wreck.txt": "The ship sank in a storm, and its cargo lay on the sea bed.",
}


@pytest.fixture
def articles(case, write):
    findspot.load(case, [write(name, text) for name, text in TEXTS.items()])
    return case


def found(case, text="", **asked):
    return [hit["source"] for hit in findspot.search(case, text, **{"meaning": False} | asked)]


def test_words_are_stemmed_and_phrases_are_exact(articles):
    assert found(articles, "GENEVE polaroid looting") == ["raid.txt"]
    assert found(articles, "who raided Genève's stores?") == ["raid.txt"]
    assert sorted(found(articles, "sold to Keller")) == ["loan.txt", "sale.txt"]
    assert found(articles, '"sold to Anna"') == found(articles, "“sold to”") == ["sale.txt"]
    assert found(articles, '"looted vase"') == found(articles, "krater cargo") == []
    assert found(articles, "予") == ["loan.txt"]
    [hit] = findspot.search(articles, "polaroid loot")
    assert [hit["quote"][start:end] for start, end in hit["marks"]] == ["Polaroids", "looted"]
    assert (hit["locator"], hit["quote"]) == ("characters 0–71", TEXTS["raid.txt"])
    assert json.loads(printed(articles, "search", "polaroid loot", "--json")) == [hit]


def test_no_sign_is_an_operator(articles):
    for typed in "-krater", 'krater"', "(krater^ \\", "+krater~ &&", "NOT krater", "[krater TO *]":
        assert found(articles, typed) == ["sale.txt"], typed
    for typed in "krat*", "words:krater", "*:*", '""', "\ud800":
        assert found(articles, typed) == [], typed
    for typed in " ", "word " * 2000:
        with pytest.raises(findspot.BadArgument):
            findspot.search(articles, typed)


def test_a_passage_that_only_comes_near_says_so(articles):
    assert [hit["match"] for hit in findspot.search(articles, "storm")] == ["words"]
    [hit, *_] = findspot.search(articles, "maritime shipwreck")
    assert (hit["source"], hit["match"], hit["marks"]) == ("wreck.txt", "meaning", [[0, 59]])
    assert "[only a like meaning] wreck.txt" in printed(articles, "search", "maritime shipwreck")
    hits = findspot.search(articles, "krater sold", meaning=True)
    assert [(x["source"], x["match"]) for x in hits[:2]] == [
        ("sale.txt", "words"),
        ("loan.txt", "some words"),
    ]
    assert found(articles, "maritime shipwreck", naming="Anna Keller", meaning=True) == []
    assert found(articles, '"sea bed" maritime shipwreck', meaning=True) == ["wreck.txt"]


def test_many_passages_are_encoded_only_on_request(articles, notices, monkeypatch):
    monkeypatch.setattr(searching, "ENCODED_UNASKED", 3)
    assert found(articles, "maritime shipwreck", meaning=None) == []
    assert notices[-1].startswith("4 passages were searched only for the words")
    assert found(articles, "maritime shipwreck", meaning=True)[0] == "wreck.txt"
    assert found(articles, "maritime shipwreck", meaning=None)[0] == "wreck.txt"


def test_another_encoder_makes_the_vectors_again(articles, database, tmp_path):
    from sentence_transformers import SentenceTransformer, models

    from findspot.gnn import text

    def sizes():
        assert found(articles, "cargo storm krater", meaning=True)
        return run_cypher(
            database, "MATCH (p:FindspotSentence) RETURN DISTINCT size(p.vector) AS n"
        )

    assert sizes() == [{"n": 384}]
    narrower = [*text._model(text.MODEL), models.Dense(384, 16)]
    SentenceTransformer(modules=narrower, device="cpu").save(str(tmp_path / "encoder"))
    settings = articles.folder / "findspot.toml"
    chosen = f"\n[models]\nsearch = {json.dumps(str(tmp_path / 'encoder'))}\n"
    settings.write_text(settings.read_text().partition("\n[models]")[0] + chosen)
    assert sizes() == [{"n": 16}]


def test_names_need_no_extraction_and_follow_merges(articles, write):
    assert found(articles, naming=["Anna Keller", "giulio varro"]) == ["sale.txt"]
    assert found(articles, "tax", naming="Anna Keller") == ["loan.txt"]
    findspot.load(articles, write("a.csv", "Nord SA,knows,Ada", "Galerie Nord,knows,Ben"))
    assert found(articles, naming="Nord SA") == []
    findspot.judge(articles, "Nord SA", "Galerie Nord", "same")
    assert found(articles, naming="Nord SA") == ["loan.txt"]
    findspot.undo(articles)
    assert found(articles, naming="Nord SA") == []


def test_a_surname_is_found_after_extraction_as_a_guess(case, write):
    pages = "Giulio Varro was a dealer in Rome.\fLater Varro moved to Basel."
    findspot.load(case, write("life.txt", pages))
    assert found(case, "Basel", naming="Giulio Varro") == []
    findspot.extract(case, only="names")
    [hit] = findspot.search(case, "Basel", naming="Giulio Varro")
    assert (hit["locator"], hit["probably"]) == ("page 2, characters 35–62", ["Giulio Varro"])
    findspot.withdraw(case, "life.txt (names)")
    assert found(case, "Basel", naming="Giulio Varro") == []


def test_mail_statements_and_quotations_are_searched(case, write):
    body = "Dear Ben, " + "all is well here. " * 20 + "The amphora left today."
    headers = "From: ada@example.org", "To: ben@example.org", "Subject: Shipping", ""
    files = [
        write("a.eml", *headers, body),
        write("b.csv", "title,provenance", 'Cup,"Amphora Gallery, Basel, 1970."', "Jug,Unknown."),
        write("c.csv", "subject,predicate,object,quote", "Ada,paid,Ben,for the amphora"),
    ]
    findspot.load(case, files)
    hits = {(x["source"], x["kind"], x["title"]) for x in findspot.search(case, "amphora")}
    assert hits == {
        ("a.eml", "message", "Shipping"),
        ("b.csv", "provenance", "Cup"),
        ("c.csv", "quotation", "Ada"),
    }
    assert found(case, "shipping") == ["a.eml"]


def test_mail_is_found_by_its_people_and_shows_them(case, write):
    young, cole = "Thomas Young <ty@example.org>", '"Cole, Ada" <ada@example.org>'
    rest = "Subject: Files", "Date: Tue, 4 Mar 2003 10:00:00 +0000", "", "Shred the donor file."
    files = [
        write("a.eml", f"From: {young}", f"To: {cole}", "Cc: ben@example.org", *rest),
        write("b.eml", f"From: {cole}", "To: cy@example.org", *rest),
    ]
    findspot.load(case, files)
    [hit] = findspot.search(case, "shred", naming="Thomas Young")
    assert (hit["sender"], len(hit["recipients"]), hit["probably"]) == ("Thomas Young", 2, [])
    assert "2003" in hit["date"]
    assert findspot.read(case, hit["place"]).items() >= {"sender": "Thomas Young"}.items()
    shown = printed(case, "search", "shred", "--with", "ben@example.org")
    assert "from Thomas Young to " in " ".join(shown.split())
    assert sorted(found(case, naming="Ada Cole")) == ["a.eml", "b.eml"]
    assert found(case, naming=["ada@example.org", "cy@example.org"]) == ["b.eml"]
    assert found(case, naming="example") == found(case, naming="Young Cole") == []


def test_a_statement_is_found_by_its_objects_title_and_number(case, write):
    rows = '1961.57,Ivory diptych,"Otto Lenz, Basel, 1950."', '1961.58,Cup,"Otto Lenz, 1951."'
    findspot.load(case, write("a.csv", "accession number,title,provenance", *rows))
    for asked in "diptych", "1961.57", "lenz diptychs", '"ivory diptych"':
        [hit] = findspot.search(case, asked, meaning=False)
        assert (hit["title"], hit["number"]) == ("Ivory diptych", "1961.57"), asked
    [hit] = findspot.search(case, naming=["1961.58", "Otto Lenz"])
    assert (hit["title"], hit["probably"]) == ("Cup", [])
    assert found(case, '"1950 ivory"') == []


def test_a_word_that_is_broken_at_a_lines_end_is_found(case, write):
    findspot.load(
        case, write("a.txt", "The ware-", "house of Meyer-", "Lenz and Kel¬", "ler burned.")
    )
    [hit] = findspot.search(case, "warehouses", meaning=False)
    assert [hit["quote"][start:end] for start, end in hit["marks"]] == ["ware-\nhouse"]
    assert found(case, '"the warehouse of"') == found(case, "Meyer-Lenz") == ["a.txt"]
    assert [hit["probably"] for hit in findspot.search(case, naming="Keller")] == [[]]


def test_a_surname_in_another_document_is_a_guess_that_names_its_rivals(case, write):
    texts = {
        "full.txt": "Jakob Weiss, a dealer, met Nora O'Brien in Basel.",
        "mr.txt": "We paid Mr. Weiss for the vase last week.",
        "j.txt": "The vase was sent by J. Weiss on Monday.",
        "m.txt": "The cup was sent by M. Weiss on Monday.",
        "mrs.txt": "I spoke to Mrs. O’Brien about the vase.",
    }

    def guesses(name):
        hits = findspot.search(case, naming=name)
        assert not hits[0]["probably"]
        return {x["source"]: x["or_else"] for x in hits if x["probably"] == [name]}

    findspot.load(case, [write(name, text) for name, text in texts.items()])
    findspot.extract(case, only="names")
    assert guesses("Jakob Weiss") == {"mr.txt": [], "j.txt": []}
    assert guesses("Nora O'Brien") == {"mrs.txt": []}
    findspot.load(case, write("other.txt", "Miriam Weiss was a curator.\fLater Weiss retired."))
    findspot.extract(case, only="names")
    assert guesses("Jakob Weiss") == {"mr.txt": ["Miriam Weiss"], "j.txt": []}
    assert guesses("Miriam Weiss") == {"mr.txt": ["Jakob Weiss"], "m.txt": [], "other.txt": []}
    shown = printed(case, "search", "paid", "--with", "Jakob Weiss")
    assert "[may name Jakob Weiss, or else Miriam Weiss] mr.txt" in shown


def test_a_short_sentence_is_found_by_its_meaning_in_a_long_passage(case, write, database):
    chat = (
        "The weather has been wet. Marta sends her regards. The catalogue is at the printer. " * 3
    )
    sentences = {
        "destroying evidence": "Shred the donor file.",
        "afraid of being caught": "I cannot sleep for fear that the inspectors will find out.",
    }
    files = (write(f"{n}.txt", f"{chat}{own} {chat}") for n, own in enumerate(sentences.values()))
    findspot.load(case, [*files])
    for asked, sentence in sentences.items():
        [hit, *_] = findspot.search(case, asked)
        assert [hit["quote"][start:end] for start, end in hit["marks"]] == [sentence]
    for name in "0.txt", "1.txt":
        findspot.withdraw(case, name)
    assert run_cypher(database, "MATCH (n:FindspotSentence) RETURN n.place") == []


def test_files_of_one_name_in_an_archive_are_cited_apart(case, tmp_path):
    texts = {"1970/letter.txt": "A vase.", "1971/letter.txt": "No vase.", "1971/b.txt": "My vase."}
    (tmp_path / "papers.zip").write_bytes(zipped(texts))
    findspot.load(case, tmp_path / "papers.zip")
    assert sorted(found(case, "vase")) == ["1970/letter.txt", "1971/letter.txt", "b.txt"]
    findspot.withdraw(case, "1970/letter.txt")
    assert sorted(found(case, "vase")) == ["1971/letter.txt", "b.txt"]


def test_passages_follow_the_record(articles, database, write, tmp_path):
    assert found(articles, "polaroid") == ["raid.txt"]
    findspot.load(articles, write("raid.txt", "Police seized negatives."))
    assert (found(articles, "polaroid"), found(articles, "negative")) == ([], ["raid.txt"])
    findspot.backup(articles, tmp_path / "copy.findspot")
    findspot.withdraw(articles, "raid.txt")
    assert run_cypher(database, "MATCH (n) WHERE n.quote CONTAINS 'negatives' RETURN n") == []
    assert found(articles, "negative") == []
    assert found(articles, "krater") == ["sale.txt"]
    run_cypher(database, "MATCH (n) DETACH DELETE n")
    with findspot.Case(tmp_path / "restored") as restored:
        findspot.restore(restored, tmp_path / "copy.findspot")
        assert found(restored, "negative") == ["raid.txt"]
