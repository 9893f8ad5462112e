"""Decides whether a user's Cypher only reads.

A READ transaction still runs LOAD CSV, TERMINATE TRANSACTIONS and GDS calls that write to memory
or disk. So the plan is checked, and the text as well, since a plan hides nested subqueries.
"""

import re
from collections.abc import Iterator
from typing import Any

from findspot.errors import BadArgument

READING_PROCEDURES = re.compile(
    r"db\.(labels|relationshiptypes|propertykeys|schema\.\w+|index\.(fulltext|vector)\.query\w+)"
    r"|dbms\.components"
    r"|gds\.(version|list|graph\.list|graph\.exists|[\w.]+\.(stream|stats))"
)
READING_FUNCTIONS = re.compile(
    r"(date|datetime|localdatetime|localtime|time|duration|point|coll|string|vector\.similarity)\.\w+"
    r"|gds\.(version|graph\.exists|(util|similarity|alpha\.linkprediction)\.\w+)"
)
# Of the operators in a plan that Neo4j calls read-only, these reach beyond the graph.
REFUSED_OPERATORS = {"LoadCSV": "LOAD CSV", "TerminateTransactions": "TERMINATE"}

LITERAL = re.compile(
    r"""(?P<comment>//[^\r\n]*|/\*.*?\*/)|`(?P<name>(?:[^`]|``)*)`"""
    r"""|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""",
    re.DOTALL,
)


def check_text(cypher: str) -> None:
    """Refuse a query whose text calls anything that does more than read."""
    code = _code_of(cypher)
    if not code.strip("; "):
        raise BadArgument("The query is empty.")
    if re.search(r"\bload csv\b", code):
        raise refusal("LOAD CSV")
    for is_call, name, bracket in re.findall(r"(\bcall )?\b(\w+(?:\.\w+)+)( ?\()?", code):
        allowed = READING_PROCEDURES if is_call else READING_FUNCTIONS
        if (is_call or bracket) and not allowed.fullmatch(name):
            raise refusal(name)


def check_plan(query_type: str | None, plan: dict[str, Any] | None) -> None:
    """Refuse a query whose plan does more than read the graph."""
    if query_type != "r" or plan is None:
        raise refusal("a statement that changes the database")
    for operator in _operators(plan):
        kind = operator["operatorType"].partition("@")[0]
        if kind in REFUSED_OPERATORS:
            raise refusal(REFUSED_OPERATORS[kind])
        if kind == "ProcedureCall":
            name = operator["args"]["Details"].partition("(")[0]
            if not READING_PROCEDURES.fullmatch(name.lower()):
                raise refusal(name)


def refusal(what: str) -> BadArgument:
    return BadArgument(f"Queries here are read-only, so {what} is not allowed.")


def _code_of(cypher: str) -> str:
    """Return the query as Neo4j's parser sees it, in lower case and without strings or comments."""

    def blank(found: re.Match[str]) -> str:
        if found["name"] is not None:
            return f" {re.sub(r'[^0-9A-Za-z_.]', '_', found['name'])} "
        return " " if found["comment"] else " '' "

    unescaped = re.sub(
        r"\\\\|\\u([0-9a-fA-F]{4})", lambda m: chr(int(m[1], 16)) if m[1] else m[0], cypher
    )
    spaced = " ".join(LITERAL.sub(blank, unescaped).lower().split())
    return re.sub(r" ?\. ?", ".", spaced)


def _operators(plan: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield plan
    for child in plan.get("children", ()):
        yield from _operators(child)
