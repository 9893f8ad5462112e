"""What a language model says, held to the text."""

import pytest

from findspot.extraction.relations.checks import Unsupported, checked
from findspot.extraction.sentences import passages, sentences

PREDICATES = ["sold to", "bought"]


def read(passage, subject="Giulio Varro", predicate="sold to", object="Anna Keller", **more):
    said = {"quote": passage, "stance": "asserted", "subject": subject, "object": object}
    claim, (start, end) = checked(said | {"predicate": predicate} | more, passage, PREDICATES)
    assert passage[start:end] == claim.quote
    return claim


def test_a_quotation_is_found_whatever_its_spacing_and_quotes():
    passage = "Giulio Varro ran a shop. In 1972 Varro sold the ‘Lyre’\ncup to Anna Keller."
    found = read(passage, quote="varro sold the 'Lyre' cup to Anna Keller.", date="1972")
    assert found.quote == "Varro sold the ‘Lyre’\ncup to Anna Keller"
    assert (found.subject.name, found.when.earliest.year) == ("Giulio Varro", 1972)
    assert read(passage, date="1980").when is None


@pytest.mark.parametrize(
    ("passage", "said", "cause"),
    [
        ("Giulio Varro met Anna Keller.", {"quote": "Varro sold it to Anna Keller"}, "not in the"),
        ("Giulio Varro sold it. Anna Keller wept.", {"quote": "Giulio Varro sold it"}, "both ends"),
        ("He sold it to Anna Keller.", {"subject": "He"}, "both ends"),
        ("Varro sold it to Anna Keller.", {"subject": "Gina Varro"}, "both ends"),
        ("Giulio Varro sold it.", {"object": "Varro"}, "same words"),
        ("Giulio Varro robbed Anna Keller.", {"predicate": "robbed"}, "predicate"),
        ("Giulio Varro sold it to Anna Keller.", {"stance": None}, "stance"),
        ("Anna Keller declined to buy from Giulio Varro.", {}, "denies or declines"),
        (
            "It is not true that Giulio Varro sold it to Anna Keller.",
            {"quote": "Giulio Varro sold it to Anna Keller"},
            "denies or declines",
        ),
    ],
)
def test_what_the_text_does_not_bear_out_is_dropped(passage, said, cause):
    with pytest.raises(Unsupported, match=cause):
        read(passage, **said)


@pytest.mark.parametrize("ends", [("Giulio Varro", "Anna Keller"), ("Anna Keller", "Giulio Varro")])
def test_the_passive_keeps_its_direction(ends):
    found = read("It was sold to Anna Keller by Giulio Varro.", subject=ends[0], object=ends[1])
    assert (found.subject.name, found.object.name) == ("Giulio Varro", "Anna Keller")


def test_denials_hearsay_and_doubt_are_kept_as_such():
    assert read("Giulio Varro never sold to Anna Keller.", stance="denied").stance == "denied"
    passage = "According to Kim Vey, Giulio Varro probably sold it to Anna Keller."
    found = read(passage, attributed_to="Kim Vey")
    assert (found.stance, found.attributed_to) == ("attributed", "Kim Vey")
    assert found.certainty == "probably"
    assert read(passage, attributed_to="the police").attributed_to is None


def test_sentences_and_passages_cover_the_text_and_keep_initials():
    text = "Dr. G. Varro left in Dec. 1972. He went to Erie, PA. Why?\n\n" + "word " * 400
    found = [text[start:end] for start, end in sentences(text)]
    assert found[:3] == ["Dr. G. Varro left in Dec. 1972.", "He went to Erie, PA.", "Why?"]
    parts = [text[start:end] for start, end in passages(text, 900)]
    assert " ".join(parts).split() == text.split()
    assert max(map(len, parts)) <= 900
