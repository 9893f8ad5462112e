"""From a user's filter to the queries that answer it, and from their ranking to a list."""

from dataclasses import dataclass

import numpy as np

from findspot.prediction.budget import FOR_LEADS, TAILS_PER_QUERY
from findspot.prediction.ensemble.ensemble import Ensemble
from findspot.prediction.ensemble.scoring import Model
from findspot.prediction.lead import Group, LeadFilter
from findspot.prediction.ranking.candidates import CandidateQueries
from findspot.prediction.ranking.search import KnownTriples, Ranking, search, selected
from findspot.record.graph import Flags, Ints
from findspot.record.kinds import is_of_kind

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
        return self.question == LeadFilter()

    @property
    def question(self) -> LeadFilter:
        """The part of the filter that decides which queries are asked."""
        return LeadFilter(*self.wanted[:3], at=self.wanted.at, kinds=self.wanted.kinds)

    def tails_for(self, top: int, rejected: Ints) -> int:
        """Return how many tails to rank for a query, rounded up so that a ranking is reused."""
        if self._head is None:
            return TAILS_PER_QUERY
        needed = top + int((rejected[:, [0, 2]] == self._head).sum())
        return max(MIN_TAILS, 1 << needed.bit_length())

    def candidates(self) -> CandidateQueries:
        """Return the queries whose answers could match the filter."""
        links, (subject, predicate, target, _, at, *_) = self.known.links, self.wanted
        stated = np.arange(len(links.graph.predicates)) if predicate is None else np.r_[predicate]
        inverses = links.inverse[stated]
        if self.is_open:
            return CandidateQueries.of(links)
        if self._head is None:
            relations = np.union1d(stated, inverses)
            heads = np.flatnonzero(self._is_of_kind & ~links.graph.placeholder)
            found = CandidateQueries.of(links, heads, relations, FOR_LEADS.queries)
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
        return search(ensemble, asked, {"": model}, self.known, tails, only)[""]

    def allowed(self, ranking: Ranking) -> Ranking:
        """Return the part of a ranking that is wanted, and that the models did not know."""
        wanted, links, ranking = self.wanted, self.known.links, ranking.of(*self.wanted.groups)
        subjects, predicates, targets = ranking.triples.T
        kept = self.known.allows(ranking.triples, wanted.include_linked)
        stated = np.flatnonzero(~kept & (ranking.groups == Group.STATED))
        kept[stated] = self.known.are_news(ranking.triples[stated])
        kept &= ~np.isin(predicates, wanted.barred)
        if wanted.predicate is not None:
            kept &= np.isin(predicates, wanted.predicate)
        if wanted.kinds:
            kept &= self._is_of_kind[subjects] | self._is_of_kind[targets]
        is_symmetric = links.inverse[predicates] == predicates
        for end, own, other in (
            (wanted.subject, subjects, targets),
            (wanted.object, targets, subjects),
        ):
            if end is not None:
                kept &= (own == end) | (is_symmetric & (other == end))
        return ranking.take(kept)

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
    def _is_of_kind(self) -> Flags:
        graph, wanted = self.known.links.graph, self.wanted.kinds
        if not wanted:
            return np.ones(len(graph.keys), dtype=bool)
        fitting = [own for own in {*graph.kinds} if any(is_of_kind(own, kind) for kind in wanted)]
        return np.isin(graph.kinds, fitting)

    @property
    def _head(self) -> int | None:
        return self.wanted.object if self.wanted.subject is None else self.wanted.subject
