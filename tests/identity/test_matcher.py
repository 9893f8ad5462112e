"""The engine, on names alone and with dates."""

import random
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from findspot.identity.blocking import CANDIDATES, candidates
from findspot.identity.comparison import compare, obstacle
from findspot.identity.identifiers import Identifier, identifiers_in
from findspot.identity.matcher import Matcher
from findspot.identity.profile import Profile


def profile(name, **fields):
    return Profile.of(name + repr(fields), [name], {key: [value] for key, value in fields.items()})


def chance(one, other, *others):
    """Through blocking too, so a pair that is never compared has no chance."""
    everyone = [p if isinstance(p, Profile) else profile(p) for p in (one, other, *others)]
    found = Matcher(everyone).matches()
    return next((m.probability for m in found if {m.left, m.right} == {*everyone[:2]}), 0)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *combinations(["Varro, Giulio", "Giulio Varro", "GIULIO VARRÒ"], 2),
        ("Dr. Giulio Varro", "Giulio Varro (1901-1975)"),
        ("Giulio M. Varro", "Giulio Varro"),
        ("Bill Harrowgate", "William Harrowgate"),
        ("Jürgen Möller", "Juergen Moeller"),
        ("Sergei Yakovlev", "Сергей Яковлев"),
        ("Sol LeBrun", "Le Brun, Sol"),
        ("Anna Kellner", "Anna Kelner"),
        ("J. Orsolo Ambry Museum", "The Ambry Museum"),
        ("Museum of Ambry Art", "MAA"),
        ("Galerie Varro", "Varro Gallery"),
        ("giulio.varro@example.org", "Giulio Varro"),
    ],
)
def test_spellings_of_one_name_are_proposed(one, other):
    assert chance(one, other) > 0.4


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Giulio Varro", "Gina Varro"),
        ("Giulio Varro", "Giulia Varro"),
        ("National Museum (Lima)", "National Museum (Delhi)"),
        ("Giulio Varro (of Boston)", "Giulio Varro (of Leeds)"),
        ("Giulio Varro (dealer, New York)", "Giulio Varro (dealer, New Haven)"),
        ("Stela 2", "Stela 26"),
        ("Tomb II", "Tomb III"),
        ("Ambry Hill Stela 25", "Ambry Hill Stela 25 fragment"),
        ("Giulio Varro", "Giulio Varro Jr."),
        ("Giulio Varro (Sr.)", "Giulio Varro (Jr.)"),
        ("Mrs. Giulio Varro", "Giulio Varro"),
        ("Ambry Museum", "Ambry kouros"),
        ("Iranian government", "Romanian government"),
    ],
)
def test_near_namesakes_are_not(one, other):
    assert chance(one, other) < 0.2


def test_an_initial_that_fits_two_people_is_likely_for_neither():
    alone = chance("G. Varro", "Giulio Varro")
    assert chance("G. Varro", "Giulio Varro", "Gina Varro") < 0.5 < alone


def test_dates_and_ids_part_namesakes_and_join_variants():
    for field, values in ("born", (1890, "c. 1970")), ("Wiki QID".lower(), ("Q1", "Q2")):
        one, other = (profile("Anna Keller", **{field: value}) for value in values)
        assert chance(one, other) < 0.2
        assert obstacle(one, other)
    assert obstacle(profile("Anna Keller", died=1900), profile("Anna Keller", born=1910))
    assert not obstacle(profile("Anna Keller", born=1901, died=0), profile("A. Keller", born=1902))
    life = {"born": 1901, "died": "4 May 1975"}
    assert chance(profile("Nino Varro", **life), profile("Varro, Antonio", **life)) > 0.5
    assert (
        chance(profile("Anna Keller", ulan=500000001), profile("A. Brandt", ulan=500000001)) > 0.5
    )


@pytest.mark.parametrize(
    ("field", "same", "other"),
    [("birthplace", "Basel", "Lima"), ("height", 41.0, 12.0), ("type", "Vase", "Ship")],
)
def test_each_field_counts(field, same, other):
    one, twin, stranger = (profile("Red Ambry", **{field: value}) for value in (same, same, other))
    assert chance(one, twin) > chance("Red Ambry", "Ambry, Red") > chance(one, stranger)


@pytest.mark.parametrize("written", ["1901", "1,901", "1.901", "1 901", "1901.0", "1.901E+03"])
def test_a_year_is_read_however_a_spreadsheet_formats_it(written):
    assert profile("Giulio Varro", born=written).born == 1901


def test_reasons_say_what_speaks_for_and_against():
    [match] = Matcher(
        [profile("Al Max Varro", born=1901), profile("Al Varro", born=1901)]
    ).matches()
    assert match.reasons[0] == "the years of birth agree"
    assert match.reasons[-1] == "but one name says more than the other"


def test_judgements_move_the_probability_of_like_pairs():
    surnames = ["Varro", "Keller", "Brandt", "Ambry", "Orsolo", "Quill", "Thane"]
    *taught, asked = [(profile(f"Anna {name}"), profile(f"Anna Maria {name}")) for name in surnames]
    chances = []
    for judged in ([(p, False) for p in taught], [], [(p, True) for p in taught]):
        matcher = Matcher(asked)
        matcher.fit(judged)
        chances.append(matcher.score([asked], least=0)[0].probability)
    assert chances[0] + 0.15 < chances[1] < chances[2] - 0.15


def test_blocking_stays_linear_and_finds_a_slip_among_namesakes():
    letters = random.Random(0)
    names = [f"John {''.join(letters.choices('bdklmnprstaeiou', k=8))}" for _ in range(2000)]
    pairs = candidates([*map(profile, [*names, names[0][:-1] + "x"])])
    assert len(pairs) <= CANDIDATES * len(names)
    assert [0, 2000] in pairs.tolist()


@settings(derandomize=True, max_examples=300, deadline=None)
@given(*[st.text(" ,.()[]-&'JrIVabco12é王", max_size=14)] * 2)
def test_similarities_lie_between_0_and_1_for_any_names(one, other):
    matcher = Matcher([profile(one), profile(other)])
    row = np.array(compare(*matcher.profiles, matcher.lexicon))
    assert ((row >= 0) & (row <= 1) | np.isnan(row)).all()
    assert all(0 <= match.probability <= 1 for match in matcher.matches())


@pytest.mark.parametrize(
    ("text", "heading", "found"),
    [
        ("see https://www.wikidata.org/wiki/Q42.", "", ("wikidata", "Q42")),
        ("Q42", "wiki qid", ("wikidata", "Q42")),
        ("http://vocab.getty.edu/page/ulan/500012345", "", ("ulan", "500012345")),
        ("ULAN: 500012345", "notes", ("ulan", "500012345")),
        ("https://viaf.org/en/viaf/1234567/", "", ("viaf", "1234567")),
        ("(https://it.wikipedia.org/wiki/G._Varr%C3%B2)", "", ("wikipedia", "it:G. Varrò")),
        ("Sold in Q4 for 500012345 lire", "notes", None),
    ],
)
def test_ids_are_found_in_fields_and_notes(text, heading, found):
    assert [*identifiers_in(text, heading)] == ([Identifier(*found)] if found else [])
