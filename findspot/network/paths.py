"""The cheapest paths between two entities, in a graph that is read only as far as need be.

Each entity on a path costs more the higher its degree: that two people both lived in Italy says
less than that both knew one restorer. So a hub is the last entity whose links are asked for.

This is Yen's algorithm, with Lawler's partition into branches. Each branch is a bidirectional
Dijkstra search, and only that with the lowest bound advances, so none goes past the cost of the
last path wanted. In time order, an entity is visited again if a dearer way arrives earlier.
"""

import heapq
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import count, pairwise
from math import inf, log
from typing import NamedTuple

# In links looked at, which is a few seconds' work. The first paths are found whatever they take.
MAX_WORK, WORK_PER_VISIT, MIN_PATHS = 1_000_000, 20, 10

Span = tuple[float, float]
"""The first and the last day on which something could have happened."""
Neighbours = Callable[[str, Iterable[str]], Iterable[tuple[str, Collection[Span]]]]
"""Gives an entity's neighbours, each with the spans of their dated links.

Its second argument is the entities that are likely to be asked for next, in order.
"""


class PathStep(NamedTuple):
    """Two neighbours on a path."""

    ends: tuple[str, str]
    window: Span | None
    """In time order: the days on which the other steps let this one fall."""


class Search(NamedTuple):
    """The paths that a search found, cheapest first."""

    paths: list[list[PathStep]]
    is_whole: bool
    """False if it stopped short of the number asked for, while there may be more."""


class _Label(NamedTuple):
    """One way to reach an entity. Searching backwards, days are negated."""

    cost: int
    key: str
    day: float = -inf
    """The earliest on which this way can arrive."""
    spans: Collection[Span] = ()
    """Those of its last step."""
    before: "_Label | None" = None

    def back(self) -> Iterator["_Label"]:
        label: _Label | None = self
        while label:
            yield label
            label = label.before


@dataclass(frozen=True)
class PathFinder:
    """Searches an undirected graph, which is given as two functions of an entity's key."""

    neighbours: Neighbours
    degree: Callable[[str], int]
    in_time_order: bool = False
    """Whether each step must be dated, and able to fall no earlier than the one before."""

    def search(self, start: str, end: str, wanted: int = 1) -> Search:
        """Return the cheapest paths that visit no entity twice. They differ in their entities."""
        first, last = (_Label(self.cost(key), key) for key in (start, end))
        tickets, work = count(), 0
        queue = [(0.0, next(tickets), _Branch(self, first, last, {start: 0}, set()))]
        found: list[list[PathStep]] = []
        while queue and len(found) < wanted and (len(found) < MIN_PATHS or work < MAX_WORK):
            bound, _, branch = heapq.heappop(queue)
            if branch.best == bound:
                route = branch.route()
                found.append(self._steps(route))
                following = branch.split(route, last)
            else:
                work += WORK_PER_VISIT + branch.advance()
                following = [branch]
            for each in following:
                if each.bound < inf:
                    heapq.heappush(queue, (each.bound, next(tickets), each))
        return Search(found, len(found) == wanted or not queue)

    def cost(self, key: str) -> int:
        # Whole numbers, so that equal paths tie in whichever order they are summed.
        return round(1e6 * (1 + log(self.degree(key) or 1)))

    def arrival(self, day: float, spans: Collection[Span], backwards: bool = False) -> float:
        """Return the earliest day, from `day` on, of a step with these spans. Infinity if none."""
        if not self.in_time_order:
            return day
        own = ((-last, -first) for first, last in spans) if backwards else spans
        return min((max(day, first) for first, last in own if last >= day), default=inf)

    def _steps(self, route: list[_Label]) -> list[PathStep]:
        """Return the steps. A window opens with the steps before, and closes with those after."""
        steps, closes = [], inf
        for after, before in pairwise(reversed(route)):
            window = (before.day, closes) if self.in_time_order else None
            steps.append(PathStep((before.key, after.key), window))
            closes = -self.arrival(-closes, after.spans, backwards=True)
        return steps[::-1]


class _Side:
    """Half of a bidirectional search."""

    def __init__(self, root: _Label) -> None:
        self.queue, self.work = [root], 0
        self.labels = {root.key: [root]}
        """An entity's labels come ever dearer, so each is kept only if it arrives earlier."""

    def upcoming(self) -> Iterator[str]:
        yield from (label.key for label in sorted(self.queue))


class _Branch:
    """The search for the cheapest path that begins as `fork` does, and then avoids `taken`.

    `places` numbers the entities of a path that begins so.
    """

    def __init__(
        self,
        finder: PathFinder,
        fork: _Label,
        end: _Label,
        places: Mapping[str, int],
        taken: set[str],
    ) -> None:
        self.finder, self.fork, self.places, self.taken = finder, fork, places, taken
        self.sides = _Side(fork), _Side(end)
        self.best, self.meeting = inf, (fork, end)

    @property
    def bound(self) -> float:
        """The least that its path can cost. Once that equals `best`, the path is known."""
        ahead = sum(side.queue[0].cost if side.queue else inf for side in self.sides)
        return min(self.best, ahead)

    def advance(self) -> int:
        """Visit one entity, on the side that has read less. Return its number of links."""
        finder, fork, looked = self.finder, self.fork.key, 0
        side, opposite = sorted(self.sides, key=lambda s: s.work + finder.degree(s.queue[0].key))
        backwards, fork_place = side is self.sides[1], self.places[fork]
        here = heapq.heappop(side.queue)
        barred = self.taken if here.key == fork else {fork} if here.key in self.taken else ()
        for key, spans in finder.neighbours(here.key, side.upcoming()):
            looked += 1
            day, known = finder.arrival(here.day, spans, backwards), side.labels.get(key)
            if day >= (known[-1].day if known else inf):
                continue
            if key in barred or self.places.get(key, inf) < fork_place:
                continue
            label = _Label(here.cost + finder.cost(key), key, day, spans, here)
            side.labels.setdefault(key, []).append(label)
            heapq.heappush(side.queue, label)
            for met in opposite.labels.get(key, ()):
                if day <= -met.day and here.cost + met.cost < self.best:
                    self.best = here.cost + met.cost
                    self.meeting = (met, label) if backwards else (label, met)
        side.work += 1 + finder.degree(here.key)
        return looked

    def route(self) -> list[_Label]:
        """Return the best path as labels from its start."""
        label, rest = self.meeting
        for here, onward in pairwise(rest.back()):
            cost, day = self.finder.cost(onward.key), self.finder.arrival(label.day, here.spans)
            label = _Label(label.cost + cost, onward.key, day, here.spans, label)
        return [*label.back()][::-1]

    def split(self, route: list[_Label], end: _Label) -> list["_Branch"]:
        """Return branches that share out its other paths, by where they leave the best one."""
        places = {label.key: place for place, label in enumerate(route)}
        return [
            _Branch(self.finder, fork, end, places, {onward.key, *earlier})
            for fork, onward in pairwise(route[places[self.fork.key] :])
            for earlier in [self.taken if fork is self.fork else ()]
        ]
