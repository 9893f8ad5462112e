"""A small graph to draw."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import NamedTuple

FACT, ATTRIBUTED, CONTESTED, DENIED = "asserted", "attributed", "contested", "denied"
PREDICTED, UNREVIEWED, UNREAD = "predicted", "unreviewed", "unread"
UNCERTAIN = "uncertain"
GUESSES = (UNREVIEWED, PREDICTED)

Years = tuple[int, int]
"""The first and the last, both included."""
EVER = -99_999
"""The first year of a period that has no start."""


class Node(NamedTuple):
    """An entity in a drawing, or several that are drawn as one."""

    key: str
    name: str
    type: str = ""
    is_central: bool = False
    hidden: int = 0
    """Its neighbours that are not drawn."""
    is_placeholder: bool = False
    picture: str | None = None
    """A small picture of it, as an address that holds the picture itself."""
    members: int = 0
    """How many entities it stands for, if it is a group of neighbours or a community."""
    place: tuple[float, float] | None = None
    """Where it was put, rightwards and downwards. Without one, the drawing chooses."""

    @property
    def is_group(self) -> bool:
        """Whether it stands for neighbours that are not drawn. It then has no key and no name."""
        return bool(self.members) and not self.key

    @property
    def is_community(self) -> bool:
        """Whether it stands for a community. It then goes by its best connected member."""
        return bool(self.members and self.key)

    @property
    def is_lasting(self) -> bool:
        """Whether it is drawn even in years when none of its lines is."""
        return self.is_central or self.is_community


class Edge(NamedTuple):
    """A fact or a prediction in a drawing, between the ids of two nodes."""

    subject: str
    predicate: str
    object: str
    kind: str = FACT
    undirected: bool = False
    mark: str = ""
    """What its kind leaves unsaid: a waiting claim's stance, a word of doubt, or `unread`."""
    years: tuple[Years, ...] = ()
    """Those of each of its dated claims."""
    links: int = 1
    """How many links it stands for, if an end is a group or a community."""
    is_partly_undated: bool = False
    """Whether it has undated claims beside the dated ones."""

    @property
    def ends(self) -> tuple[str, str]:
        return self.subject, self.object

    @property
    def has_undated(self) -> bool:
        return self.is_partly_undated or not self.years

    def dated(self, dates: Collection[Years | None]) -> "Edge":
        """Return it with the years of its claims, which are None for an undated one."""
        years = tuple(sorted({*filter(None, dates)}))
        return self._replace(years=years, is_partly_undated=bool(years) and None in dates)

    def is_dated_in(self, period: Years) -> bool:
        """Return whether one of its dated claims could fall in the period."""
        return any(overlap(years, period) for years in self.years)

    def may_fall_in(self, period: Years) -> bool:
        """Return whether one of its claims could. An undated claim could fall in any period."""
        return self.has_undated or self.is_dated_in(period)


def overlap(one: Years, other: Years) -> bool:
    return one[0] <= other[1] and one[1] >= other[0]


def waiting_edge(subject: str, predicate: str, target: str, stance: str) -> Edge:
    """Return the edge for an unreviewed claim."""
    return Edge(subject, predicate, target, UNREVIEWED, mark="" if stance == FACT else str(stance))


@dataclass
class Diagram:
    """A small graph to draw."""

    nodes: dict[str, Node] = field(default_factory=dict)
    """By id, which is the key except where a placeholder is drawn once for each neighbour."""
    edges: list[Edge] = field(default_factory=list)
    origin: str | None = None
    """For paths: the node at the top, from which the others hang by their steps."""
    period: Years | None = None
    """The years to which its dated edges are limited."""
    limits: tuple[str, ...] = ()
    """What else it leaves out, in sentences for a figure's legend."""

    def during(self, period: Years | None) -> "Diagram":
        """Return it without the edges of other years, and the nodes that only those joined."""
        if not period:
            return self
        edges, links = [edge for edge in self.edges if edge.may_fall_in(period)], Counter[str]()
        for edge in edges:
            links.update(dict.fromkeys(edge.ends, edge.links))
        gone = {end for edge in self.edges for end in edge.ends} - links.keys()
        nodes = {
            id: node._replace(members=links[id]) if node.is_group else node
            for id, node in self.nodes.items()
            if id not in gone or node.is_lasting
        }
        return replace(self, nodes=nodes, edges=edges, period=period)
