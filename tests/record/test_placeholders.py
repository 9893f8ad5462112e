import pytest

from findspot.record.keys import Mention
from findspot.record.placeholders import Placeholders


@pytest.mark.parametrize(
    "name",
    [
        "Private collection",
        "Unknown",
        "Looters",
        "local school children",
        "Anonymous donor",
        "?",
        "dealer",
    ],
)
def test_a_name_for_no_one_in_particular_is_a_placeholder(name):
    assert Placeholders().covers(Mention.named(name))


@pytest.mark.parametrize(
    "name", ["Giulio Varro", "Varro Collection", "NA", "null", "None", "007", "Museum of Basel"]
)
def test_a_real_name_is_not(name):
    assert not Placeholders().covers(Mention.named(name))


def test_a_generic_name_with_an_id_is_one_particular_thing():
    assert not Placeholders().covers(Mention.keyed("stock", "A12", "Object"))


def test_the_case_list_adds_and_excepts_and_its_last_line_wins():
    listed = Placeholders.from_text("# note\nThe Swiss Market\n! looters\nVarro\n!varro")
    covered = [listed.covers(Mention.named(n)) for n in ("the swiss market", "Looters", "Varro")]
    assert covered == [True, False, False]


def test_a_shop_that_is_named_after_its_wares_is_one_particular_thing():
    names = "The Antique Man", "the antique dealer", "A Local Man"
    assert [Placeholders().covers(Mention.named(x)) for x in names] == [False, True, True]
