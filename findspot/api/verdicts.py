"""A person's word on a lead."""

from typing import NotRequired

from findspot.case.case import Case
from findspot.case.changes import Change
from findspot.case.citations import NamedTriple
from findspot.case.names import directory_of, predicate_named
from findspot.case.orphans import Orphans
from findspot.cypher.reader import Reader
from findspot.errors import FindspotError, NotFound
from findspot.record.claim import BY_VERDICT, Claim
from findspot.record.dates import parse_typed
from findspot.record.decision import CONFIRMED, NOTED, ON_LEADS, REJECTED, Batch, Decision
from findspot.record.keys import Mention
from findspot.record.source import Reading, hash_of
from findspot.util.notices import held_back, notify


class Verdict(NamedTriple):
    verdict: str
    by: str
    at: str
    note: str | None
    number: int
    status: NotRequired[str]
    """`stands`, `undone`, `replaced` by a later verdict, or `orphaned`."""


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
    when = parse_typed(date) if date else None
    with case.writing() as writer:
        change, lead = (
            Change(writer.reader, by),
            _lead(case, writer.reader, subject, predicate, object),
        )
        claim = lead._replace(
            when=when,
            quote=quote,
            citation=source,
            locator=f"confirmed by {change.batch.by}",
            method=BY_VERDICT,
        )
        proof = Reading(source, hash_of(claim.id_in("")), None, [claim])
        change.put([proof])
        decision = _draft(change.batch, CONFIRMED, lead, source)._replace(source=proof.sha256)
        change.batch.add(decision)
        change.commit(writer)
    return _verdict(decision)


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
    with case.writing() as writer:
        change, rules = Change(writer.reader, by), writer.reader.rules
        lead = _lead(case, writer.reader, subject, predicate, object)
        decision = _draft(change.batch, REJECTED, lead, note)
        if undo:
            rejections = [d for d in rules.verdicts if d.kind == REJECTED]
            said = [d for d in rejections if rules.things(d) == rules.things(decision)]
            if not said:
                raise FindspotError(f"No one has rejected {lead.sentence}.")
            decision = change.batch.undo(said, note)
        else:
            change.batch.add(decision)
            for each in rules.verdicts:
                if each.kind == CONFIRMED and rules.things(each) == rules.things(decision):
                    notify(
                        f"It stays a fact, as {each.by} confirmed it on the word of {each.note}. "
                        f"`findspot.undo` of decision {each.sequence} takes that back."
                    )
        change.commit(writer)
    return _verdict(decision)


def note(
    case: Case, subject: str, predicate: str, object: str, text: str, *, by: str | None = None
) -> Verdict:
    """Keep a remark on a lead, which stays open."""
    if not text.strip():
        raise FindspotError("The note is empty.")
    with case.writing() as writer:
        change, lead = (
            Change(writer.reader, by),
            _lead(case, writer.reader, subject, predicate, object),
        )
        decision = change.batch.add(_draft(change.batch, NOTED, lead, text))
        change.commit(writer)
    return _verdict(decision)


def verdicts(case: Case) -> list[Verdict]:
    """Every verdict, oldest first, with whether it still stands."""
    with case.reading() as reader:
        missing = Orphans(reader).missing
        status = {decision.sequence: "replaced" for decision in reader.rules.verdicts} | {
            decision.sequence: "orphaned" if missing(decision) else "stands"
            for decision in reader.rules.standing(reader.rules.verdicts)
        }
        return [
            _verdict(d) | {"status": status.get(d.sequence, "stands" if d.undoes else "undone")}
            for d in reader.history
            if d.kind in ON_LEADS
        ]


def _lead(case: Case, reader: Reader, subject: str, predicate: str, target: str) -> Claim:
    """The lead as a bare claim, about the entities that bear the typed names before any merge."""
    record = case.record(reader)
    with held_back():
        graph = record.view(case.models.scope()).graph
    in_view = directory_of(graph)

    def end(name: str) -> Mention:
        try:
            key = record.key_named(name, among=in_view.places)
        except NotFound:
            # A view of messages gives them names of its own.
            key = in_view.key(name)
        return Mention(key, record.unmerged[key].name)

    number = predicate_named(graph, predicate, record.rules.vocabulary)
    ends = [end(subject), end(target)]
    is_undirected = (
        graph.symmetric[number] and not record.rules.vocabulary.sense(predicate).symmetric
    )
    if is_undirected:
        ends.sort(key=lambda mention: record.rules.merges.head(mention.key))
    return Claim(ends[0], predicate, ends[1], undirected=bool(is_undirected))


def _draft(batch: Batch, kind: str, lead: Claim, note: str | None) -> Decision:
    subject, target = lead.keys
    return batch.draft(kind, (subject, lead.predicate, target), lead.wording[:3], note)


def _verdict(decision: Decision) -> Verdict:
    subject, predicate, target = decision.names
    return Verdict(
        verdict=decision.kind,
        subject=subject,
        predicate=predicate,
        object=target,
        by=decision.by,
        at=decision.at,
        note=decision.note,
        number=decision.sequence,
    )
