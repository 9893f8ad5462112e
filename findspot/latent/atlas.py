"""A map of entities, and what the screen and the saved figure both make of it."""

from collections import Counter
from typing import NamedTuple, TypedDict

CAPTION = "Nearness is a model's opinion of likeness. It is not a recorded link."
# Paul Tol's muted scheme, which colour-blind readers can tell apart. Each has its own shape too.
COLOURS = (
    *("#332288", "#cc6677", "#117733", "#ddcc77", "#88ccee"),
    *("#882255", "#44aa99", "#999933", "#aa4499", "#bbbbbb"),
)
CORNERS = ((0, 0), (1, 0), (0.5, 3**0.5 / 2))
"""Where the triangle map has its three components."""


class Axis(TypedDict):
    """A principal component: one of the directions in which the vectors differ most."""

    variance: float
    """Its share of the whole."""
    low: list[str]
    high: list[str]
    """The entities at its pole, the farthest first."""
    degree_correlation: float
    """Spearman's, of the number of links with the position or, if greater, with its size."""
    tracks_degree: bool


class Point(TypedDict):
    """An entity on a map, with the `group` that colours it and its number of `links`."""

    entity: str
    key: str
    position: list[float]
    group: str
    links: int


class Map(TypedDict):
    """Where a model places each entity. Nearness is its opinion, and no recorded link."""

    model: str
    layout: str
    components: list[Axis]
    points: list[Point]


class Series(NamedTuple):
    """The points that are drawn in one colour."""

    name: str
    colour: str
    points: list[Point]


def series(drawn: Map) -> list[Series]:
    """Return the points by group, largest first. Groups with no colour left go together."""
    sizes = Counter(point["group"] for point in drawn["points"])
    names = sorted(sizes, key=lambda name: (-sizes[name], name))
    place = {name: min(number, len(COLOURS) - 1) for number, name in enumerate(names)}
    if len(names) > len(COLOURS):
        names[len(COLOURS) - 1 :] = [f"{len(names) - len(COLOURS) + 1:,} others"]
    found = [Series(name, colour, []) for name, colour in zip(names, COLOURS, strict=False)]
    for point in drawn["points"]:
        found[place[point["group"]]].points.append(point)
    return found


def landmarks(drawn: Map, most: int) -> list[Point]:
    """Return well-connected entities to label, far enough apart not to collide."""
    points = sorted(drawn["points"], key=lambda point: -point["links"])
    across, up = ([point["position"][n] for point in points] for n in (0, 1))
    width, height = (max(across) - min(across)) / 3, (max(up) - min(up)) / 20
    chosen: list[int] = []
    for n in range(min(len(points), 20 * most)):
        if all(abs(across[n] - across[m]) > width or abs(up[n] - up[m]) > height for m in chosen):
            chosen.append(n)
    return [points[n] for n in chosen[:most]]


def axis_titles(drawn: Map) -> list[str]:
    return [
        f"Component {number}: {axis['variance']:.0%} of variance"
        + (", tracks degree" if axis["tracks_degree"] else "")
        for number, axis in enumerate(drawn["components"], 1)
    ]
