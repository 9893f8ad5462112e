"""The part of a case that a period, sources and stances select."""

from collections.abc import Sequence

from findspot.errors import FindspotError
from findspot.notices import notify
from findspot.progress import step
from findspot.record.claim import Stance
from findspot.record.dates import parse_when
from findspot.record.graph import Graph
from findspot.record.rules import Rules
from findspot.record.scope import Scope
from findspot.record.snapshot import snapshot
from findspot.record.source import Cited
from findspot.record.when import Day

FACT_STANCES = (Stance.ASSERTED, Stance.ATTRIBUTED)


def limit_to(
    *,
    after: str | None = None,
    before: str | None = None,
    sources: Sequence[str] = (),
    stances: Sequence[str] = (),
) -> Scope:
    """A scope from dates as people write them. Both limits leave out the date itself."""
    return Scope(
        after=bounds(after)[1] if after else None,
        before=bounds(before)[0] if before else None,
        sources=tuple(sources),
        stances=tuple(map(Stance, stances)),
    )


def bounds(date: str) -> tuple[Day, Day]:
    _, earliest, latest = parse_when(date)
    if earliest is None or latest is None:
        raise FindspotError(f"“{date}” is open-ended. Give a date such as 1970 or 1970-11-14.")
    return earliest, latest


def select(
    claims: Sequence[Cited], scope: Scope | None, stances: Sequence[Stance] = FACT_STANCES
) -> tuple[list[Cited], list[Cited]]:
    """The claims inside the scope and the rest. `stances` apply unless the scope has its own."""
    scope = (scope or Scope()).or_stances(stances)
    for name in scope.sources:
        if not any(map(Scope(sources=(name,)).has_source, claims)):
            raise FindspotError(f"No source is called “{name}”. `findspot sources` lists them.")
    inside: list[Cited] = []
    outside: list[Cited] = []
    for cited in claims:
        (inside if scope.admits(cited) else outside).append(cited)
    if unplaced := sum(map(scope.cannot_place, outside)):
        notify(f"{unplaced:,} claims are undated or straddle a limit of the period: left out.")
    return inside, outside


def graph_of(
    claims: Sequence[Cited],
    rules: Rules,
    scope: Scope | None = None,
    stances: Sequence[Stance] = FACT_STANCES,
) -> Graph:
    with step("Building the graph"):
        inside, outside = ([c.claim for c in part] for part in select(claims, scope, stances))
        return snapshot(inside, outside, rules.vocabulary, rules.placeholders)
