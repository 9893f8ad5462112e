"""A network in JSON, as d3, NetworkX, Cytoscape and their kin write it, in one plain shape."""

import json
from collections import Counter
from typing import Any

from findspot.loaders.headings import own_name
from findspot.record.keys import digest

Item = dict[str, Any]

NODES, EDGES = ("nodes", "vertices"), ("links", "edges", "relationships", "relations")
WRAPPERS = ("attributes", "properties", "metadata")
NAMING = ("id", "key", "name", "label")


def plain_network(document: Any) -> Any:
    """The document with a list of nodes that have ids, and one of edges that refer to those.

    Any other document is given back as it is.
    """
    if not isinstance(document, dict):
        return document
    held = next((name for name in NODES if isinstance(document.get(name), list | dict)), None)
    if held is None:
        inner = ("graph", "elements")
        return document | {key: plain_network(document[key]) for key in inner if key in document}
    lists = [name for name in EDGES if isinstance(document.get(name), list | dict)]
    if not lists:
        return document
    nodes = _nodes(document[held])
    rest = {name: value for name, value in document.items() if name not in (held, "directed")}
    options = document.get("options")
    is_undirected = document.get("directed") is False or (
        isinstance(options, dict) and options.get("type") == "undirected"
    )
    for name in lists:
        edges = document[name].values() if isinstance(document[name], dict) else document[name]
        rest[name] = [_edge(edge, is_undirected) for edge in edges]
        _name_ends([edge for edge in rest[name] if isinstance(edge, dict)], nodes)
    return {"nodes": nodes} | rest


def _unwrapped(item: Item) -> Item:
    """The item with the attributes that it holds one level down."""
    if isinstance(item.get("data"), dict):
        drawing = ("data", "position", "selected")
        item = item["data"] | {name: item[name] for name in item if name not in drawing}
    for wrapper in WRAPPERS:
        if isinstance(inner := item.get(wrapper), dict):
            item = {name: value for name, value in item.items() if name != wrapper}
            for name, value in inner.items():
                item[f"{wrapper}.{name}" if own_name(name) in item else own_name(name)] = value
    return item


def _nodes(given: list[Any] | Item) -> list[Item]:
    def described(node: Any) -> Item:
        return _unwrapped(node) if isinstance(node, dict) else {"label": node}

    if isinstance(given, dict):
        return [{"id": key} | described(node) for key, node in given.items()]
    nodes = list(map(described, given))
    names = [next((str(node[key]) for key in NAMING if key in node), "") for node in nodes]
    bearers, twins = Counter(names), Counter[str]()
    for node, name in zip(nodes, names, strict=True):
        if "id" not in node and name and bearers[name] > 1:
            # Namesakes with no id are told apart by what is said of them, not by their places.
            content = digest(json.dumps(node, sort_keys=True))
            twins[content] += 1
            name = f"{content}-{twins[content]}"
        node.setdefault("id", name)
    return nodes


def _edge(edge: Any, is_undirected: bool) -> Any:
    if isinstance(edge, list) and len(edge) == 2:
        edge = dict(zip(("source", "target"), edge, strict=True))
    if not isinstance(edge, dict):
        return edge
    edge = dict(_unwrapped(edge))
    if "target" not in edge and {"from", "to"} <= edge.keys():
        cited = {"citation": edge["source"]} if "source" in edge else {}
        edge |= cited | {"source": edge.pop("from"), "target": edge.pop("to")}
    return {"directed": False} | edge if is_undirected else edge


def _name_ends(edges: list[Item], nodes: list[Item]) -> None:
    """Put a node's id where an edge has its place in the list, or a copy of the node."""
    ends = [(edge, side) for edge in edges for side in ("source", "target") if side in edge]
    for edge, side in ends:
        if isinstance(copy := edge[side], dict):
            edge[side] = next((copy[key] for key in ("id", "index", *NAMING) if key in copy), copy)
    given = {str(edge[side]) for edge, side in ends}
    known = given & {str(node["id"]) for node in nodes}
    if all(map(str.isdecimal, given)) and 2 * len(known) <= len(given):
        ids = {str(place): node["id"] for place, node in enumerate(nodes)}
        if 2 * len(given & ids.keys()) > len(given):
            for edge, side in ends:
                edge[side] = ids.get(str(edge[side]))
