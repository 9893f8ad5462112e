"""Runs a user's Cypher, read-only and within limits, and gives plain values back."""

import re
from dataclasses import dataclass
from itertools import islice

from neo4j import ResultSummary
from neo4j.exceptions import Neo4jError

from findspot.cypher import guard, guesses
from findspot.cypher.bounds import TOO_LARGE, bounded
from findspot.cypher.database import Database, Row
from findspot.cypher.values import PlainValues
from findspot.errors import BadArgument, FindspotError
from findspot.record.diagram import Diagram

POSITION = re.compile(r"\(line (\d+), (column \d+) \(offset: \d+\)\)")
# A result may hold this many characters, or as many as a higher limit on rows calls for.
MAX_CHARACTERS, CHARACTERS_PER_ROW = 20_000_000, 1000
UNKNOWN = {"01N50": "label", "01N51": "type of edge", "01N52": "property"}


@dataclass(frozen=True)
class Answer:
    """The rows of a query, and what the user should know about them."""

    columns: list[str]
    rows: list[Row]
    diagram: Diagram
    """The first of the edges that it returned."""
    edges: int
    guesses: list[str]
    """The types of the guesses that it can match."""
    unknown: dict[str, str]
    """The labels, types and properties that it names and the database lacks, with their kinds."""


def ask(database: Database, cypher: str, parameters: Row, most: int, seconds: float) -> Answer:
    """Run a query, and return its first `most` rows."""
    guard.check_text(cypher)
    values, rows = PlainValues(), []
    room = budget = max(MAX_CHARACTERS, most * CHARACTERS_PER_ROW)
    with database.explained():
        try:
            with bounded(database, seconds) as reading:
                summary = reading.run(f"EXPLAIN\n{cypher}", parameters).consume()
                guard.check_plan(summary.query_type, summary.plan)
                result = reading.run(cypher, parameters)
                columns = list(result.keys())
                for record in islice(reading.records(result), most):
                    # tuple's own iterator reaches the values that the driver could not decode.
                    cells = [*map(values.plain, tuple.__iter__(record))]
                    rows.append(dict(zip(columns, cells, strict=True)))
                    if (room := room - len(repr(cells))) < 0:
                        size = f"its first {len(rows):,} rows are over {budget // 10**6:,} MB"
                        raise FindspotError(TOO_LARGE.format(size))
        except Neo4jError as error:
            raise _explained(error) from error
        except UnicodeEncodeError as error:
            raise BadArgument("The query has letters that this terminal garbled.") from error
        kinds = guesses.matchable(database, cypher, parameters, seconds)
    diagram = values.name_ends(database)
    return Answer(columns, rows, diagram, len(values.edges), kinds, _unknown(summary))


def _unknown(summary: ResultSummary) -> dict[str, str]:
    return {
        name[1]: UNKNOWN[status.gql_status]
        for status in summary.gql_status_objects
        if status.gql_status in UNKNOWN and (name := re.search("`(.*)`", status.status_description))
    }


def _explained(error: Neo4jError) -> BadArgument:
    code = error.code or ""
    if "AccessMode" in code or "Forbidden" in code:
        return guard.refusal("a statement that changes the database")
    # Only EXPLAIN reports positions, and that word has a line of its own above the user's.
    message = POSITION.sub(lambda at: f"(line {int(at[1]) - 1}, {at[2]})", error.message or "")
    return BadArgument(f"Neo4j could not run the query: {message}")
