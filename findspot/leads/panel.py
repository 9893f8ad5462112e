"""The experts that were fitted on one graph, asked together."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from findspot.kge.links import Links, Queries
from findspot.leads.experts.expert import Arrays, Expert, Lesson
from findspot.progress import track
from findspot.record.graph import Flags, Floats

# Queries are answered in blocks of this many scores, so memory is linear in the entities.
CELLS_A_BLOCK = 1_000_000


class Opinions(NamedTuple):
    """What the experts say about one block of queries."""

    start: int
    """The place of the block's first query among all those asked."""
    queries: Queries
    signals: dict[str, Floats]
    """Queries by entities, under names such as `rules/best path`."""
    closed: Flags
    """The tails that are known already, and the placeholders."""
    context: Floats
    """What is known of each query itself."""


class Panel:
    def __init__(self, links: Links, text: Floats, learnt: dict[str, Arrays]) -> None:
        # The catalogue brings torch, which a saved list of leads does not need.
        from findspot.leads.experts.catalogue import EXPERTS

        self.links, self.learnt = links, learnt
        self.experts: dict[str, Expert] = {
            name: EXPERTS[name](name, links, text, arrays) for name, arrays in learnt.items()
        }

    @classmethod
    def fit(
        cls,
        links: Links,
        text: Floats,
        names: Collection[str],
        lesson: Lesson,
        held_out: Links | None = None,
        title: str = "Training",
    ) -> "Panel":
        from findspot.leads.experts.catalogue import EXPERTS

        learnt = {
            name: EXPERTS[name].learn(name, links, text, lesson, held_out)
            for name in track(names, title)
        }
        return cls(links, text, learnt)

    def ask(
        self, queries: Queries, names: Collection[str] | None = None, *, same_day: bool = False, title: str | None = None,
    ) -> Iterator[Opinions]:
        """The opinions of all the experts, or of those named, a block at a time."""
        links = self.links
        size = int(np.clip(CELLS_A_BLOCK // links.size, 16, 512))
        starts = range(0, len(queries), size)
        for start in track(starts, title) if title and len(starts) > 1 else starts:
            block = queries[start : start + size]
            shape = len(block), links.size
            signals = {
                f"{name}/{signal}": np.broadcast_to(values, shape)
                for name, expert in self.experts.items()
                if names is None or name in names
                for signal, values in expert.signals(block).items()
            }
            closed = np.tile(links.graph.placeholder, (len(block), 1))
            closed[links.answers(block, same_day=same_day)] = True
            yield Opinions(start, block, signals, closed, self._context(block))

    def _context(self, queries: Queries) -> Floats:
        links = self.links
        players = np.diff(links.roles_by_relation.indptr)
        facts = links.roles_by_relation.sum(axis=1)
        relations, inverses = queries.relations, links.inverse[queries.relations]
        counts = [
            links.degrees[queries.heads],
            links.roles[queries.heads, relations],
            players[inverses],
            facts[relations] / (players[relations] + 1),
            facts[relations] / (players[inverses] + 1),
            np.isfinite(queries.days),
        ]
        return np.log1p(np.column_stack(counts), dtype=np.float32)


def expert_of(signal: str) -> str:
    return signal.partition("/")[0]
