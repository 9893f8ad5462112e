"""Relations from invented prose, with the real models and no server."""

import pytest

import findspot
from findspot.extraction import inference
from tests.support import edges, triple

ARTICLE = (
    "In 1972 Giulio Varro sold a marble head to Anna Keller, who in turn sold it to Paul Brandt. "
    "Varro never sold anything to Otto Lenz. Paul Brandt, a curator at the Harlow Museum, "
    "met Otto Lenz there. Lenz offered to sell a vase to Brandt."
)
SALES = {("Giulio Varro", "sold to", "Anna Keller"), ("Anna Keller", "sold to", "Paul Brandt")}


@pytest.fixture
def read(case, write):
    findspot.load(case, write("article.txt", ARTICLE))
    findspot.extract(case)
    return case


def confidences(case):
    match = "MATCH (c:Claim) WHERE c.confidence IS NOT NULL RETURN c"
    return {triple(row["c"]): row["c"]["confidence"] for row in findspot.query(case, match)}


def test_each_relation_waits_with_its_stance_date_and_quotation(read):
    waiting = {triple(row): row for row in findspot.unreviewed(read)}
    sales = {own: row["stance"] for own, row in waiting.items() if own[1] == "sold to"}
    assert sales == dict.fromkeys(SALES, "asserted") | {
        ("Giulio Varro", "sold to", "Otto Lenz"): "denied"
    }
    first = waiting["Giulio Varro", "sold", "marble head"]
    assert (first["when"], first["quote"]) == ("1972", ARTICLE[: ARTICLE.index(" Varro never")])
    staff = [subject for subject, predicate, _ in waiting if predicate == "worked for"]
    assert staff == ["Paul Brandt"]
    assert edges(read, "!UNREVIEWED") == set()


def test_a_second_run_loads_no_model_and_keeps_reviews(read, monkeypatch):
    findspot.review(read, "accept")
    monkeypatch.setattr(inference.Transformer, "probabilities", None)
    again = findspot.extract(read)
    assert (again["claims"], again["unreviewed"], edges(read, "SOLD_TO")) == (0, 0, SALES)


def test_reviews_outlast_an_edit_and_a_table_of_the_same_names(read, write):
    findspot.review(read, "accept")
    findspot.load(read, write("article.txt", f"It rained. {ARTICLE}"))
    findspot.load(read, write("ledger.csv", "Anna Keller,buys_from,Giulio Varro"))
    assert (findspot.extract(read)["unreviewed"], edges(read, "SOLD_TO")) == (0, SALES)


def test_rejections_teach_it_which_words_mislead(case, write):
    sellers = ["Giulio Varro", "Anna Keller", "Paul Brandt", "Otto Lenz", "Dario Pell", "Ida Roth"]
    lines = [f"{name} auctioned a vase to Hugo Maas." for name in sellers]
    findspot.load(case, write("sales.txt", *lines, "Mara Quill sold a vase to Hugo Maas."))
    findspot.extract(case)
    before = confidences(case)
    wrong = [row["id"] for row in findspot.unreviewed(case) if row["subject"] in sellers[1:]]
    findspot.review(case, "reject", wrong)
    findspot.extract(case)
    after = confidences(case)
    alike, other = (
        before[name, "sold to", "Hugo Maas"] - after.get((name, "sold to", "Hugo Maas"), 0)
        for name in (sellers[0], "Mara Quill")
    )
    assert alike > max(0.15, other)


def test_a_recorded_fact_gets_support_in_its_own_words_and_teaches_the_wording(read, write):
    before, other = confidences(read), ("Anna Keller", "sold to", "Paul Brandt")
    findspot.load(read, write("ledger.csv", "Anna Keller,buys_from,Giulio Varro"))
    findspot.extract(read)
    [support] = findspot.unreviewed(read, support=True)
    assert triple(support) == ("Anna Keller", "buys_from", "Giulio Varro")
    assert confidences(read)[other] > before[other]


def test_a_predicate_that_is_taken_off_the_list_leaves_the_queue(read):
    (read.folder / "predicates.toml").write_text('met = "a person met another person"')
    findspot.extract(read)
    assert [*map(triple, findspot.unreviewed(read))] == [("Paul Brandt", "met", "Otto Lenz")]


