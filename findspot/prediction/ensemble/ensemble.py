"""The experts that were fitted on one graph, asked together."""

from collections.abc import Callable, Collection, Mapping
from contextlib import nullcontext
from typing import NamedTuple

import numpy as np

from findspot.kge.parallel import Job, Result, distributed_map
from findspot.kge.triples import QueryBatch, Triples
from findspot.prediction.experts.expert import Arrays, TrainingConfig
from findspot.prediction.experts.roles import roles_in
from findspot.prediction.text_features import entity_vectors
from findspot.record.graph import Flags, Floats
from findspot.util.progress import step

# Queries are answered in batches of about this many scores, and never many more than the most.
CELLS_PER_BATCH, MAX_CELLS = 1_000_000, 2_400_000


class ScoreBatch(NamedTuple):
    """The experts' features for one batch of queries."""

    start: int
    """The place of the batch's first query among all those asked."""
    queries: QueryBatch
    features: dict[str, Floats]
    """Queries by entities, under names such as `rules/best path`."""
    filter_mask: Flags
    """The tails that are known already, and the placeholders."""
    context: Floats
    """What is known of each query itself."""
    is_blank: Flags
    """The queries that have no known tail, and surely have one."""


class Ensemble:
    """The experts that were fitted on one graph."""

    def __init__(self, links: Triples, text: Floats, learnt: dict[str, Arrays]) -> None:
        # The catalogue brings torch, which a saved list of leads does not need.
        from findspot.prediction.experts.catalogue import EXPERTS

        self.links, self.learnt = links, learnt
        text = entity_vectors(links.graph, text)
        self.experts = {name: EXPERTS[name](links, text, own) for name, own in learnt.items()}

    @classmethod
    def fit(
        cls,
        links: Triples,
        text: Floats,
        names: Collection[str],
        config: TrainingConfig,
        held_out: Triples | None = None,
        title: str = "Training",
        earlier: Mapping[str, Arrays] | None = None,
    ) -> "Ensemble":
        """Train the named experts in parallel, stopping early on any `held_out` triples.

        Slow experts go on from what they learnt `earlier`, so nothing that they saw may be hidden.
        """
        from findspot.prediction.experts.catalogue import EXPERTS

        vectors = entity_vectors(links.graph, text)

        def learn(name: str) -> Arrays:
            start = (earlier or {}).get(name, {}) if EXPERTS[name].is_slow else {}
            return EXPERTS[name](links, vectors, start).learn(config, held_out)

        learnt = _tracked(learn, names, title)
        return cls(links, text, dict(zip(names, learnt, strict=True)))

    def ask(
        self,
        queries: QueryBatch,
        read: Callable[[ScoreBatch], Result],
        names: Collection[str] | None = None,
        *,
        same_day: bool = False,
        title: str | None = None,
    ) -> list[Result]:
        """Score the queries in batches, and return what `read` makes of each.

        It may run on another machine, so it must change nothing.
        """
        size = int(np.clip(CELLS_PER_BATCH // self.links.size, 24, 256))
        size = min(size, MAX_CELLS // self.links.size + 1)

        def answer(start: int) -> Result:
            return read(self.score_batch(queries[start : start + size], names, same_day, start))

        return _tracked(answer, range(0, len(queries), size), title)

    def score_batch(
        self,
        queries: QueryBatch,
        names: Collection[str] | None = None,
        same_day: bool = False,
        start: int = 0,
    ) -> ScoreBatch:
        """Return the features of the named experts, or of all, for these queries."""
        links = self.links
        features = {
            f"{name}/{feature}": np.broadcast_to(values, (len(queries), links.size))
            for name, expert in self.experts.items()
            if names is None or name in names
            for feature, values in expert.features(queries).items()
        }
        filter_mask = np.tile(links.graph.placeholder, (len(queries), 1))
        filter_mask[links.answers(queries, same_day=same_day)] = True
        is_blank = roles_in(links).are_blank(queries.heads, queries.relations)
        return ScoreBatch(start, queries, features, filter_mask, self._context(queries), is_blank)

    def _context(self, queries: QueryBatch) -> Floats:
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
        return np.asarray(np.log1p(np.column_stack(counts)), dtype=np.float32)


def _tracked(
    work: Callable[[Job], Result], jobs: Collection[Job], title: str | None
) -> list[Result]:
    """Return the results of parallel jobs, showing progress if there are a title and several."""
    found = []
    with step(title, len(jobs)) if title and len(jobs) > 1 else nullcontext(lambda: 0) as advance:
        for result in distributed_map(lambda: work, jobs):
            found.append(result)
            advance()
    return found


def expert_of(feature: str) -> str:
    """Return the name of the expert that a feature comes from."""
    return feature.partition("/")[0]
