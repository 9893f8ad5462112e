"""What a drawing says by its arrows and dashes, and that names in it stay text."""

from itertools import combinations
from xml.etree import ElementTree

import pytest

from findspot.presentation.diagrams import _laid_out, _looks, svg
from findspot.record.diagram import PREDICTED, Diagram, Edge, Node

ODD = '"><script>x</script> & {{ 1 }}'


def drawn(*edges):
    nodes = {"a": Node("a", ODD, ODD), "b": Node("b", "Ben")}
    return ElementTree.fromstring(svg(Diagram(nodes, [*edges])).strip())


def lines(picture):
    return picture.findall(".//{*}g[@data-from]/{*}line[2]")


@pytest.mark.parametrize(
    ("edges", "heads"),
    [
        ([Edge("a", "paid", "b")], {"marker-end"}),
        ([Edge("a", "paid", "b"), Edge("b", "paid", "a")], {"marker-start", "marker-end"}),
        ([Edge("a", "knew", "b", undirected=True)], set()),
        ([Edge("a", "knew", "b", undirected=True), Edge("b", "paid", "a")], {"marker-start"}),
    ],
)
def test_only_directed_facts_have_arrow_heads(edges, heads):
    [line] = lines(drawn(*edges))
    assert {name for name in line.attrib if name.startswith("marker")} == heads


def test_a_guess_beside_a_fact_has_a_dashed_line_of_its_own():
    fact, guess = lines(drawn(Edge("a", "paid", "b"), Edge("a", "knew", "b", PREDICTED)))
    assert (fact.get("stroke-dasharray"), guess.get("stroke-dasharray")) == (None, "7 5")


def test_names_types_and_predicates_stay_text():
    picture = drawn(Edge("a", ODD, "b"))
    assert [title.text for title in picture.findall(".//{*}title")] == [ODD, ODD, "Ben"]
    assert picture.find(".//{*}script") is None


def test_links_that_share_no_entity_are_drawn_apart():
    ends = [(f"seller {n}", f"buyer {n}") for n in range(12)]
    nodes = {key: Node(key, key) for pair in ends for key in pair}
    places = _laid_out(Diagram(nodes, [Edge(a, "sold to", b) for a, b in ends]))
    lines = [(places[a][1], *sorted((places[a][0], places[b][0]))) for a, b in ends]
    for (y, left, right), (other_y, other_left, other_right) in combinations(lines, 2):
        assert abs(y - other_y) > 40 or right < other_left or other_right < left


def test_a_type_looks_the_same_in_every_drawing_and_like_no_other():
    types = ["", "Dealer", "Object", "Organisation", "Person", "Place", "Ship"]
    together = _looks(types)
    assert together == {kind: _looks([kind])[kind] for kind in types}
    many = _looks([*types, *(f"Type {n}" for n in range(15))])
    assert len({(look["d"], look["fill"]) for look in many.values()}) == 22
    assert "No type" in svg(Diagram({"a": Node("a", "A", "Person"), "b": Node("b", "B")}))
