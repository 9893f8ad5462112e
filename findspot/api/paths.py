"""How two entities are connected."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from numbers import Integral
from typing import NamedTuple

from findspot.api.search import passages_naming
from findspot.case.cache import ScopedClaims
from findspot.case.case import Case
from findspot.case.citations import Citations, CitedFact
from findspot.case.lookup import find_entity
from findspot.case.names import directory_of
from findspot.case.obstacles import why_no_path, why_no_search
from findspot.case.regions import FactRegion, MessageRegion, Region, span_of
from findspot.case.scopes import limits_in_words, with_known_sources
from findspot.case.search.cited import place_citations
from findspot.cypher.reader import Reader
from findspot.errors import BadArgument, NotFound
from findspot.network.paths import PathStep, Span
from findspot.record.claim import Claim, Stance
from findspot.record.keys import Mention, predicate_key
from findspot.record.scope import Scope, View
from findspot.util.notices import cut, held_back, notify
from findspot.util.results import Results, Strings, listed
from findspot.util.words import count

CitedPath = list[list[CitedFact]]
"""Steps, each with the facts behind it."""


class Connection(NamedTuple):
    """A question about two entities, and its answer."""

    start: Mention
    end: Mention
    limits: list[str]
    """Those of the question, in words."""
    paths: Results[CitedPath]
    reason: str | None
    """Why there is no path, if there is none."""
    notices: list[str]
    """What the search left out, and whether the list is cut."""


def paths(
    case: Case,
    start: str,
    end: str,
    *,
    top: int = 3,
    scope: Scope | None = None,
    avoid: Strings = (),
    in_time_order: bool = False,
) -> Results[CitedPath]:
    """Return the best chains of facts between two entities, with the sources of each step.

    A short path is better than a long one, and one through little-known entities is better than
    one through busy ones. No path uses a guess, a denied or unreviewed claim, or a placeholder
    such as "Private collection".

    Args:
        start: The name or key of the entity at which the paths begin.
        end: The name or key of the entity at which they end.
        top: How many paths to give at most.
        scope: Limits on the claims that count, from `limit_to`.
        avoid: The name of an entity that no path may pass through, or several names.
        in_time_order: Use only dated steps, each of which could have happened no earlier than the
            one before it.

    Returns:
        The paths, best first. A path is a list of steps. A step is a list of the facts that join
        its two entities, each with its claims and any denials. If there is no path, the list is
        empty and a notice says why.

    Raises:
        NotFound: No entity has one of the names.
        Ambiguous: Several entities have one of the names.
        BadArgument: The two ends are the same entity, or `top` is less than 1.

    Example:
        >>> best = findspot.paths(case, "Giulio Varro", "Anna Keller", avoid="Geneva")[0]
        >>> [step[0]["predicate"] for step in best]
    """
    found = connection(case, start, end, top, scope, avoid, in_time_order)
    if found.reason:
        notify(found.reason)
    if passages_naming(case, found.start, found.end):
        notify("Some passages name both. `findspot.search` lists them, with `naming=…`.")
    return found.paths


def connection(
    case: Case,
    start: str,
    end: str,
    top: int = 3,
    scope: Scope | None = None,
    avoid: Strings = (),
    in_time_order: bool = False,
) -> Connection:
    """Return what `paths` does, with all that a page or a report says beside it."""
    if not isinstance(top, Integral) or top < 1:
        raise BadArgument(f"The number of paths must be a whole number, 1 or more, not {top!r}.")
    with case.reading() as reader, held_back() as notices:
        scope = with_known_sources(scope or Scope(), reader)
        view = case.view(reader, scope) if scope.view is View.MESSAGES else None
        names = start, end, *listed(avoid)
        first, last, *avoided = (_meant(reader, scope, view, name) for name in names)
        if first.key == last.key:
            raise BadArgument(f"The two ends are the same entity, “{first.name}”.")
        asked = reader, scope, {own.key for own in avoided}
        regions = [MessageRegion(*asked, view) if view else Region(*asked)]
        if FactRegion.serves(reader, scope) and not in_time_order:
            regions.insert(0, FactRegion(*asked))
        reason = why_no_search(regions[0], first, last)
        found = Results([] if reason else _found(regions, first.key, last.key, top, in_time_order))
        if not (found or reason):
            reason = why_no_path(regions[-1], first, last, in_time_order)
        place_citations(reader, (fact for path in found for step in path for fact in step))
        limits = [
            *(f"not through “{own.name}”" for own in avoided),
            *["in time order"] * in_time_order,
            *limits_in_words(reader, scope),
        ]
    for notice in notices:
        notify(notice)
    return Connection(first, last, limits, found, reason, notices)


def _meant(reader: Reader, scope: Scope, view: ScopedClaims | None, name: str) -> Mention:
    """Return the view's own entity, or else one that only documents or unreviewed claims name."""
    if view:
        with suppress(NotFound):
            place = directory_of(view.graph).place(name)
            return Mention(view.graph.keys[place], view.graph.names[place])
    entity = find_entity(reader, name, scope.view, unreviewed=True)
    return Mention(entity.key, entity.name)


def _found(
    regions: Sequence[Region], start: str, end: str, top: int, in_order: bool
) -> list[CitedPath]:
    """Return the paths of the first region that has some, with claims behind their every step."""
    for region in regions:
        search = region.finder(start, end, in_order=in_order).search(start, end, top + 1)
        found = _cited(region, search.paths[:top]) if search.paths else []
        if found and all(map(all, found)):
            break
    region.say_left_out()
    cut(search.paths, top, "paths", whole=False)
    if not search.is_whole:
        notify(
            f"The search was cut off after {count(len(found), 'path')}, so there may be "
            "more. To find others, avoid an entity or narrow the period."
        )
    return found


def _cited(region: Region, found: list[list[PathStep]]) -> list[CitedPath]:
    pairs = {step.ends for path in found for step in path}
    names, by_ends = region.names({key for pair in pairs for key in pair}), defaultdict(list)
    for cited in region.between(pairs):
        by_ends[frozenset(cited.claim.keys)].append(cited)

    @cache
    def cite(step: PathStep) -> list[CitedFact]:
        claims = (c for c in by_ends[frozenset(step.ends)] if _bears_on(c.claim, step.window))
        facts = Citations(claims, region.reader.rules.vocabulary).all(names)
        facts.sort(key=lambda fact: (fact["subject_key"], predicate_key(fact["predicate"])))
        return [fact for fact in facts if fact["stance"] != Stance.DENIED]

    return [[[*cite(step)] for step in path] for path in found]


def _bears_on(claim: Claim, window: Span | None) -> bool:
    """Return whether it could fall in the window, or is a denial, which nothing may hide."""
    if not window or claim.stance is Stance.DENIED:
        return True
    span = span_of(claim)
    return span is not None and span[0] <= window[1] and span[1] >= window[0]
