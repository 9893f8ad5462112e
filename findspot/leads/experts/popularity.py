"""The baseline: the tails that a relation has had most often."""

from findspot.kge.links import Queries
from findspot.leads.experts.expert import Expert, Signals, logged


class Popularity(Expert):
    def signals(self, queries: Queries) -> Signals:
        roles = self.links.roles_by_relation
        return {"score": logged(roles[self.links.inverse[queries.relations]].toarray(), 0.2)}
