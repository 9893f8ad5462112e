"""What the offline reader's grammar makes of invented prose, with its names given."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from findspot import BadFile
from findspot.case.files import PREDICATES, template
from findspot.extraction.known import KnownEntities
from findspot.extraction.mentions import LinkedName
from findspot.extraction.offline.candidates import candidates
from findspot.extraction.offline.predicates import predicates_from
from findspot.record.documents import Document
from findspot.record.keys import Mention
from findspot.record.merges import Merges
from findspot.record.source import Source

KINDS = dict.fromkeys(["Lenz", "Roke", "Vey", "Keller", "Henrik Maas", "Elena Pell"], "Person")
KINDS |= {"Ingrid Roth": None}
KINDS |= dict.fromkeys(["Harlow Museum", "Quill & Thane"], "Organisation")
KINDS |= dict.fromkeys(["Basel", "Italy", "Ambry", "London"], "Place")


def proposed(text, predicates=None):
    names = [
        LinkedName(*found.span(), KINDS[found[0]], Mention.named(found[0]), True)
        for found in re.finditer("|".join(KINDS), text)
    ]
    document = Document(Mention("document:1", "Article"), text, Source("1", "article.txt", ""))
    asked = predicates_from(predicates or template(PREDICATES))
    return [*candidates(document, names, asked, KnownEntities({}, Merges()))]


def said(text, only=None, predicates=None):
    def line(own):
        stance, source, doubt, when = own.standing
        marks = stance != "asserted" and stance, source, doubt, when and when.text
        triple = own.subject.entity.name, own.predicate.name, own.object.entity.name
        return " | ".join(filter(None, (*triple, *marks)))

    found = (own for own in proposed(text, predicates) if "verb" in own.features)
    return [line(own) for own in found if only in (None, own.predicate.name)]


@pytest.mark.parametrize(
    ("text", "sales"),
    [
        ("In 1972 Lenz sold a vase to Roke.", ["Lenz>Roke | 1972"]),
        ("A vase was sold to Roke by Lenz in May 1972.", ["Lenz>Roke | May 1972"]),
        ("Roke bought it for $4,000 from the dealer Lenz.", ["Lenz>Roke"]),
        ("It was purchased from Lenz by Harlow Museum.", ["Lenz>Harlow Museum"]),
        ("Lenz sold a cup to Roke, who in turn sold it to Vey.", ["Lenz>Roke", "Roke>Vey"]),
        ("Vey bought two cups from Lenz and Roke.", ["Lenz>Vey", "Roke>Vey"]),
        ("Lenz, Roke and Vey sold a cup to Keller.", ["Lenz>Keller", "Roke>Keller", "Vey>Keller"]),
        ("Lenz, a dealer in Basel, sold a cup to a collector, Roke.", ["Lenz>Roke"]),
        ("Lenz met Vey in Basel. He later sold a cup to Roke.", ["Lenz>Roke"]),
        ("Lenz took the cup to Basel and then sold it on to Roke.", ["Lenz>Roke"]),
        ("Harlow Museum opened. The museum bought a cup from Vey.", ["Vey>Harlow Museum"]),
        ("Lenz sold a cup to Quill & Thane London.", ["Lenz>Quill & Thane"]),
        ("Keller reported the vase that Lenz had sold to Roke.", ["Lenz>Roke"]),
        ("Lenz sold cups to Roke between 1960 and 1964.", ["Lenz>Roke | 1960 to 1964"]),
        ("Lenz, a dealer in Basel, who sold a cup to Roke, died.", ["Lenz>Roke"]),
        ("Vey met a middleman in Basel, who sold a cup to Roke.", []),
        ("Vey met a middleman based in Basel in Italy, who sold a cup to Roke.", []),
        ("Having bought a cup from Lenz, Roke left.", ["Lenz>Roke"]),
        ("Roke's purchase of the cup from Lenz angered Vey.", ["Lenz>Roke"]),
        ("Roke's planned purchase of the cup from Lenz angered Vey.", []),
        ("Prosecutors allege that Lenz sold it to Roke.", ["Lenz>Roke | attributed | Prosecutors"]),
        ("Vey feared that Lenz had sold it to Roke.", ["Lenz>Roke | attributed | Vey"]),
        ("A letter showed that Lenz had sold it to Roke.", ["Lenz>Roke"]),
        ("Vey said that it was old; Lenz sold it to Roke.", ["Lenz>Roke"]),
        ("Neither Lenz nor Vey sold it to Roke.", ["Lenz>Roke | denied", "Vey>Roke | denied"]),
        ("Lenz never sold a cup to Roke.", ["Lenz>Roke | denied"]),
        ("Roke declined to buy the cup from Lenz.", ["Lenz>Roke | denied"]),
        ("Lenz denied selling the cup to Roke.", ["Lenz>Roke | denied | Lenz"]),
        ("There is no evidence that Lenz sold it to Roke.", []),
        ("There is no record of the price, but Lenz sold it to Roke.", ["Lenz>Roke"]),
        ("Lenz never sold to Roke again.", ["Lenz>Roke"]),
        ("Lenz never sold to Roke, and left Basel again.", ["Lenz>Roke | denied"]),
        ("Lenz sold it to Roke, but the sale fell through.", ["Lenz>Roke | denied"]),
        ("According to Keller, Lenz sold a cup to Roke.", ["Lenz>Roke | attributed | Keller"]),
        ("Keller testified that Lenz sold it to Roke.", ["Lenz>Roke | attributed | Keller"]),
        ("Lenz sold a cup to Roke, Keller said.", ["Lenz>Roke | attributed | Keller"]),
        ("Lenz is said to have sold a cup to Roke.", ["Lenz>Roke | attributed"]),
        ("Lenz may have sold a cup to Roke.", ["Lenz>Roke | may have"]),
        ("Lenz sold Roke a cup in 1972.", ["Lenz>Roke | 1972"]),
        ("Lenz sold Harlow Museum twenty-two cups.", ["Lenz>Harlow Museum"]),
        ("Vey met Lenz, who sold him a cup.", ["Lenz>Vey"]),
        ("Keller met Lenz, from whom Roke had bought a cup.", ["Lenz>Roke"]),
        ("It is not disputed that Lenz sold a cup to Roke.", ["Lenz>Roke"]),
        ("Lenz sold a cup to Roke in the spring of 1972.", ["Lenz>Roke | 1972"]),
        ("Mrs Keller met Mr Lenz. He sold a cup to Roke.", ["Lenz>Roke"]),
        ("Mr Lenz met Mrs Keller. She sold a cup to Roke.", ["Keller>Roke"]),
        ("It led Lenz and Vey to part, and Lenz left. He sold a cup to Roke.", ["Lenz>Roke"]),
        ("Lenz offered to sell a cup to Roke.", []),
        ("Lenz tried to sell a cup to Roke.", []),
        ("Lenz would sell a cup to Roke.", []),
        ("If Lenz sold a cup to Roke, he lied.", []),
        ("Did Lenz sell a cup to Roke?", []),
    ],
)
def test_who_sold_to_whom(text, sales):
    assert said(text, "sold to") == [sale.replace(">", " | sold to | ") for sale in sales]


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        (
            "A bronze statue was looted from the site of Ambry in 1971 and returned to Italy.",
            ["bronze statue | stolen from | Ambry | 1971", "bronze statue | returned to | Italy"],
        ),
        ("Keller saw a marble head. It was found near Ambry.", ["marble head | found at | Ambry"]),
        ("Keller saw a gold ring. Vey owned the ring.", ["Vey | owned | gold ring"]),
        ("Keller saw a gold ring and an iron ring. Vey owned the ring.", ["Vey | owned | ring"]),
        ("Keller saw a red hydria. Vey owned the vase.", ["Vey | owned | red hydria"]),
        ("A red hydria and a tall vase came. Vey owned the vase.", ["Vey | owned | tall vase"]),
        ("Keller saw old photographs. Vey owned the artefacts.", ["Vey | owned | artefacts"]),
        ("Keller saw gold rings. Vey bought them anyway.", ["Vey | bought | gold rings"]),
        ("Vey paid $900 for a gold ring.", ["Vey | bought | gold ring"]),
        ("Vey found the vase to be a fake. Lenz was found guilty in Basel.", []),
        ("Vey returned to Italy, and founded a bronze collection.", []),
        ("The cup, a gift, belonged to Vey.", ["Vey | owned | cup"]),
        ("A cup was stolen from a tomb at Ambry.", ["cup | stolen from | Ambry"]),
    ],
)
def test_objects_that_are_only_described(text, claims):
    assert said(text) == claims


def test_two_documents_vases_are_two_things_and_a_named_object_is_one():
    def keys(words):
        return {proposed(f"{who} owned {words}.")[0].object.entity.key for who in ("Vey", "Lenz")}

    assert (len(keys("a red vase")), keys("the Selk Mask")) == (2, {"name:selk mask"})


@pytest.mark.parametrize(
    ("entry", "text", "claim"),
    [
        ('"lent to" = "someone lent to someone"', "Vey loaned it to Roke.", "Vey | lent to | Roke"),
        ('buys_from = "a purchase"', "Vey bought a cup from Roke.", "Vey | buys_from | Roke"),
        ('sued = "someone sued someone"', "Roke was sued by Vey.", "Vey | sued | Roke"),
        ('"made by" = "an object by a person"', "Vey made a cup.", "cup | made by | Vey"),
        (
            '[paid]\nsubject = "party"\nobject = "party"\ncues = ["pay", "paid", "bribe"]',
            "Vey bribed Roke.",
            "Vey | paid | Roke",
        ),
    ],
)
def test_a_predicate_of_the_users_own_is_read_by_its_words(entry, text, claim):
    assert said(text, predicates=entry) == [claim]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("", "needs lines such as"),
        ("paid = 3", "needs lines such as"),
        ('[paid]\nsubject = "dog"', "a person, an organisation"),
        ('[paid]\nwordings = "{subject} paid"', "each wording needs"),
        ("[paid]\ncolour = 1", "no setting “colour”"),
        ('"" = "nothing"', "no name"),
    ],
)
def test_a_bad_list_of_predicates_is_refused_with_its_cause(entry, cause):
    with pytest.raises(BadFile, match=cause):
        predicates_from(entry)


WORDS = (
    "Lenz Roke Basel sold to by was , . and who it the vase of not said 1972 ( ) 's he that then"
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=25))
def test_any_words_give_ends_that_stand_in_their_sentence(words):
    for own in proposed(" ".join(words)):
        start, end = own.sentence
        assert all(start <= x.start < x.end <= end for x in (own.subject, own.object))


@pytest.mark.parametrize(
    ("text", "owners"),
    [
        ("The Ambry cup passed from Lenz to Roke.", ["Lenz", "Roke"]),
        ("The Ambry cup then passed to Roke.", ["Roke"]),
        ("Lenz passed the Ambry cup to Roke.", ["Roke"]),
        ("Lenz passed from Basel to London.", []),
    ],
)
def test_an_object_that_passes_has_owners_but_is_not_said_to_be_sold(text, owners):
    assert said(text) == [f"{owner} | owned | Ambry cup" for owner in owners]


@pytest.mark.parametrize(
    ("text", "denied"),
    [
        ("Lenz sold to Roke, but not to Vey or Keller.", ["Lenz>Vey", "Lenz>Keller"]),
        ("Lenz sold a vase to Roke and never to Vey.", ["Lenz>Vey"]),
        ("Roke bought a vase from Lenz, not from Vey.", ["Vey>Roke"]),
        ("The vase was sold to Roke by Lenz, not by Vey.", ["Vey>Roke"]),
        ("Lenz sold a vase to Roke, but not in Basel.", []),
    ],
)
def test_but_not_denies_of_the_others_what_the_clause_says(text, denied):
    lines = [
        "Lenz | sold to | Roke",
        *(x.replace(">", " | sold to | ") + " | denied" for x in denied),
    ]
    assert said(text, "sold to") == lines
    assert not any("denied" in line and "Lenz | sold |" in line for line in said(text))


def test_one_to_whom_a_thing_was_not_sold_is_no_buyer():
    assert said("Lenz sold a vase, not to Vey but abroad.", "sold to") == [
        "Lenz | sold to | Vey | denied"
    ]


@pytest.mark.parametrize(
    "when", ["last spring", "last May", "next day", "last Tuesday", "yesterday", "outright"]
)
def test_words_for_a_time_are_no_part_of_the_name_before_them(when):
    for text in "Roke bought a vase from Lenz", "Lenz sold a vase to Roke":
        assert said(f"{text} {when}.", "sold to") == ["Lenz | sold to | Roke"]


@pytest.mark.parametrize(
    ("opening", "date"),
    [
        ("Lenz, who died in 1931,", ""),
        ("Lenz, who was born in 1870,", ""),
        ("Lenz, who opened his shop in 1911,", ""),
        ("Lenz, who was a dealer in 1911,", ""),
        ("Lenz, a dealer since 1911,", ""),
        ("Lenz, born in 1870,", ""),
        ("Born in 1870, Lenz", ""),
        ("A dealer since 1911, Lenz", ""),
        ("After Vey died in 1931, Lenz", ""),
        ("In 1920 Lenz, who died in 1931,", "1920"),
        ("In 1920, Lenz, a dealer since 1911,", "1920"),
        ("Lenz, in 1920,", "1920"),
        ("At a sale in 1920, Lenz", "1920"),
        ("A year later, in 1920, Lenz", "1920"),
        ("Vey died in 1919, and in 1920 Lenz", "1920"),
        ("A letter shows that in 1920 Lenz", "1920"),
    ],
)
def test_a_verb_takes_no_date_from_another_clause(opening, date):
    sale = " | ".join(filter(None, ("Lenz | sold to | Roke", date)))
    assert said(f"{opening} sold the missal to Roke.", "sold to") == [sale]


@pytest.mark.parametrize(
    ("text", "buyers"),
    [
        ("Elena Pell sold a cup to Henrik Maas. She", ["Elena Pell"]),
        ("Elena Pell sold a cup to Henrik Maas. He", ["Henrik Maas"]),
        ("Ingrid Roth sold a cup to Lenz. She", ["Ingrid Roth"]),
        ("A widow sold a cup to Henrik Maas. She", []),
    ],
)
def test_a_pronoun_goes_to_no_one_of_the_other_gender(text, buyers):
    sales = said(f"{text} had bought it from Vey.", "sold to")
    assert [own for own in sales if "Vey" in own] == [f"Vey | sold to | {x}" for x in buyers]


@pytest.mark.parametrize(
    ("text", "things"),
    [
        ("Roke bought the Book of Hours.", ["Book of Hours"]),
        ("Vey saw a red book. Roke bought the Book of the Dead.", ["Book of the Dead"]),
        ("Vey saw the Book of Hours. Roke bought the book.", ["Book of Hours"]),
        ("Vey saw a cup. Lenz sold the gradual. It was bought by Roke.", ["gradual"]),
        ("Vey saw a cup. The gradual was sold. It was bought by Roke.", ["gradual"]),
        ("Vey read letters in the family archive. It was bought by Roke.", []),
        ("Roke pur-\nchased a hyd-\nria.", ["hydria"]),
    ],
)
def test_what_was_bought(text, things):
    assert said(text, "bought") == [f"Roke | bought | {thing}" for thing in things]


@pytest.mark.parametrize(
    "text",
    [
        "Vey falsely claimed that Lenz sold a cup to Roke.",
        "Vey falsely claimed Lenz sold a cup to Roke.",
        "Vey claims, wrongly, that Lenz sold a cup to Roke.",
        "Vey said that Lenz sold a cup to Roke. This is false.",
        "It is not true that Lenz sold the cup to Roke.",
        "Lenz refused to sell the cup to Roke.",
        "Roke did not buy the cup from Lenz.",
        "Lenz had agreed to sell the cup to Roke, but the sale fell through.",
        "Lenz tried to sell the cup to Roke, but Roke backed out.",
        "Lenz offered to sell the cup to Roke, but Roke declined.",
    ],
)
def test_the_writer_denies_only_the_link_between_the_parties(text):
    assert said(text) == ["Lenz | sold to | Roke | denied"]


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("Lenz never sold the cup.", ["Lenz | sold | cup | denied"]),
        ("The cup was never sold to Roke.", ["Roke | bought | cup | denied"]),
        (
            "Vey said that it is false that Lenz sold a cup to Roke.",
            ["Lenz | sold to | Roke | denied | Vey"],
        ),
        (
            "Roke bought from Vey and agreed to sell to Lenz, but the sale fell through.",
            ["Vey | sold to | Roke", "Roke | sold to | Lenz | denied"],
        ),
        ("After a deal fell through, Lenz sold to Roke.", ["Lenz | sold to | Roke"]),
        ("Lenz sold to Roke after a deal fell through.", ["Lenz | sold to | Roke"]),
        ("Lenz hoped to sell to Roke, but Vey refused to help.", []),
    ],
)
def test_a_denial_reaches_no_further_than_its_words(text, claims):
    assert said(text) == claims


@pytest.mark.parametrize("words", ["rather than", "instead of"])
def test_one_who_is_passed_over_is_no_buyer(words):
    assert said(f"Lenz sold his father's cup to Roke {words} to Vey.") == [
        "Lenz | sold to | Roke",
        "Lenz | sold | cup",
        "Roke | bought | cup",
        "Lenz | sold to | Vey | denied",
    ]


@pytest.mark.parametrize(
    ("words", "owners"),
    [
        ("in 1961 from Lenz to Roke", ["Lenz 1961", "Roke 1961"]),
        ("to Roke from Lenz in 1961", ["Lenz 1961", "Roke 1961"]),
        (
            "in 1952 from Lenz to Roke, and in 1961 from Roke to Vey",
            ["Lenz 1952", "Roke 1952", "Roke 1961", "Vey 1961"],
        ),
    ],
)
def test_each_passing_has_its_own_date(words, owners):
    assert said(f"The cup passed {words}.") == [x.replace(" ", " | owned | cup | ") for x in owners]
