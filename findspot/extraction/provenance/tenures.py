"""When two mentions of a holder are one tenure, and the holding that they make together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf

from findspot.extraction.provenance import holding as kinds
from findspot.extraction.provenance.holding import Holding
from findspot.extraction.provenance.parties import is_same_party
from findspot.extraction.provenance.periods import first_year, is_exact, last_year
from findspot.record.when import UNDATED, When


def tenures(stated: Iterable[Holding]) -> list[Holding]:
    """Return the holdings of one source's facts by date, with each purchase joined to its sale."""
    mentions = sorted(stated, key=by_date)
    found: dict[str, list[Holding]] = defaultdict(list)
    for own in mentions:
        held = found[own.entity]
        if held and is_same_tenure(held[-1], own, mentions):
            own = fused(held.pop(), own)
        held.append(own)
    ordered = sorted((own for held in found.values() for own in held), key=by_date)
    for last, own in pairwise(ordered):
        if last.events & own.events and len({last.until, own.acquired} - {None}) < 2:
            # Two who handled it in one deal may as well be its seller and its buyer.
            is_shared = not (last.until or own.is_dealer)
            own.is_joint = is_shared and own.acquired == last.acquired is not None
            own.follows_directly = own.is_handed_over = True
    return ordered


def is_dated(own: Holding) -> bool:
    return by_date(own)[0] < inf


def by_date(own: Holding) -> tuple[float, ...]:
    """Return a key by which a seller comes before the buyer, and the undated come last."""
    start, end = ((when or UNDATED).year for when in (own.acquired, own.until))
    if (first := end if start is None else start) is None:
        return (inf,)
    return int(first), start is not None, inf if end is None else int(end), first, end or inf


def is_same_holder(one: Holding, other: Holding) -> bool:
    if not (one.name and other.name):
        return one.name == other.name and one.clause == other.clause
    is_short = not (one.key and other.key) and is_same_party(one.name, other.name)
    is_museum = one.type == other.type == kinds.INSTITUTION and one.is_named != other.is_named
    return one.entity == other.entity or is_short or is_museum


def is_same_tenure(one: Holding, other: Holding, everyone: Iterable[Holding]) -> bool:
    """Return whether two holdings are one: no sale is dated between them, and no one else is."""
    if not is_same_holder(one, other):
        return False
    first, later = sorted((one, other), key=by_date)
    left, came = last_year(first.until) or first.held_until or first.held_by, later.held_by
    if not is_dated(later) or left is None or came is None or came <= left:
        return True
    if is_exact(first.until) and later.acquired:
        return False
    others = (own for own in everyone if is_dated(own) and own.is_known)
    between = (own for own in others if _is_within(own, left, came))
    return all(is_same_holder(own, first) for own in between)


def _is_within(own: Holding, start: int, end: int) -> bool:
    return any(start < year < end for year in (own.held_by, own.held_until) if year is not None)


def fused(one: Holding, other: Holding) -> Holding:
    """Return one holding with all that two say. A denial marks it, and adds no date."""
    one, other = sorted((one, other), key=lambda own: own.certainty == kinds.DENIED)
    own = replace(
        one,
        evidence=[*dict.fromkeys([*one.evidence, *other.evidence])],
        notes=[*dict.fromkeys([*one.notes, *other.notes])],
        events=one.events | other.events,
        certainty=one.certainty and other.certainty,
    )
    doubts = one.certainty, other.certainty
    if kinds.CONTESTED in doubts or doubts.count(kinds.DENIED) == 1:
        own.certainty = kinds.CONTESTED
    if other.certainty == kinds.DENIED:
        return own
    for name in "key", "place", "type", "method", "parted_by", "born", "died", "is_handed_over":
        setattr(own, name, getattr(one, name) or getattr(other, name))
    if other.is_named and (not one.is_named or (other.key and not one.key)):
        own.name = other.name
    starts = [*filter(None, (one.acquired, other.acquired))]
    own.acquired = _either(starts) or min(starts, key=_vagueness, default=None)
    ends = [*filter(None, (one.until, other.until))]
    # A later sighting shows how long the holder kept it.
    ends += [_at_least(when) for when in starts if when is not own.acquired and not when.earliest]
    ends = [when for when in ends if is_exact(when) or (when.year or inf) > (own.held_by or 0) + 1]
    own.until = _either(ends) or min(ends, key=_vagueness, default=None)
    return own


def _either(dates: Sequence[When]) -> When | None:
    """Return one date that spans two accounts' dates, if those are in different years."""
    exact = sorted(filter(is_exact, dates), key=lambda when: first_year(when) or 0)
    if exact[1:] and (last_year(exact[0]) or 0) < (first_year(exact[1]) or 0):
        return When(f"{exact[0].text} or {exact[1].text}", exact[0].earliest, exact[1].latest)
    return None


def _at_least(seen: When) -> When:
    return When(f"at least {seen.text.removeprefix('by ')}", seen.latest, None)


def _vagueness(when: When) -> tuple[float, ...]:
    """Return a key by which an exact date comes first, and then the bound that says the most."""
    if when.earliest and when.latest:
        return 0, when.latest.number - when.earliest.number
    return 1, when.latest.number if when.latest else -when.earliest.number if when.earliest else inf
