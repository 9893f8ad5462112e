"""The record as nodes and edges, for GraphML and GEXF."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, indent, tostring

from findspot.exporters.export import Export, Row, export_row, marked
from findspot.record.claim import Claim, Stance
from findspot.record.entity import Entity
from findspot.record.exchange import CLAIMS, SOURCE, TO_PICTURES
from findspot.record.keys import entity_id, predicate_key
from findspot.util.notices import notify

MIXED = "Some links are undirected and some are not. Gephi reads that; NetworkX does not."
OWN_ATTRIBUTES = ("id", "label", "key", "type", "description", "placeholder", CLAIMS)
# Gephi takes these for a node's place and looks, in any case of letters, and then drops them.
GEPHI_ATTRIBUTES = (
    *("x", "y", "z", "xpos", "ypos", "zpos", "size", "color", "r", "g", "b"),
    *("nodelabel", "timeset"),
)


class NetworkNode(NamedTuple):
    """An entity as a graph tool sees it."""

    id: str
    label: str
    data: Row


class NetworkEdge(NamedTuple):
    """A claimed or predicted link as a graph tool sees it."""

    id: str
    source: str
    target: str
    label: str
    kind: str
    """Gephi merges the edges of one kind between two nodes, so no two of those share a kind."""
    undirected: bool
    data: Row


class XmlNetwork:
    """The nodes, and an edge for each link. Values and denials stay on their node."""

    def __init__(self, export: Export) -> None:
        self.edges: list[NetworkEdge] = []
        self._parallel: Counter[tuple[str, ...]] = Counter()
        kept = defaultdict(list)
        for cited in export.claims:
            claim, row = cited.claim, export_row(cited)
            if claim.object and claim.stance is not Stance.DENIED:
                ends = claim.subject.key, claim.object.key
                self._link(*ends, _label(claim), claim.undirected, row)
            else:
                kept[claim.subject.key].append(row)
        directed = {predicate_key(f.triple.predicate) for f in export.facts if not f.undirected}
        mutual = {predicate_key(f.triple.predicate) for f in export.facts} - directed
        for guess in export.predictions:
            (subject, predicate, target), row = guess.triple, export.prediction_row(guess)
            undirected = predicate_key(predicate) in mutual
            self._link(subject, target, str(row["predicate"]), undirected, row)
        self.nodes = [_node(entity, kept[entity.key]) for entity in export.entities]

    def _link(self, subject: str, target: str, label: str, undirected: bool, row: Row) -> None:
        ends = entity_id(subject), entity_id(target)
        self._parallel[alike := (*sorted(ends), label)] += 1
        kind = label if self._parallel[alike] == 1 else f"{label} #{self._parallel[alike]}"
        # To a graph tool, an edge's `source` is the node where it starts.
        data = {SOURCE if name == "source" else name: cell for name, cell in row.items()}
        self.edges.append(NetworkEdge(f"e{len(self.edges)}", *ends, label, kind, undirected, data))

    @property
    def direction(self) -> str | None:
        """The direction of all the edges, or None if they differ."""
        if not any(edge.undirected for edge in self.edges):
            return "directed"
        return "undirected" if all(edge.undirected for edge in self.edges) else None

    def attribute_types(self, kind: str) -> dict[str, str]:
        """Return the type of each node or edge attribute: a number only where all values are."""
        found: dict[str, set[type]] = defaultdict(set)
        for item in self.nodes if kind == "node" else self.edges:
            for name, value in item.data.items():
                found[name].add(type(value))
        return {
            name: "string" if str in types else "double" if float in types else "long"
            for name, types in found.items()
        }

    def save(self, root: Element, path: Path) -> None:
        """Write the XML, with a notice if the edges are of both directions."""
        for element in root.iter():
            element.text = element.text and element.text.translate(TO_PICTURES)
            element.attrib = {name: text.translate(TO_PICTURES) for name, text in element.items()}
        indent(root)
        path.write_bytes(tostring(root, encoding="utf-8", xml_declaration=True))
        if not self.direction:
            notify(MIXED)


def _label(claim: Claim) -> str:
    """Return an edge's label, which shows hearsay and doubt."""
    label = marked(claim.predicate, claim.certainty) if claim.certainty else claim.predicate
    label = marked(label, "unread") if claim.unread else label
    return label if claim.stance is Stance.ASSERTED else marked(label, claim.stance)


def _node(entity: Entity, claims: Sequence[Row]) -> NetworkNode:
    data: Row = {
        "key": entity.key,
        "type": entity.types[0] if entity.types else "",
        "description": entity.description,
        "placeholder": "yes" if entity.placeholder else "no",
    }
    for attribute, values in entity.attributes.items():
        name = attribute
        if name.strip().casefold() in OWN_ATTRIBUTES + GEPHI_ATTRIBUTES:
            while name in entity.attributes:
                name = f"stated {name}"
        data[name] = values[0] if len(values) == 1 else "; ".join(map(str, values))
    data[CLAIMS] = json.dumps(claims)
    filled = {name: cell for name, cell in data.items() if cell != ""}
    return NetworkNode(entity.id, entity.name, filled)
