"""Which kinds of guess a user's query can match.

The plan spells out every pattern of edges, however it was written, and the conditions on each.
Neo4j then says whether any guess in the case meets those conditions.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from neo4j.exceptions import ClientError

from findspot.cypher.bounds import bounded
from findspot.cypher.database import Database, Row
from findspot.cypher.guard import LITERAL
from findspot.cypher.names import RESERVED_LABELS

Operator = dict[str, Any]

NAME = r"(?:`[^`]*`)+|\w+"
EDGE = re.compile(
    rf"\((?P<left>[^()]*)\)<?-(?:\[(?P<name>{NAME})?(?::(?P<types>[^\]*]+))?(?P<long>\*[^\]]*)?\])?"
    r"->?(?=\((?P<right>[^()]*)\))"
)
EACH_STEP = re.compile(rf"(all|none)\(({NAME}) IN (relationships\(.*?\)|{NAME}) WHERE (.*)\)", re.S)
CLAUSE_END = re.compile(r"(?<!STARTS )(?<!ENDS )\b(RETURN|WITH|MATCH|UNION|UNWIND|CALL)\b|}")
# A row that a later filter drops has had no effect on what these give.
ROW_BY_ROW = re.compile(r"Filter|Expand|Apply|Product|Join|Cache|Project|Unwind|^Sort|ShortestPath")
VALUE = re.compile(rf"{LITERAL.pattern}|(?<=[<>=:])\s*\d[\w.]*", re.S)
NO_ENTITY = re.compile(
    rf"(?:\w+ INDEX )?({NAME})?:({'|'.join(RESERVED_LABELS - {'Entity'})})(\(.*)?"
)


class Pattern(NamedTuple):
    """The edges that one part of a query can match."""

    types: list[str]
    """Empty means any."""
    conditions: list[tuple[str, str]]
    """A name for one edge, and what must hold of it."""


def matchable(database: Database, cypher: str, parameters: Row, seconds: float) -> list[str]:
    """Return the types of the guesses in this case that the query can match."""
    if not (held := database.read("kinds_of_guess")[0]["kinds"]):
        return []
    general, values = _without_values(cypher)

    @cache
    def meeting(name: str, condition: str) -> set[str]:
        condition = re.sub(r"\$findspot_(\d+)", lambda found: values[int(found[1])], condition)
        probe = (
            "MATCH ()-[findspot_guess:PREDICTED|UNREVIEWED]->() "
            f"WHERE all({name} IN [findspot_guess] WHERE {condition}) "
            "RETURN DISTINCT type(findspot_guess)"
        )
        try:
            with bounded(database, seconds) as reading:
                return {*reading.run(probe, parameters).value()}
        except ClientError:
            # It depends on more than the edge, so it rules nothing out.
            return {*held}

    try:
        with bounded(database, seconds) as reading:
            plan = reading.run(f"EXPLAIN\n{general}", {}).consume().plan or {}
    except ClientError:
        return [*held]
    patterns = [*_patterns(plan, [])]
    return [
        kind
        for kind in held
        if any(
            kind in (types or held) and all(kind in meeting(*each) for each in conditions)
            for types, conditions in patterns
        )
    ]


def _without_values(cypher: str) -> tuple[str, list[str]]:
    """Return the query with a parameter for each literal, which a plan would hide, and those."""
    values: list[str] = []

    def stand_in(found: re.Match[str]) -> str:
        if found["comment"] or found["name"] is not None:
            return found[0]
        values.append(found[0])
        return f" $findspot_{len(values) - 1} "

    return VALUE.sub(stand_in, cypher), values


def _patterns(operator: Operator, above: Sequence[Operator]) -> Iterator[Pattern]:
    details, children = _details(operator), operator.get("children", [])
    masked = _masked(details)
    bound = {name for child in children for name in _variables(child)}
    for edge in EDGE.finditer(masked):
        left, name, types, right = (
            details[slice(*edge.span(part))] for part in ("left", "name", "types", "right")
        )
        # A path's edges are written out again wherever it is used.
        if name.strip("`") in bound:
            continue
        own = _where(details[edge.end() :])
        conditions = [*own, *_filters(name, above)]
        if edge["long"]:
            steps = [found for each in conditions if (found := EACH_STEP.fullmatch(each))]
            yield Pattern(
                _names(types),
                [
                    (step[2], f"{'NOT ' * (step[1] == 'none')}({step[4]})")
                    for step in steps
                    if step[0] in own or name in _names(step[3])
                ],
            )
        elif all(
            _may_be_entity(end, operator, [*own, *_filters(end, above)]) for end in (left, right)
        ):
            mentioning = [each for each in conditions if name.strip("`") in _names(each)]
            yield Pattern(_names(types), [(name, each) for each in mentioning])
    for child in children:
        yield from _patterns(child, [operator, *above])


def _may_be_entity(node: str, operator: Operator, conditions: list[str]) -> bool:
    """Return whether a node may be an entity. No guess joins a claim or a source."""
    while operator.get("children"):
        operator = operator["children"][0]
        if re.search("Filter|NodeByLabelScan|NodeIndex", operator["operatorType"]):
            conditions = [*conditions, *_conjuncts(_details(operator))]
    labelled = map(NO_ENTITY.fullmatch, conditions)
    return not (NO_ENTITY.fullmatch(node) or any(found and found[1] == node for found in labelled))


def _filters(variable: str, above: Sequence[Operator]) -> Iterator[str]:
    """Yield the conditions that rows must meet before they can count for anything."""
    for operator in above:
        kind = operator["operatorType"]
        if not ROW_BY_ROW.search(kind) or variable.strip("`") not in _variables(operator):
            return
        if kind.startswith("Filter"):
            yield from _conjuncts(_details(operator))


def _where(after_pattern: str) -> list[str]:
    """Return the conditions of the clause in which a pattern stands."""
    clause = CLAUSE_END.split(_outermost(after_pattern))[0]
    start = clause.find("WHERE ")
    return _conjuncts(after_pattern[start + len("WHERE ") : len(clause)]) if start >= 0 else []


def _conjuncts(condition: str) -> list[str]:
    outermost = _outermost(condition := condition.strip())
    if re.fullmatch(r"\(~*", outermost):
        return _conjuncts(condition[1:-1])
    if re.search(r"\bX?OR\b", outermost) or not (joint := re.search(r"\bAND\b", outermost)):
        return [condition]
    return [*_conjuncts(condition[: joint.start()]), *_conjuncts(condition[joint.end() :])]


def _outermost(text: str) -> str:
    """Return the text with all that follows an opening bracket blanked, up to its partner."""
    depth, parts = 0, []
    for part in re.split(r"([(\[{}\])]|\bCASE\b|\bEND\b)", _masked(text)):
        parts.append("~" * len(part) if depth else part)
        depth = max(0, depth + (part in ("(", "[", "{", "CASE")) - (part in (")", "]", "}", "END")))
    return "".join(parts)


def _masked(text: str) -> str:
    return re.sub(r"`([^`]*)`", lambda quoted: f"`{'_' * len(quoted[1])}`", text)


def _details(operator: Operator) -> str:
    """Return an operator's details as Cypher. Some list their conditions one to a line."""
    details = re.sub(r"\bcache\w*\[([^\]]*)\]", r"\1", operator["args"].get("Details", ""))
    pattern, _, inlined = details.partition("inlined predicates:")
    conditions = " AND ".join(f"({line})" for line in inlined.strip().splitlines())
    return f"{pattern} WHERE {conditions}" if inlined else pattern


def _variables(operator: Operator) -> set[str]:
    return {name.strip("`") for name in operator["identifiers"]}


def _names(text: str) -> list[str]:
    return [name.strip("`") for name in re.findall(NAME, text)]
