"""Firms' names: their spellings, their branches and parts, and groups of them."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from findspot.identity.comparison import tie_of
from findspot.identity.groups import groups_of
from findspot.identity.matcher import Matcher
from findspot.identity.profile import Profile


def profiles(*names):
    return [Profile.of(name, [name], {}) for name in names]


def match_of(one, other, *others):
    """Through blocking too, so a pair that is never compared has no match."""
    found = Matcher(profiles(one, other, *others)).matches()
    return next((m for m in found if {m.left.key, m.right.key} == {one, other}), None)


def groups(*names, apart=()):
    matcher = Matcher(profiles(*names))
    found = groups_of(matcher.matches(), matcher, lambda a, b: {a.key, b.key} != {*apart})
    return {frozenset(own.key for own in group) for group in found.values()}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *combinations(["Harrowby", "Harrowby's", "Harrowby & Co.", "Harrowby’s auction house"], 2),
        ("Varro", "Galleria Varro"),
        ("Varro et Cie.", "Messrs. Varro and Company"),
        ("Kunsthandlung Lenz GmbH", "Galerie Lenz"),
        ("Lenz & Söhne", "Lenz and Sons, Ltd."),
        ("Fratelli Orsolo S.p.A.", "Orsolo Brothers"),
        ("Ambry Trading B.V.", "Ambry Trading Co."),
        ("Quill, (Arthur), and Sons", "Arthur Quill & Son"),
        ("Quill, Arthur & Co.", "A. Quill & Co."),
        ("P. & D. Thane and Co.", "Thane's"),
        ("Thane Gallery", "William Thane Gallery"),
        ("Dr. Otto Lenz Gallery", "Otto Lenz Gallery"),
        ("Quillmark Oil Comp", "Quillmark Oil Company"),
        ("Lenzhou Haimo Comm Grp", "Lenzhou Haimo Communication Group Co., Ltd."),
        ("Orrin Capital Mgmt Ltd", "Orrin Capital Management Limited"),
        ("FUNDAM", "National Foundation for Ambry (FUNDAM)"),
        ("Harrowby New York", "Harrowby's auction house in New York"),
    ],
)
def test_forms_of_one_firms_name_are_likely_and_need_no_caution(one, other):
    found = match_of(one, other)
    assert (found.probability > 0.5, found.tie) == (True, None)


@pytest.mark.parametrize(
    ("part", "word", "whole"),
    [
        ("Harrowby's New York", "branch of", "Harrowby's"),
        ("Harrowby's, London, England", "branch of", "Harrowby & Co."),
        ("Harrowbys London", "branch of", "Harrowbys"),
        ("Galerie Lenz (Basel)", "branch of", "Lenz AG"),
        ("Geneva Thane Gallery", "branch of", "Thane Gallery"),
        ("Harrowby's South Ambry", "branch of", "Harrowby's"),
        ("Thane Gallery, Ambry", "branch of", "Thane Gallery"),
        ("University of Ambry Museum", "part of", "University of Ambry"),
        ("Department of Prints, Orsolo Institute", "part of", "The Orsolo Institute"),
    ],
)
def test_a_branch_or_a_part_is_marked_and_the_whole_is_named(part, word, whole):
    for names in (part, whole), (whole, part):
        found = match_of(*names)
        assert found.probability > 0.3
        assert (found.tie.word, found[not found.tie.is_first_whole].key) == (word, whole)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Giulio Varro", "Giulio Varro & Co."),
        ("Orrin Vale Partners", "Orrin Vale Partners Capital Management LP"),
        ("Orsolo Museum", "Orsolo Museum in Basel"),
        ("Orsolo Museum", "Orsolo Museum Ambry"),
        ("Thane Gallery", "Thane Gallery (Ambry)"),
        ("Lenz Roke Galleries", "Harrowby Lenz Roke, Inc."),
    ],
)
def test_a_founder_or_a_longer_name_is_proposed_for_a_person_to_judge(one, other):
    found = match_of(one, other)
    assert (found.probability > 0.2, found.tie.word) == (True, "same")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Harrowby's London", "Harrowby's New York"),
        ("Nancy Thane Gallery", "Fred Thane Gallery"),
        ("Thane Gallery", "William Thane"),
        ("Thane Gallery", "Thane Foundation"),
        ("Thane Gallery", "Anna Roke of Thane Gallery"),
        ("Harrowby's", "Harrowby's widow"),
        ("Mrs. Giulio Varro", "Giulio Varro & Co."),
        ("National Gallery", "National Auction Company"),
        ("Boston", "Boston Gallery"),
        ("Orsolo Institute", "Director of the library of the Orsolo Institute"),
    ],
)
def test_other_bodies_and_their_people_are_not_likely(one, other):
    found = match_of(one, other)
    assert not found or found.probability < 0.3


def test_a_given_name_that_is_also_a_place_makes_no_branch():
    assert match_of("Varro, Florence", "Florence Varro").tie is None
    assert match_of("Thane Gallery", "Florence Thane Gallery").tie is None


def test_a_branch_is_found_among_many_of_its_town_and_takes_no_chance_from_another():
    others = [f"{a}{b}ick New York" for a in "BDFGKLMNPR" for b in ("an", "or", "ul")]
    alone = match_of("Harrowby's", "Harrowby's New York", *others).probability
    beside = match_of("Harrowby's", "Harrowby's New York", "Harrowby's London", *others)
    assert beside.probability == pytest.approx(alone, abs=0.03)


def test_spellings_make_one_group_without_the_branch_or_the_founder():
    six = ["Thane & Co.", "Thane and Company", "Thane's", "Thanes", "Thane & Co., Inc.", "Thane"]
    assert groups(*six, "Thane's Paris", "Otto Thane") == {frozenset(six)}
    parted = groups(*six, apart=("Thane's", "Thanes"))
    assert parted and not any({"Thane's", "Thanes"} <= group for group in parted)


def test_a_loose_name_joins_no_two_firms():
    found = groups("A. Quill & Co.", "Quill & Co.", "T. Quill & Co.", "A. Quill and Company")
    assert found and not any({"A. Quill & Co.", "T. Quill & Co."} <= group for group in found)


WORDS = "Thane Thane's Lenz & Co. Ltd S.A. Galerie Museum of in New York Paris , ( ) TL T. the art"


@settings(derandomize=True, max_examples=400, deadline=None)
@given(*[st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=6).map(" ".join)] * 2)
def test_any_two_names_are_tied_alike_in_either_order(one, other):
    pair = profiles(one, other)
    there, back = tie_of(*pair), tie_of(*pair[::-1])
    assert (there and there.word) == (back and back.word)
    if there and there.word.endswith(" of"):
        assert there.is_first_whole != back.is_first_whole
    assert 0 <= Matcher(pair).score([tuple(pair)], least=0)[0].probability <= 1
