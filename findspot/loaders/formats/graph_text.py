"""GML, Pajek, and NetworkX's lists of edges and of neighbours, as tables of nodes and of edges."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import networkx as nx

from findspot.errors import BadFile
from findspot.loaders.tables.headings import own_name
from findspot.loaders.tables.table import Grid, Record
from findspot.loaders.text import decode, storable
from findspot.record.source import Reading
from findspot.util.limits import nested

DRAWING = {"graphics", "LabelGraphics", "shape", "ic", "bc", "c", "w", "p", "x_fact", "y_fact"}
SECTION = re.compile(r"(?im)^[ \t]*(?=\*(?:arcs|edges|matrix))")
RELATION = re.compile(r'[^\n]*?"([^"\n]+)"')


def gml(data: bytes, reading: Reading) -> list[Grid]:
    # NetworkX refuses a second edge between two nodes, unless the file has announced it.
    text = re.sub(r"(?m)^[ \t]*multigraph \d", "", decode(data, reading))
    text = re.sub(r"(?m)^([ \t]*graph\s*\[)", r"\1 multigraph 1 ", text, count=1)
    graph = _parsed("GML", lambda own: nx.parse_gml(own, label=None), text)
    return _grids(graph, [*_edges(graph)])


def pajek(data: bytes, reading: Reading) -> list[Grid]:
    """Read a Pajek file. NetworkX's reader joins namesakes, and reads only one section of ties."""
    text = re.sub(r"(?m)^\s*(?:%.*)?\n", "", decode(data, reading) + "\n")
    vertices, *sections = SECTION.split(text)
    found = re.search(r"(?is)\*vertices\s+(\d+)[^\n]*\n(.*)", vertices)
    if not found or int(found[1]) > max(len(text), 10_000):
        raise BadFile("It is not valid Pajek: it does not start with its *Vertices.")
    # Nodes of one label stay apart, and those that the file does not list go by their numbers.
    numbers = [str(number) for number in range(1, int(found[1]) + 1)]
    listed = re.findall(r'(?m)^\s*(\d+)[ \t]+(?:"([^"\n]*)"|(\S+))', found[2])
    nodes = nx.Graph()
    nodes.add_nodes_from(numbers)
    nodes.add_nodes_from((id, {"label": quoted or bare}) for id, quoted, bare in listed)
    edges: list[Record] = []
    for section in sections:
        # A project's partitions and vectors follow its ties.
        heading, _, body = re.split(r"\n\s*\*", section)[0].partition("\n")
        named = {"label": relation[1]} if (relation := RELATION.match(heading)) else {}
        graph = _parsed("Pajek", partial(_section, heading, numbers), body)
        for place, own in _edges(graph):
            # Under a relation's name, a line's own label only says more about it.
            remark = {"description": own["label"]} if named and "label" in own else {}
            edges.append((place, own | named | remark))
    return _grids(nodes, edges)


def edge_list(data: bytes, reading: Reading) -> list[Grid]:
    text = decode(data, reading)
    columns = True if "{" in text else [("weight", str)]
    graph = _parsed(
        "an edge list",
        lambda own: nx.parse_edgelist(own.splitlines(), create_using=nx.MultiDiGraph, data=columns),
        re.sub(r"(?m)^%.*", "", text),
    )
    return [Grid.of_records([*_edges(graph)], "edges")]


def adjacency_list(data: bytes, reading: Reading) -> list[Grid]:
    lines = decode(data, reading).splitlines()
    graph = nx.parse_adjlist(filter(str.strip, lines), create_using=nx.DiGraph)
    return _grids(graph, [*_edges(graph)])


def _section(heading: str, numbers: list[str], body: str) -> Any:
    kind, lines = heading.lower().split()[0], body.splitlines()
    graph = nx.MultiGraph() if "edges" in kind else nx.MultiDiGraph()
    if kind.endswith("list"):
        return nx.parse_adjlist(lines, create_using=graph)
    if kind == "*matrix":
        cells = enumerate(body.split())
        pairs = ((*divmod(at, len(numbers)), cell) for at, cell in cells if float(cell))
        graph.add_weighted_edges_from((numbers[a], numbers[b], cell) for a, b, cell in pairs)
        return graph
    for line in lines:
        # A label or a drawing instruction may follow the weight.
        one, other, weight = re.findall(r"^\s*(\d+)\s+(\d+)(?:\s+(-?[\d.]+))?", line)[0]
        own = {"label": label[1]} if (label := re.search(r'\sl\s+"([^"]*)"', line)) else {}
        # Times are often only numbered, as in [1-3, 7].
        for times in re.findall(r"\[([\d\s,*-]+)\]\s*$", line):
            own["date" if re.fullmatch(r"\d{4}(?:-\d{4})?", times) else "time points"] = times
        graph.add_edge(one, other, weight=weight, **own)
    return graph


def _parsed(format: str, parse: Callable[[str], Any], text: str) -> Any:
    try:
        return nested(parse, text)
    except (nx.NetworkXError, ValueError, TypeError, LookupError, AttributeError) as error:
        raise BadFile(f"It is not valid as {format}: {str(error)[:200]}.") from error


def _cells(attributes: dict[str, Any]) -> dict[str, str]:
    return {
        own_name(str(name)): storable("; ".join(map(str, x)) if isinstance(x, list) else str(x))
        for name, x in attributes.items()
        if name not in DRAWING and not isinstance(x, dict)
    }


def _edges(graph: Any) -> Iterator[Record]:
    direction = {} if graph.is_directed() else {"directed": "false"}
    for one, other, attributes in graph.edges(data=True):
        ends = {"source": str(one), "target": str(other)}
        # NetworkX does not keep the file's order, so an edge is cited by its ends.
        yield f"edge from {one} to {other}", _cells(attributes) | ends | direction


def _grids(graph: Any, edges: list[Record]) -> list[Grid]:
    nodes = [(f"node {id}", {"id": str(id)} | _cells(own)) for id, own in graph.nodes(data=True)]
    return [Grid.of_records(nodes, "nodes"), Grid.of_records(edges, "edges")]
