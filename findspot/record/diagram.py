"""A small graph to draw."""

from dataclasses import dataclass, field
from typing import NamedTuple

FACT, ATTRIBUTED, CONTESTED, DENIED = "asserted", "attributed", "contested", "denied"
PREDICTED, UNREVIEWED, UNREAD = "predicted", "unreviewed", "unread"


class Node(NamedTuple):
    """An entity in a drawing."""

    key: str
    name: str
    type: str = ""
    is_central: bool = False
    hidden: int = 0
    """Its neighbours that are not drawn."""
    is_placeholder: bool = False
    picture: str | None = None
    """A small picture of it, as an address that holds the picture itself."""


class Edge(NamedTuple):
    """A fact or a prediction in a drawing, between the ids of two nodes."""

    subject: str
    predicate: str
    object: str
    kind: str = FACT
    undirected: bool = False
    mark: str = ""
    """What its kind leaves unsaid: a waiting claim's stance, or that hearsay is also unread."""

    @property
    def ends(self) -> tuple[str, str]:
        return self.subject, self.object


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
