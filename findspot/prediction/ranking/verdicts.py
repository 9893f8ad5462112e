"""How a person's verdicts move the leads that are like them, with no training."""

from typing import NamedTuple

import numpy as np

from findspot.kge.triples import Triples
from findspot.prediction.ranking.search import Ranking
from findspot.record.graph import Floats, Ints

# What the model's own opinion is worth in verdicts: on one question, and on a whole predicate.
ON_A_QUESTION, ON_A_PREDICATE = 1, 5


class Verdicts(NamedTuple):
    """The leads that were confirmed, and those that were rejected."""

    links: Triples
    confirmed: Ints
    rejected: Ints

    def applied(self, ranking: Ranking) -> Ranking:
        """Return the ranking in its new order."""
        if not (len(self.confirmed) or len(self.rejected)):
            return ranking
        scores = self.moved(ranking.triples, ranking.scores)
        return ranking._replace(scores=scores).take(np.argsort(-scores, kind="stable"))

    def moved(self, triples: Ints, scores: Floats) -> Floats:
        """Return the scores, raised by like confirmations and lowered by like rejections."""
        factors = self._factors(triples) / self._factors(triples, of_rejections=True)
        found: Floats = scores * factors / (1 + scores * (factors - 1))
        return found

    def _factors(self, triples: Ints, *, of_rejections: bool = False) -> Floats:
        links = self.links
        judged = np.unique(
            links.as_stored(self.rejected if of_rejections else self.confirmed), axis=0
        )

        def questions(rows: Ints) -> Ints:
            codes: Ints = links.codes(links.both_ways(rows)) // links.size
            return codes

        given, asked = np.sort(questions(judged)), questions(triples)
        alike = given.searchsorted(asked, "right") - given.searchsorted(asked)
        by_predicate = np.bincount(judged[:, 1], minlength=links.relations)[triples[:, 1]]
        by_ends = (1 + alike / ON_A_QUESTION).reshape(2, -1).prod(axis=0)
        found: Floats = by_ends * (1 + by_predicate / ON_A_PREDICATE)
        return found
