"""The reviews that stand, and those that an edit has parted from their sentences."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict

from findspot.case.review_queue import stored
from findspot.cypher.reader import Reader
from findspot.record.claim import DISMISSED
from findspot.record.decision import ON_CLAIMS, REJECTED, Decision
from findspot.record.samples import drawn_ids
from findspot.record.source import Cited, Source


class ReviewRow(TypedDict):
    """The review that stands on one claim."""

    id: str
    claim: str
    review: str
    """`accepted`, `rejected` or `corrected`."""
    unread: bool
    """Whether it was given in bulk, so that no person read the claim."""
    sampled: bool
    """Whether the claim was drawn at random."""
    number: int
    """That of its decision, by which `undo` takes back all that were reviewed with it."""
    by: str
    at: str
    note: str | None
    orphaned: bool
    """Whether its claim has left the case, as its sentence was edited or its file withdrawn. It
    applies again if those words come back."""


class Review(NamedTuple):
    """One claim's part in a decision."""

    id: str
    sentence: str
    decision: Decision


def standing_reviews(reader: Reader) -> list[Review]:
    """Return the review that stands on each claim, the latest first."""
    return [
        Review(id, sentence, each)
        for each in reversed(reader.rules.standing(reader.decisions))
        if each.kind in ON_CLAIMS
        for id, sentence in zip(each.about, each.names, strict=True)
    ]


def review_rows(reader: Reader, reviews: Sequence[Review]) -> list[ReviewRow]:
    held, drawn = stored(reader, [each.id for each in reviews]), {*drawn_ids(reader.decisions)}
    return [
        ReviewRow(
            id=id,
            claim=sentence,
            review=REJECTED if decision.kind == DISMISSED else decision.kind,
            unread=decision.threshold is not None,
            sampled=id in drawn,
            number=decision.sequence,
            by=decision.by,
            at=decision.at,
            note=decision.note,
            orphaned=id not in held,
        )
        for id, sentence, decision in reviews
    ]


def review_details(claims: Mapping[str, Cited]) -> str:
    """Return a review's `details`: the title of the file that each claim was read in."""
    return json.dumps({id: _file(source) for id, (_, source) in claims.items()})


def earlier_reviews(reader: Reader, waiting: Mapping[str, Cited]) -> dict[str, ReviewRow]:
    """Return, by a waiting claim's id, the last orphaned review of the same link in its file.

    A file whose title has left the case may have been renamed, so its reviews suit any file.
    """
    sentences = {claim.sentence for claim, _ in waiting.values()}
    read = (each for each in standing_reviews(reader) if each.decision.threshold is None)
    if not (alike := [each for each in read if each.sentence in sentences]):
        return {}
    titles = {source.title for source in reader.sources()}
    orphans: dict[str, list[tuple[str | None, ReviewRow]]] = defaultdict(list)
    for each, row in zip(alike, review_rows(reader, alike), strict=True):
        if row["orphaned"]:
            file = each.decision.detail.get(each.id)
            orphans[each.sentence].append((file if file in titles else None, row))
    return {
        id: row
        for id, (claim, source) in waiting.items()
        for file, row in reversed(orphans[claim.sentence])
        if file in (None, _file(source))
    }


def _file(source: Source) -> str:
    return (source.origin or source).title
