"""GraphML, for Gephi, Cytoscape, yEd and NetworkX."""

from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from findspot.exporters.export import Export
from findspot.exporters.network import (
    NetworkEdge,
    NetworkNode,
    attribute_types,
    direction,
    network,
    save,
)


def write_graphml(export: Export, path: Path) -> None:
    nodes, edges = network(export)
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    node_keys, edge_keys = _declare(root, "node", nodes), _declare(root, "edge", edges)
    graph = SubElement(root, "graph", edgedefault=direction(edges) or "directed")
    for node in nodes:
        _fill(SubElement(graph, "node", id=node.id), node, node_keys)
    for edge in edges:
        # Gephi takes an edge's kind from this `label`, and its label from the data.
        own = {"id": edge.id, "source": edge.source, "target": edge.target, "label": edge.kind}
        own |= {"directed": "false"} if edge.undirected else {}
        _fill(SubElement(graph, "edge", own), edge, edge_keys)
    save(root, edges, path)


def _declare(
    root: Element, kind: str, items: Sequence[NetworkNode | NetworkEdge]
) -> dict[str, str]:
    types = {"label": "string", **attribute_types(item.data for item in items)}
    keys = {name: f"{kind}{number}" for number, name in enumerate(types)}
    # Gephi finds labels by these two ids.
    keys["label"] = "label" if kind == "node" else "edgelabel"
    for name, key in keys.items():
        declared = {"id": key, "for": kind, "attr.name": name, "attr.type": types[name]}
        SubElement(root, "key", declared)
    return keys


def _fill(element: Element, item: NetworkNode | NetworkEdge, keys: dict[str, str]) -> None:
    for name, value in {"label": item.label, **item.data}.items():
        SubElement(element, "data", key=keys[name]).text = str(value)
