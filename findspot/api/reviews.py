"""A person's word on the claims that a language model made."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NotRequired, TypedDict

from findspot.api.extraction import known_in
from findspot.case.cache import RecordCache
from findspot.case.case import Case
from findspot.case.changes import Change
from findspot.case.citations import ClaimRow, claim_row
from findspot.case.decisions import DecisionRow, take_back
from findspot.case.passages import Passage, passage_of
from findspot.errors import FindspotError
from findspot.record.claim import ACCEPTED, DISMISSED, UNREVIEWED, Stance
from findspot.record.corrections import correction_note
from findspot.record.dates import parse_typed
from findspot.record.decision import CORRECTED, ON_CLAIMS, Decision, last_word
from findspot.record.keys import Mention
from findspot.record.source import Cited
from findspot.util.notices import cut

VERDICTS = {"accept": ACCEPTED, "reject": DISMISSED, "undo": UNREVIEWED}


class Waiting(ClaimRow):
    id: str
    passage: Passage | None


class Reviewed(TypedDict):
    review: str
    ids: list[str]
    undone: NotRequired[list[DecisionRow]]
    restored: NotRequired[list[DecisionRow]]


def unreviewed(case: Case, *, top: int | None = None) -> list[Waiting]:
    """Claims by language models that wait for a review, each with its passage."""
    record = case.record()
    return [
        Waiting(**claim_row(cited), id=id, passage=passage_of(record, cited.claim))
        for id, cited in cut([*record.unreviewed.items()], top, "claims to review")
    ]


def review(
    case: Case, verdict: str, ids: Sequence[str] | None = None, *, by: str | None = None
) -> Reviewed:
    """`accept` or `reject` some claims, or with no `ids` all that wait; or `undo` a review.

    An undo restores each claim's earlier review. With no `ids`, it takes back every review.
    """
    if verdict not in VERDICTS:
        raise FindspotError(f"“{verdict}” is no review. Say accept, reject or undo.")
    with case.writing() as writer:
        record, change = case.record(writer.reader), Change(writer.reader, by)
        chosen = None if ids is None else [*dict.fromkeys(_full_id(record, id) for id in ids)]
        if verdict == "undo":
            result = _undo(change, chosen)
        else:
            result = Reviewed(
                review=VERDICTS[verdict], ids=[*record.unreviewed] if chosen is None else chosen
            )
            if names := [record.made_by_models[id].claim.sentence for id in result["ids"]]:
                change.batch.add(change.batch.draft(result["review"], result["ids"], names))
        change.commit(writer)
    return result


def correct(
    case: Case,
    id: str,
    *,
    subject: str | None = None,
    predicate: str | None = None,
    object: str | None = None,
    stance: str | None = None,
    date: str | None = None,
    by: str | None = None,
) -> ClaimRow:
    """Reject a model's claim, and record yours as a source of its own, with the same quotation."""
    with case.writing() as writer:
        record, change = case.record(writer.reader), Change(writer.reader, by)
        (read, source), known = record.made_by_models[id := _full_id(record, id)], known_in(record)
        ends = [
            Mention((known.exactly(name) or Mention.named(name)).key, name) if name else None
            for name in ((subject or "").strip(), (object or "").strip())
        ]
        meant = Stance(stance or read.stance)
        claim = read._replace(
            subject=ends[0] or read.subject,
            predicate=(predicate or "").strip() or read.predicate,
            object=ends[1] or read.object,
            stance=meant,
            attributed_to=None if meant is Stance.ASSERTED else read.attributed_to,
            when=read.when if date is None else parse_typed(date) if date.strip() else None,
            method=f"corrected by {change.batch.by}",
            needs_review=False,
        )
        decision = change.batch.draft(CORRECTED, [id], [read.sentence], correction_note(claim))
        change.batch.add(decision._replace(correction=claim))
        change.commit(writer)
    return claim_row(Cited(claim, source))


def _undo(change: Change, ids: Sequence[str] | None) -> Reviewed:
    reviews = [decision for decision in change.reader.decisions if decision.kind in ON_CLAIMS]
    said: dict[str, list[Decision]] = defaultdict(list)
    for decision in reviews:
        for id in decision.about:
            said[id].append(decision)
    if unreviewed := [id for id in ids or () if id not in said]:
        raise FindspotError(f"No one has reviewed the claim {unreviewed[0][:8]}.")
    chosen = [*said] if ids is None else [*ids]
    undone: dict[int, set[str]] = defaultdict(set)
    for id in chosen:
        for decision in said[id] if ids is None else last_word(said[id]):
            undone[decision.sequence].add(id)
    groups = [[d.only(undone[d.sequence])] for d in reviews if d.sequence in undone]
    return Reviewed(
        review=UNREVIEWED, ids=chosen, **take_back(change.batch, change.reader.rules, groups)
    )


def _full_id(record: RecordCache, start: str) -> str:
    found = [start] if start in record.made_by_models else []
    found = found or [id for id in record.made_by_models if start and id.startswith(start)]
    if len(found) != 1:
        raise FindspotError(
            f"“{start}” is not the id of one claim by a model. `findspot.review` lists them."
        )
    return found[0]
