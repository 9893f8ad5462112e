"""Names as the model finds them, made whole."""

import re

import pytest

from findspot.extraction.gazetteer import combined
from findspot.extraction.recogniser import NameSpan
from findspot.extraction.tidying import tidied
from findspot.extraction.wrapping import unwrapped


@pytest.mark.parametrize(
    "before", ["", "It rained. ", "Sir,\n", "Sir,\n\n", "Sir,\r\n\r\n", "Plan B.\n"]
)
@pytest.mark.parametrize("after", [" left.", "\n", "\n\nShe left."])
def test_a_name_takes_no_end_of_a_line_with_it(before, after):
    text, name = f"{before}Odile Marchand{after}", "Odile Marchand"
    [found] = tidied(text, [NameSpan(len(before), len(before) + len(name), "Person")])
    assert text[found.start : found.end] == name


def test_a_name_takes_its_initials_and_the_stop_of_a_legal_form():
    text = "Then J. P. Quill & Co.\nleft."
    [found] = tidied(text, [NameSpan(11, 16, "Person")])
    assert (text[found.start : found.end], found.kind) == ("J. P. Quill & Co.", "Organisation")


def made_whole(marked):
    """Return the names in a text where the model's are marked, as in "[P Lenz]"."""
    kinds, text, spans = {"P": "Person", "O": "Organisation", "L": "Place"}, "", []
    for kind, name, other in re.findall(r"\[(\w) ([^]]+)\]|([^[]+)", marked):
        spans += [NameSpan(len(text), len(text + name), kinds[kind])] if kind else []
        text += name + other
    return [unwrapped(text, own.start, own.end) for own in tidied(text, spans)]


@pytest.mark.parametrize(
    ("marked", "names"),
    [
        ("[P Karl Meyer]-[P Lenz] left.", ["Karl Meyer-Lenz"]),
        ("[P Karl Meyer]-Lenz left.", ["Karl Meyer-Lenz"]),
        ("[P Marie]-[P Claire Saint][O -][P Aubin] left.", ["Marie-Claire Saint-Aubin"]),
        ("Then Jean-[P Pierre Roth] left.", ["Jean-Pierre Roth"]),
        ("[P Adaeze Oyelaran]-\n[P Whitby] left.", ["Adaeze Oyelaran-Whitby"]),
        ("[P Ingrid Rosen-\nqvist] left.", ["Ingrid Rosenqvist"]),
        ("[P Ingrid Rosen]-\r\nqvist left.", ["Ingrid Rosenqvist"]),
        ("[P Ida Roth]-[P Vey] of the [O Roth]-[L Vey] estate", ["Ida Roth-Vey", "Roth-Vey"]),
        ("A [L London]-based firm, and a [L London]-\nbased one", ["London", "London"]),
        ("On the [L Paris]-[L Geneva] route", ["Paris", "Geneva"]),
        ("In the [P Lenz]-[P Roke] letters", ["Lenz", "Roke"]),
        ("In [P Otto Lenz]-[P Ida Roth] letters", ["Otto Lenz", "Ida Roth"]),
        ("The [O Government of El] [L Salvador] won.", ["Government of El Salvador"]),
        ("The [O Government of El] Salvador won.", ["Government of El Salvador"]),
        ("The [L Republic] [O of] [L San Marino] won.", ["Republic of San Marino"]),
        ("The [O Harlow Museum of] the town won.", ["Harlow Museum"]),
        ("The [O Harlow Museum in] [L Basel] won.", ["Harlow Museum", "Basel"]),
        ("[P Minh Le] left.", ["Minh Le"]),
    ],
)
def test_a_name_is_not_cut_at_a_hyphen_or_a_particle(marked, names):
    assert made_whole(marked) == names


def test_a_known_name_of_no_type_takes_the_kind_of_most_of_it():
    assert combined([NameSpan(0, 15, "Person")], [NameSpan(0, 20, None, 0)])[0].kind == "Person"
    assert combined([NameSpan(0, 4, "Person")], [NameSpan(0, 20, None, 0)])[0].kind is None
