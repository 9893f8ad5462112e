"""Sorts candidates into hypotheses, what the documents may state, what is no news, and the rest."""

from functools import cached_property

import numpy as np

from findspot.kge.triples import QueryBatch, Triples, among
from findspot.prediction.lead import Group
from findspot.prediction.ranking.possible import Possible
from findspot.prediction.ranking.statements import Statements
from findspot.prediction.ranking.tidying import NO_CAUSE, Tidying
from findspot.record.accusations import Bars
from findspot.record.graph import Flags, Floats, Ints

DROPPED = -1


class Screen:
    """All that decides whether a candidate is a lead, whatever the model."""

    def __init__(self, links: Triples) -> None:
        self.links, self.possible, self._bars = links, Possible(links), Bars(links.graph)
        self.statements, self.tidying = Statements(links), Tidying(links)

    def groups(self, triples: Ints, is_linked: Flags) -> Ints:
        """Return each triple's `Group`, or DROPPED if it is barred or a source says otherwise."""
        found = np.where(self.are_stated(triples, is_linked), Group.STATED, Group.HYPOTHESES)
        found[self.tidying.causes(triples)[:, 0] != NO_CAUSE] = Group.TIDYING
        found[(found == Group.HYPOTHESES) & self._are_seconds(triples)] = DROPPED
        is_denied = self.statements.are_read(triples, denied=True)
        found[(is_denied & ~self.statements.are_read(triples)) | self._bars.on(triples)] = DROPPED
        # The sentence that brings the two together is accounted for, and must not seem to say this.
        found[self.statements.are_read_otherwise(triples) & ~is_linked] = DROPPED
        return found

    def raised(self, triples: Ints, scores: Floats) -> Floats:
        """Return the scores, with those of the links that a machine has read above a half."""
        return np.where(self.statements.are_read(triples), (1 + scores) / 2, scores)

    def are_stated(self, triples: Ints, is_linked: Flags) -> Flags:
        """Return which triples a document may state."""
        return self.statements.are_read(triples) | self.statements.may_be_stated(triples, is_linked)

    def seconds(self, queries: QueryBatch) -> Flags:
        """Return queries by entities: true where a tail would be a second answer for either end."""
        links, heads, relations = self.links, queries.heads, queries.relations
        found = np.zeros((len(queries), links.size), dtype=bool)
        found[among(heads * links.relations + relations, self._answered)] = True
        rows = np.flatnonzero(links.has_no_second[links.inverse[relations]])
        found[rows] |= links.roles_by_relation[links.inverse[relations[rows]]].toarray() > 0
        return found

    def _are_seconds(self, triples: Ints) -> Flags:
        """Return which triples give a second answer to a question that never has two."""
        links = self.links
        asked = links.codes(links.both_ways(triples)) // links.size
        is_second = among(asked, self._answered).reshape(2, -1).any(axis=0)
        return np.asarray(is_second)

    @cached_property
    def _answered(self) -> Ints:
        links = self.links
        return links.codes(links.edges[links.has_no_second[links.edges[:, 1]]]) // links.size
