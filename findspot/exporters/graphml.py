"""GraphML, for Gephi, Cytoscape, yEd and NetworkX."""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from findspot.exporters.export import Export
from findspot.exporters.network import NetworkEdge, NetworkNode, XmlNetwork


def write_graphml(export: Export, path: Path) -> None:
    network = XmlNetwork(export)
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    node_keys, edge_keys = _declare(root, "node", network), _declare(root, "edge", network)
    graph = SubElement(root, "graph", edgedefault=network.direction or "directed")
    for node in network.nodes:
        _fill(SubElement(graph, "node", id=node.id), node, node_keys)
    for edge in network.edges:
        # Gephi takes an edge's kind from this `label`, and its label from the data.
        own = {"id": edge.id, "source": edge.source, "target": edge.target, "label": edge.kind}
        own |= {"directed": "false"} if edge.undirected else {}
        _fill(SubElement(graph, "edge", own), edge, edge_keys)
    network.save(root, path)


def _declare(root: Element, kind: str, network: XmlNetwork) -> dict[str, str]:
    types = {"label": "string", **network.attribute_types(kind)}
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
