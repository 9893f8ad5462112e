"""The shapes, lines and words of a diagram. The canvas and the figures both take them from here."""

import re
import textwrap
from collections import Counter, defaultdict
from math import cos, log10, pi, sin
from typing import NamedTuple
from zlib import crc32

from findspot.record.diagram import (
    ATTRIBUTED,
    CONTESTED,
    DENIED,
    EVER,
    FACT,
    GUESSES,
    PREDICTED,
    UNCERTAIN,
    UNREAD,
    UNREVIEWED,
    Diagram,
    Edge,
    Node,
    Years,
)
from findspot.util.notices import printable
from findspot.util.words import count, in_words, year_text

Outline = tuple[tuple[float, float], ...]
"""A polygon's corners, within 1 of its centre either way."""

INK, QUIET = "#1d2329", "#59616b"
PICTURE_SIDE, LINE_LENGTH, FEW_STROKES = 44, 22, 45
# How far a fact and a guess keep from the centres of other nodes, and the bows that they try.
CLEARANCE, GUESS_CLEARANCE, DETOURS = 20, 60, sorted(range(-120, 121, 8), key=abs)


def _regular(sides: int, turn: float = 0) -> Outline:
    angles = (2 * pi * (n + turn) / sides for n in range(sides))
    return tuple((round(sin(angle), 3), round(-cos(angle), 3)) for angle in angles)


CIRCLE, DIAMOND, PENTAGON, HEXAGON = _regular(24), _regular(4), _regular(5), _regular(6, 0.5)
SQUARE = ((-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85))
TRIANGLE = ((0, -1), (1, 0.8), (-1, 0.8))
WEDGE = ((-1, -0.8), (1, -0.8), (0, 1))
SHIELD = ((-0.85, -0.9), (0.85, -0.9), (0.85, 0.35), (0, 1), (-0.85, 0.35))
STAR = tuple((x / (1 + n % 2), y / (1 + n % 2)) for n, (x, y) in enumerate(_regular(10)))


class Look(NamedTuple):
    """How the entities of one type are drawn."""

    outline: Outline
    colour: str
    letter: str = ""


# No type is orange, which marks guesses, or red, which marks denials.
BLUE, GREEN, PINK, SKY = "#0072b2", "#009e73", "#cc79a7", "#56b4e9"
PURPLE, TEAL, OLIVE, BLACK, BROWN = "#6a3d9a", "#00696b", "#8c7a00", "#30363d", "#7a4b2a"
UNTYPED, COMMUNITY = Look(CIRCLE, "#8b949e"), Look(CIRCLE, "#9db8cc")
USUAL_TYPES = {
    "person": Look(CIRCLE, BLUE),
    "object": Look(SQUARE, GREEN),
    "organisation": Look(TRIANGLE, PINK),
    "place": Look(DIAMOND, SKY),
    "artwork": Look(SQUARE, TEAL),
    "artist": Look(STAR, PURPLE),
    "dealer": Look(WEDGE, BROWN),
    "collector": Look(HEXAGON, SKY),
    "museum": Look(PENTAGON, OLIVE),
    "document": Look(SHIELD, BLACK),
}


class Pen(NamedTuple):
    """How the edges of one kind are drawn."""

    meaning: str
    colour: str
    width: float = 1.5
    dashes: tuple[int, ...] = ()


# The firmest first.
PENS = {
    FACT: Pen("Recorded", "#7d8b97"),
    CONTESTED: Pen("Contested", "#b3261e"),
    ATTRIBUTED: Pen("Attributed", "#7d8b97", 2, (2, 4)),
    UNCERTAIN: Pen("Uncertain", "#7d8b97", 1.5, (10, 3, 2, 3, 2, 3)),
    UNREAD: Pen("Unread", "#7d8b97", 1.5, (6, 3)),
    DENIED: Pen("Denied", "#b3261e", 1.5, (8, 3, 2, 3)),
    UNREVIEWED: Pen("Unreviewed: no fact", "#c8660a", 2, (2, 4)),
    PREDICTED: Pen("Predicted: no fact", "#c8660a", 2.5, (7, 5)),
}
WORDINGS = {FACT: "{}", UNCERTAIN: "{}", PREDICTED: "{}?", UNREVIEWED: "{}?"}


