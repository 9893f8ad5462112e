"""The queue of claims that a model read and that wait for a person."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from findspot.case.case import Case
from findspot.case.citations import ClaimRow, WaitingClaim, waiting_row
from findspot.case.passages import Passage, passage_of, with_texts
from findspot.case.review_queue import Novelty, Queued, contradicted, review_queue, stored
from findspot.case.reviews import ReviewRow, earlier_reviews
from findspot.cypher.reader import Reader
from findspot.record.diagram import Diagram, Node, waiting_edge
from findspot.record.samples import drawn_ids
from findspot.util.notices import cut
from findspot.util.results import Results


class UnreviewedClaim(WaitingClaim):
    """A model's claim in the queue, with the passage that it was read in."""

    passage: Passage | None
    novelty: str
    """`new` for the best reading of a link that the case lacks, `repeat` for a further reading of
    such a link, and `support` for a claim that only repeats what is recorded."""
    readings: int
    """How many waiting claims state its link, itself among them."""
    contradicts: list[ClaimRow]
    """The recorded claims that say the opposite: those that it denies, or that deny it."""
    earlier: ReviewRow | None
    """A person's review of the same link in its file, in a sentence that has since been edited.
    It does not carry over, as one word can change the sense."""


class QueueSizes(TypedDict):
    """How many claims wait, by their novelty."""

    new: int
    repeat: int
    support: int
    sampled: int
    """Those of them that were drawn at random."""
    predicates: list[str]


def unreviewed(
    case: Case,
    *,
    top: int | None = None,
    predicate: str | None = None,
    support: bool | None = None,
    sampled: bool = False,
) -> Results[UnreviewedClaim]:
    """List the claims that a model read and that no one has reviewed. They are no facts.

    Args:
        top: The most claims to return, or None for all.
        predicate: Only the claims with this predicate.
        support: True for only those that repeat a recorded fact, and False for only the others.
        sampled: Only those that `sample` drew, in the order in which it drew them.

    Returns:
        The best reading of each new link, the surest first; then the other readings of those
        links; and then further support for recorded facts. Each has its `id` and its passage.

    Example:
        >>> findspot.unreviewed(case, top=20).to_frame()
    """
    with case.reading() as reader:
        queue = waiting(reader, predicate, support)
        queue = in_samples(reader, queue) if sampled else queue
        return queue_rows(reader, cut(queue, top, "claims to review"))


def queue_sizes(case: Case) -> QueueSizes:
    """Count the claims that wait for a review.

    Returns:
        How many are `new`, `repeat` or `support`, as `unreviewed` marks them, and their predicates.

    Example:
        >>> findspot.queue_sizes(case)["new"]
    """
    with case.reading() as reader:
        queue = review_queue(reader)
        sizes = Counter(each.novelty for each in queue)
        return QueueSizes(
            new=sizes[Novelty.NEW],
            repeat=sizes[Novelty.REPEAT],
            support=sizes[Novelty.SUPPORT],
            sampled=len(in_samples(reader, queue)),
            predicates=sorted({each.predicate for each in queue}),
        )


def has_unreviewed(case: Case) -> bool:
    with case.reading() as reader:
        return bool(reader.database.read("any_waiting")[0]["found"])


def unreviewed_diagram(case: Case, top: int) -> Diagram:
    """Draw the new links at the top of the queue."""
    with case.reading() as reader:
        new = [each.id for each in review_queue(reader) if each.novelty is Novelty.NEW]
        found = stored(reader, cut(new, top, "new links")).values()
        claims = [c for c, _ in map(reader.rules.applied, found)]
        ends = reader.entities(key for claim in claims for key in claim.keys)
    return Diagram(
        {key: Node(key, own.name, own.types[0] if own.types else "") for key, own in ends.items()},
        [waiting_edge(c.subject.key, c.predicate, c.keys[-1], c.stance) for c in claims],
    )


def unreviewed_between(case: Case, one: str, other: str) -> Results[UnreviewedClaim]:
    """Return the waiting claims that link the entities with these keys, in the queue's order."""
    with case.reading() as reader:
        found, head = reader.waiting_among([one, other]), reader.rules.merges.head
        ids = {c.id_in(s.sha256) for c, s in found if {*map(head, c.keys)} == {one, other}}
        return queue_rows(reader, [each for each in review_queue(reader) if each.id in ids])


def waiting(reader: Reader, predicate: str | None, support: bool | None) -> list[Queued]:
    queue = review_queue(reader, predicate)
    return [each for each in queue if support in (None, each.novelty is Novelty.SUPPORT)]


def in_samples(reader: Reader, queue: Sequence[Queued]) -> list[Queued]:
    by_id = {each.id: each for each in queue}
    return [by_id[id] for id in drawn_ids(reader.decisions) if id in by_id]


def queue_rows(reader: Reader, queue: Sequence[Queued]) -> Results[UnreviewedClaim]:
    found = stored(reader, [each.id for each in queue])
    texts = with_texts(reader, found.values())
    opposed, earlier = contradicted(reader, found), earlier_reviews(reader, found)
    return Results(
        UnreviewedClaim(
            **waiting_row(found[each.id]),
            passage=passage_of(texts, found[each.id].claim),
            novelty=each.novelty.value,
            readings=each.readings,
            contradicts=opposed[each.id],
            earlier=earlier.get(each.id),
        )
        for each in queue
    )
