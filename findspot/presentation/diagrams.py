"""A diagram laid out and drawn as SVG."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import permutations, product
from typing import NamedTuple, TypeAlias
from zlib import crc32

import networkx as nx
import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray

from findspot.presentation.templating import TEMPLATES
from findspot.record.diagram import (
    ATTRIBUTED,
    CONTESTED,
    DENIED,
    FACT,
    PREDICTED,
    UNREAD,
    UNREVIEWED,
    Diagram,
    Edge,
)

Places = dict[str, Sequence[float]]
Point = NDArray[np.float64]
Network: TypeAlias = "nx.Graph[str]"

WIDTH, HEIGHT, MARGIN = 900, 560, 70
# Farther nodes count as this many steps apart, so that near ones are not squeezed together.
FARTHEST = 3
MAX_LABELLED_EDGES, FEW_NODES = 14, 4
# Okabe and Ito's palette, less its orange, which marks guesses.
USUAL_TYPES = {
    "Person": "#0072b2",
    "Object": "#009e73",
    "Organisation": "#cc79a7",
    "Place": "#56b4e9",
}
OTHER_COLOURS = ("#6a3d9a", "#00696b", "#8c6d00", "#30363d")
SHAPES = (
    "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0",
    "M-7-7h14v14h-14z",
    "M0-10l9 16h-18z",
    "M0-10l10 10-10 10-10-10z",
    "M-9 0l4-8h10l4 8-4 8h-10z",
)
UNTYPED = {"d": SHAPES[0], "fill": "white", "stroke": "#59616b", "stroke-width": "2"}
# Each kind's colour, width and dashes, the firmest first.
STROKES = {
    FACT: ("#7d8b97", 1.5, None),
    ATTRIBUTED: ("#7d8b97", 2, "1 4"),
    CONTESTED: ("#b3261e", 1.5, None),
    DENIED: ("#b3261e", 1.5, "8 3 1 3"),
    UNREAD: ("#7d8b97", 1.5, "6 3"),
    UNREVIEWED: ("#c8660a", 2, "2 4"),
    PREDICTED: ("#c8660a", 2.5, "7 5"),
}
MARKS = {FACT: "{}", PREDICTED: "{}?", UNREVIEWED: "{}?"}


class Stroke(NamedTuple):
    """One line for all the edges between two nodes, in the style of the firmest."""

    start: str
    end: str
    kind: str
    words: str
    arrows: list[str]
    """Which of `start` and `end` have an arrow head."""
    is_labelled: bool


def svg(diagram: Diagram) -> Markup:
    """Return the drawing. Its nodes and edges carry their numbers, for a page to act on."""
    pairs: dict[tuple[frozenset[str], bool], list[Edge]] = defaultdict(list)
    for edge in diagram.edges:
        if edge.subject != edge.object:
            pairs[frozenset(edge.ends), edge.kind == PREDICTED].append(edge)
    types, kinds = {n.type for n in diagram.nodes.values()}, {e.kind for e in diagram.edges}
    looks = _looks(types)
    strokes = {
        kind: {"stroke": colour, "stroke-width": width, "stroke-dasharray": dashes}
        for kind, (colour, width, dashes) in STROKES.items()
        if kind in kinds
    }
    legend = [("Recorded" if k == FACT else k.capitalize(), look) for k, look in strokes.items()]
    drawn = TEMPLATES.get_template("diagram.svg.jinja").render(
        width=WIDTH,
        height=HEIGHT,
        nodes=diagram.nodes,
        numbers={id: number for number, id in enumerate(diagram.nodes)},
        places={id: (round(x), round(y)) for id, (x, y) in _laid_out(diagram).items()},
        lines=[_stroke(edges, len(pairs) <= MAX_LABELLED_EDGES) for edges in pairs.values()],
        looks=looks,
        strokes=strokes,
        legend=legend + [(k or "No type", look) for k, look in looks.items() if any(types)],
    )
    return Markup(drawn)


def edge_counts(diagram: Diagram) -> tuple[int, int]:
    """Return the numbers of recorded and of predicted edges."""
    kinds = [edge.kind for edge in diagram.edges if edge.kind != UNREVIEWED]
    return len(kinds) - kinds.count(PREDICTED), kinds.count(PREDICTED)


def _looks(types: Collection[str]) -> dict[str, dict[str, str]]:
    """Return each type's shape and colour, which follow from its name, so that drawings agree.

    Only where two rare types would look alike does the second take the next look that is free.
    """
    looks = {
        kind: {"d": shape, "fill": colour}
        for (kind, colour), shape in zip(USUAL_TYPES.items(), SHAPES, strict=False)
        if kind in types
    }
    others = [{"d": shape, "fill": colour} for colour, shape in product(OTHER_COLOURS, SHAPES)]
    for kind in sorted({*types} - {*USUAL_TYPES, ""}):
        first = crc32(kind.encode(errors="replace")) % len(others)
        free = (look for look in others[first:] + others if look not in looks.values())
        looks[kind] = next(free, others[first])
    return looks | ({"": UNTYPED} if "" in types else {})


def _stroke(edges: list[Edge], are_few: bool) -> Stroke:
    first = min(edges, key=lambda edge: [*STROKES].index(edge.kind))
    # Marks come first, since a long label is cut short.
    words = map(_label, sorted(edges, key=lambda edge: not edge.mark))
    arrows = {"end" if e.object == first.object else "start" for e in edges if not e.undirected}
    label, is_labelled = ", ".join(dict.fromkeys(words)), are_few or first.kind != FACT
    return Stroke(first.subject, first.object, first.kind, label, sorted(arrows), is_labelled)


def _label(edge: Edge) -> str:
    words = MARKS.get(edge.kind, f"{{}} ({edge.kind})").format(edge.predicate)
    return f"[{edge.mark}] {words}" if edge.mark else words


def _laid_out(diagram: Diagram) -> Places:
    """Return each node's place."""
    network = nx.Graph(edge.ends for edge in diagram.edges)
    network.add_nodes_from(diagram.nodes)
    if len(network) > 1 and diagram.origin in network:
        return _in_layers([*nx.bfs_layers(network, diagram.origin)])
    components = sorted(map(sorted, nx.connected_components(network)), key=lambda x: (-len(x), x))
    # A small part's own margin would not clear the legend.
    height = HEIGHT - MARGIN / 2 * (len(components) > 1)
    return _in_box(network, components, np.zeros(2), np.array([WIDTH, height]))


