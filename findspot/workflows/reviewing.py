"""A person's word on the claims that a language model made."""

import hashlib
from collections.abc import Sequence
from typing import TypedDict

from findspot.errors import FindspotError
from findspot.record.claim import ACCEPTED, DISMISSED, UNREVIEWED, Stance
from findspot.record.dates import parse_when
from findspot.record.decision import Decision, signature
from findspot.record.keys import Mention
from findspot.record.source import Cited, Reading
from findspot.workflows.case import Case
from findspot.workflows.casebook import Casebook, casebook, open_casebook
from findspot.workflows.citations import ClaimRow, claim_row
from findspot.workflows.extracting import known_in
from findspot.workflows.passages import Passage, passage_of
from findspot.workflows.sources import store_with

VERDICTS = {"accept": ACCEPTED, "reject": DISMISSED, "undo": UNREVIEWED}


class Waiting(ClaimRow):
    id: str
    passage: Passage | None


class Reviewed(TypedDict):
    review: str
    ids: list[str]


def unreviewed(case: Case, *, top: int | None = None) -> list[Waiting]:
    """Claims by language models that wait for a review, each with its passage."""
    book = open_casebook(case)
    return [
        Waiting(**claim_row(cited), id=id, passage=passage_of(book, cited.claim))
        for id, cited in [*book.unreviewed.items()][:top]
    ]


def review(
    case: Case, verdict: str, ids: Sequence[str] | None = None, *, by: str | None = None
) -> Reviewed:
    """`accept` or `reject` some claims, or with no `ids` all that wait; or `undo` a review."""
    if verdict not in VERDICTS:
        raise FindspotError(f"“{verdict}” is no review. Say accept, reject or undo.")
    with case.writing() as writer:
        book = casebook(case, writer.reader)
        every = book.rules.reviews if verdict == "undo" else book.unreviewed
        chosen = [*every] if ids is None else [_full_id(book, id) for id in ids]
        if chosen:
            writer.change(decisions=[Decision(VERDICTS[verdict], tuple(chosen), *signature(by))])
    return Reviewed(review=VERDICTS[verdict], ids=chosen)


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
        book, signed = casebook(case, writer.reader), signature(by)
        (claim, source), known = book.made_by_models[id := _full_id(book, id)], known_in(book)
        ends = [
            Mention((known.exactly(name) or Mention.named(name)).key, name) if name else None
            for name in ((subject or "").strip(), (object or "").strip())
        ]
        meant = Stance(stance or claim.stance)
        claim = claim._replace(
            subject=ends[0] or claim.subject,
            predicate=(predicate or "").strip() or claim.predicate,
            object=ends[1] or claim.object,
            stance=meant,
            attributed_to=None if meant is Stance.ASSERTED else claim.attributed_to,
            when=claim.when if date is None else parse_when(date) if date.strip() else None,
            citation=source.title,
            method=f"corrected by {signed[0]}",
        )
        sha256 = hashlib.sha256(f"correction of {id}".encode()).hexdigest()
        reading = Reading(f"Correction of {id[:8]}", sha256, None, [claim])
        store_with(case, writer, [reading], [Decision(DISMISSED, (id,), *signed, "corrected")])
    return claim_row(Cited(claim, reading.source()))


def _full_id(book: Casebook, start: str) -> str:
    found = [start] if start in book.made_by_models else []
    found = found or [id for id in book.made_by_models if start and id.startswith(start)]
    if len(found) != 1:
        raise FindspotError(
            f"“{start}” is not the id of one claim by a model. `findspot review` lists them."
        )
    return found[0]
