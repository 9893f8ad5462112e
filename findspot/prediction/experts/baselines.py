"""Counts that any model worth its time must beat."""

from findspot.kge.links import Queries
from findspot.prediction.experts.expert import Expert, Signals, logged


class Popularity(Expert):
    """The tails that a relation has had most often."""

    def signals(self, queries: Queries) -> Signals:
        roles = self.links.roles_by_relation
        return {"score": logged(roles[self.links.inverse[queries.relations]].toarray(), 0.2)}


class CommonNeighbours(Expert):
    def signals(self, queries: Queries) -> Signals:
        adjacency = self.links.adjacency
        shared = (adjacency[queries.heads] @ adjacency).toarray()
        shared[range(len(queries)), queries.heads] = 0
        return {"score": logged(shared, 0.2)}
