"""A query's values as JSON can hold them, and its edges as a diagram."""

import math
from itertools import islice
from typing import Any

from neo4j.graph import Node, Path, Relationship

from findspot.cypher.database import Database, Row
from findspot.cypher.names import LOOKUP_PROPERTIES, VECTOR_PROPERTIES
from findspot.errors import FindspotError
from findspot.record.diagram import ATTRIBUTED, CONTESTED, FACT, UNREAD, Diagram, Edge
from findspot.record.diagram import Node as Drawn
from findspot.record.when import Day
from findspot.util.words import sentence

HIDDEN_PROPERTIES = {"by_findspot", *VECTOR_PROPERTIES, *LOOKUP_PROPERTIES}
MAX_DRAWN = 500


class PlainValues:
    """Makes values plain, and keeps the edges among them."""

    def __init__(self) -> None:
        self.edges: dict[str, tuple[str, Row, str]] = {}

    def plain(self, value: Any) -> Any:
        """Return a value as JSON can hold it. An edge keeps its type, so a guess shows as one."""
        match value:
            case float() if not math.isfinite(value):
                return str(value)
            case None | bool() | int() | float() | str():
                return value
            case Node():
                return self._properties(value) | {"_labels": sorted(value.labels)}
            case Relationship():
                start, end = (node.element_id for node in value.nodes if node is not None)
                edge = self._properties(value) | {"_type": value.type}
                return self.edges.setdefault(value.element_id, (start, edge, end))[1]
            case Path():
                return self.plain(
                    {"nodes": [*value.nodes], "relationships": [*value.relationships]}
                )
            case dict():
                return {key: self.plain(item) for key, item in value.items()}
            case list():
                return [self.plain(item) for item in value]
        return self._undecoded(value.raw_data) if hasattr(value, "raw_data") else str(value)

    def name_ends(self, database: Database) -> Diagram:
        """Give each edge the names of its ends, which come without them, and draw the first."""
        ids = sorted({end for start, _, last in self.edges.values() for end in (start, last)})
        nodes = {
            row["id"]: Drawn(str(row["key"] or ""), row["name"], str(row["type"] or ""))
            for row in (database.read("node_names", ids=ids) if ids else ())
        }
        for start, edge, end in self.edges.values():
            edge |= {"_start": nodes[start].name, "_end": nodes[end].name}
        diagram = Diagram()
        for start, edge, end in islice(self.edges.values(), MAX_DRAWN):
            diagram.nodes |= {start: nodes[start], end: nodes[end]}
            undirected = edge.get("undirected") is True
            diagram.edges.append(Edge(start, predicate_of(edge), end, kind_of(edge), undirected))
        return diagram

    def _properties(self, element: Node | Relationship) -> Row:
        is_run = isinstance(element, Node) and "Rewiring" in element.labels
        hidden = {*HIDDEN_PROPERTIES, "predictions"} if is_run else HIDDEN_PROPERTIES
        return {key: self.plain(x) for key, x in element.items() if key not in hidden}

    def _undecoded(self, raw: Any) -> Any:
        """Return a date before year 1, of which the driver gives only the days since 1970."""
        if isinstance(raw, list | dict):
            return self.plain(raw)
        if raw.tag == b"D":
            return Day.from_number(raw.fields[0]).iso
        raise FindspotError("The driver cannot read a value in this result. Wrap it in toString().")


def predicate_of(edge: Row) -> str:
    return str(edge.get("predicate", edge["_type"]))


def kind_of(edge: Row) -> str:
    """Return whether an edge is a fact, attributed, contested, unread, predicted or unreviewed."""
    if edge["_type"] in ("PREDICTED", "UNREVIEWED"):
        return str(edge["_type"]).lower()
    if edge.get("denials"):
        return CONTESTED
    if edge.get("unread"):
        return UNREAD
    return ATTRIBUTED if edge.get("stance") == ATTRIBUTED else FACT


def readable(value: Any) -> Any:
    """Return a plain value with each node as its name, and each edge as a statement."""
    match value:
        case {"_labels": _, "name": name} | {"_labels": _, "title": name}:
            return name
        case {"_labels": ["Claim"], "subject": subject, "predicate": predicate, "stance": stance}:
            target = value.get("object", value.get("value"))
            said = sentence(subject, predicate, target, "object" not in value)
            marks = ["claim", stance, value.get("review"), value.get("unread") and UNREAD]
            return f"[{', '.join(filter(None, marks))}] {said}"
        case {"_type": _, "_start": start, "_end": end}:
            mark = "" if kind_of(value) == FACT else f"[{kind_of(value)}] "
            return mark + sentence(start, predicate_of(value), end)
        case {"nodes": [*nodes], "relationships": [*edges]}:
            return "; ".join(str(readable(part)) for part in edges or nodes)
        case dict():
            return {key: readable(item) for key, item in value.items()}
        case list():
            return [readable(item) for item in value]
    return value
