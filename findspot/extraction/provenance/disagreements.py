"""The points on which the accounts of an object cannot all be true."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from findspot.extraction.provenance import holding as kinds
from findspot.extraction.provenance.holding import Holding
from findspot.extraction.provenance.periods import first_year, is_exact, last_year
from findspot.extraction.provenance.tenures import is_dated
from findspot.record.when import When


class Disagreement(NamedTuple):
    """What two sources say, in words, with the holding that is in dispute."""

    words: str
    holding: Holding


def of_dates(one: Holding, other: Holding) -> Iterator[Disagreement]:
    """Yield the ends of one tenure that two accounts put in different years."""
    ends = ("got", one.acquired, other.acquired), ("parted with", one.until, other.until)
    for verb, ours, theirs in () if kinds.DENIED in (one.certainty, other.certainty) else ends:
        if ours and theirs and (_is_later(ours, theirs) or _is_later(theirs, ours)):
            words = f"“{one.name}” {verb} it {_in(ours)} according to {_cited(one)}, "
            yield Disagreement(f"{words}but {_in(theirs)} according to {_cited(other)}.", one)


def of_succession(giver: Holding, between: Holding, receiver: Holding) -> Iterator[Disagreement]:
    """Yield a direct transfer into which another account puts more than an agent."""
    is_agent = between.is_in_trade and between.held_by in (None, receiver.held_by)
    if receiver.follows_directly and giver.name and between.is_known and not is_agent:
        yield Disagreement(
            f"{_cited(receiver)} has it pass directly from “{giver.name}” to “{receiver.name}”, "
            f"but {_cited(between)} gives it to “{between.name}” in between.",
            between,
        )


def of_holders(chain: Sequence[Holding]) -> Iterator[Disagreement]:
    """Yield the holders whom one source denies, and those to whom two give the same years."""
    for own in chain:
        if own.certainty == kinds.CONTESTED:
            words = f"One source says that “{own.name}” held it, and another denies it."
            yield Disagreement(words, own)
    holding: list[Holding] = []
    dated = (
        own for own in chain if own.is_known and is_dated(own) and own.held_by and own.held_until
    )
    for own in sorted(dated, key=lambda each: each.held_by or 0):
        holding = [other for other in holding if (other.held_until or 0) > (own.held_by or 0)]
        rivals = (other for other in holding if (other.held_by or 0) < (own.held_until or 0))
        if other := next((each for each in rivals if _is_apart(each, own)), None):
            yield Disagreement(
                f"{_cited(other)} gives it to {_dated(other)}, but {_cited(own)} to {_dated(own)}.",
                own,
            )
        holding.append(own)


def of_finding(findspot: Holding, holdings: Sequence[Holding]) -> Iterator[Disagreement]:
    """Yield the first holder to whom an account gives an object before another has it dug up."""
    year = None if findspot.certainty else first_year(findspot.acquired)
    earlier = (own for own in holdings if year and own.is_known and (own.held_by or year) < year)
    if findspot.acquired and (own := next(earlier, None)):
        yield Disagreement(
            f"{_cited(findspot)} has it found {_in(findspot.acquired)}, but {_cited(own)} gives it "
            f"to {_dated(own)} before that.",
            own,
        )


def _is_apart(one: Holding, other: Holding) -> bool:
    """Return whether no row or event has both, and neither is said only to have handled it."""
    ours, theirs = ({each[:2] for each in own.evidence} | own.events for own in (one, other))
    return ours.isdisjoint(theirs) and not (one.is_dealer or other.is_dealer)


def _is_later(one: When, other: When) -> bool:
    first, last = first_year(one), last_year(other)
    return first is not None and last is not None and first > last


def _cited(own: Holding) -> str:
    return ", ".join(filter(None, own.evidence[0][:2]))


def _dated(own: Holding) -> str:
    return f"“{own.name}” ({own.period and own.period.text})"


def _in(when: When) -> str:
    return f"in {when.text}" if is_exact(when) else when.text
