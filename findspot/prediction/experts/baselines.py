"""Counts that any model worth its time must beat."""

from findspot.kge.triples import QueryBatch
from findspot.prediction.experts.expert import Expert, Features, log1p_scaled


class Popularity(Expert):
    """The tails that a relation has had most often."""

    def features(self, queries: QueryBatch) -> Features:
        roles = self.links.roles_by_relation
        return {"score": log1p_scaled(roles[self.links.inverse[queries.relations]].toarray(), 0.2)}


class CommonNeighbours(Expert):
    def features(self, queries: QueryBatch) -> Features:
        adjacency = self.links.adjacency
        shared = (adjacency[queries.heads] @ adjacency).toarray()
        shared[range(len(queries)), queries.heads] = 0
        return {"score": log1p_scaled(shared, 0.2)}
