"""How two entities are connected."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from math import inf
from typing import NamedTuple

from findspot.case.cache import RecordCache, View
from findspot.case.case import Case
from findspot.case.citations import Citations, CitedFact
from findspot.case.names import Directory, directory_of
from findspot.case.obstacles import why_no_path
from findspot.case.scopes import say_left_out
from findspot.errors import FindspotError, NotFound
from findspot.network.paths import best_paths
from findspot.network.steps import Step
from findspot.record.claim import Claim, Stance
from findspot.record.graph import Graph
from findspot.record.keys import Mention
from findspot.record.scope import Scope
from findspot.record.scope import View as Kind
from findspot.record.when import UNDATED
from findspot.util.notices import cut, held_back, notify
from findspot.util.words import count

Path = list[list[CitedFact]]
"""Steps, each with the facts behind it."""


class Connection(NamedTuple):
    start: Mention
    end: Mention
    limits: list[str]
    """Those of the question, in words."""
    paths: list[Path]
    reason: str | None
    """Why there is no path, if there is none."""
    notices: list[str]


def paths(
    case: Case,
    start: str,
    end: str,
    *,
    top: int = 3,
    scope: Scope | None = None,
    avoid: Sequence[str] = (),
    in_time_order: bool = False,
) -> list[Path]:
    """The best paths between two entities. A path is steps, and a step is the facts behind it.

    If there is none, a notice says why.
    """
    found = connection(case, start, end, top, scope, avoid, in_time_order)
    if found.reason:
        notify(found.reason)
    return found.paths


def connection(
    case: Case,
    start: str,
    end: str,
    top: int = 3,
    scope: Scope | None = None,
    avoid: Sequence[str] = (),
    in_time_order: bool = False,
) -> Connection:
    if top < 1:
        raise FindspotError(f"The number of paths must be 1 or more, not {top}.")
    record, scope, found = case.record(), scope or Scope(), []
    with held_back() as notices:
        view = record.view(scope)
        names = start, end, *([avoid] if isinstance(avoid, str) else avoid)
        first, last, *avoided = (_meant(record, view.graph, name) for name in names)
        if first.key == last.key:
            raise FindspotError(f"The two ends are the same entity, “{first.name}”.")
        say_left_out(view.graph, "Paths")
        places, keys = directory_of(view.graph).places, {own.key for own in avoided}
        if first.key in places and last.key in places:
            ends = places[first.key], places[last.key]
            shut = [places[key] for key in keys if key in places]
            search = best_paths(view.graph, *ends, top + 1, shut, in_time_order)
            found = _cited(record, view, cut(search.paths, top, "paths", whole=False))
            if not search.is_whole:
                notify(
                    f"The search was cut off after {count(len(found), 'path')}, so there may be "
                    "more. To find others, avoid an entity or narrow the period."
                )
    for notice in notices:
        notify(notice)
    reason = None if found else why_no_path(record, scope, first, last, keys, in_time_order)
    limits = [
        *(f"not through “{own.name}”" for own in avoided),
        *["in time order"] * in_time_order,
        *_limits(record, scope),
    ]
    return Connection(first, last, limits, found, reason, notices)


def _meant(record: RecordCache, graph: Graph, name: str) -> Mention:
    """The view's own entity, or else one that only documents or unreviewed claims name."""
    head = record.rules.merges.head(name)
    with suppress(NotFound):
        return _in(directory_of(graph), head)
    waiting = {
        end.key: end.name
        for claim, _ in map(record.rules.applied, record.unreviewed.values())
        for end in (claim.subject, claim.object)
        if end
    }
    with suppress(NotFound):
        return _in(Directory([*waiting], [*waiting.values()], ()), head)
    return _in(record.directory, head)


def _in(directory: Directory, name: str) -> Mention:
    place = directory.place(name)
    return Mention(directory.keys[place], directory.names[place])


def _cited(record: RecordCache, view: View, found: list[list[Step]]) -> list[Path]:
    @cache
    def cite(fact: tuple[int, int, int], window: tuple[float, float] | None) -> CitedFact:
        ends = {view.graph.keys[end] for end in fact[::2]}
        claims = [
            cited
            for cited in min((view.about[key] for key in ends), key=len)
            if (target := cited.claim.object)
            and {cited.claim.subject.key, target.key} == ends
            and (not window or _bears_on(cited.claim, *window))
        ]
        return Citations(claims, record.rules.vocabulary).cite(view.graph, fact)

    return [[[cite(fact, step.window) for fact in step.facts] for step in path] for path in found]


def _bears_on(claim: Claim, opens: float, closes: float) -> bool:
    """Whether it could fall between these days, or is a denial, which nothing may hide."""
    _, earliest, latest = claim.when or UNDATED
    first, last = earliest.number if earliest else -inf, latest.number if latest else inf
    is_in_time = bool(earliest or latest) and first <= closes and last >= opens
    return is_in_time or claim.stance is Stance.DENIED


def _limits(record: RecordCache, scope: Scope) -> list[str]:
    titles = {source.id: source.title for source in record.sources}
    sources = " or ".join(f"“{titles.get(source, source)}”" for source in scope.sources)
    limits = [
        scope.after and f"only claims after {scope.after.iso}",
        scope.before and f"only claims before {scope.before.iso}",
        sources and f"only from {sources}",
        scope.stances and f"only {' or '.join(scope.stances)} claims",
        scope.view is not Kind.PEOPLE and f"in the {scope.view} view",
        scope.domains and f"only mail within {' or '.join(scope.domains)}",
        scope.most_recipients and f"only mail to {scope.most_recipients} people or fewer",
    ]
    return [str(limit) for limit in limits if limit]
