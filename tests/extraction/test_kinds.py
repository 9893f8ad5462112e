"""Kinds from types, names and links, and the parts that each kind can have."""

from dataclasses import replace

import numpy as np
import pytest

from findspot.extraction.kinds import with_kinds
from findspot.record.kinds import EITHER, OBJECT, ORGANISATION, PERSON, PLACE
from tests.prediction.graphs import graph_of

PEOPLE = ["Anna Keller", "Otto Lenz", "Maria Roke", "Paul Brandt"]
THINGS = ["bronze vase", "marble statue", "gold mask", "stela 3 from Ambry"]


def kinds_of(graph, guessed=None, **types):
    graph = replace(graph, types=tuple(types.get(name, "") for name in graph.names))
    by_key = {graph.keys[graph.names.index(name)]: x for name, x in (guessed or {}).items()}
    return dict(zip(graph.names, with_kinds(graph, by_key).kinds, strict=True))


def players(graph, predicate, *, as_object=False):
    part = graph.predicates.index(predicate) + as_object * len(graph.predicates)
    [fits] = with_kinds(graph).can_play(np.array([part]))
    return {name for name, own in zip(graph.names, fits, strict=True) if own}


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Anna Keller", PERSON),
        ("Ann Bell", PERSON),
        ("Dr. Quill", PERSON),
        ("Giulio Varro", PERSON),
        ("Zelpha Stone", ""),
        ("the Ambry Stone", OBJECT),
        ("Paul Brandt Gallery", ORGANISATION),
        ("Museum of Ambry", ORGANISATION),
        ("Orsk Ltd", ORGANISATION),
        ("Orsk forgery ring", ORGANISATION),
        ("stolen ring", OBJECT),
        ("Metz Psalter", OBJECT),
        ("Italy", PLACE),
        ("bronze vase", OBJECT),
        ("stela 3 from Ambry", OBJECT),
        ("Anna Keller collection", ""),
        ("Guido Collection", ""),
        ("Sidney Krater", OBJECT),
        ("Zxq", ""),
        ("售予", ""),
        ("(?)", ""),
        ("7", ""),
    ],
)
def test_a_name_shows_its_kind_or_none(name, kind):
    assert kinds_of(graph_of((name, "touches", "Qqq")))[name] == kind


def test_a_stated_type_beats_the_name_and_a_type_read_in_a_text_does_not():
    graph = graph_of(("Italy", "touches", "Zxq"), ("Qqq", "touches", "Anna Keller"))
    guessed = {"Anna Keller": PLACE, "Qqq": ORGANISATION}
    found = kinds_of(graph, guessed, Italy="painting", Zxq="Auction lot code")
    assert found == {
        "Italy": OBJECT,
        "Zxq": "Auction lot code",
        "Qqq": ORGANISATION,
        "Anna Keller": PERSON,
    }


def test_links_show_the_kind_of_an_entity_whose_name_does_not():
    rows = [(one, "handled", other) for one, other in zip(PEOPLE, THINGS, strict=True)]
    found = kinds_of(graph_of(*rows, ("Zxq", "handled", "Qqq"), ("Vvv", "touches", "Www")))
    assert [found[name] for name in ("Zxq", "Qqq", "Vvv")] == [EITHER, OBJECT, ""]


def test_a_vase_buys_nothing_however_few_the_sales():
    graph = graph_of(("Anna Keller", "sold_to", "Orsk Museum"), ("bronze vase", "touches", "Zxq"))
    assert players(graph, "sold_to", as_object=True) == {"Anna Keller", "Orsk Museum", "Zxq"}
    assert players(graph, "touches") == {*graph.names}


def test_a_predicate_of_the_users_own_takes_the_kinds_that_it_is_used_with():
    rows = [(f"vase {n}", "vetted_by", PEOPLE[n % 4]) for n in range(12)]
    assert players(graph_of(*rows), "vetted_by") == {f"vase {n}" for n in range(12)}


def test_a_kind_of_party_that_seldom_has_a_part_can_still_have_it():
    rows = [(f"Anna Roke{'a' * n}", "vetted", "bronze vase") for n in range(40)]
    rows += [(f"Museum {n}", "vetted" if n < 3 else "touches", "bronze vase") for n in range(40)]
    assert "Museum 39" in players(graph_of(*rows), "vetted")


def test_a_museum_can_sell_though_only_people_are_known_to():
    rows = [(f"Anna Roke{'a' * n}", "sold_to", "Orsk Museum") for n in range(12)]
    assert "Orsk Museum" in players(graph_of(*rows), "sold_to")


def test_the_cases_own_usage_beats_what_a_verb_usually_means():
    graph = graph_of(*((thing, "sold_to", "Anna Keller") for thing in THINGS))
    assert {*THINGS} <= players(graph, "sold_to")


def test_what_is_only_ever_sold_is_an_object_whatever_its_name():
    books = ["Ghent Zxq", "Metz Qqq", "Cluny Vvv", "Mary Hours"]
    rows = [
        (one, verb, x) for x in books for one, verb in zip(PEOPLE, ("sold", "bought"), strict=False)
    ]
    rows += [("Otto Lenz", "bought", "Orsk Gallery"), ("Orsk Gallery", "sold", books[0])]
    rows += [("Maria Roke", "bought", "Orsk Gallery"), *(("Otto Lenz", "sold", x) for x in THINGS)]
    graph = graph_of(*rows, ("Otto Lenz", "based in", "London"))
    found = kinds_of(graph)
    assert [found[name] for name in (*books, "Orsk Gallery")] == [*[OBJECT] * 4, ORGANISATION]
    assert players(graph, "based in").isdisjoint(books)
    assert players(graph, "based in", as_object=True) == {"London"}
    assert kinds_of(graph, **{"Mary Hours": "person"})["Mary Hours"] == PERSON


def test_where_objects_are_found_is_a_place():
    assert kinds_of(graph_of(("bronze vase", "found at", "Zxq")))["Zxq"] == PLACE


def test_many_facts_rule_out_even_those_of_no_known_kind():
    vases = [f"vase {n}" for n in range(100)]
    rows = [(vase, "came out of", f"Zxq{n % 5}") for n, vase in enumerate(vases)]
    graph = graph_of(*rows, *((vase, "country of origin", "Italy") for vase in vases))
    assert players(graph, "country of origin") == {*vases}
    assert players(graph, "country of origin", as_object=True) == {"Italy"}


def test_a_few_facts_of_one_kind_rule_out_the_others():
    people = [f"Anna Roke{'a' * n}" for n in range(6)]
    rows = [(one, "member of", "Orsk Museum") for one in people]
    graph = graph_of(*rows, *((one, "rebound", "gold mask") for one in people))
    assert players(graph, "member of", as_object=True) == {"Orsk Museum"}
    assert players(graph, "rebound", as_object=True) == {"gold mask"}
    assert players(graph, "rebound") == {*people, "Orsk Museum"}
