"""A person's word on the claims that a model made."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence, Set
from typing import NotRequired, TypedDict

from findspot.api.review_queue import waiting
from findspot.case.cache import RecordCache
from findspot.case.case import Case
from findspot.case.changes import Change
from findspot.case.citations import ClaimRow, claim_row
from findspot.case.decisions import DecisionRow, take_back
from findspot.case.prose import known_in
from findspot.case.review_queue import stored
from findspot.case.reviews import ReviewRow, review_details, review_rows, standing_reviews
from findspot.cypher.reader import Reader
from findspot.errors import Ambiguous, BadArgument, NotFound
from findspot.extraction.gazetteer import words_of
from findspot.record.claim import ACCEPTED, DISMISSED, UNREVIEWED, Claim, Stance
from findspot.record.corrections import correction_note
from findspot.record.dates import TypedDate, as_typed, parse_typed
from findspot.record.decision import CORRECTED, ON_CLAIMS, Decision, last_word
from findspot.record.keys import Mention, plain
from findspot.record.source import Cited
from findspot.util.choices import one_of
from findspot.util.notices import cut, cuts_held_back
from findspot.util.results import Results, Strings, listed

MAX_NAMESAKES = 50
VERDICTS = {"accept": ACCEPTED, "reject": DISMISSED, "undo": UNREVIEWED}


class Reviewed(TypedDict):
    """The claims that were reviewed, which are now `accepted`, `dismissed` or `unreviewed`."""

    review: str
    ids: list[str]
    undone: NotRequired[list[DecisionRow]]
    restored: NotRequired[list[DecisionRow]]
    """After an undo, the earlier reviews that stand again."""


def review(
    case: Case,
    verdict: str,
    ids: Strings | None = None,
    *,
    predicate: str | None = None,
    support: bool | None = None,
    by: str | None = None,
) -> Reviewed:
    """Accept or reject claims that a model read, or undo a review.

    Args:
        verdict: `accept` makes the claims count, `reject` dismisses them, and `undo` restores
            each one's earlier review.
        ids: The claims' ids from `unreviewed`, or the starts of them. None means all that wait,
            which are then marked `unread`, or, for an undo, every review.
        predicate: With no ids, only the waiting claims with this predicate.
        support: With no ids, True for only those that repeat a recorded fact, and False for only
            the others.
        by: Who decides. The default is your user name.

    Returns:
        The claims' whole ids, and what they now are.

    Raises:
        NotFound: No claim by a model has that id.

    Example:
        >>> findspot.review(case, "accept", findspot.unreviewed(case)[0]["id"])
    """
    kind = VERDICTS[one_of(VERDICTS, verdict, "review")]
    if (predicate, support) != (None, None) and (ids is not None or kind == UNREVIEWED):
        raise BadArgument(
            "`predicate=…` and `support=True` choose among all the claims that wait, so they go "
            "with neither ids nor an undo."
        )
    with case.writing() as writer:
        reader, change = writer.reader, Change(writer.reader, by)
        if kind == UNREVIEWED:
            result = _undo(change, None if ids is None else _reviewed_ids(reader, listed(ids)))
        elif ids is None:
            chosen = stored(reader, [each.id for each in waiting(reader, predicate, support)])
            result = Reviewed(review=kind, ids=[*chosen])
            if chosen:
                add_review(change, kind, chosen, "unread, with all that waited", threshold=0.0)
        else:
            chosen = _claims_by_id(reader, listed(ids))
            result = Reviewed(review=kind, ids=[*chosen])
            if chosen:
                add_review(change, kind, chosen)
        change.commit(writer)
    return result


def reviews(case: Case, *, top: int | None = None) -> Results[ReviewRow]:
    """List the reviews that stand, claim by claim.

    Args:
        top: How many to return. All are, by default.

    Returns:
        The latest first, each with the `id` by which `review` undoes it. One whose claim has left
        the case is marked `orphaned`.

    Example:
        >>> findspot.reviews(case).to_frame()
    """
    with case.reading() as reader:
        return Results(review_rows(reader, cut(standing_reviews(reader), top, "reviews")))


def last_review(case: Case) -> ReviewRow | None:
    with cuts_held_back():
        return next(iter(reviews(case, top=1)), None)


def correct(
    case: Case,
    id: str,
    *,
    subject: str | None = None,
    predicate: str | None = None,
    object: str | None = None,
    stance: str | None = None,
    attributed_to: str | None = None,
    date: TypedDate | None = None,
    by: str | None = None,
) -> ClaimRow:
    """Replace a model's claim by your own reading of the same quotation.

    The model's claim is rejected. Whatever you do not give stays as the model read it.

    Args:
        id: The claim's id from `unreviewed`, or the start of it.
        subject: The name of the claim's subject.
        predicate: What the subject did.
        object: The name of the claim's object.
        stance: `asserted`, `attributed` or `denied`.
        attributed_to: Whose statement the text reports. It makes an asserted claim attributed. An
            empty string takes the name away.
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
        meant, speaker = _voice(read, stance, attributed_to)
        claim = read._replace(
            subject=_mention(reader, subject) or read.subject,
            predicate=(predicate or "").strip() or read.predicate,
            object=_mention(reader, object) or read.object,
            stance=meant,
            attributed_to=speaker,
            when=read.when if date is None else parse_typed(date) if as_typed(date) else None,
            method=f"corrected by {change.batch.by}",
            needs_review=False,
            confidence=None,
        )
        decision = change.batch.draft(CORRECTED, [id], [read.sentence], correction_note(claim))
        details = review_details({id: Cited(read, source)})
        change.batch.add(decision._replace(correction=claim, details=details))
        change.commit(writer)
    return claim_row(Cited(claim, source))


