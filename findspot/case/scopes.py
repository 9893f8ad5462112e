"""The part of a case that a period, sources and stances select."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from findspot.cypher.reader import Reader
from findspot.errors import BadArgument, FindspotError, NotFound
from findspot.record.claim import Stance
from findspot.record.dates import DateOrder, TypedDate, as_typed, parse_when
from findspot.record.graph import Graph, Ints
from findspot.record.scope import Scope, View
from findspot.record.source import Cited
from findspot.record.views import viewed
from findspot.record.when import Day
from findspot.util.caching import cached_on_owner
from findspot.util.notices import notify
from findspot.util.words import count

FACT_STANCES = (Stance.ASSERTED, Stance.ATTRIBUTED)


def bounds(given: TypedDate) -> tuple[Day, Day]:
    """Return the first and the last day that a date could mean."""
    # A source's 2001-10 may be ten years, but as a limit it is October.
    is_iso = re.fullmatch(r"\d{4}[-/]\d\d?", date := as_typed(given))
    try:
        _, earliest, latest = parse_when(date, DateOrder.YMD if is_iso else None)
    except FindspotError as error:
        raise BadArgument(str(error)) from error
    if earliest is None or latest is None:
        raise BadArgument(f"“{date}” is open-ended. Give a date such as 1970 or 1970-11-14.")
    return earliest, latest


def with_known_sources(scope: Scope, reader: Reader) -> Scope:
    """Return the scope, after checking that the case has the sources that it names."""
    for name in scope.sources:
        is_of = Scope(sources=(name,)).is_of
        if any(is_of((s, None)) for s in reader.sources()) or any(map(is_of, reader.cited_works())):
            continue
        if not scope.is_saved:
            raise NotFound(f"No source is called “{name}”. `findspot.sources` lists them.")
        notify(f"The training was limited to “{name}”, which has gone. That limit is dropped.")
        scope = replace(scope, sources=tuple(other for other in scope.sources if other != name))
    return scope


def limits_in_words(reader: Reader, scope: Scope) -> list[str]:
    titles = {source.id: source.title for source in reader.sources()}
    sources = " or ".join(f"“{titles.get(source, source)}”" for source in scope.sources)
    limits = [
        scope.after and f"only claims after {scope.after.iso}",
        scope.before and f"only claims before {scope.before.iso}",
        sources and f"only from {sources}",
        scope.stances and f"only {' or '.join(scope.stances)} claims",
        scope.view is not View.PEOPLE and f"in the {scope.view} view",
        scope.domains and f"only mail within {' or '.join(scope.domains)}",
        scope.most_recipients and f"only mail to {scope.most_recipients} people or fewer",
    ]
    return [str(limit) for limit in limits if limit]


def select(
    claims: Sequence[Cited], scope: Scope, stances: Sequence[Stance] = FACT_STANCES
) -> tuple[list[Cited], list[Cited]]:
    """Return the claims inside the scope, and the rest.

    `stances` apply unless the scope has its own.
    """
    scope = scope.or_stances(stances)
    inside: list[Cited] = []
    outside: list[Cited] = []
    for cited in claims:
        (inside if scope.admits(cited) else outside).append(cited)
    say_unplaced(sum(map(scope.cannot_place, outside)))
    return inside, outside


def say_unplaced(number: int) -> None:
    """Say how many claims a period leaves out only because their dates cannot place them."""
    if number:
        are = "claim is undated or straddles" if number == 1 else "claims are undated or straddle"
        notify(f"{number:,} {are} a limit of the period: left out.")


def view_of(claims: Sequence[Cited], scope: Scope) -> tuple[list[Cited], list[Cited]]:
    """Return the claims of the scope's view that are inside it, and the rest."""
    if scope.view is not View.MESSAGES:
        return select(viewed(claims, scope), scope)
    # Here the limits choose messages. The links between those have no date of their own.
    if not (links := viewed(select(claims, scope)[0], scope)):
        raise BadArgument(
            "The messages view is empty: in this scope, no message's recipient wrote to a third."
        )
    return links, []


def members(inside: Iterable[Cited], scope: Scope) -> set[str]:
    """Return the keys that the claims inside the scope name.

    A type or a year of birth holds in every period and domain, so it places no one in any.
    """
    needs_a_deed = scope.after or scope.before or scope.domains
    return {
        end.key
        for claim, _ in inside
        if claim.object or claim.event or not needs_a_deed
        for end in (claim.subject, claim.object)
        if end
    }


def say_left_out(graph: Graph) -> None:
    """Say how many placeholders a graph has, if any."""
    if notice := _placeholders_in(graph):
        notify(notice)


@cached_on_owner()
def _placeholders_in(graph: Graph) -> str | None:
    if not (found := int(graph.placeholder.sum())):
        return None
    busiest = graph.names[int(np.argmax(np.where(graph.placeholder, degrees(graph), -1)))]
    return (
        f"Paths, centrality and the models leave out {count(found, 'name')} for no one in "
        f"particular, such as “{busiest}”. `findspot.placeholders` lists them."
    )


def degrees(graph: Graph) -> Ints:
    return np.bincount(graph.facts[:, [0, 2]].ravel(), minlength=len(graph.keys))
