"""GraphML and GEXF, each as a table of nodes and a table of edges."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from findspot.errors import BadFile
from findspot.loaders.tables.headings import own_name
from findspot.loaders.tables.spells import Spell, as_dates, moment, spells_in
from findspot.loaders.tables.table import Grid, Record
from findspot.loaders.tables.ties import is_undirected
from findspot.record.exchange import CLAIM_COLUMNS, CLAIMS, FROM_PICTURES, SOURCE
from findspot.record.source import Reading, Rejected
from findspot.util.limits import XML_ENTITIES, check_cells, check_depth, nested

Cells = dict[str, str]
Describe = Callable[[Element], Cells]

ENDS = ("source", "target")
GEXF_WORDS = ("label", "kind", "weight")


def parse(data: bytes, reading: Reading) -> list[Grid]:
    """Return the tables of nodes and of edges, or the one table of a Findspot export."""
    root = xml_root(data)
    dialect = DIALECTS.get(root.tag.rpartition("}")[2])
    if dialect is None:
        raise BadFile("It is XML, but not GraphML, GEXF or RDF.")
    describe_node, describe_edge = dialect(root, "node"), dialect(root, "edge")
    elements = root.findall(".//{*}edge")
    nodes = [
        (f"node {number}", {"id": node.get("id", "")} | describe_node(node))
        for number, node in enumerate(root.iterfind(".//{*}node"), start=1)
    ]
    edges = [
        (f"edge {number}", {end: edge.get(end, "") for end in ENDS} | describe_edge(edge))
        for number, edge in enumerate(elements, start=1)
    ]
    for number, _ in enumerate(root.iterfind(".//{*}hyperedge"), start=1):
        reading.rejected.append(Rejected(f"hyperedge {number}", "A claim has only two ends."))
    if any(CLAIMS in node for _, node in nodes):
        return [export_grid(_exported(nodes, edges))]
    undirected = _undirected(root)
    edges = [
        (locator, record | spell | ({"directed": "false"} if edge in undirected else {}))
        for (locator, record), edge in zip(edges, elements, strict=True)
        for spell in _spells(edge) or [{}]
    ]
    cells = {cell for _, record in nodes for cell in record.values()}
    numbers = {cell for cell in cells if re.fullmatch(r"-?\d+\.\d+", cell)}
    return [Grid.of_records(nodes, "nodes", numbers), Grid.of_records(edges, "edges")]


def xml_root(data: bytes) -> Element:
    """Parse XML, refusing entities and deep nesting."""
    try:
        root: Element = fromstring(data.lstrip())
    except DefusedXmlException as error:
        raise BadFile(XML_ENTITIES) from error
    except (ParseError, ValueError, LookupError) as error:
        raise BadFile(f"It is not valid XML: {error}.") from error
    check_depth(root, iter)
    return root


def export_grid(records: Iterable[Record]) -> Grid:
    """Return the table of the claims in one of Findspot's own XML or RDF exports."""
    rows = [
        (locator, [record.get(column, "").translate(FROM_PICTURES) for column in CLAIM_COLUMNS])
        for locator, record in records
    ]
    return Grid([("the headings", list(CLAIM_COLUMNS)), *rows])


def _graphml(root: Element, kind: str) -> Describe:
    keys = [key for key in root.iterfind("{*}key") if key.get("for", "all") in (kind, "all")]
    names, defaults = _declared(root, kind, keys, "attr.name")

    def describe(element: Element) -> Cells:
        record = dict(defaults)
        for data in element.iterfind("{*}data"):
            # yEd keeps a label inside its drawing instructions.
            drawn = data.findtext(f".//{{*}}{kind.title()}Label")
            if drawn and drawn.strip():
                record.setdefault("label", drawn)
            elif len(data) == 0:
                key = data.get("key", "")
                record[own_name(names.get(key, key))] = data.text or ""
        return record

    return describe


