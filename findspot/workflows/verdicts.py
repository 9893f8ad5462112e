"""A person's word on a lead."""

import getpass
import hashlib
from collections.abc import Iterable
from datetime import UTC, datetime

from findspot.cypher.reader import Reader
from findspot.cypher.writer import Writer
from findspot.errors import FindspotError
from findspot.record.claim import Claim
from findspot.record.dates import parse_when
from findspot.record.decision import CONFIRMED, REJECTED, REOPENED, Decision
from findspot.record.fact import Triple
from findspot.record.keys import Mention
from findspot.record.prediction import Prediction
from findspot.record.scope import Scope, View
from findspot.record.source import Reading
from findspot.record.vocabulary import Vocabulary
from findspot.workflows.case import Case
from findspot.workflows.citations import NamedTriple
from findspot.workflows.lookup import entity_named, predicate_named
from findspot.workflows.scopes import graph_of, present_graph
from findspot.workflows.shelf import trained_scope


class Verdict(NamedTriple):
    verdict: str
    by: str
    at: str
    note: str | None


def confirm(
    case: Case,
    subject: str,
    predicate: str,
    object: str,
    *,
    source: str,
    date: str | None = None,
    quote: str | None = None,
    by: str | None = None,
) -> Verdict:
    """Record a lead as a claim of the source that proves it. Withdrawing that source undoes it."""
    if not source.strip():
        raise FindspotError("A lead becomes a fact only with a source. Say what proves it.")
    first, second = _ends(case, subject, predicate, object)
    decision = _decision(CONFIRMED, (first.key, predicate, second.key), by, source)
    claim = Claim(
        first,
        predicate,
        second,
        when=parse_when(date) if date else None,
        quote=quote,
        citation=source,
        locator=f"confirmed by {decision.by}",
        method="verdict",
    )
    reading = Reading(source, hashlib.sha256(claim.id_in("").encode()).hexdigest(), None, [claim])
    with case.writing() as writer:
        proof = reading.source()
        is_new = proof not in Reader(writer.database).sources()
        settled = _predictions_of(decision, writer)
        writer.change({proof: [claim]} if is_new else {}, decisions=[decision], settled=settled)
    return _verdict(decision, first.name, second.name)


def reject(
    case: Case,
    subject: str,
    predicate: str,
    object: str,
    *,
    note: str | None = None,
    by: str | None = None,
    undo: bool = False,
) -> Verdict:
    """Rule a lead out for good, through reloads and retraining, or with `undo` let it back."""
    first, second = _ends(case, subject, predicate, object)
    decision = _decision(
        REOPENED if undo else REJECTED, (first.key, predicate, second.key), by, note
    )
    with case.writing() as writer:
        writer.change(
            decisions=[decision], settled=[] if undo else _predictions_of(decision, writer)
        )
    return _verdict(decision, first.name, second.name)


def verdicts(case: Case) -> list[Verdict]:
    """Every verdict, oldest first."""
    with case.reading() as reader:
        decisions = reader.decisions()
        claims = reader.claims({key for decision in decisions for key in decision.about[::2]})
    graph = graph_of(claims, case.rules, Scope(view=View.RECORD))
    names = dict(zip(graph.keys, graph.names, strict=True))
    return [_verdict(d, *(names.get(key, key) for key in d.about[::2])) for d in decisions]


def rejected_triples(decisions: Iterable[Decision], vocabulary: Vocabulary) -> list[Triple]:
    latest = {_triple(decision, vocabulary).id: decision for decision in decisions}
    return [_triple(d, vocabulary) for d in latest.values() if d.kind == REJECTED]


def _predictions_of(decision: Decision, writer: Writer) -> list[Prediction]:
    vocabulary = writer.rules.vocabulary
    judged = _triple(decision, vocabulary).id
    predictions = Reader(writer.database).predictions()
    return [p for p in predictions if Triple.of(*p.triple, vocabulary).id == judged]


def _triple(decision: Decision, vocabulary: Vocabulary) -> Triple:
    subject, predicate, target = decision.about
    return Triple.of(subject, predicate, target, vocabulary)


def _ends(case: Case, subject: str, predicate: str, target: str) -> tuple[Mention, Mention]:
    with case.reading() as reader:
        graph = present_graph(case, reader, trained_scope(case))
    predicate_named(graph, predicate, case.rules.vocabulary)
    ends = (entity_named(graph, name) for name in (subject, target))
    first, second = (Mention(graph.keys[end], graph.names[end]) for end in ends)
    return first, second


def _decision(kind: str, about: tuple[str, ...], by: str | None, note: str | None) -> Decision:
    return Decision(kind, about, by or getpass.getuser(), datetime.now(UTC).isoformat(), note)


def _verdict(decision: Decision, subject: str, target: str) -> Verdict:
    kind, (_, predicate, _), by, at, note = decision
    return Verdict(
        verdict=kind, subject=subject, predicate=predicate, object=target, by=by, at=at, note=note
    )