def test_another_language_is_named_as_unread_until_the_case_chooses_a_model(case, write, notices):
    text = "Der Händler Otto Lenz hat die Vase im Mai an Anna Keller verkauft, und das ist alles."
    findspot.load(case, write("brief.txt", text))
    assert findspot.extract(case)["unreviewed"] == 0
    assert any("in another language than English: “brief.txt”" in notice for notice in notices)
    with (case.folder / "findspot.toml").open("a") as settings:
        settings.write('\n[models]\nrelations = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"\n')
    findspot.extract(case)
    read = [own for own in map(triple, findspot.unreviewed(case)) if "Anna Keller" in own]
    assert [own for own in read if "Otto Lenz" in own] == [("Otto Lenz", "sold to", "Anna Keller")]


def test_names_are_read_in_full_and_a_guessed_type_is_marked(case, write):
    text = (
        "The Harlow Affair\n\nOtto Lenz lived with his wife, Maria Lenz, in Basel. "
        "The Brindle Museum of Art opened in 1950. In 1972 Mrs Lenz sold the Ambry Hoard to the "
        "Brindle Museum. Later, Otto Lenz thanked Mrs. O'Brien."
    )
    findspot.load(case, write("article.txt", text))
    findspot.extract(case)
    waiting = {*map(triple, findspot.unreviewed(case))}
    assert ("Maria Lenz", "sold to", "Brindle Museum of Art") in waiting
    match = "MATCH (c:Claim {predicate: 'type'}) RETURN c"
    types = {row["c"]["subject"]: row["c"] for row in findspot.query(case, match)}
    assert (types["Ambry Hoard"]["value"], types["Otto Lenz"]["value"]) == ("Object", "Person")
    assert {types[name]["certainty"] for name in ("Ambry Hoard", "Otto Lenz")} == {"probably"}
    assert "O'Brien" in types
    assert not any("Affair" in name and "Otto" in name for name in types)


def waiting_id(case, *words):
    [id] = [row["id"] for row in findspot.unreviewed(case) if triple(row) == words]
    return id


def test_a_name_that_a_correction_has_keeps_its_type_and_its_pronoun(case, write):
    text = (
        "Yesterday Elena Marchetti-Lund sold the psalter to Henrik Brandvold but not to Peter "
        "Quennell. She had bought it from Samuel Okafor."
    )
    findspot.load(case, write("letter.txt", text))
    findspot.extract(case)
    sale = waiting_id(case, "Elena Marchetti-Lund", "sold to", "Henrik Brandvold")
    findspot.correct(case, sale, date=1971)
    assert findspot.extract(case)["gone"] == 0
    assert waiting_id(case, "Samuel Okafor", "sold to", "Elena Marchetti-Lund")


def test_a_reviewed_denial_is_listed_as_one(read):
    findspot.review(read, "accept", waiting_id(read, "Giulio Varro", "sold to", "Otto Lenz"))
    listed = findspot.reviews(read)[0]["claim"], findspot.decisions(read)[0]["about"]
    assert {*listed} == {"[denied] Giulio Varro sold to Otto Lenz"}


def test_a_rejected_claim_does_not_return_when_its_name_is_linked_to_another_spelling(read, write):
    findspot.review(read, "reject", waiting_id(read, "Anna Keller", "sold to", "Paul Brandt"))
    findspot.load(read, write("ledger.csv", "Otto Lenz,paid,Paul H. Brandt"))
    findspot.extract(read)
    waiting = [*map(triple, findspot.unreviewed(read))]
    assert ("Paul H. Brandt", "worked for", "Harlow Museum") in waiting
    assert not any(own[:2] == ("Anna Keller", "sold to") for own in waiting)


def test_a_reviewed_object_stays_one_with_that_of_the_edited_text(read, write):
    findspot.review(read, "accept", waiting_id(read, "Giulio Varro", "sold", "marble head"))
    findspot.correct(read, waiting_id(read, "Anna Keller", "bought", "marble head"), date=1973)
    findspot.load(read, write("article.txt", f"It rained. {ARTICLE}"))
    findspot.extract(read)
    assert len(findspot.query(read, "MATCH (e:Entity {name: 'marble head'}) RETURN e.key")) == 1
    assert not any(row["orphaned"] for row in findspot.reviews(read))
