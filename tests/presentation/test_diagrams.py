"""What a figure says by its marks, that its words never touch, and that they stay text."""

import io
import random
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image

from findspot.case.pictures.showing import inline
from findspot.presentation.diagrams import contents, png, svg
from findspot.presentation.drawing.figure import figure_of
from findspot.presentation.drawing.layout import laid_out
from findspot.presentation.drawing.style import look_of, name_lines
from findspot.record.diagram import CONTESTED, DENIED, EVER, PREDICTED, Diagram, Edge, Node

ODD = '"><script>&{{1}}$x$'
PAIR = {"a": Node("a", "Ada", place=(0, 0)), "b": Node("b", "Ben", place=(300, 0))}


def tree(diagram):
    return ElementTree.fromstring(svg(diagram))


def words(diagram):
    return [text.text for text in tree(diagram).findall(".//{*}text")]


def outlines(picture):
    """Each line of text as the four corners that the SVG gives it."""
    for group in picture.findall("{*}g"):
        text = group.find("{*}text")
        x, y, width, size = (float(text.get(key)) for key in ("x", "y", "textLength", "font-size"))
        top, bottom = y - 0.9 * size, y + 0.23 * size
        corners = [(x, top), (x + width, top), (x + width, bottom), (x, bottom), (x, top)]
        turn = group.get("transform", "rotate(0 0,0)")[7:-1].replace(",", " ").split()
        degrees, *pivot = map(float, turn)
        yield text.text, Path(Affine2D().rotate_deg_around(*pivot, degrees).transform(corners))


def tangle(seed, size):
    """Long names on hubs and chains. With an odd seed, many were dropped on the same few spots."""
    rng = random.Random(seed)
    syllables = "MAR", "cke ", "Wou", "ver", "man, ", "de la ", "Peña", "ill", "北京"
    spots = [None, (0, 0), (90, 0), (400, 200)] if seed % 2 else [None]
    nodes = {
        str(n): Node(
            str(n),
            f"N{n} " + "".join(rng.choices(syllables, k=rng.randint(1, 14))),
            rng.choice(["Person", "Artist", ""]),
            is_central=n < 3,
            place=rng.choice(spots),
        )
        for n in range(size)
    }
    ends = [(n, rng.randrange(min(n + 1, 3) if n % 4 else size)) for n in range(size)] * 2
    kinds = "asserted", "asserted", PREDICTED, CONTESTED
    edges = [Edge(str(a), "sold_through", str(b), rng.choice(kinds)) for a, b in ends]
    return Diagram(nodes, edges)


@pytest.mark.parametrize(("seed", "size"), [(0, 2), (1, 9), (2, 16), (3, 30), (4, 60)])
def test_every_name_is_whole_and_on_the_sheet_and_no_words_touch(seed, size):
    picture = tree(diagram := tangle(seed, size))
    left, top, width, height = map(float, picture.get("viewBox").split())
    written = [*outlines(picture)]
    letters = "".join(text for text, _ in written).replace(" ", "")
    assert [n.name for n in diagram.nodes.values() if n.name.replace(" ", "") not in letters] == []
    corners = np.concatenate([outline.vertices for _, outline in written])
    assert ((corners > (left, top)) & (corners < (left + width, top + height))).all()
    touching = [(a, b) for (a, p), (b, q) in combinations(written, 2) if p.intersects_path(q)]
    assert touching == []


@pytest.mark.parametrize(
    ("edges", "tips"),
    [
        ([Edge("a", "paid", "b")], ["Ben"]),
        ([Edge("a", "paid", "b"), Edge("b", "paid", "a")], ["Ada", "Ben"]),
        ([Edge("a", "knew", "b", undirected=True)], []),
        ([Edge("a", "knew", "b", undirected=True), Edge("b", "paid", "a")], ["Ada"]),
    ],
)
def test_only_directed_facts_have_arrow_heads(edges, tips):
    shapes = figure_of(Diagram(PAIR, edges)).shapes
    middle = np.mean([shape.points[:, 0].mean() for shape in shapes if shape.title])
    heads = [shape.points[0, 0] for shape in shapes if len(shape.points) == 3]
    assert sorted("Ada" if x < middle else "Ben" for x in heads) == tips


def test_a_guess_bows_round_a_fact_and_lies_behind_it():
    edges = [Edge("a", "knew", "b", PREDICTED), Edge("a", "paid", "b")]
    guess, fact, *_ = figure_of(Diagram(PAIR, edges)).lines
    assert [(own.title, own.pen.dashes) for own in (guess, fact)] == [
        ("knew?", (7, 5)),
        ("paid", ()),
    ]
    assert (np.ptp(fact.points[:, 1]), round(abs(guess.points[:, 1]).max())) == (0, 18)


@pytest.mark.parametrize(("kind", "clearance"), [("asserted", 20), (PREDICTED, 60)])
def test_a_line_bows_round_a_node_at_which_it_would_seem_to_end(kind, clearance):
    nodes = PAIR | {"c": Node("c", "Cy", place=(150, 3))}
    figure = figure_of(Diagram(nodes, [Edge("a", "knew", "b", kind)]))
    [cy] = (shape.points.mean(axis=0) for shape in figure.shapes if shape.title == "Cy")
    assert clearance <= np.hypot(*(figure.lines[0].points - cy).T).min() < clearance + 12


def test_a_cut_name_keeps_its_number():
    title = "Landscape with cattle and a ruined mill beside a river (M101)"
    lines = ["Landscape with cattle", "and a ruined mill…", "(M101)"]
    assert name_lines(Node("a", title), 2) == lines