def _gexf(root: Element, kind: str) -> Describe:
    keys = root.findall(f".//{{*}}attributes[@class='{kind}']/{{*}}attribute")
    names, defaults = _declared(root, kind, keys, "title")

    def describe(element: Element) -> Cells:
        record = defaults | {name: text for name, text in element.items() if name in GEXF_WORDS}
        if kind == "node" and (periods := _periods(element)):
            record |= {"start": periods[0][0], "end": periods[-1][1]}
        values: dict[str, list[str]] = {}
        for value in element.iterfind("{*}attvalues/{*}attvalue"):
            key = value.get("for") or value.get("id", "")
            values.setdefault(own_name(names.get(key, key)), []).append(value.get("value", ""))
        return record | {name: "; ".join(texts) for name, texts in values.items()}

    return describe


def _undirected(root: Element) -> set[Element]:
    """Return the edges that call themselves undirected, or whose graph does."""
    undirected = set()
    for graph in root.iterfind(".//{*}graph"):
        default = graph.get("edgedefault") or graph.get("defaultedgetype") or ""
        for edge in (*graph.iterfind("{*}edge"), *graph.iterfind("{*}edges/{*}edge")):
            if is_undirected(edge.get("directed") or edge.get("type") or default, "directed"):
                undirected.add(edge)
    return undirected


def _periods(element: Element) -> list[Spell]:
    """Return when a part of a GEXF file exists, in whichever way its version says so."""
    periods = spells_in(element.get("intervals", ""))
    periods += spells_in(element.get("timestamps", ""), are_moments=True)
    for spell in element.findall("{*}spells/{*}spell") or [element]:
        start, end = (
            moment(spell.get(side) or spell.get(f"{side}open") or spell.get("timestamp", ""))
            for side in ("start", "end")
        )
        periods += [(start, end)] if start or end else []
    return periods


def _spells(edge: Element) -> list[Cells]:
    """Return an edge's cells for each period in which it held, or in which it had one weight."""
    weighted = [
        (period, {"weight": value.get("value", "")})
        for value in edge.iterfind("{*}attvalues/{*}attvalue[@for='weight']")
        for period in _periods(value)
    ]
    return [
        dict(zip(("start", "end"), as_dates(*period), strict=True)) | weight
        for period, weight in weighted or [(period, {}) for period in _periods(edge)]
    ]


def _declared(root: Element, kind: str, keys: list[Element], naming: str) -> tuple[Cells, Cells]:
    """Return the attributes' names by their ids, and their defaults by their names."""
    names = {key.get("id", ""): key.get(naming) or key.get("id", "") for key in keys}
    found = {own_name(names[key.get("id", "")]): key.findtext("{*}default") for key in keys}
    defaults = {name: default for name, default in found.items() if default}
    check_cells(len(defaults), len(root.findall(f".//{{*}}{kind}")))
    return names, defaults


def _exported(nodes: list[Record], edges: list[Record]) -> Iterator[Record]:
    by_id = {node["id"]: node for _, node in nodes}
    for locator, edge in edges:
        # An edge that was drawn after the export has only its ends and its label.
        drawn = {"predicate": edge.get("label", "")}
        for role, end in zip(("subject", "object"), ENDS, strict=True):
            node = by_id.get(edge[end], {})
            drawn |= {role: node.get("label", ""), f"{role}_key": node.get("key", "")}
        yield locator, drawn | edge | {"source": edge.get(SOURCE, "")}
    for locator, node in nodes:
        try:
            for number, row in enumerate(nested(json.loads, node.get(CLAIMS) or "[]"), start=1):
                yield f"{locator}, claim {number}", {name: str(row[name]) for name in row}
        except (ValueError, TypeError) as error:
            raise BadFile(f"The attribute “{CLAIMS}” of {locator} is damaged.") from error


DIALECTS = {"graphml": _graphml, "gexf": _gexf}
