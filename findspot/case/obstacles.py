"""Why no path joins two entities."""

import sys
from collections.abc import Collection, Iterator
from enum import IntFlag, auto

import numpy as np
from scipy.sparse.csgraph import breadth_first_order

from findspot.case.cache import RecordCache
from findspot.network.betweenness import adjacency
from findspot.network.paths import best_paths
from findspot.record.claim import Claim, Stance
from findspot.record.documents import MENTIONED_IN
from findspot.record.keys import Mention
from findspot.record.mail import is_in, is_unsent, posted
from findspot.record.scope import Scope, View
from findspot.record.source import Cited
from findspot.record.views import most_recipients, viewed
from findspot.util.notices import held_back


class Obstacle(IntFlag):
    AVOIDED = auto()
    PLACEHOLDER = auto()
    OUTSIDE = auto()
    DENIED = auto()
    UNREVIEWED = auto()
    DRAFT = auto()
    CIRCULAR = auto()


NONE = Obstacle(0)
WORDS = {
    Obstacle.AVOIDED: "{}, which you asked to avoid",
    Obstacle.PLACEHOLDER: "the placeholder {}, which names no one in particular",
    Obstacle.OUTSIDE: "facts outside the limits of the question",
    Obstacle.DENIED: "a claim that is only denied",
    Obstacle.UNREVIEWED: "an unreviewed claim, which is no fact until someone accepts it",
    Obstacle.DRAFT: "a draft that was never sent",
    Obstacle.CIRCULAR: "a mailing to so many people that it makes no ties",
}


def why_no_path(
    record: RecordCache,
    scope: Scope,
    start: Mention,
    end: Mention,
    avoided: Collection[str],
    in_time_order: bool,
) -> str:
    """The reason in a few sentences. `avoided` holds keys."""
    with held_back():
        graph = record.view(scope).graph
    placeholders = {key for key, entity in record.entities.items() if entity.placeholder}
    for own in start, end:
        if own.key in avoided:
            return f"“{own.name}” is an end of the path, and you also asked to avoid it."
        if own.key in placeholders:
            return (
                f"“{own.name}” is a placeholder: it names no one in particular, so paths leave "
                "it out. Its dossier has its facts, and `findspot.placeholders` can make it count."
            )
    ways = _Ways(record, scope, start.key, end.key, avoided, placeholders)
    if in_time_order and ways.past(NONE):
        first, last = (graph.keys.index(own.key) for own in (start, end))
        shut = [place for place, key in enumerate(graph.keys) if key in avoided]
        dated = graph.with_rows(np.flatnonzero(~np.isnan(graph.spans).all(axis=1)))
        if not best_paths(dated, first, last, 1, shut).paths:
            return "Facts join them, but not in time order: every path has an undated step."
        is_reversed = best_paths(graph, last, first, 1, shut, in_time_order=True).paths
        other_way = f" From “{end.name}” to “{start.name}” they do." * bool(is_reversed)
        return f"Facts join them, but their dates do not run in time order.{other_way}"
    if found := [*ways.described()]:
        they = "Time order aside, they" if in_time_order else "They"
        return f"{they} are joined only through {'; or through '.join(found)}."
    for own in start, end:
        if own.key not in ways.linked:
            said = (cited.claim.predicate for cited in record.about.get(own.key, ()))
            if MENTIONED_IN in said:
                return f"“{own.name}” has only mentions in documents, and a mention is no link."
            return f"No source links “{own.name}” to anything."
    return "No path of facts joins them."


class _Ways:
    """Every link that anything claims, with what keeps a path from using it."""

    def __init__(
        self,
        record: RecordCache,
        scope: Scope,
        start: str,
        end: str,
        avoided: Collection[str],
        placeholders: Collection[str],
    ) -> None:
        self.names = record.names
        self.at = dict.fromkeys(placeholders, Obstacle.PLACEHOLDER)
        self.at |= {key: self.at.get(key, NONE) | Obstacle.AVOIDED for key in avoided}
        places, links = {start: 0, end: 1}, set()
        self.linked: set[str] = set()
        for claim, obstacle in _claims(record, scope):
            if claim.object:
                self.linked.update(ends := (claim.subject.key, claim.object.key))
                links.add((*(places.setdefault(key, len(places)) for key in ends), int(obstacle)))
        self.keys = [*places]
        table = np.array(sorted(links), dtype=np.int64).reshape(-1, 3)
        at_entity = np.array([self.at.get(key, 0) for key in self.keys], dtype=np.int64)
        self.pairs = table[:, :2]
        self.obstacles = table[:, 2] | at_entity[table[:, 0]] | at_entity[table[:, 1]]

    def past(self, allowed: Obstacle) -> list[str]:
        """The keys on a shortest way that meets only these obstacles, if there is one."""
        links = adjacency(len(self.keys), self.pairs[self.obstacles | int(allowed) == int(allowed)])
        before, way = breadth_first_order(links, 1)[1], [0]
        while before[way[-1]] >= 0:
            way.append(before[way[-1]])
        return [self.keys[place] for place in way] if way[1:] else []

    def described(self) -> Iterator[str]:
        """Each least set of obstacles without which there would be a path."""
        least: list[Obstacle] = []
        present = Obstacle(int(np.bitwise_or.reduce(self.obstacles)))
        for allowed in filter(present.__contains__, map(Obstacle, range(1, present + 1))):
            if not any(fewer in allowed for fewer in least) and (way := self.past(allowed)):
                least.append(allowed)
                yield ", and ".join(WORDS[own].format(self._first(own, way)) for own in allowed)

    def _first(self, obstacle: Obstacle, way: list[str]) -> str:
        met = (key for key in way if obstacle in self.at.get(key, NONE))
        return next((f"“{self.names.get(key, key)}”" for key in met), "")


def _claims(record: RecordCache, scope: Scope) -> Iterator[tuple[Claim, Obstacle]]:
    with held_back():
        view = record.view(scope)
        unlimited = Scope(view=scope.view, most_recipients=sys.maxsize)
        everything = [] if scope.view is View.MESSAGES else viewed(record.claims, unlimited)
    is_people = scope.view is View.PEOPLE
    messages = posted(record.claims) if is_people else []
    circulars = {m.sent.claim.event for m in messages if len(m.recipients) > most_recipients(scope)}
    for claim, _ in view.inside:
        yield claim, Obstacle.DENIED if claim.stance is Stance.DENIED else NONE
    for cited in everything:
        if cited.claim.stance is Stance.DENIED:
            yield cited.claim, Obstacle.DENIED
        elif cited.claim.event in circulars:
            yield cited.claim, Obstacle.CIRCULAR | _outside(cited, scope)
        else:
            yield cited.claim, Obstacle.OUTSIDE
    for cited in record.claims if is_people else ():
        if is_unsent(cited.claim):
            yield cited.claim, Obstacle.DRAFT | _outside(cited, scope)
    for claim, _ in map(record.rules.applied, record.unreviewed.values()):
        if claim.stance is not Stance.DENIED:
            yield claim, Obstacle.UNREVIEWED


def _outside(mail: Cited, scope: Scope) -> Obstacle:
    """Whether the scope would leave out this link of a message, if nothing else did."""
    people = [mail.claim.object] + [mail.claim.subject] * (not is_unsent(mail.claim))
    is_foreign = scope.domains and not all(own and is_in(own, scope.domains) for own in people)
    return Obstacle.OUTSIDE if is_foreign or not scope.admits(mail) else NONE
