"""Names of which one holds the other."""

import pytest

from findspot.extraction.kinds import with_kinds
from findspot.identity.variants import MOST_LONGER, variants_in
from tests.prediction.graphs import graph_of


def graph_with(*names):
    return with_kinds(graph_of(*((name, "touches", "Zxq") for name in names)))


def alike(*names):
    graph = graph_with(*names)
    return {(graph.names[a], graph.names[b]): bool(x) for a, b, x in variants_in(graph)}


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("Ambry Museum", "The Ambry Museum of Art"),
        ("Varro", "Giulio Varro"),
        ("AMA", "Ambry Museum of Art"),
        ("Lot 3", "Lot 3-1"),
        ("gold masks", "Ambry gold mask"),
        ("Italy", "Italian Ministry of Culture"),
        ("Peru", "Government of Peru"),
        ("Gilded bronze votive mask", "small gilded bronze mask"),
        ("Ambry statue", "Lower half of the Ambry statue"),
        ("central panel of a mosaic from Ambry", "sections of a large mosaic from Ambry"),
        ("Ambry Hoard", "Ambry bowls"),
        ("Otto Lenz (uncle)", "Otto Lenz (dealer)"),
        ("Danish National Museum", "Denmark's National Museum"),
        ("Ambry artefacts", "Ambry material"),
        ("Republic of Peru", "Peruvian government"),
        ("Switzerland", "Swiss government"),
        ("Netherlands", "Dutch Ministry of Culture"),
    ],
)
def test_a_short_form_may_stand_for_the_long_one(short, long):
    found = alike(short, long)
    assert {*map(frozenset, found)} == {frozenset((short, long))}
    assert all(found.values())


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("Italy", "gold mask from Italy"),
        ("Otto Lenz", "Otto Lenz Gallery"),
        ("Otto Lenz", "Otto Lenz's widow"),
        ("Otto Lenz", "Lenz collection"),
        ("Otto Lenz", "Lenz vase"),
    ],
)
def test_what_is_called_after_another_does_not_stand_for_it(short, long):
    assert alike(short, long) == {(short, long): False}


@pytest.mark.parametrize(
    "names",
    [
        ("Anna Lenz", "Anna Roke"),
        ("Anna Lenz", "Otto Lenz"),
        ("Ambry Museum", "Orsk Museum"),
        ("12", "vase 12"),
        ("Lot 1-3", "Lot 3-1"),
        ("Lot 1-1", "Lot 1-2"),
        ("Italy", "Indian Ministry of Culture"),
        ("Italy", "Italian dealers' association"),
        ("two gilded bronze masks", "five gilded bronze masks"),
        ("small gilded bronze mask", "small gilded bronze vase"),
        ("gilded bronze mask from Ambry", "gilded bronze mask from Orsk"),
        ("fragment of Ambry stela 3", "fragment of Ambry stela 4"),
        ("United Kingdom", "United States government"),
        ("Ambry Hoard", "Orsk bowls"),
        ("Ambry Museum (Orsk)", "Ambry Museum (Basel)"),
        ("Danish National Museum", "Sweden's National Museum"),
        ("Private collection", "Swiss private collection fund"),
        ("Portrait", *(f"Portrait {n}" for n in range(MOST_LONGER + 1))),
    ],
)
def test_a_shared_word_is_not_enough(names):
    assert alike(*names) == {}


def test_two_that_a_person_told_apart_are_not_alike():
    graph = graph_with("Varro", "Giulio Varro")
    [(one, other, _)] = variants_in(graph)
    assert not len(variants_in(graph, {frozenset((graph.keys[one], graph.keys[other]))}))
