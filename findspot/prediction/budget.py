"""How many queries each step may ask.

A query scores every entity, and hidden facts grow with the graph too. Without these budgets the
work would grow as the square of the graph. They count scores and not seconds, so runs repeat.
"""

from typing import NamedTuple

from findspot.kge.triples import Triples

MIN_QUERIES = 200
# The answers that are kept of each query for leads.
TAILS_PER_QUERY = 16


class Budget(NamedTuple):
    """The most queries, and the most scores, for one step."""

    queries: int
    scores: int

    def on(self, links: Triples) -> int:
        """Return how many queries may be asked of this graph."""
        return min(self.queries, max(self.scores // links.size, MIN_QUERIES))


FOR_WEIGHTS = Budget(2000, 150_000_000)
FOR_RERANKER = Budget(14_000, 600_000_000)
FOR_MISSING_COUNT = Budget(5000, 150_000_000)
FOR_LEADS = Budget(1500, 250_000_000)
FOR_THE_TEST = Budget(60_000, 400_000_000)
FOR_DOUBTS = Budget(60_000, 300_000_000)
