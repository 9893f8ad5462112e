"""From a user's question to the queries that answer it, and from their answers to a list."""

from dataclasses import dataclass

import numpy as np

from findspot.prediction.budget import FOR_LEADS
from findspot.prediction.lead import Question
from findspot.prediction.listing import TAILS_A_QUERY, Listing, Ruled, search, selected
from findspot.prediction.panel import Panel
from findspot.prediction.pool import Pool
from findspot.prediction.scoring import Model

PREDICATES_AN_ENTITY = 24


@dataclass(frozen=True)
class Asking:
    question: Question
    ruled: Ruled
    top: int

    @property
    def is_open(self) -> bool:
        """Whether the list that was ranked in training answers it."""
        return self.question._replace(include_linked=False) == Question()

    def pool(self) -> Pool:
        links, (subject, predicate, target, _, at) = self.ruled.links, self.question
        stated = np.arange(len(links.graph.predicates)) if predicate is None else np.r_[predicate]
        if self.is_open:
            return Pool.of(links)
        if self._head is None:
            pool = Pool.of(
                links, None, np.union1d(stated, links.inverse[stated]), FOR_LEADS.queries
            )
        else:
            relations = links.inverse[stated] if subject is None else stated
            pool = Pool.of(links, np.r_[self._head], relations, PREDICATES_AN_ENTITY)
        if subject is not None and target is not None:
            # As in the open list, a triple has the better of its two ends' scores.
            pool += Pool.of(links, np.r_[target], links.inverse[stated], PREDICATES_AN_ENTITY)
        return pool.at(at.number) if at else pool

    def answer(self, panel: Panel, pool: Pool, model: Model) -> Listing:
        tails = TAILS_A_QUERY if self._head is None else max(TAILS_A_QUERY, self.top)
        ends = [end for end in (self.question.subject, self.question.object) if end is not None]
        among = ends if len(ends) == 2 else None
        return self.chosen(search(panel, pool, {"": model}, self.ruled, tails, among)[""])

    def chosen(self, listing: Listing) -> Listing:
        ruled, include_linked = self.ruled, self.question.include_linked
        if self._head is None:
            return selected(listing, ruled, self.top, include_linked=include_linked)
        # A symmetric fact is stored one way round, which may not be the way that it was asked.
        swapped = listing.triples[:, 2 if self.question.subject is None else 0] != self._head
        triples = np.where(swapped[:, None], listing.triples[:, ::-1], listing.triples)
        wanted = ruled.allows(triples) & (include_linked | ~ruled.links_pair(triples))
        return listing._replace(triples=triples).take(wanted).take(slice(self.top))

    @property
    def _head(self) -> int | None:
        return self.question.object if self.question.subject is None else self.question.subject