def add_review(
    change: Change,
    kind: str,
    claims: Mapping[str, Cited],
    note: str | None = None,
    threshold: float | None = None,
) -> Decision:
    """Add one decision on these claims, by their ids. With a threshold, no person read them."""
    names = [claim.sentence for claim, _ in claims.values()]
    draft = change.batch.draft(kind, claims, names, note)
    details = review_details(claims) if threshold is None else None
    return change.batch.add(draft._replace(threshold=threshold, details=details))


def _voice(read: Claim, stance: str | None, speaker: str | None) -> tuple[Stance, str | None]:
    """Return a correction's stance, and whose word it is."""
    meant = one_of(Stance, stance or read.stance, "stance")
    if speaker is None:
        return meant, None if meant is Stance.ASSERTED else read.attributed_to
    if (speaker := speaker.strip()) and meant is Stance.ASSERTED:
        if stance:
            raise BadArgument(
                f"An asserted claim is the text's own word, so it cannot be that of “{speaker}”. "
                "Make it attributed, or leave the name out."
            )
        meant = Stance.ATTRIBUTED
    return meant, speaker or None


def _undo(change: Change, ids: Collection[str] | None) -> Reviewed:
    given = [decision for decision in change.reader.decisions if decision.kind in ON_CLAIMS]
    said: dict[str, list[Decision]] = defaultdict(list)
    for decision in given:
        for id in decision.about:
            said[id].append(decision)
    if unreviewed := [id for id in ids or () if id not in said]:
        raise NotFound(f"No one has reviewed the claim {unreviewed[0][:8]}.")
    chosen = [*said] if ids is None else [*ids]
    undone: dict[int, set[str]] = defaultdict(set)
    for id in chosen:
        for decision in said[id] if ids is None else last_word(said[id]):
            undone[decision.sequence].add(id)
    groups = [[d.only(undone[d.sequence])] for d in given if d.sequence in undone]
    taken = take_back(change.batch, change.reader.rules, groups)
    return Reviewed(review=UNREVIEWED, ids=chosen, **taken)


def _claims_by_id(reader: Reader, starts: Sequence[str]) -> dict[str, Cited]:
    """Return the models' claims, by their whole ids, from those ids or the starts of them."""
    if (found := stored(reader, starts)).keys() == {*starts}:
        return found
    return stored(reader, _whole_ids(starts, reader.reviewable_ids()))


def _reviewed_ids(reader: Reader, starts: Sequence[str]) -> list[str]:
    """Return the whole ids. A review can be undone even if its claim has left the case."""
    return _whole_ids(starts, reader.reviewable_ids() | reader.rules.reviews.keys())


def _whole_ids(starts: Sequence[str], held: Set[str]) -> list[str]:
    ids = []
    for start in starts:
        own = [start] if start in held else [id for id in held if start and id.startswith(start)]
        if len(own) != 1:
            raise (Ambiguous if own else NotFound)(
                f"“{start}” is not the id of one claim by a model. `findspot.review` lists them."
            )
        ids += own
    return [*dict.fromkeys(ids)]


def _mention(reader: Reader, name: str | None) -> Mention | None:
    """Return a typed name as extraction would link it, among the entities that have its words."""
    if not (name := (name or "").strip()):
        return None
    keys, _ = reader.keys_holding([*map(plain, words_of(name))], MAX_NAMESAKES)
    return known_in(RecordCache.around(reader, keys, mail=False)).mention(name)
