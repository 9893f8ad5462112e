"""Limiting a call to a period, to sources or to stances."""

from findspot.case.scopes import bounds
from findspot.errors import BadArgument
from findspot.record.claim import Stance
from findspot.record.dates import TypedDate
from findspot.record.scope import Scope, View
from findspot.util.choices import one_of
from findspot.util.results import Strings, listed


def limit_to(
    *,
    after: TypedDate | None = None,
    before: TypedDate | None = None,
    sources: Strings = (),
    stances: Strings = (),
    view: str = "people",
    domains: Strings = (),
    most_recipients: int | None = None,
) -> Scope:
    """Return a scope, which limits any call that takes `scope=` to some of the claims.

    Args:
        after: Keep the claims that fall wholly after this date. Give a year, a `datetime.date`,
            or words such as `"March 1933"`. The year -450 is 450 BC.
        before: Keep the claims that fall wholly before this date. Neither limit includes its date.
        sources: Keep the claims of these sources: their titles or ids, or works that rows cite.
        stances: Keep the claims that are `asserted`, `attributed` or `denied`.
        view: How mail appears: `people` (who wrote to whom), `messages`, or `record` (as stored).
        domains: Keep only the mail between addresses in these domains.
        most_recipients: Mail to more people than this is a circular, and makes no ties.

    Returns:
        The scope. It belongs to no case, so it can be used with several.

    Raises:
        BadArgument: A date, a stance or the view has no meaning, or no day is within the limits.

    Example:
        >>> war = findspot.limit_to(after=1932, before=1946, sources="ledger.csv")
        >>> findspot.show(case, "Mara Quill", scope=war)
    """
    start = None if after is None or after == "" else bounds(after)[1]
    end = None if before is None or before == "" else bounds(before)[0]
    if start and end and end.number - start.number < 2:
        raise BadArgument(
            f"No day is both after {after} and before {before}. Each limit leaves out its own date."
        )
    if most_recipients is not None and not (
        isinstance(most_recipients, int) and most_recipients > 0
    ):
        raise BadArgument("`most_recipients=…` is a whole number, and at least 1.")
    return Scope(
        after=start,
        before=end,
        sources=listed(sources),
        stances=tuple(one_of(Stance, stance, "stance") for stance in listed(stances)),
        view=one_of(View, view, "view"),
        domains=listed(domains),
        most_recipients=most_recipients,
    )