class Stroke(NamedTuple):
    """One line, for all the edges of one kind between two nodes."""

    start: str
    end: str
    kind: str
    bend: int
    """How far it bows to one side, in pixels, to clear the firmer lines between the same two."""
    edges: list[Edge]
    is_counted: bool
    """Whether it joins two communities, and so says how many facts it stands for."""
    is_minor: bool = False
    """Whether it is drawn thin, so that the lines which matter most can be seen."""

    @property
    def links(self) -> int:
        return sum(edge.links for edge in self.edges)

    @property
    def words(self) -> str:
        if self.is_counted:
            return count(self.links, "fact")
        return ", ".join(dict.fromkeys(filter(None, map(words_of, self.edges))))

    @property
    def width(self) -> float:
        if self.is_minor:
            return 0.6
        return 1 + log10(self.links) ** 2 if self.is_counted else PENS[self.kind].width

    @property
    def colour(self) -> str:
        return "#b4bdc6" if self.is_minor else PENS[self.kind].colour

    @property
    def clearance(self) -> int:
        return GUESS_CLEARANCE if self.kind in GUESSES else CLEARANCE

    @property
    def rank(self) -> tuple[bool, bool, bool, int]:
        """Its turn to get room for its words: after the facts if a guess, and early if marked."""
        return self.is_minor, self.kind in GUESSES, self.kind == FACT, -self.links

    def head_of(self, edge: Edge) -> str | None:
        """Return which of its `start` and its `end` has the edge's arrow head."""
        return None if edge.undirected else "end" if edge.object == self.end else "start"


class Legend(NamedTuple):
    """What a diagram's marks mean."""

    looks: dict[str, Look]
    pens: list[Pen]
    notes: list[str]


def look_of(kind: str) -> Look:
    """Return a type's shape and colour. They follow from its name alone, so drawings agree.

    A rare type also bears its initial, as another may have drawn the same shape and colour.
    """
    if not (name := kind.strip().casefold().replace("organization", "organisation")):
        return UNTYPED
    if name in USUAL_TYPES:
        return USUAL_TYPES[name]
    outlines = CIRCLE, SQUARE, DIAMOND, PENTAGON, HEXAGON, SHIELD
    colours = PURPLE, OLIVE, BLACK, BROWN, "#a23b72", "#3f51b5", "#4d7c0f"
    number = crc32(name.encode(errors="replace"))
    return Look(outlines[number % 6], colours[number % 7], name[0].upper())


def node_look(node: Node) -> Look:
    return COMMUNITY if node.is_community else look_of(node.type)


def radius_of(node: Node) -> float:
    """Return half the width of a node's mark, in pixels."""
    if node.is_community:
        return min(6 + 0.7 * node.members**0.5, 32)
    if node.is_group:
        return 8 + 2.5 * log10(node.members)
    return 13 if node.is_central else 8


def name_of(node: Node) -> str:
    """Return the words beside a node."""
    if node.is_group:
        return f"+{node.members:,} {node.type}".strip()
    if node.is_community:
        return f"{node.name} and {count(node.members - 1, 'other')}"
    return node.name


def name_lines(node: Node, most: int) -> list[str]:
    """Return those words as at most so many lines, of which a community's size keeps the last."""
    if node.is_community:
        return [*wrapped(node.name, most - 1, 28), name_of(node).removeprefix(f"{node.name} ")]
    lines = wrapped(name := name_of(node), most)
    # What stands in brackets tells namesakes apart, so it is not what gets cut.
    if lines and lines[-1].endswith("…") and (mark := re.search(r"\([^()]{1,20}\)$", name)):
        return [*wrapped(name[: mark.start()], most), cleaned(mark[0])]
    return lines


def wrapped(words: str, most: int, length: int = LINE_LENGTH) -> list[str]:
    """Return words as at most so many short lines."""
    return textwrap.wrap(cleaned(words), length, max_lines=most, placeholder="…")


