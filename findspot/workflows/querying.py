"""Read-only Cypher, and the case's schema."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypedDict

from findspot.cypher import console
from findspot.cypher.address import Address
from findspot.cypher.bounds import Runaway
from findspot.cypher.values import readable
from findspot.errors import FindspotError
from findspot.notices import cut, notify
from findspot.record.fact import derive_facts
from findspot.record.scope import Scope
from findspot.workflows.case import Case
from findspot.workflows.casebook import casebook
from findspot.workflows.kept_queries import cypher_of, ready_queries
from findspot.workflows.parameters import explain_no_rows, parameters_in, with_keys, with_numbers
from findspot.workflows.scopes import select
from findspot.workflows.wording import cell

ROW_LIMIT = 10_000
TIME_LIMIT = 30.0
GUESSES = {"PREDICTED": "a model's guesses", "UNREVIEWED": "a machine's readings of a text"}


class Schema(TypedDict):
    labels: dict[str, int]
    types: dict[str, int]


def query(
    case: Case,
    cypher: str,
    parameters: Mapping[str, Any] | None = None,
    *,
    scope: Scope | None = None,
    limit: int = ROW_LIMIT,
    seconds: float = TIME_LIMIT,
) -> list[dict[str, Any]]:
    """Run read-only Cypher, or a kept query by its name. `$facts` holds the ids in the scope."""
    return answer_to(case, cypher, parameters, scope, limit, seconds).rows


def answer_to(
    case: Case,
    cypher: str,
    parameters: Mapping[str, Any] | None = None,
    scope: Scope | None = None,
    limit: int = ROW_LIMIT,
    seconds: float = TIME_LIMIT,
) -> console.Answer:
    cypher = cypher_of(case, cypher)
    given = with_numbers(cypher, parameters or {})
    uses_facts = "$facts" in cypher and "facts" not in given
    if scope and scope != Scope() and not uses_facts:
        if cypher in ready_queries().values():
            raise FindspotError(
                "A ready query reads the whole case, and takes no limits. `show`, `paths` and "
                "`centrality` take them, and the query in-period lists the claims of some years."
            )
        raise FindspotError(
            "To limit a query by period, source or stance, "
            "say which edges it applies to: MATCH (a)-[r]->(b) WHERE r.id IN $facts …"
        )
    if missing := [f"${name}" for name in parameters_in(cypher) if name not in given]:
        raise FindspotError(f"The query needs a value for {' and '.join(missing)}.")
    with case.reading() as reader:
        values = with_keys(reader, cypher, given)
        if uses_facts:
            inside, _ = select(casebook(case, reader).claims, scope)
            facts = derive_facts((cited.claim for cited in inside), reader.rules.vocabulary)
            values["facts"] = [fact.id for fact in facts]
        try:
            answer = console.ask(reader.database, cypher, values, limit + 1, seconds)
        except Runaway as error:
            if Address.from_environment():
                raise Runaway(f"{error} Your server is still working on it.") from error
            # Nothing else ends it. No one is writing, and the next command starts the server.
            case.server.stop(patience=0)
            raise
        if not answer.rows:
            explain_no_rows(reader, cypher, given)
    _warn(answer)
    return replace(answer, rows=cut(answer.rows, limit, "rows", option="limit", whole=False))


def as_table(rows: list[dict[str, Any]]) -> list[dict[str, object]]:
    """Rows to read: a node is its name, and an edge is its statement."""
    return [{column: cell(readable(value)) for column, value in row.items()} for row in rows]


def schema(case: Case) -> Schema:
    with case.reading() as reader:
        labels, types = (
            dict(reader.database.read(name)[0]["counts"]) for name in ("labels", "types")
        )
    return Schema(labels=labels, types=types)


def _warn(answer: console.Answer) -> None:
    if answer.guesses:
        kinds = ", and ".join(f"{kind} edges, which are {GUESSES[kind]}" for kind in answer.guesses)
        notify(
            f"This query can match {kinds}. They are no facts: "
            "[:!PREDICTED&!UNREVIEWED] in a pattern leaves them out."
        )
    # What the ready queries name is spelt rightly, though a case may have none of it.
    ours = re.findall(r"\w+", " ".join(ready_queries().values())) if answer.unknown else ()
    for name, kind in answer.unknown.items():
        if name not in ours:
            notify(f"This case has no {kind} called “{name}”. Check its spelling and capitals.")
