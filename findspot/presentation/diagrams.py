"""A diagram as SVG. Shape tells types apart as colour does, and a guess is always dashed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from html import escape
from itertools import cycle

import networkx as nx
import numpy as np

from findspot.record.diagram import (
    ATTRIBUTED,
    CONTESTED,
    DENIED,
    FACT,
    PREDICTED,
    UNREVIEWED,
    Diagram,
    Edge,
    Node,
)
from findspot.util.words import shortened

Places = dict[str, tuple[float, float]]

WIDTH, HEIGHT, MARGIN = 900, 560, 70
# Farther nodes count as this many steps apart, so that near ones are not squeezed together.
FARTHEST = 3
MOST_LABELLED_EDGES, LABEL_LENGTH = 14, 26
# Okabe and Ito's palette, less its orange, which marks guesses.
COLOURS = ("#0072b2", "#009e73", "#cc79a7", "#56b4e9")
SHAPES = (
    "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0",
    "M-7-7h14v14h-14z",
    "M0-10l9 16h-18z",
    "M0-10l10 10-10 10-10-10z",
    "M-9 0l4-8h10l4 8-4 8h-10z",
)
STROKES = {
    FACT: ("Recorded", 'stroke="#7d8b97" stroke-width="1.5"'),
    ATTRIBUTED: ("Attributed", 'stroke="#7d8b97" stroke-width="2" stroke-dasharray="1 4"'),
    CONTESTED: ("Contested", 'stroke="#b3261e" stroke-width="1.5"'),
    DENIED: ("Denied", 'stroke="#b3261e" stroke-width="1.5" stroke-dasharray="8 3 1 3"'),
    UNREVIEWED: ("Unreviewed", 'stroke="#c8660a" stroke-width="2" stroke-dasharray="2 4"'),
    PREDICTED: ("Predicted", 'stroke="#c8660a" stroke-width="2.5" stroke-dasharray="7 5"'),
}
MARKS = {FACT: "{}", PREDICTED: "{}?", UNREVIEWED: "{}?"}
HALO = 'paint-order="stroke" stroke="white" stroke-width="3" stroke-linejoin="round"'


def _laid_out(diagram: Diagram) -> Places:
    """Its longest axis lies across the page."""
    network = nx.Graph((edge.subject, edge.object) for edge in diagram.edges)
    network.add_nodes_from(diagram.nodes)
    ids = sorted(diagram.nodes)
    if len(ids) < 2:
        return dict.fromkeys(ids, (WIDTH / 2, HEIGHT / 2))
    if diagram.origin in network:
        return _in_layers([*nx.bfs_layers(network, diagram.origin)])
    steps = dict(nx.shortest_path_length(network))
    # A hub's neighbours lie on two rings by turns, which leaves room for their names.
    ring = {
        id: 0.3 * (n % 2) * (network.degree[id] == 1 and len(ids) > 12) for n, id in enumerate(ids)
    }
    apart = {
        a: {
            b: (a != b) * (min(steps[a].get(b, FARTHEST), FARTHEST) + ring[a] + ring[b])
            for b in ids
        }
        for a in ids
    }
    spots = nx.kamada_kawai_layout(network, dist=apart, pos=nx.circular_layout(ids))
    points = np.array([spots[id] for id in ids])
    points = (points - points.mean(axis=0)) @ np.linalg.svd(points - points.mean(axis=0))[2].T
    spans = np.maximum(np.ptp(points, axis=0), np.ptp(points) / 2)
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    points = (points - middle) / spans * (WIDTH - 2.6 * MARGIN, HEIGHT - 1.4 * MARGIN)
    return {
        id: (x + WIDTH / 2, y + HEIGHT / 2) for id, (x, y) in zip(ids, points.tolist(), strict=True)
    }


def _in_layers(layers: list[list[str]]) -> Places:
    """Downwards, so that the names along a long path do not run into each other."""
    rows = np.linspace(MARGIN / 2, HEIGHT - MARGIN * 0.8, len(layers))
    return {
        id: (WIDTH * (n + 1) / (len(layer) + 1), float(y))
        for layer, y in zip(layers, rows, strict=True)
        for n, id in enumerate(layer)
    }


def svg(diagram: Diagram) -> str:
    """Nodes and edges carry their places among the diagram's, for a page to act on."""
    places, looks = _laid_out(diagram), _looks(diagram)
    number = {id: n for n, id in enumerate(diagram.nodes)}
    pairs: dict[tuple[frozenset[str], bool], list[Edge]] = defaultdict(list)
    for edge in diagram.edges:
        if edge.subject != edge.object:
            pairs[frozenset(edge[:3:2]), edge.kind == PREDICTED].append(edge)
    lines = (
        _line(edges, places, number, len(pairs) <= MOST_LABELLED_EDGES) for edges in pairs.values()
    )
    nodes = (
        _node(node, number[id], places[id], looks[node.type]) for id, node in diagram.nodes.items()
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-size="13" '
        'font-family="sans-serif" text-anchor="middle" fill="#1d2329" stroke-linecap="round">'
        '<defs><marker id="arrow" viewBox="0 0 10 10" refX="24" refY="5" markerWidth="8" '
        'markerHeight="8" markerUnits="userSpaceOnUse" orient="auto-start-reverse">'
        '<path d="M0 0l10 5-10 5z" fill="#59616b"/></marker></defs>'
        f'<g class="scene">{"".join(lines)}{"".join(nodes)}</g>'
        f'<g text-anchor="start">{"".join(_legend(diagram, looks))}</g></svg>'
    )


