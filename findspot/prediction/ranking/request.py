"""From a user's question to the queries that answer it, and from their answers to a list."""

from dataclasses import dataclass

import numpy as np

from findspot.prediction.budget import FOR_LEADS
from findspot.prediction.ensemble.ensemble import Ensemble
from findspot.prediction.ensemble.scoring import Model
from findspot.prediction.lead import LeadFilter
from findspot.prediction.ranking.candidates import CandidateQueries
from findspot.prediction.ranking.search import (
    TAILS_PER_QUERY,
    KnownTriples,
    Ranking,
    search,
    selected,
)

PREDICATES_PER_ENTITY = 24


@dataclass(frozen=True)
class LeadRequest:
    question: LeadFilter
    known: KnownTriples
    top: int

    @property
    def is_open(self) -> bool:
        """Whether the list that was ranked in training answers it."""
        return self.question._replace(include_linked=False) == LeadFilter()

    def candidates(self) -> CandidateQueries:
        links, (subject, predicate, target, _, at) = self.known.links, self.question
        stated = np.arange(len(links.graph.predicates)) if predicate is None else np.r_[predicate]
        if self.is_open:
            return CandidateQueries.of(links)
        if self._head is None:
            candidates = CandidateQueries.of(
                links, None, np.union1d(stated, links.inverse[stated]), FOR_LEADS.queries
            )
        else:
            relations = links.inverse[stated] if subject is None else stated
            candidates = CandidateQueries.of(
                links, np.r_[self._head], relations, PREDICATES_PER_ENTITY
            )
        if subject is not None and target is not None:
            # As in the open list, a triple has the better of its two ends' scores.
            candidates += CandidateQueries.of(
                links, np.r_[target], links.inverse[stated], PREDICATES_PER_ENTITY
            )
        return candidates.at(at.number) if at else candidates

    def answer(self, ensemble: Ensemble, candidates: CandidateQueries, model: Model) -> Ranking:
        tails = TAILS_PER_QUERY if self._head is None else max(TAILS_PER_QUERY, self.top)
        ends = [end for end in (self.question.subject, self.question.object) if end is not None]
        among = ends if len(ends) == 2 else None
        return self.chosen(search(ensemble, candidates, {"": model}, self.known, tails, among)[""])

    def chosen(self, ranking: Ranking) -> Ranking:
        known, include_linked = self.known, self.question.include_linked
        if self._head is None:
            return selected(ranking, known, self.top, include_linked=include_linked)
        # A symmetric fact is stored one way round, which may not be the way that it was asked.
        swapped = ranking.triples[:, 2 if self.question.subject is None else 0] != self._head
        triples = np.where(swapped[:, None], ranking.triples[:, ::-1], ranking.triples)
        wanted = known.allows(triples) & (include_linked | ~known.links_pair(triples))
        return ranking._replace(triples=triples).take(wanted).take(slice(self.top))

    @property
    def _head(self) -> int | None:
        return self.question.object if self.question.subject is None else self.question.subject
