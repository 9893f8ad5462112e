"""A person's word on the claims that a language model made."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NotRequired, TypedDict

from findspot.api.extraction import known_in
from findspot.case.cache import RecordCache
from findspot.case.case import Case
from findspot.case.changes import Change
from findspot.case.citations import ClaimRow, claim_row
from findspot.case.decisions import DecisionRow, take_back
from findspot.case.passages import Passage, passage_of, with_texts
from findspot.cypher.reader import Reader
from findspot.errors import Ambiguous, NotFound
from findspot.extraction.gazetteer import words_of
from findspot.record.claim import ACCEPTED, DISMISSED, UNREVIEWED, Stance
from findspot.record.corrections import correction_note
from findspot.record.dates import TypedDate, as_typed, parse_typed
from findspot.record.decision import CORRECTED, ON_CLAIMS, Decision, last_word
from findspot.record.keys import Mention, plain
from findspot.record.source import Cited
from findspot.util.choices import one_of
from findspot.util.notices import cut
from findspot.util.results import Results, Strings, listed

MAX_NAMESAKES = 50
VERDICTS = {"accept": ACCEPTED, "reject": DISMISSED, "undo": UNREVIEWED}


class UnreviewedClaim(ClaimRow):
    """A language model's claim that waits for a review, with the passage that it was read in."""

    id: str
    passage: Passage | None


class Reviewed(TypedDict):
    """The claims that were reviewed, which are now `accepted`, `dismissed` or `unreviewed`."""

    review: str
    ids: list[str]
    undone: NotRequired[list[DecisionRow]]
    restored: NotRequired[list[DecisionRow]]
    """After an undo, the earlier reviews that stand again."""


def unreviewed(case: Case, *, top: int | None = None) -> Results[UnreviewedClaim]:
    """List the claims that a language model read and that no one has reviewed. They are no facts.

    Args:
        top: The most claims to return, or None for all.

    Returns:
        The claims in the order of their documents, each with its `id` and its passage.

    Example:
        >>> findspot.unreviewed(case, top=20).to_frame()
    """
    with case.reading() as reader:
        found = cut([*_waiting(reader).items()], top, "claims to review")
        texts = with_texts(reader, [cited for _, cited in found])
    return Results(
        UnreviewedClaim(**claim_row(own), id=id, passage=passage_of(texts, own.claim))
        for id, own in found
    )


def review(
    case: Case, verdict: str, ids: Strings | None = None, *, by: str | None = None
) -> Reviewed:
    """Accept or reject claims that a language model read, or undo a review.

    Args:
        verdict: `accept` makes the claims count, `reject` dismisses them, and `undo` restores
            each one's earlier review.
        ids: The claims' ids from `unreviewed`, or the starts of them. None means all that wait or,
            for an undo, every review.
        by: Who decides. The default is your user name.

    Returns:
        The claims' whole ids, and what they now are.

    Raises:
        NotFound: No claim by a model has that id.

    Example:
        >>> findspot.review(case, "accept", findspot.unreviewed(case)[0]["id"])
    """
    kind = VERDICTS[one_of(VERDICTS, verdict, "review")]
    with case.writing() as writer:
        reader, change = writer.reader, Change(writer.reader, by)
        chosen = None if ids is None else _claims_by_id(reader, listed(ids))
        if verdict == "undo":
            result = _undo(change, chosen)
        else:
            chosen = _waiting(reader) if chosen is None else chosen
            result = Reviewed(review=kind, ids=[*chosen])
            if names := [cited.claim.sentence for cited in chosen.values()]:
                change.batch.add(change.batch.draft(kind, [*chosen], names))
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
    date: TypedDate | None = None,
    by: str | None = None,
) -> ClaimRow:
    """Replace a language model's claim by your own reading of the same quotation.

    The model's claim is rejected. Whatever you do not give stays as the model read it.

    Args:
        id: The claim's id from `unreviewed`, or the start of it.
        subject: The name of the claim's subject.
        predicate: What the subject did.
        object: The name of the claim's object.
        stance: `asserted`, `attributed` or `denied`.
        date: When it happened. An empty string takes the date away.
        by: Who decides. The default is your user name.

    Returns:
        Your claim, as it was recorded.

    Raises:
        NotFound: No claim by a model has that id.

    Example:
        >>> findspot.correct(case, "3f9a1c", predicate="consigned to", date=1972)
    """
    with case.writing() as writer:
        reader, change = writer.reader, Change(writer.reader, by)
        [(id, (read, source))] = _claims_by_id(reader, [id]).items()
        meant = one_of(Stance, stance or read.stance, "stance")
        claim = read._replace(
            subject=_mention(reader, subject) or read.subject,
            predicate=(predicate or "").strip() or read.predicate,
            object=_mention(reader, object) or read.object,
            stance=meant,
            attributed_to=None if meant is Stance.ASSERTED else read.attributed_to,
            when=read.when if date is None else parse_typed(date) if as_typed(date) else None,
            method=f"corrected by {change.batch.by}",
            needs_review=False,
            confidence=None,
        )
        decision = change.batch.draft(CORRECTED, [id], [read.sentence], correction_note(claim))
        change.batch.add(decision._replace(correction=claim))
        change.commit(writer)
    return claim_row(Cited(claim, source))


