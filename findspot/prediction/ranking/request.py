"""From a user's filter to the queries that answer it, and from their ranking to a list."""

from dataclasses import dataclass

import numpy as np

from findspot.prediction.budget import FOR_LEADS, TAILS_PER_QUERY
from findspot.prediction.ensemble.ensemble import Ensemble
from findspot.prediction.ensemble.scoring import Model
from findspot.prediction.lead import LeadFilter
from findspot.prediction.ranking.candidates import CandidateQueries
from findspot.prediction.ranking.search import KnownTriples, Ranking, search, selected
from findspot.record.graph import Ints

PREDICATES_PER_ENTITY = 24
MIN_TAILS = 64


@dataclass(frozen=True)
class LeadRequest:
    """A filter on leads, and the triples that the models knew."""

    wanted: LeadFilter
    known: KnownTriples

    @property
    def is_open(self) -> bool:
        """Whether the ranking that was made in training answers it."""
        return self.wanted._replace(include_linked=False) == LeadFilter()

    def tails_for(self, top: int, rejected: Ints) -> int:
        """Return how many tails to rank for a query, rounded up so that a ranking is reused."""
        if self._head is None:
            return TAILS_PER_QUERY
        needed = top + int((rejected[:, [0, 2]] == self._head).sum())
        return max(MIN_TAILS, 1 << needed.bit_length())

    def candidates(self) -> CandidateQueries:
        """Return the queries whose answers could match the filter."""
        links, (subject, predicate, target, _, at) = self.known.links, self.wanted
        stated = np.arange(len(links.graph.predicates)) if predicate is None else np.r_[predicate]
        inverses = links.inverse[stated]
        if self.is_open:
            return CandidateQueries.of(links)
        if self._head is None:
            relations = np.union1d(stated, inverses)
            found = CandidateQueries.of(links, None, relations, FOR_LEADS.queries)
        else:
            relations = inverses if subject is None else stated
            found = CandidateQueries.of(links, np.r_[self._head], relations, PREDICATES_PER_ENTITY)
        if subject is not None and target is not None:
            # As in the open list, a triple has the better of its two ends' scores.
            found += CandidateQueries.of(links, np.r_[target], inverses, PREDICATES_PER_ENTITY)
        return found.at(at.number) if at else found

    def rank(
        self, ensemble: Ensemble, asked: CandidateQueries, model: Model, tails: int
    ) -> Ranking:
        """Score every entity for each query, and return the best that could be leads."""
        ends = [end for end in (self.wanted.subject, self.wanted.object) if end is not None]
        only = ends if len(ends) == 2 else None
        return self.allowed(search(ensemble, asked, {"": model}, self.known, tails, only)[""])

    def allowed(self, ranking: Ranking) -> Ranking:
        """Return the ranking without what the models knew to be on record."""
        return ranking.take(self.known.allows(ranking.triples, self.wanted.include_linked))

    def chosen(self, ranking: Ranking, rejected: KnownTriples, top: int) -> Ranking:
        """Return the first `top` of a ranking that are not rejected, as the user sees them."""
        include_linked = self.wanted.include_linked
        if self._head is None:
            return selected(ranking, rejected, top, include_linked=include_linked)
        best = ranking.take(np.flatnonzero(rejected.allows(ranking.triples, include_linked))[:top])
        # A symmetric fact is stored one way round, which may not be the way that it was asked.
        swapped = best.triples[:, 2 if self.wanted.subject is None else 0] != self._head
        triples = np.where(swapped[:, None], best.triples[:, ::-1], best.triples)
        return best._replace(triples=triples)

    @property
    def _head(self) -> int | None:
        return self.wanted.object if self.wanted.subject is None else self.wanted.subject