def _node(node: Node, number: int, place: tuple[float, float], look: str) -> str:
    x, y = map(round, place)
    scale, drop, weight = (1.5, 26, 700) if node.is_central else (1, 21, 400)
    words = shortened(node.name, LABEL_LENGTH) + (f" (+{node.hidden:,})" if node.hidden else "")
    return (
        f'<g class="node" data-node="{number}" data-x="{x}" data-y="{y}" role="button" '
        f'transform="translate({x} {y})" aria-label="{escape(node.name)}">'
        f'<title>{escape(node.name)}</title><path {look} transform="scale({scale})"/>'
        f'<text y="{drop}" {HALO} font-weight="{weight}">{escape(words)}</text></g>'
    )


def _looks(diagram: Diagram) -> dict[str, str]:
    types = Counter(node.type for node in diagram.nodes.values())
    return {
        kind: f'd="{shape}" fill="{colour}"'
        for kind, shape, colour in zip(sorted(types), cycle(SHAPES), cycle(COLOURS))
    }


def _line(edges: list[Edge], places: Places, number: Mapping[str, int], is_labelled: bool) -> str:
    """One line for all the facts between two entities, in the style of the firmest."""
    start, _, end, kind, _ = min(edges, key=lambda edge: [*STROKES].index(edge.kind))
    words = ", ".join(
        dict.fromkeys(MARKS.get(e.kind, f"{{}} ({e.kind})").format(e.predicate) for e in edges)
    )
    (x1, y1), (x2, y2) = places[start], places[end]
    ends = f'x1="{x1:.0f}" y1="{y1:.0f}" x2="{x2:.0f}" y2="{y2:.0f}"'
    back = ' marker-start="url(#arrow)"' * any(edge.subject == end for edge in edges)
    shown = "" if is_labelled or kind != FACT else ' opacity="0"'
    return (
        f'<g class="edge {kind}" data-from="{number[start]}" data-to="{number[end]}">'
        f'<title>{escape(words)}</title><line {ends} stroke="transparent" stroke-width="12"/>'
        f'<line {ends} {STROKES[kind][1]} marker-end="url(#arrow)"{back}/>'
        f'<text x="{(x1 + x2) / 2:.0f}" y="{(y1 + y2) / 2 + 8:.0f}" font-size="11" fill="#59616b" '
        f"{HALO}{shown}>{escape(shortened(words, LABEL_LENGTH))}</text></g>"
    )


def _legend(diagram: Diagram, looks: Mapping[str, str]) -> Iterator[str]:
    kinds = {edge.kind for edge in diagram.edges}
    keys = [
        *(
            (word, f'<line x1="-12" x2="10" {stroke}/>')
            for k, (word, stroke) in STROKES.items()
            if k in kinds
        ),
        *(
            (shortened(kind, 14), f'<path {look} transform="scale(.7)"/>')
            for kind, look in looks.items()
            if kind
        ),
    ]
    for n, (words, mark) in enumerate(keys[:8]):
        place = f"translate({20 + 110 * n} {HEIGHT - 10})"
        yield f'<g transform="{place}">{mark}<text x="15" y="4" {HALO}>{escape(words)}</text></g>'
