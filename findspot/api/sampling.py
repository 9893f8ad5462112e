"""Measuring a model's precision on a random sample, and accepting the rest on that evidence."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from numbers import Real
from random import Random
from typing import TypedDict

from findspot.api.review_queue import UnreviewedClaim, in_samples, queue_rows
from findspot.api.reviews import add_review
from findspot.case.case import Case
from findspot.case.changes import Change
from findspot.case.review_queue import Novelty, Queued, review_queue, stored
from findspot.cypher.reader import Reader
from findspot.errors import BadArgument, NotFound
from findspot.record.claim import ACCEPTED
from findspot.record.decision import SAMPLED
from findspot.record.samples import Stratum, drawn_ids, pooled, population_details, strata
from findspot.util.notices import checked_top
from findspot.util.results import Results
from findspot.util.words import count

MIN_LEVEL = 0.5


class Precision(TypedDict):
    """How often the model was right about a predicate, in the claims that were drawn at random."""

    predicate: str
    """Or `(all)`, for all of them together. That row has no `rest_low`, and accepts nothing."""
    sample: int
    """The decision's number of the first sample that could draw these claims. Claims that were
    read after it have a row of their own."""
    reviewed: int
    right: int
    """Those that a person accepted. A corrected claim counts as wrong."""
    precision: float | None
    low: float
    high: float
    """With `low`, Wilson's 95% interval."""
    pending: int
    """Drawn claims that no person has read yet."""
    rest: int
    """Claims that could have been drawn, were not, and still wait."""
    rest_low: float | None
    """The lower bound for the rest: `low`, less the right claims that people have since picked out
    of it. There is none while any claim is pending."""


class AcceptedRest(TypedDict):
    """The claims that were accepted unread."""

    level: float
    ids: list[str]
    predicates: Results[Precision]
    """Those whose rest reached the level."""
    passed_over: Results[Precision]
    """Those that have a rest and did not."""
    decision: int | None
    """The number by which `undo` takes them all back. There is none if nothing changed."""


def sample(
    case: Case,
    size: int = 100,
    *,
    predicate: str | None = None,
    seed: int = 0,
    by: str | None = None,
) -> Results[UnreviewedClaim]:
    """Draw new claims at random for you to review. Only these count towards `precision`.

    Each new link has one chance, through its best reading. The case remembers the sample as a
    decision, and a later one adds to it.

    Args:
        size: How many drawn claims should wait. Those that wait already count towards it.
        predicate: Draw only claims with this predicate.
        seed: The same seed draws the same claims from the same queue.
        by: Who decides. The default is your user name.

    Returns:
        The drawn claims that wait, as `unreviewed` gives them.

    Raises:
        NotFound: No new claim waits.

    Example:
        >>> findspot.sample(case, 50, predicate="sold to")
    """
    size = checked_top(size, "size")
    with case.writing() as writer:
        reader, change = writer.reader, Change(writer.reader, by)
        queue, earlier = review_queue(reader, predicate), {*drawn_ids(reader.decisions)}
        population = sorted(x for x in queue if x.novelty is Novelty.NEW and x.id not in earlier)
        pending = in_samples(reader, queue)
        if not (population or pending):
            raise NotFound("No new claim waits for a review, so there is none to draw.")
        drawn = Random(seed).sample(population, min(max(0, size - len(pending)), len(population)))
        if claims := stored(reader, [each.id for each in drawn]):
            names = [claim.sentence for claim, _ in claims.values()]
            note = f"{len(drawn):,} at random, of {count(len(population), 'new claim')}"
            draft = change.batch.draft(SAMPLED, claims, names, note)
            change.batch.add(draft._replace(details=population_details(_by_predicate(population))))
            change.commit(writer)
        return queue_rows(writer.reader, [*pending, *drawn])


def precision(case: Case) -> Results[Precision]:
    """Measure how often the model is right, by predicate, from your reviews of the `sample`.

    Claims that you picked yourself never count, as the top of the queue is better than the rest.

    Returns:
        A row for each predicate that could have been drawn, the largest first, and then one for
        all together. There are none until a sample is drawn.

    Example:
        >>> findspot.precision(case).to_frame()
    """
    with case.reading() as reader:
        rows = Results(row for row, _ in _measured(reader))
        for row, _ in _rows(reader, pooled(reader.decisions)):
            row["rest_low"] = None
            rows.append(row)
        return rows


