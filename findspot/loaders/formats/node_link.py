"""A network in JSON, as d3, NetworkX, Cytoscape and their kin write it, in one plain shape."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

from findspot.loaders.tables.headings import own_name
from findspot.record.keys import digest

Item = dict[str, Any]

NODES, EDGES = ("nodes", "vertices"), ("links", "edges", "relationships", "relations")
SIDES = ("source", "target")
OTHER_SIDES = (
    *(("from", "to"), ("subject", "object"), ("head", "tail"), ("src", "dst")),
    *(("source_id", "target_id"), ("startNode", "endNode")),
)
WRAPPERS = ("attributes", "properties", "metadata")
NAMING = ("id", "key", "name", "label")


def plain_network(document: Any) -> Any:
    """Return the document with a list of nodes that have ids, and one of edges between them.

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
    """Return the item with the attributes that it holds one level down."""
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
        return [described(node) | {"id": key} for key, node in given.items()]
    return [node | {"id": _first(node, NAMING)} for node in map(described, given)]


def _first(item: Item, keys: Sequence[str]) -> Any:
    return next((item[key] for key in keys if item.get(key) not in (None, "")), None)


def _edge(edge: Any, is_undirected: bool) -> Any:
    if isinstance(edge, list) and len(edge) == 2:
        edge = dict(zip(SIDES, edge, strict=True))
    if not isinstance(edge, dict):
        return edge
    edge = dict(_unwrapped(edge))
    for start, end in OTHER_SIDES:
        if "target" not in edge and start in edge and end in edge:
            cited = {"citation": edge["source"]} if "source" in edge else {}
            edge |= cited | {"source": edge.pop(start), "target": edge.pop(end)}
    return {"directed": False} | edge if is_undirected else edge


def _name_ends(edges: list[Item], nodes: list[Item]) -> None:
    """Put a node's id where an edge has its place in the list, or a copy of the node."""
    ends = [(edge, side) for edge in edges for side in SIDES if edge.get(side) is not None]
    for edge, side in ends:
        if isinstance(edge[side], dict):
            edge[side] = _first(edge[side], ("id", "index", *NAMING)) or edge[side]
    given = {str(edge[side]) for edge, side in ends}
    places = {f"{n}{point}": node for n, node in enumerate(nodes) for point in ("", ".0")}
    by_place, by_id = given & places.keys(), given & {str(node["id"]) for node in nodes}
    if 2 * len(by_place) > len(given) >= 2 * len(by_id):
        _part_namesakes(nodes)
        for edge, side in ends:
            edge[side] = places.get(str(edge[side]), {}).get("id")


def _part_namesakes(nodes: list[Item]) -> None:
    """Tell them apart by what is said of them, which outlasts a change in their order."""
    bearers, twins = Counter(str(node["id"]) for node in nodes), Counter[str]()
    for node in nodes:
        if node["id"] and bearers[str(node["id"])] > 1:
            content = digest(json.dumps(node, sort_keys=True))
            twins[content] += 1
            node.setdefault("name", node["id"])
            node["id"] = f"{content}-{twins[content]}"