def test_a_plain_fact_does_not_hide_a_contested_one():
    shown = words(Diagram(PAIR, [Edge("a", "paid", "b"), Edge("a", "sold_to", "b", CONTESTED)]))
    assert {"paid", "sold to (contested)", "Recorded", "Contested"} <= {*shown}


def test_a_hub_has_every_predicate_and_a_legend_that_explains_its_group():
    nodes = {str(n): Node(str(n), f"SCHREYER, CHRISTIAN ADOLF {n}", "Artist") for n in range(15)}
    nodes |= {
        "hub": Node("hub", "Orsolo", "Dealer", True),
        "g": Node("", "", "Artwork", members=880),
    }
    edges = [Edge("hub", "sold_work_by", id) for id in nodes if id.isdigit()]
    diagram = Diagram(nodes, [*edges, Edge("hub", "sold", "g", links=880)])
    shown = words(diagram)
    assert shown.count("sold work by") == 15
    assert {"+880 Artwork", "sold", "Artist", "Artwork", "Dealer", "Recorded"} <= {*shown}
    assert "A hollow mark is a group: its number counts neighbours not drawn." in shown
    assert contents(diagram) == "16 entities and 15 facts. Also 880 more links, in 1 group."


def test_a_denial_and_a_guess_are_not_counted_as_facts():
    edges = [Edge("a", "paid", "b", DENIED), Edge("a", "knew", "b", PREDICTED)]
    said = "2 entities and 0 facts, with 1 denied link and 1 predicted edge."
    assert contents(Diagram(PAIR, edges)) == said


def test_a_period_keeps_undated_lines_and_recounts_groups():
    nodes = PAIR | {"c": Node("c", "Cy"), "g": Node("", "", members=7)}
    edges = [
        Edge("a", "knew", "b"),
        Edge("a", "paid", "c", years=((1950, 1950), (1980, 1985))),
        Edge("a", "sold", "g", years=((1960, 1960),), links=3),
        Edge("a", "sold", "g", years=((1990, 1990),), links=4),
    ]
    sixties = Diagram(nodes, edges).during((1960, 1969))
    assert {id: node.members for id, node in sixties.nodes.items()} == {"a": 0, "b": 0, "g": 3}
    assert "Only links that could fall in 1960 to 1969. Faint lines are undated." in words(sixties)
    assert [*Diagram(nodes, edges).during((EVER, 1959)).nodes] == ["a", "b", "c"]


def test_names_types_and_predicates_stay_text_and_keys_stay_out():
    nodes = {"secret id": Node("secret key", ODD, ODD), "b": Node("b", "Ben\x00\udc80")}
    diagram = Diagram(nodes, [Edge("secret id", ODD, "b")])
    assert words(diagram).count(ODD) == 3
    assert tree(diagram).find(".//{*}script") is None
    assert "secret" not in svg(diagram)
    assert png(diagram).startswith(b"\x89PNG")


def test_the_png_has_the_marks_and_the_pictures_where_the_svg_has_them():
    Image.new("RGB", (40, 20), (255, 0, 0)).save(jpeg := io.BytesIO(), "JPEG")
    nodes = {
        "a": Node("a", "Ada", "Person"),
        "b": Node("b", "Pot", picture=inline(jpeg.getvalue())),
    }
    picture = tree(diagram := Diagram(nodes, [Edge("a", "owned", "b")]))
    left, top, width, _ = map(float, picture.get("viewBox").split())
    pixels = Image.open(io.BytesIO(png(diagram))).convert("RGB")

    def colour_at(x, y):
        return pixels.getpixel(tuple(round(z * pixels.width / width) for z in (x - left, y - top)))

    ada = picture.find("{*}polygon[{*}title='Ada']")
    corners = np.array([pair.split(",") for pair in ada.get("points").split()], dtype=float)
    assert (ada.get("fill"), colour_at(*corners.mean(axis=0))) == ("#0072b2", (0, 0x72, 0xB2))
    x, y = (float(picture.find("{*}image").get(axis)) + 22 for axis in "xy")
    assert colour_at(x, y) == pytest.approx((255, 0, 0), abs=4)


def test_saved_places_are_kept_and_a_new_node_goes_beside_them():
    places = laid_out(Diagram(PAIR | {"c": Node("c", "Cy")}, [Edge("b", "paid", "c")]))
    assert (places["a"], places["b"]) == ((0, 0), (300, 0))
    assert 30 < np.hypot(*np.subtract(places["c"], places["b"])) < 300


def test_links_that_share_no_entity_are_drawn_apart():
    ends = [(f"seller {n}", f"buyer {n}") for n in range(12)]
    nodes = {key: Node(key, key) for pair in ends for key in pair}
    places = laid_out(Diagram(nodes, [Edge(a, "sold to", b) for a, b in ends]))
    lines = [Path([places[a], places[b]]) for a, b in ends]
    assert not any(one.intersects_path(other, False) for one, other in combinations(lines, 2))


def test_no_two_types_look_alike():
    types = "Person Object Organisation Place Artwork Artist Dealer Collector Museum Document"
    types = ["", *types.split(), "City", "Country", "Ship", "Auction house", "Gallery", "Message"]
    assert len({*map(look_of, types)}) == len(types)
    assert look_of("organization") == look_of("Organisation")


def test_an_empty_diagram_is_an_empty_figure():
    assert words(Diagram()) == []
    assert Image.open(io.BytesIO(png(Diagram()))).getextrema()[0] == (255, 255)
