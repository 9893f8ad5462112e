"""A person's word on a lead."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable

from findspot.cypher.writer import Writer
from findspot.errors import FindspotError
from findspot.record.claim import Claim
from findspot.record.dates import parse_when
from findspot.record.decision import (
    CONFIRMED,
    NOTED,
    ON_LEADS,
    REJECTED,
    REOPENED,
    Decision,
    signature,
)
from findspot.record.fact import Triple
from findspot.record.keys import Mention
from findspot.record.prediction import Prediction
from findspot.record.rules import Rules
from findspot.record.source import Reading
from findspot.workflows.case import Case
from findspot.workflows.casebook import casebook, present_graph
from findspot.workflows.citations import NamedTriple
from findspot.workflows.lookup import entity_named, predicate_named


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
    decision = Decision(CONFIRMED, (first.key, predicate, second.key), *signature(by), source)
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
        is_new = proof not in writer.reader.sources()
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
    about = first.key, predicate, second.key
    decision = Decision(REOPENED if undo else REJECTED, about, *signature(by), note)
    with case.writing() as writer:
        writer.change(
            decisions=[decision], settled=[] if undo else _predictions_of(decision, writer)
        )
    return _verdict(decision, first.name, second.name)


def note(
    case: Case, subject: str, predicate: str, object: str, *, text: str, by: str | None = None
) -> Verdict:
    """Keep a remark on a lead, which stays open."""
    if not text.strip():
        raise FindspotError("The note is empty.")
    first, second = _ends(case, subject, predicate, object)
    decision = Decision(NOTED, (first.key, predicate, second.key), *signature(by), text)
    with case.writing() as writer:
        writer.change(decisions=[decision])
    return _verdict(decision, first.name, second.name)


def verdicts(case: Case) -> list[Verdict]:
    """Every verdict, oldest first."""
    with case.reading() as reader:
        book, decisions = casebook(case, reader), reader.decisions
    names, head = book.names, book.rules.merges.head
    decisions = [decision for decision in decisions if decision.kind in ON_LEADS]
    return [_verdict(d, *(names.get(head(key), key) for key in d.about[::2])) for d in decisions]


def rejected_triples(decisions: Iterable[Decision], rules: Rules) -> list[Triple]:
    settling = (d for d in decisions if d.kind in (CONFIRMED, REJECTED, REOPENED))
    latest = {_triple(decision, rules).id: decision for decision in settling}
    return [_triple(d, rules) for d in latest.values() if d.kind == REJECTED]


def notes_by_triple(decisions: Iterable[Decision], rules: Rules) -> dict[str, list[str]]:
    notes = defaultdict(list)
    for decision in decisions:
        if decision.kind == NOTED:
            signed = f"{decision.note} ({decision.by}, {decision.at[:10]})"
            notes[_triple(decision, rules).id].append(signed)
    return notes


def _predictions_of(decision: Decision, writer: Writer) -> list[Prediction]:
    rules = writer.reader.rules
    judged, predictions = _triple(decision, rules).id, writer.reader.predictions()
    return [p for p in predictions if Triple.of(*p.triple, rules.vocabulary).id == judged]


def _triple(decision: Decision, rules: Rules) -> Triple:
    (subject, predicate, target), head = decision.about, rules.merges.head
    return Triple.of(head(subject), predicate, head(target), rules.vocabulary)


def _ends(case: Case, subject: str, predicate: str, target: str) -> tuple[Mention, Mention]:
    with case.reading() as reader:
        graph, rules = present_graph(case, reader, case.shelf.scope()), reader.rules
    predicate_named(graph, predicate, rules.vocabulary)
    ends = (entity_named(graph, rules.merges.head(name)) for name in (subject, target))
    first, second = (Mention(graph.keys[end], graph.names[end]) for end in ends)
    return first, second


def _verdict(decision: Decision, subject: str, target: str) -> Verdict:
    kind, (_, predicate, _), by, at, note = decision
    return Verdict(
        verdict=kind, subject=subject, predicate=predicate, object=target, by=by, at=at, note=note
    )
