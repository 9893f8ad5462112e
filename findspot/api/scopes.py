"""Limiting a call to a period, to sources or to stances."""

from collections.abc import Sequence

from findspot.case.scopes import bounds
from findspot.errors import FindspotError
from findspot.record.claim import Stance
from findspot.record.scope import Scope, View


def limit_to(
    *,
    after: str | None = None,
    before: str | None = None,
    sources: Sequence[str] = (),
    stances: Sequence[str] = (),
    view: str = "people",
    domains: Sequence[str] = (),
    most_recipients: int | None = None,
) -> Scope:
    """A scope from dates as people write them. Both limits leave out the date itself."""
    start, end = bounds(after)[1] if after else None, bounds(before)[0] if before else None
    if start and end and end.number - start.number < 2:
        raise FindspotError(
            f"No day is both after {after} and before {before}. Each limit leaves out its own date."
        )
    return Scope(
        after=start,
        before=end,
        sources=tuple(sources),
        stances=tuple(map(Stance, stances)),
        view=View(view),
        domains=tuple(domains),
        most_recipients=most_recipients,
    )
