"""Looking at the record: Cypher, paths and dossiers."""

from collections.abc import Mapping
from typing import Any, TypedDict

import numpy as np

from findspot.cypher import console
from findspot.errors import FindspotError
from findspot.notices import notify
from findspot.record.claim import Stance
from findspot.record.fact import derive_facts
from findspot.record.scope import Scope
from findspot.record.source import Cited
from findspot.workflows.case import Case
from findspot.workflows.citations import Citations, CitedFact, ClaimRow, claim_row
from findspot.workflows.lookup import entity_named
from findspot.workflows.placeholders import say_left_out
from findspot.workflows.scopes import graph_from, select, view_of

ROW_LIMIT = 10_000
TIME_LIMIT = 30.0


class Dossier(TypedDict):
    name: str
    key: str
    placeholder: bool
    values: list[ClaimRow]
    facts: list[CitedFact]
    denied: list[CitedFact]


def query(
    case: Case,
    cypher: str,
    parameters: Mapping[str, Any] | None = None,
    *,
    scope: Scope | None = None,
    limit: int = ROW_LIMIT,
    seconds: float = TIME_LIMIT,
) -> list[dict[str, Any]]:
    """Run read-only Cypher. With a scope, `$facts` holds the ids of the facts inside it."""
    parameters = dict(parameters or {})
    uses_facts = "$facts" in cypher and "facts" not in parameters
    if scope and scope != Scope() and not uses_facts:
        raise FindspotError(
            "To limit a query by period, source or stance, "
            "say which edges it applies to: MATCH (a)-[r]->(b) WHERE r.id IN $facts …"
        )
    with case.reading() as reader:
        if uses_facts:
            inside, _ = select(reader.claims(), scope)
            facts = derive_facts((cited.claim for cited in inside), reader.rules.vocabulary)
            parameters["facts"] = [fact.id for fact in facts]
        answer = console.ask(reader.database, cypher, parameters, limit, seconds)
    if answer.truncated:
        notify(f"The query has more rows than the limit: these are only the first {limit:,}.")
    return answer.rows


def paths(
    case: Case, start: str, end: str, *, top: int = 3, scope: Scope | None = None
) -> list[list[list[CitedFact]]]:
    """The best paths between two entities. A path is steps, and a step is the facts behind it."""
    from findspot.network.paths import best_paths

    with case.reading() as reader:
        claims, rules = reader.claims(), reader.rules
    inside, outside = view_of(claims, scope)
    graph = graph_from(inside, outside, rules)
    ends = [entity_named(graph, name) for name in (start, end)]
    if ends[0] == ends[1]:
        raise FindspotError(f"“{start}” and “{end}” are the same entity.")
    say_left_out(graph, "Paths")
    citations = Citations(graph, _with_denials(inside, outside), rules.vocabulary)
    return [
        [[citations.cite(fact) for fact in step] for step in path]
        for path in best_paths(graph, ends[0], ends[1], top)
    ]


def show(case: Case, name: str, *, scope: Scope | None = None) -> Dossier:
    """All that the sources say about one entity."""
    with case.reading() as reader:
        claims, rules = reader.claims(), reader.rules
    inside, outside = view_of(claims, scope)
    graph = graph_from(inside, outside, rules)
    entity = entity_named(graph, name)
    key = graph.keys[entity]
    claims = _with_denials(inside, outside)
    citations = Citations(graph, claims, rules.vocabulary)
    stated = np.unique(np.concatenate([graph.triples, graph.excluded]), axis=0)
    own = stated[(stated[:, 0] == entity) | (stated[:, 2] == entity)]
    cited = [fact for fact in map(citations.cite, own.tolist()) if fact["claims"]]
    cited.sort(key=lambda fact: (fact["predicate"], fact["subject"], fact["object"]))
    return Dossier(
        name=graph.names[entity],
        key=key,
        placeholder=bool(graph.placeholder[entity]),
        values=[claim_row(c) for c in claims if not c.claim.object and c.claim.subject.key == key],
        facts=[fact for fact in cited if fact["stance"] != Stance.DENIED],
        denied=[fact for fact in cited if fact["stance"] == Stance.DENIED],
    )


def _with_denials(inside: list[Cited], outside: list[Cited]) -> list[Cited]:
    """No limit hides that a fact is contested."""
    return inside + [cited for cited in outside if cited.claim.stance is Stance.DENIED]
