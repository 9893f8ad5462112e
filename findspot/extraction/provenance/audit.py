"""Questions to put to a chain. None is a finding: a statement may just be brief."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from findspot.extraction.dates import when_of
from findspot.extraction.provenance.holding import Holding
from findspot.extraction.provenance.parties import ARTIST
from findspot.identity.names import parse_name
from findspot.record.entity import Entity
from findspot.record.when import UNDATED, When

# The UNESCO convention on illicit trade.
CONVENTION = 1970
MADE = re.compile(
    r"^(?:creation ?date|date ?(?:created|made|begin)?|made|created|dated|object ?date)$"
)
ACCESSIONED = re.compile(r"^(?:date ?acquired|(?:acquisition|accession) ?(?:date|year))$")
MAKER = re.compile(r"^(?:creator|artist|maker|attribution)s?(?: ?name)?$")


class ObjectRecord(NamedTuple):
    """What the object's own record adds to its chain."""

    made: When = UNDATED
    accessioned: When = UNDATED
    starts_with_maker: bool = False


class ProvenanceGap(NamedTuple):
    """A stretch with no named holder, between the widest years possible. None is an open end."""

    before: Holding | None
    after: Holding | None
    start: int | None
    end: int | None

    def touches(self, first: int, last: int) -> bool:
        return (self.start or first) <= last and (self.end or last) >= first

    @property
    def words(self) -> str:
        names = [f"“{holding.name}”" for holding in (self.before, self.after) if holding]
        side = "between" if names[1:] else "before" if self.after else "after"
        where = f" {side} {' and '.join(names)}" if names else ""
        span = f"{where} ({self.start or '?'}–{self.end or '?'})"
        if self.after and (unread := self.after.unread_before):
            return f"No holder could be read{span}. The statement has: “{'; '.join(unread)}”"
        return f"No named holder{span}."


def object_record(entity: Entity, holdings: Sequence[Holding]) -> ObjectRecord:
    """Return when the object was made and accessioned, and whether its maker held it first."""

    def values(heading: re.Pattern[str]) -> list[str]:
        return [str(v) for name in filter(heading.match, cells) for v in cells[name]]

    cells = entity.attributes
    makers = {word for value in values(MAKER) for name in parse_name(value) for word in name.words}
    is_maker = any(
        any(map(ARTIST.fullmatch, [first.name, *first.rest]))
        or any(name.words and {*name.words} <= makers for name in parse_name(first.name))
        for first in holdings[:1]
    )
    made, accessioned = (when_of([*values(heading), ""][0]) for heading in (MADE, ACCESSIONED))
    return ObjectRecord(made, accessioned, is_maker)


def gaps(holdings: Sequence[Holding], thing: ObjectRecord) -> list[ProvenanceGap]:
    """Return the stretches of a chain in which no named holder is known."""
    made, maker = thing.made, 0 if thing.starts_with_maker else None
    named = [n for n, holding in enumerate(holdings) if holding.is_named or n == maker]
    found = []
    for first, last in pairwise([-1, *named, len(holdings)]):
        is_direct = last == len(holdings) or (holdings[last].follows_directly and first >= 0)
        if (is_direct or last == maker) and last == first + 1 and holdings:
            continue
        starts = [year for holding in holdings[: first + 1] for year in _held_from(holding)]
        ends = [year for holding in holdings[last:] for year in _held_by(holding)]
        before = holdings[first] if first >= 0 else None
        after = holdings[last] if last < len(holdings) else None
        start = max([*starts, *_earliest(made)], default=None)
        end = min([*ends, *_latest(thing.accessioned)], default=None)
        if start is None or end is None or start <= end:
            found.append(ProvenanceGap(before, after, start, end))
    return found


def starts_late(holdings: Sequence[Holding], thing: ObjectRecord) -> bool:
    """Return whether the object may be older than the convention, with no holder dated so."""
    is_older = min(_earliest(thing.made), default=0) < CONVENTION and not thing.starts_with_maker
    dated = [*_latest(thing.accessioned), *(year for own in holdings for year in _held_by(own))]
    return is_older and min(dated, default=CONVENTION) >= CONVENTION


def impossible_orders(holdings: Sequence[Holding], made: When) -> Iterator[tuple[Holding, str]]:
    """Yield each holding whose dates contradict the chain or the holder's life, with the reason."""
    reached, witness = min(_earliest(made), default=None), "it was made"
    for holding in holdings:
        came, left = holding.acquired or UNDATED, holding.until or UNDATED
        name, born, died = f"“{holding.name}”", *_life(holding)
        if came.latest and reached and came.latest.year < reached:
            yield holding, f"{name} has it ({came.text}) before {witness} ({reached})."
        if came.earliest and left.latest and left.latest < came.earliest:
            yield holding, f"{name} parts with it ({left.text}) before getting it ({came.text})."
        if came.latest and born and came.latest.year < born:
            yield holding, f"{name} has it ({came.text}) but was born in {born}."
        if came.earliest and died and came.earliest.year > died:
            yield holding, f"{name} gets it ({came.text}) but died in {died}."
        if latest := max([*_earliest(came), *_earliest(left)], default=None):
            reached, witness = latest, f"{name} last had it"


def _held_from(holding: Holding) -> list[int]:
    """Return the years that the holding lasted to, at least."""
    return [*(_earliest(holding.acquired) or _latest(holding.acquired)), *_earliest(holding.until)]


def _held_by(holding: Holding) -> list[int]:
    """Return the years by which the holder had the object."""
    died = _life(holding)[1]
    return [*_latest(holding.acquired), *_latest(holding.until), *([died] if died else [])]


def _life(holding: Holding) -> tuple[int | None, int | None]:
    born, died = (when_of(year or "") for year in (holding.born, holding.died))
    return born.earliest and born.earliest.year, died.latest and died.latest.year


def _earliest(when: When | None) -> list[int]:
    return [when.earliest.year] if when and when.earliest else []


def _latest(when: When | None) -> list[int]:
    return [when.latest.year] if when and when.latest else []