def _undo(change: Change, ids: Collection[str] | None) -> Reviewed:
    reviews = [decision for decision in change.reader.decisions if decision.kind in ON_CLAIMS]
    said: dict[str, list[Decision]] = defaultdict(list)
    for decision in reviews:
        for id in decision.about:
            said[id].append(decision)
    if unreviewed := [id for id in ids or () if id not in said]:
        raise NotFound(f"No one has reviewed the claim {unreviewed[0][:8]}.")
    chosen = [*said] if ids is None else [*ids]
    undone: dict[int, set[str]] = defaultdict(set)
    for id in chosen:
        for decision in said[id] if ids is None else last_word(said[id]):
            undone[decision.sequence].add(id)
    groups = [[d.only(undone[d.sequence])] for d in reviews if d.sequence in undone]
    taken = take_back(change.batch, change.reader.rules, groups)
    return Reviewed(review=UNREVIEWED, ids=chosen, **taken)


def _claims_by_id(reader: Reader, starts: Sequence[str]) -> dict[str, Cited]:
    """Return the models' claims, by their whole ids, from those ids or the starts of them."""
    found = _stored(reader, starts)
    held = reader.reviewable_ids() if {*starts} - found.keys() else ()
    ids = []
    for start in starts:
        own = [start] if start in found else [id for id in held if start and id.startswith(start)]
        if len(own) != 1:
            raise (Ambiguous if own else NotFound)(
                f"“{start}” is not the id of one claim by a model. `findspot.review` lists them."
            )
        ids += own
    found |= _stored(reader, {*ids} - found.keys())
    return {id: found[id] for id in ids}


def _waiting(reader: Reader) -> dict[str, Cited]:
    return _stored(reader, reader.reviewable_ids() - reader.rules.reviews.keys())


def _stored(reader: Reader, ids: Collection[str]) -> dict[str, Cited]:
    """Return these claims as stated, by id, in the order of their documents."""
    found = reader.reviewable(ids)
    found.sort(key=lambda c: (c.source.title, c.claim.excerpt or (), c.claim.sentence))
    return {cited.claim.id_in(cited.source.sha256): cited for cited in found}


def _mention(reader: Reader, name: str | None) -> Mention | None:
    """Return a typed name as extraction would link it, among the entities that have its words."""
    if not (name := (name or "").strip()):
        return None
    keys, _ = reader.keys_holding([*map(plain, words_of(name))], MAX_NAMESAKES)
    return known_in(RecordCache.around(reader, keys, mail=False)).mention(name)
