"""The years for which a chain does not say who had the object, and the transfers that it dates."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from findspot.extraction.provenance import holding as kinds
from findspot.extraction.provenance.holding import Holding
from findspot.extraction.provenance.periods import first_year, is_exact, last_year
from findspot.util.words import year_text

Years = tuple[int, int]

# A dealer who is said to have sold a work, but not when, did so within these years.
LONGEST_IN_STOCK = 30


class Interval(NamedTuple):
    """The time between one known holder and the next, in the widest years possible.

    None is an open end. It is a gap, unless the two meet or one is known to follow the other.
    """

    before: Holding | None
    after: Holding | None
    start: int | None
    end: int | None
    between: tuple[Holding, ...] = ()
    """The unnamed holders and unread clauses in it."""
    is_gap: bool = True
    is_undated: bool = False
    """Whether the source leaves no room for another holder, and lacks only a date."""
    through: tuple[Holding, ...] = ()
    """The known holders in it, if it stands for several undated transfers in a row."""

    def touches(self, periods: Iterable[Years]) -> bool:
        start, end = self.start, self.end
        return any(
            (start is None or start <= last) and (end is None or end >= first)
            for first, last in periods
        )

    @property
    def holdings(self) -> list[Holding]:
        return [*filter(None, (self.before, *self.between, self.after))]

    @property
    def years(self) -> str:
        """Its years in brackets, such as "(1932–1950)"."""
        if self.start is not None and self.end is not None and self.end <= self.start:
            return f"({year_text(self.start)})"
        return f"({year_text(self.start)}–{year_text(self.end)})"

    @property
    def words(self) -> str:
        names = [f"“{holding.name}”" for holding in (self.before, self.after) if holding]
        side = "between" if names[1:] else "before" if self.after else "after"
        where = f" {side} {' and '.join(names)}" if names else ""
        span = self.years
        if unread := [own.clause for own in self.between if own.is_unread]:
            return (
                f"No holder could be read{where} {span}. The statement has: “{'; '.join(unread)}”"
            )
        if self.is_undated and names[1:]:
            others = " and ".join(f"“{holding.name}”" for holding in self.through)
            way = f", through {others}, to " if others else " to "
            return f"Nothing says when it passed from {way.join(names)} {span}."
        if self.is_undated:
            return f"Nothing says how long {names[0]} kept it {span}."
        return f"No named holder{where} {span}."


def intervals(
    holdings: Sequence[Holding], made: int | None, accession: int | None
) -> list[Interval]:
    """Return the intervals before, between and after the known holders.

    `made` is the first possible year of making or of excavation, and `accession` is the year from
    which the collection that has the object has held it.
    """
    held_by, held_until = _bounds(holdings, accession)
    # Whatever year an earlier holder reached, the later ones came after it; and the reverse.
    starts = [*accumulate([made, *held_until], _later)]
    ends = [*accumulate([accession, *reversed(held_by)], _earlier)][::-1]
    known = [number for number, own in enumerate(holdings) if own.is_known]
    found = []
    for first, last in pairwise([-1, *known, len(holdings)]):
        before = holdings[first] if first >= 0 else None
        after = holdings[last] if last < len(holdings) else None
        between = tuple(own for own in holdings[first + 1 : last] if own.certainty != kinds.DENIED)
        interval = Interval(before, after, starts[first + 1], ends[last], between)
        if not (after and after.is_joint and before):
            found.append(_judged(interval))
    return found


def gaps(found: Iterable[Interval]) -> Iterator[Interval]:
    """Yield the gaps. An undated transfer adds nothing to a gap of the same years."""
    open_ones = [interval for interval in found if interval.is_gap]
    covered = {(gap.start, gap.end) for gap in open_ones if not gap.is_undated}
    for gap in open_ones:
        if not gap.is_undated:
            yield gap
        elif (years := (gap.start, gap.end)) not in covered:
            covered.add(years)
            alike = (other.after for other in open_ones if (other.start, other.end) == years)
            later = [*filter(None, alike)]
            yield gap._replace(after=later[-1] if later else None, through=(*later[:-1],))


def _bounds(
    holdings: Sequence[Holding], accession: int | None
) -> tuple[list[int | None], list[int | None]]:
    """Return the years by which and until which each holder had it, with those of handovers."""
    counted = [own if own.certainty != kinds.DENIED else Holding("", "") for own in holdings]
    held_by, held_until = [own.held_by for own in counted], [own.held_until for own in counted]
    for number, (last, own) in enumerate(pairwise(counted)):
        if own.acquired or own.is_joint or not (own.follows_directly and own.is_handed_over):
            continue
        year = last_year(last.until) if is_exact(last.until) else None
        if not last.until and own.method in kinds.INHERITANCES:
            year = last.life[1]
        if own is counted[-1] and own.type == kinds.INSTITUTION and not last.until:
            year = accession if last.could_keep_until(accession) else year
        held_until[number] = _later(held_until[number], year)
        if last.type == kinds.DEALER and is_exact(last.acquired) and not (year or last.until):
            year = (last.held_until or 0) + LONGEST_IN_STOCK
        held_by[number + 1] = _earlier(held_by[number + 1], year)
    return held_by, held_until


def _judged(interval: Interval) -> Interval:
    """Return the interval, marked as a gap, as an undated transfer, or as neither."""
    before, after, start, end, between, *_ = interval
    if start is not None and end is not None and end <= start:
        return interval._replace(is_gap=False)
    if before and after:
        return _judged_between(interval, before, after)
    if after and not between:
        # Someone who had it within a year of its making, and got it from no one, made it.
        is_new = start and end and end - start <= 1 and after.born and not after.acquired
        is_first = after.is_maker or is_new or after.method == kinds.COMMISSION
        return interval._replace(is_gap=not is_first)
    if before and not between:
        return interval._replace(is_gap=not _has_it_still(before, end), is_undated=True)
    return interval


def _judged_between(interval: Interval, before: Holding, after: Holding) -> Interval:
    # A sale with no named house holds the object for a day.
    between = interval.between
    is_unbroken = all(own.type == kinds.AUCTION_HOUSE and not own.is_unread for own in between)
    is_direct = is_unbroken and all(own.follows_directly for own in (*between, after))
    is_inherited = after.is_handed_over and after.method in kinds.INHERITANCES and not between
    is_met = is_unbroken and is_exact(before.until) and before.until == after.acquired
    if is_exact(before.until) and is_exact(after.acquired) and not is_met:
        # Dates outrank punctuation.
        apart = (first_year(after.acquired) or 0) - (last_year(before.until) or 0)
        is_met = is_direct = is_direct and apart <= (
            kinds.MAX_YEARS_IN_PROBATE if is_inherited else 1
        )
    year = first_year(after.acquired) or before.life[1] or interval.end
    is_in_the_family = is_direct and is_inherited and before.could_keep_until(year)
    return interval._replace(is_gap=not (is_met or is_in_the_family), is_undated=is_direct)


def _has_it_still(last: Holding, accession: int | None) -> bool:
    """Return whether the last holder is the collection that wrote the statement, or its donor."""
    is_the_writer = last.is_identified and not (last.is_maker or last.name.startswith("Unnamed"))
    came = last_year(last.acquired)
    is_long_before = came and accession and accession - came > kinds.MAX_YEARS_IN_PROBATE
    is_kept = (last.type == kinds.INSTITUTION or is_the_writer) and not (
        last.until or is_long_before
    )
    return is_kept or last.parted_by in (kinds.GIFT, kinds.BEQUEST)


def _later(one: int | None, other: int | None) -> int | None:
    return max((year for year in (one, other) if year is not None), default=None)


def _earlier(one: int | None, other: int | None) -> int | None:
    return min((year for year in (one, other) if year is not None), default=None)
