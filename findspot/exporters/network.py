"""The record as nodes and edges, for GraphML and GEXF."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, indent, tostring

from findspot.exporters.export import Export, Row, claim_row
from findspot.record.claim import Stance
from findspot.record.entity import Entity
from findspot.record.keys import entity_id

# XML cannot hold control characters, so each is written as its picture, such as ␋.
XML_SAFE = {code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n"} | {
    0xFFFE: 0xFFFD,
    0xFFFF: 0xFFFD,
}
OWN_ATTRIBUTES = ("id", "label", "key", "type", "description", "placeholder", "findspot claims")


class Node(NamedTuple):
    id: str
    label: str
    data: Row


class Edge(NamedTuple):
    id: str
    source: str
    target: str
    label: str
    data: Row


def network(export: Export) -> tuple[list[Node], list[Edge]]:
    """Each link that is claimed or predicted is an edge. Values and denials stay on their node."""
    links, kept = [], defaultdict(list)
    for cited in export.claims:
        claim = cited.claim
        if claim.object and claim.stance is not Stance.DENIED:
            links.append((claim.subject.key, claim.object.key, claim_row(cited)))
        else:
            kept[claim.subject.key].append(claim_row(cited))
    for guess in export.predictions:
        links.append((guess.triple.subject, guess.triple.object, export.prediction_row(guess)))
    edges = [
        Edge(f"e{number}", entity_id(subject), entity_id(target), str(row["predicate"]), _data(row))
        for number, (subject, target, row) in enumerate(links)
    ]
    return [_node(entity, kept[entity.key]) for entity in export.entities], edges


def attribute_types(rows: Iterable[Row]) -> dict[str, str]:
    """An attribute is a number only where all its values are."""
    types: dict[str, str] = {}
    for row in rows:
        for name, value in row.items():
            is_text = isinstance(value, str) or types.get(name) == "string"
            types[name] = "string" if is_text else "double"
    return types


def save(root: Element, path: Path) -> list[str]:
    for element in root.iter():
        element.text = element.text and element.text.translate(XML_SAFE)
        element.attrib = {name: text.translate(XML_SAFE) for name, text in element.items()}
    indent(root)
    path.write_bytes(tostring(root, encoding="utf-8", xml_declaration=True))
    return []


def _data(row: Row) -> Row:
    # To a graph tool, an edge's `source` is the node where it starts.
    return {"findspot source" if name == "source" else name: cell for name, cell in row.items()}


def _node(entity: Entity, claims: Sequence[Row]) -> Node:
    data: Row = {
        "key": entity.key,
        "type": entity.types[0] if entity.types else "",
        "description": entity.description,
        "placeholder": "yes" if entity.placeholder else "no",
    }
    for attribute, values in entity.attributes.items():
        name = f"stated {attribute}" if attribute in OWN_ATTRIBUTES else attribute
        data[name] = values[0] if len(values) == 1 else "; ".join(map(str, values))
    data["findspot claims"] = json.dumps(claims)
    return Node(entity.id, entity.name, {name: cell for name, cell in data.items() if cell != ""})
