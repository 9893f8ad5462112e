"""Counts that any model worth its time must beat."""

from findspot.kge.triples import QueryBatch
from findspot.prediction.experts.expert import Expert, Features, log1p_scaled
from findspot.prediction.names import BASELINE, COMMON_NEIGHBOURS


class Popularity(Expert):
    """The baseline, which suggests whatever a predicate most often points to, whoever is asking.

    A model that cannot beat it has learnt nothing about your graph.
    """

    name = BASELINE

    def features(self, queries: QueryBatch) -> Features:
        roles = self.links.roles_by_relation
        return {"score": log1p_scaled(roles[self.links.inverse[queries.relations]].toarray(), 0.2)}


class CommonNeighbours(Expert):
    """A second baseline.

    It counts the entities that both ends are linked to, whatever the predicates.
    """

    name = COMMON_NEIGHBOURS

    def features(self, queries: QueryBatch) -> Features:
        adjacency = self.links.adjacency
        shared = (adjacency[queries.heads] @ adjacency).toarray()
        shared[range(len(queries)), queries.heads] = 0
        return {"score": log1p_scaled(shared, 0.2)}