def cleaned(words: str) -> str:
    return printable(" ".join(words.split())).encode(errors="replace").decode()


def words_of(edge: Edge) -> str:
    words = WORDINGS.get(edge.kind, f"{{}} ({edge.kind})").format(in_words(edge.predicate))
    return f"[{edge.mark}] {words}" if edge.mark else words


def strokes_of(diagram: Diagram) -> list[Stroke]:
    """Return the lines, the firmest first. Only the firmest between two nodes is straight."""
    alike: dict[tuple[str, str, str], list[Edge]] = defaultdict(list)
    # Marks come first, since a long label is cut short.
    for edge in sorted(diagram.edges, key=lambda edge: ([*PENS].index(edge.kind), not edge.mark)):
        alike[min(edge.ends), max(edge.ends), edge.kind].append(edge)
    strokes, earlier = [], Counter[tuple[str, str]]()
    for (start, end, kind), edges in alike.items():
        n, is_counted = earlier[start, end], diagram.nodes[start].is_community
        strokes.append(Stroke(start, end, kind, 18 * ((n + 1) // 2) * (-1) ** n, edges, is_counted))
        earlier[start, end] += 1
    major = _major(diagram, strokes)
    return [own._replace(is_minor=own.kind == FACT and own[:2] not in major) for own in strokes]


def _major(diagram: Diagram, strokes: list[Stroke]) -> set[tuple[str, str]]:
    """Return the ends of each community's two strongest lines, or of the central entities' lines.

    Without central entities, and on paths, all lines matter alike.
    """
    if any(own.is_counted for own in strokes):
        pairs = [own[:2] for own in sorted(strokes, key=lambda own: -own.links)]
        return {pair for id in diagram.nodes for pair in [p for p in pairs if id in p][:2]}
    centre = {id for id, node in diagram.nodes.items() if node.is_central and not diagram.origin}
    near = {end for own in strokes if centre & {*own[:2]} for end in own[:2]} - centre
    return {own[:2] for own in strokes if not near.issuperset(own[:2])}


def is_crowd(strokes: list[Stroke]) -> bool:
    """Return whether the thin lines should go without their words."""
    return len(strokes) > FEW_STROKES or any(own.is_counted for own in strokes)


def by_importance(diagram: Diagram) -> list[str]:
    """Return the nodes' ids in the order in which their names get room."""
    facts = Counter(end for e in diagram.edges if e.kind not in GUESSES for end in e.ends)

    def rank(id: str) -> tuple[bool, bool, bool, int, int]:
        node = diagram.nodes[id]
        return not node.is_central, not facts[id], node.is_group, -node.members, -facts[id]

    return sorted(diagram.nodes, key=rank)


def legend_of(diagram: Diagram) -> Legend:
    nodes, kinds = diagram.nodes.values(), {edge.kind for edge in diagram.edges}
    types = sorted({node.type for node in nodes if not node.is_community}, key=lambda t: (not t, t))
    looks = {kind or "No type": look_of(kind) for kind in types if any(types)}
    notes = []
    if any(node.is_community for node in nodes):
        looks["A community, named after its best connected member"] = COMMUNITY
    if any(node.is_group for node in nodes):
        notes.append("A hollow mark is a group: its number counts neighbours not drawn.")
    if thin := [own for own in strokes_of(diagram) if own.is_minor]:
        which = "weaker links" if thin[0].is_counted else "links among the neighbours"
        notes.append(f"Thin lines are recorded too: they are the {which}.")
    return Legend(looks, [pen for kind, pen in PENS.items() if kind in kinds], notes)


def years_in(diagram: Diagram) -> Years | None:
    """Return the first and the last year of its dated edges."""
    years = [year for edge in diagram.edges for span in edge.years for year in span]
    return (min(years), max(years)) if years else None


def period_text(period: Years) -> str:
    if period[0] == EVER:
        return f"the years up to {year_text(period[1])}"
    return " to ".join(map(year_text, dict.fromkeys(period)))
