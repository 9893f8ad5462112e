"""Runs a user's Cypher, read-only and within limits, and gives plain values back."""

import math
import re
from dataclasses import dataclass
from itertools import islice
from typing import Any

import neo4j
from neo4j.exceptions import Neo4jError
from neo4j.graph import Node, Path, Relationship

from findspot.cypher import guard
from findspot.cypher.database import Database, Row
from findspot.cypher.names import VECTOR_PROPERTIES
from findspot.errors import FindspotError
from findspot.record.diagram import ATTRIBUTED, FACT, PREDICTED, UNREVIEWED, Diagram, Edge
from findspot.record.diagram import Node as Drawn
from findspot.record.when import Day

HIDDEN_PROPERTIES = {"by_findspot", *VECTOR_PROPERTIES}
MOST_DRAWN = 80
POSITION = re.compile(r"\(line (\d+), (column \d+) \(offset: \d+\)\)")


@dataclass(frozen=True)
class Answer:
    columns: list[str]
    rows: list[Row]
    truncated: bool
    """Whether the query had more rows than the limit."""
    diagram: Diagram
    """The first of the edges that it returned."""


def ask(database: Database, cypher: str, parameters: Row, limit: int, seconds: float) -> Answer:
    guard.check_text(cypher)
    with database.explained(), database.session(default_access_mode=neo4j.READ_ACCESS) as session:
        try:
            with session.begin_transaction(timeout=seconds) as transaction:
                summary = transaction.run(f"EXPLAIN\n{cypher}", parameters).consume()
                guard.check_plan(summary.query_type, summary.plan)
                result = transaction.run(cypher, parameters)
                columns, records = list(result.keys()), list(islice(result, limit + 1))
                edges = (
                    [*islice(result.graph().relationships, MOST_DRAWN)]
                    if len(records) <= limit
                    else []
                )
                transaction.rollback()
        except Neo4jError as error:
            raise _explained(error, seconds) from error
    # tuple's own iterator reaches the values that the driver could not decode.
    rows = [dict(zip(columns, map(plain, tuple.__iter__(r)), strict=True)) for r in records[:limit]]
    return Answer(columns, rows, len(records) > limit, _diagram(database, edges))


def _diagram(database: Database, edges: list[Relationship]) -> Diagram:
    """The ends of an edge come without their names, unless the query returns those too."""
    diagram = Diagram()
    for edge in edges:
        first, second = (node.element_id for node in edge.nodes if node is not None)
        kind = edge.type.lower() if edge.type in ("PREDICTED", "UNREVIEWED") else edge.get("stance")
        kind = kind if kind in (PREDICTED, UNREVIEWED, ATTRIBUTED) else FACT
        diagram.edges.append(Edge(first, str(edge.get("predicate", edge.type)), second, kind))
    ids = sorted({end for edge in diagram.edges for end in edge[:3:2]})
    for row in database.read("node_names", ids=ids) if ids else ():
        diagram.nodes[row["id"]] = Drawn(
            str(row["key"] or row["id"]), row["name"], str(row["type"] or "")
        )
    return diagram


def plain(value: Any) -> Any:
    """A value that JSON can hold. Edges keep their type, so a PREDICTED one shows as such."""
    match value:
        case float() if not math.isfinite(value):
            return str(value)
        case None | bool() | int() | float() | str():
            return value
        case Node():
            return _properties(value) | {"_labels": sorted(value.labels)}
        case Relationship():
            # The ends have names only if the query returns those nodes too.
            ends = zip(("_start", "_end"), value.nodes, strict=True)
            names = {end: node["name"] for end, node in ends if node and "name" in node}
            return _properties(value) | {"_type": value.type} | names
        case Path():
            return {"nodes": plain([*value.nodes]), "relationships": plain([*value.relationships])}
        case dict():
            return {key: plain(item) for key, item in value.items()}
        case list():
            return [plain(item) for item in value]
    return _undecoded(value.raw_data) if hasattr(value, "raw_data") else str(value)


def _properties(element: Node | Relationship) -> Row:
    return {key: plain(value) for key, value in element.items() if key not in HIDDEN_PROPERTIES}


def _undecoded(raw: Any) -> Any:
    """The driver gives up on a date before year 1, but hands over its days since 1970."""
    if isinstance(raw, list | dict):
        return plain(raw)
    if raw.tag == b"D":
        return Day.from_number(raw.fields[0]).iso
    raise FindspotError("The driver cannot read a value in this result. Wrap it in toString().")


def _explained(error: Neo4jError, seconds: float) -> FindspotError:
    code = error.code or ""
    if "TransactionTimedOut" in code:
        return FindspotError(f"The query ran past its time limit of {seconds:g} seconds.")
    if "AccessMode" in code or "Forbidden" in code:
        return guard.refusal("a statement that changes the database")
    # Only EXPLAIN reports positions, and that word has a line of its own above the user's.
    message = POSITION.sub(lambda at: f"(line {int(at[1]) - 1}, {at[2]})", error.message or "")
    return FindspotError(f"Neo4j could not run the query: {message}")
