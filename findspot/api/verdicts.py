"""A person's word on a lead."""

from contextlib import suppress
from typing import NotRequired

from findspot.case import denials
from findspot.case.case import Case
from findspot.case.changes import Change
from findspot.case.citations import NamedTriple
from findspot.case.lookup import find_predicate, find_unmerged, key_in_view
from findspot.case.orphans import Orphans
from findspot.case.rejections import support_of
from findspot.case.search.index import update
from findspot.case.search.opening import Selection
from findspot.case.sources import title_meant
from findspot.cypher.reader import Reader
from findspot.errors import BadArgument, NoModels, NotFound
from findspot.identity.names import words_of
from findspot.record.claim import BY_VERDICT, Claim
from findspot.record.dates import TypedDate, as_typed, parse_typed
from findspot.record.decision import CONFIRMED, NOTED, ON_LEADS, REJECTED, REOPENED, Batch, Decision
from findspot.record.keys import Mention
from findspot.record.scope import View
from findspot.record.source import Reading, hash_of
from findspot.util.notices import held_back, notify
from findspot.util.results import Results
from findspot.util.words import first_of


class Verdict(NamedTriple):
    """A person's word on a lead."""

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
    source: str | None = None,
    place: str | None = None,
    date: TypedDate | None = None,
    quote: str | None = None,
    by: str | None = None,
) -> Verdict:
    """Record a lead as a fact, on the word of the source that proves it.

    Args:
        subject: The name or the key of the entity at which the link starts.
        predicate: What it did, in words that the case already uses.
        object: The name or the key of the entity at which the link ends.
        source: The work that proves it. Withdrawing that work undoes the confirmation.
        place: The `place` of the passage that proves it. That gives the source and the quotation.
        date: When it happened, as the source has it.
        quote: The source's own words.
        by: Who decides. It is your login by default.

    Returns:
        The verdict, with the number by which `undo` takes it back.

    Example:
        >>> findspot.confirm(case, "Giulio Varro", "sold to", "Anna Keller", source="Invoice 12")
    """
    if not (place or (isinstance(source, str) and source.strip())):
        raise BadArgument("A lead becomes a fact only with a source. Say what proves it.")
    if place and source:
        raise BadArgument("Give either a passage or another source, and not both.")
    when = parse_typed(typed) if (typed := as_typed(date)) else None
    with case.writing() as writer:
        change = Change(writer.reader, by)
        lead = _lead(case, writer.reader, subject, predicate, object)
        source, locator, excerpt = source or "", f"confirmed by {change.batch.by}", None
        if place:
            update(writer.reader)
            passage = Selection.at(writer.reader, place).quoted(quote)
            source, quote = passage.text.source.title, " ".join(passage.words.split())
            locator, excerpt = f"{passage.locator}, {locator}", passage.excerpt
            _warn_of_unnamed(lead, quote)
        else:
            source = title_meant(change.before, source)
        _warn_of_denials(case, writer.reader, lead)
        claim = lead._replace(
            when=when,
            quote=quote,
            citation=source,
            locator=locator,
            method=BY_VERDICT,
            excerpt=excerpt,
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
    """Rule a lead out, so that no reload or training brings it back.

    It sets aside any confirmation of the same lead, until the rejection is undone.

    Args:
        subject: The name or the key of the entity at which the link starts.
        predicate: What it did, in words that the case already uses.
        object: The name or the key of the entity at which the link ends.
        note: Why it is wrong.
        by: Who decides. It is your login by default.
        undo: Take an earlier rejection back, so that the lead may be offered again.

    Returns:
        The verdict, with the number by which `undo` takes it back.

    Example:
        >>> findspot.reject(case, "Giulio Varro", "sold to", "Anna Keller", note="They never met")
    """
    with case.writing() as writer:
        change, rules = Change(writer.reader, by), writer.reader.rules
        lead = _lead(case, writer.reader, subject, predicate, object)
        things = rules.things(_draft(change.batch, REJECTED, lead, note))
        earlier = [d for d in rules.verdicts if rules.things(d) == things]
        if undo:
            if not (said := [d for d in earlier if d.kind == REJECTED]):
                raise NotFound(f"No one has rejected {lead.sentence}.")
            decision = change.batch.undo(said, note)
        else:
            confirmations = [d for d in earlier if d.kind == CONFIRMED]
            for each in confirmations:
                # An earlier release left a confirmation standing when its source was withdrawn.
                proof = change.claims(change.sources[each.source])[0] if each.source else None
                change.batch.undo([each], "A rejection replaced it.", proof)
                notify(
                    f"This replaces the confirmation by {each.by}, on the word of {each.note}. "
                    "Undoing the rejection brings that back."
                )
            decision = change.batch.add(_draft(change.batch, REJECTED, lead, note))
            fact = rules.triple(*decision.about, undirected=lead.undirected)
            gone = {each.source for each in confirmations}
            support = (source for _, source in support_of(writer.reader, [fact]))
            if works := sorted({s.title for s in support if s.sha256 not in gone}):
                notify(
                    f"It stays a fact, on the word of {first_of(works, 3)}. The rejection counts "
                    "only if that is withdrawn."
                )
        change.commit(writer)
    return _verdict(decision)


def note(
    case: Case, subject: str, predicate: str, object: str, text: str, *, by: str | None = None
) -> Verdict:
    """Keep a remark on a lead, which stays open.

    Args:
        subject: The name or the key of the entity at which the link starts.
        predicate: What it did, in words that the case already uses.
        object: The name or the key of the entity at which the link ends.
        text: The remark, which is shown beside the lead.
        by: Who decides. It is your login by default.

    Returns:
        The verdict, with the number by which `undo` takes it back.

    Example:
        >>> findspot.note(case, "Giulio Varro", "sold to", "Anna Keller", "Ask in Basel")
    """
    if not (isinstance(text, str) and text.strip()):
        raise BadArgument("The note is empty.")
    with case.writing() as writer:
        change = Change(writer.reader, by)
        lead = _lead(case, writer.reader, subject, predicate, object)
        decision = change.batch.add(_draft(change.batch, NOTED, lead, text))
        change.commit(writer)
    return _verdict(decision)


def verdicts(case: Case) -> Results[Verdict]:
    """List every confirmation, rejection and note.

    Returns:
        The verdicts, the oldest first, each with whether it still stands.

    Example:
        >>> findspot.verdicts(case).to_frame()
    """
    with case.reading() as reader:
        missing, rules = Orphans(reader).missing, reader.rules
        given = [decision for decision in reader.history if decision.kind in ON_LEADS]
        last = {thing: decision for decision in given for thing in rules.things(decision)}
        status = {d.sequence: "replaced" for d in given if d.kind == REOPENED}
        status |= {d.sequence: "stands" for d in last.values() if d.kind == REOPENED}
        status |= {d.sequence: "replaced" for d in rules.verdicts} | {
            d.sequence: "orphaned" if missing(d) else "stands"
            for d in rules.standing(rules.verdicts)
        }
        return Results(_verdict(d) | {"status": status.get(d.sequence, "undone")} for d in given)


def _lead(case: Case, reader: Reader, subject: str, predicate: str, target: str) -> Claim:
    """Return the lead as a bare claim, about those who bear the typed names before any merge."""
    scope = case.models.scope()

    def end(name: str) -> Mention:
        if scope.view is View.MESSAGES:
            name = key_in_view(case, reader, name, scope)
        return find_unmerged(reader, name, scope.view)

    ends, rules = [end(subject), end(target)], reader.rules
    is_undirected = (
        find_predicate(reader, predicate) and not rules.vocabulary.sense(predicate).symmetric
    )
    if is_undirected:
        ends.sort(key=lambda mention: rules.merges.head(mention.key))
    return Claim(ends[0], predicate, ends[1], undirected=is_undirected)


def _warn_of_denials(case: Case, reader: Reader, lead: Claim) -> None:
    subject, target = lead.keys
    links = [reader.rules.triple(subject, lead.predicate, target, undirected=lead.undirected)]
    found = [*denials.by_claims(reader, links)]
    # The models are slow to load, and most have no denial to tell of.
    if case.models.has_models and case.models.last().has_denials:
        from findspot.case.predictor import LeadPredictor

        with held_back(), suppress(NoModels):
            found += denials.by_passages(LeadPredictor(case, reader), links)
    for sentence in found:
        notify(f"{sentence} If that is right, undo this confirmation.")


def _warn_of_unnamed(lead: Claim, quote: str) -> None:
    """Say so if a quotation has no word of an end's name. A pronoun may stand for it."""
    words = {*words_of(quote)}
    for name in lead.wording[0], lead.wording[2]:
        own = words_of(name)
        if words.isdisjoint([word for word in own if len(word) > 3] or own):
            notify(
                f"The passage does not seem to name {name}. If it is the wrong one, undo this "
                "confirmation."
            )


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