def accept_above(
    case: Case, level: float, *, dry_run: bool = False, by: str | None = None
) -> AcceptedRest:
    """Accept the rest of each predicate whose precision is at least this, at its lower bound.

    They become facts that are marked `unread` wherever they show. One `undo` takes them all back.

    Args:
        level: The least `rest_low`, as `precision` gives it: a share from 0.5 to 1.
        dry_run: Whether only to say what would be accepted.
        by: Who decides. The default is your user name.

    Returns:
        The claims' ids, the predicates that reached the level, and the decision's number.

    Raises:
        NotFound: No sample has been drawn.

    Example:
        >>> findspot.accept_above(case, 0.8, dry_run=True)["predicates"]
    """
    if not (isinstance(level, Real) and MIN_LEVEL <= level <= 1):
        raise BadArgument(f"A level is a share from {MIN_LEVEL} to 1, such as 0.8, not {level!r}.")
    with case.writing() as writer:
        reader, change = writer.reader, Change(writer.reader, by)
        if not (measured := _measured(reader)):
            raise NotFound(
                "No precision has been measured. Draw claims with `findspot.sample`, and review "
                "them first."
            )
        passed = [(row, rest) for row, rest in measured if (row["rest_low"] or 0) >= level]
        ids, number = [id for _, rest in passed for id in rest], None
        if ids and not dry_run:
            note = f"unread, at a measured precision of at least {100 * level:g}%"
            number = add_review(change, ACCEPTED, stored(reader, ids), note, float(level)).sequence
            change.commit(writer)
    rows = Results(row for row, _ in passed)
    others = Results(row for row, rest in measured if rest and row not in rows)
    return AcceptedRest(
        level=float(level), ids=ids, predicates=rows, passed_over=others, decision=number
    )


def interval(right: int, reviewed: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share."""
    from scipy.stats import binomtest

    low, high = binomtest(right, reviewed).proportion_ci(method="wilson") if reviewed else (0, 1)
    return float(low), float(high)


def _by_predicate(queue: Sequence[Queued]) -> Mapping[str, list[str]]:
    found = defaultdict(list)
    for each in queue:
        found[each.predicate].append(each.id)
    return found


def _measured(reader: Reader) -> list[tuple[Precision, list[str]]]:
    """Return each stratum's figures with the ids of its rest, the largest first."""
    rows = _rows(reader, strata(reader.decisions))
    return sorted(rows, key=lambda x: (x[0]["sample"], -x[0]["reviewed"] - x[0]["rest"]))


def _rows(reader: Reader, found: Sequence[Stratum]) -> Iterator[tuple[Precision, list[str]]]:
    if not found:
        return
    rules, queue = reader.rules, {each.id: each for each in review_queue(reader)}
    read = {id: word == ACCEPTED for id, word in rules.reviews.items() if id not in rules.unread}
    for number, predicate, drawn, undrawn in found:
        outcomes = [read[id] for id in drawn if id in read]
        pending = sum(id in queue or id in rules.unread for id in drawn)
        # What a person has ruled out as a lead is left for a person.
        rest = [id for id in undrawn if id in queue and queue[id].fact not in rules.rejected]
        low, high = interval(sum(outcomes), len(outcomes))
        picked = [read[id] for id in undrawn if id in read]
        unpicked = len(undrawn) - len(picked)
        left = min(low, max(0.0, (low * len(undrawn) - sum(picked)) / (unpicked or 1)))
        row = Precision(
            predicate=predicate,
            sample=number,
            reviewed=len(outcomes),
            right=sum(outcomes),
            precision=sum(outcomes) / len(outcomes) if outcomes else None,
            low=low,
            high=high,
            pending=pending,
            rest=len(rest),
            rest_low=left if rest and outcomes and not pending else None,
        )
        yield row, rest
