"""GEXF, for Gephi and its timeline."""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from findspot.exporters.export import Export, Row
from findspot.exporters.network import XmlNetwork


def write_gexf(export: Export, path: Path) -> None:
    network = XmlNetwork(export)
    root = Element("gexf", xmlns="http://gexf.net/1.3", version="1.3")
    graph = SubElement(root, "graph", mode="static")
    # Gephi drops any edge that is not of the default type.
    if common := network.direction:
        graph.set("defaultedgetype", common)
    if any(_period(edge.data) for edge in network.edges):
        graph.attrib.update(mode="dynamic", timeformat="date")
    node_ids, edge_ids = _declare(graph, "node", network), _declare(graph, "edge", network)
    node_list, edge_list = SubElement(graph, "nodes"), SubElement(graph, "edges")
    for node in network.nodes:
        _fill(SubElement(node_list, "node", id=node.id, label=node.label), node.data, node_ids)
    for id, source, target, label, kind, undirected, data in network.edges:
        own = {"id": id, "source": source, "target": target, "label": label, "kind": kind}
        own["type"] = "undirected" if undirected else "directed"
        own |= {"weight": str(data["weight"])} if "weight" in data else {}
        _fill(SubElement(edge_list, "edge", own | _period(data)), data, edge_ids)
    network.save(root, path)


def _period(data: Row) -> dict[str, str]:
    """Return an edge's bounds for the timeline, which has no years before 1."""
    bounds = {"start": data.get("earliest"), "end": data.get("latest")}
    return {side: day for side, day in bounds.items() if isinstance(day, str) and day >= "0001"}


def _declare(graph: Element, kind: str, network: XmlNetwork) -> dict[str, str]:
    types = network.attribute_types(kind)
    if kind == "edge":
        types.pop("weight", None)
    ids = {name: f"{kind}{number}" for number, name in enumerate(types)}
    attributes = SubElement(graph, "attributes", {"class": kind, "mode": "static"})
    for name, id in ids.items():
        SubElement(attributes, "attribute", id=id, title=name, type=types[name])
    return ids


def _fill(element: Element, data: Row, ids: dict[str, str]) -> None:
    values = SubElement(element, "attvalues")
    for name, value in data.items():
        if name in ids:
            SubElement(values, "attvalue", {"for": ids[name], "value": str(value)})
