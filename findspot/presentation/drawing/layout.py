"""Places for the nodes of a figure."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import TypeAlias

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from findspot.presentation.drawing.style import DETOURS, Stroke, strokes_of
from findspot.record.diagram import GUESSES, Diagram

Places = dict[str, Sequence[float]]
Point = NDArray[np.float64]
Network: TypeAlias = "nx.Graph[str]"

WIDTH, HEIGHT, MARGIN = 900, 600, 70
# Farther nodes count as this many steps apart, so that near ones are not squeezed together.
FARTHEST, FEW_NODES = 3, 4
# Above this many nodes, the better layout takes too long.
MANY_NODES = 150


def laid_out(diagram: Diagram) -> Places:
    """Return each node's place. Those that have one keep it, and the others go round them."""
    # Thin lines would pull the drawing into a knot.
    network = nx.Graph(own[:2] for own in strokes_of(diagram) if not own.is_minor)
    network.add_nodes_from((id, {"order": (n.type, n.name)}) for id, n in diagram.nodes.items())
    if given := {id: node.place for id, node in diagram.nodes.items() if node.place}:
        return _around(network, {**given})
    if layers := layers_of(diagram):
        return layers
    components = sorted(map(sorted, nx.connected_components(network)), key=lambda x: (-len(x), x))
    return _in_box(network, components, np.zeros(2), np.array([WIDTH, HEIGHT]))


def layers_of(diagram: Diagram) -> Places:
    """Return the places of paths, which hang from their origin. Other diagrams get none."""
    network = nx.Graph(edge.ends for edge in diagram.edges)
    if diagram.origin not in network:
        return {}
    layers = [*nx.bfs_layers(network, diagram.origin)]
    reached = {id for layer in layers for id in layer}
    apart = [id for id in diagram.nodes if id not in reached]
    return _in_layers([*layers, apart] if apart else layers)


def with_detours(strokes: list[Stroke], places: Mapping[str, Point]) -> list[Stroke]:
    """Bow the lines round other nodes, at which they would seem to end. Thin ones stay straight."""
    detours: dict[tuple[str, str], int] = {}
    for own in strokes:
        if not own.is_minor and own[:2] not in detours:
            detours[own[:2]] = _detour(own, places)
    return [
        own if own.is_minor else own._replace(bend=own.bend + detours[own[:2]]) for own in strokes
    ]


def _detour(stroke: Stroke, places: Mapping[str, Point]) -> int:
    """Return the least bow that clears all other nodes. A guess takes the best, if none does."""
    start, along = places[stroke.start], places[stroke.end] - places[stroke.start]
    others = [place - start for id, place in places.items() if id not in stroke[:2]]
    if not (others and (length := np.hypot(*along))):
        return 0
    shares, offsets = (
        np.array([along / length, along[::-1] * (-1, 1)]) @ np.transpose(others) / length
    )
    bows = np.array([x for x in DETOURS if x * stroke.bend >= 0 and abs(x) < length / 3])
    gaps = abs(offsets - 4 * shares * (1 - shares) * (stroke.bend + bows[:, None]))
    hits = (np.maximum(stroke.clearance - gaps, 0) ** 2 * (abs(shares - 0.5) < 0.5)).sum(axis=1)
    return int(bows[hits.argmin()]) if stroke.kind in GUESSES or not hits.all() else 0


def _around(network: Network, given: Places) -> Places:
    if len(given) == len(network):
        return given
    # The springs work on a drawing whose lines are about 1 long.
    start = {id: np.array(place) / (2 * MARGIN) for id, place in given.items()}
    middle, random = np.mean([*start.values()], axis=0), np.random.default_rng(0)
    for id in sorted(network.nodes - given.keys()):
        anchor = next((start[other] for other in network[id] if other in given), middle)
        start[id] = anchor + random.normal(size=2)
    spots = nx.spring_layout(network, k=0.5, pos=start, fixed=[*given], seed=0, method="force")
    return {id: (spot * 2 * MARGIN).tolist() for id, spot in spots.items()} | given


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
    ids = sorted(network, key=lambda id: (network.nodes[id]["order"], id))
    centre = corner + size / 2
    if len(ids) < 2:
        return dict.fromkeys(ids, centre.tolist())
    spots = nx.spring_layout(network, seed=0) if len(ids) > MANY_NODES else _by_steps(network, ids)
    points = np.array([spots[id] for id in ids])
    points = (points - points.mean(axis=0)) @ np.linalg.svd(points - points.mean(axis=0))[2].T
    spans = np.maximum(np.ptp(points, axis=0), np.ptp(points) / 2)
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    room = np.maximum(size - (3.6 * MARGIN, 1.4 * MARGIN), 0.55 * size)
    return dict(zip(ids, ((points - middle) / spans * room + centre).tolist(), strict=True))


def _by_steps(network: Network, ids: list[str]) -> Places:
    steps = dict(nx.shortest_path_length(network))
    # A hub's neighbours lie on two rings by turns, which leaves room for their names.
    ring = {
        id: 0.3 * (n % 2) * (network.degree[id] == 1 and len(ids) > 30) for n, id in enumerate(ids)
    }
    apart = {a: {a: 0.0} for a in ids}
    for a, b in permutations(ids, 2):
        apart[a][b] = min(steps[a][b], FARTHEST) + ring[a] + ring[b]
    hub = max(ids, key=network.degree)
    start = nx.circular_layout([id for id in ids if id != hub]) | {hub: np.full(2, 0.01)}
    return dict(nx.kamada_kawai_layout(network, dist=apart, pos=start))


def _in_layers(layers: list[list[str]]) -> Places:
    """Place the layers downwards, so that the names along a long path do not collide."""
    rows = np.arange(len(layers)) * max(1.3 * MARGIN, 0.7 * HEIGHT / len(layers))
    return {
        id: (WIDTH * (n + 1) / (len(layer) + 1), float(y))
        for layer, y in zip(layers, rows, strict=True)
        for n, id in enumerate(layer)
    }