def _in_box(network: Network, components: list[list[str]], corner: Point, size: Point) -> Places:
    """Give each connected component a part of the box, as large as its share of the nodes."""
    if len(components) < 2:
        return _spread(network.subgraph(components[0]), corner, size) if components else {}
    sizes = np.cumsum([len(ids) for ids in components])
    half = int(np.abs(sizes[:-1] - sizes[-1] / 2).argmin()) + 1
    # Names are wide, so the parts are too, and most of all for a few nodes in a line.
    aspect = 2 if len(components[0]) > FEW_NODES else 6
    along = np.eye(2)[int(size[0] < aspect * size[1])] * size
    first = along * sizes[half - 1] / sizes[-1]
    return _in_box(network, components[:half], corner, size - along + first) | _in_box(
        network, components[half:], corner + first, size - first
    )


def _spread(network: Network, corner: Point, size: Point) -> Places:
    """Place a connected graph in a box. Its longest axis lies across the page."""
    ids, centre = sorted(network), corner + size / 2
    if len(ids) < 2:
        return dict.fromkeys(ids, centre.tolist())
    steps = dict(nx.shortest_path_length(network))
    # A hub's neighbours lie on two rings by turns, which leaves room for their names.
    ring = {
        id: 0.3 * (n % 2) * (network.degree[id] == 1 and len(ids) > 12) for n, id in enumerate(ids)
    }
    apart = {a: {a: 0.0} for a in ids}
    for a, b in permutations(ids, 2):
        apart[a][b] = min(steps[a][b], FARTHEST) + ring[a] + ring[b]
    spots = nx.kamada_kawai_layout(network, dist=apart, pos=nx.circular_layout(ids))
    points = np.array([spots[id] for id in ids])
    points = (points - points.mean(axis=0)) @ np.linalg.svd(points - points.mean(axis=0))[2].T
    spans = np.maximum(np.ptp(points, axis=0), np.ptp(points) / 2)
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    room = np.maximum(size - (2.6 * MARGIN, 1.4 * MARGIN), 0.55 * size)
    return dict(zip(ids, ((points - middle) / spans * room + centre).tolist(), strict=True))


def _in_layers(layers: list[list[str]]) -> Places:
    """Place the layers downwards, so that the names along a long path do not collide."""
    rows = np.linspace(MARGIN / 2, HEIGHT - MARGIN * 0.8, len(layers))
    return {
        id: (WIDTH * (n + 1) / (len(layer) + 1), float(y))
        for layer, y in zip(layers, rows, strict=True)
        for n, id in enumerate(layer)
    }
