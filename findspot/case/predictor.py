"""A case's models, held to the case as it is now.

Models know the graph that they were trained on. Since then facts may have come or gone and leads
may have been rejected, and none of that may come back as a lead.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from findspot.case.case import Case
from findspot.case.citations import Numbered, keyed
from findspot.case.models import STALE
from findspot.case.names import directory_of
from findspot.cypher.reader import Reader
from findspot.prediction.lead import ANYTHING, Lead, LeadFilter
from findspot.record.decision import DIFFERENT, NOTED
from findspot.record.fact import Triple
from findspot.record.graph import Graph, Ints
from findspot.record.judgement import judgements, standing
from findspot.record.keys import predicate_key
from findspot.record.rules import Rules
from findspot.record.scope import Scope
from findspot.util.notices import notify

if TYPE_CHECKING:
    from findspot.prediction.ensemble.scoring import Scorer


class LeadPredictor:
    """Valid while its reader's lock is held."""

    def __init__(self, case: Case, reader: Reader) -> None:
        self.case, self.reader = case, reader
        self.rules = reader.rules
        self.training = case.models.last()
        self.scope = Scope.from_json(self.training.scope)
        self.trained = case.models.load(self.training)
        self.graph = self.trained.graph
        self.is_stale = self.training.revision != case.revision(reader)
        if self.is_stale:
            notify(STALE)

    @cached_property
    def current(self) -> Graph:
        return self.case.record(self.reader).view(self.scope).graph

    @cached_property
    def rejected(self) -> list[Triple]:
        return [*self.rules.rejected.values()]

    @cached_property
    def notes(self) -> dict[str, list[str]]:
        return notes_by_triple(self.rules)

    @cached_property
    def told_apart(self) -> set[frozenset[str]]:
        given, head = standing(judgements(self.reader.decisions)), self.rules.merges.head
        return {frozenset(map(head, each.pair)) for each in given if each.word == DIFFERENT}

    def merged(self, entity: int | None) -> int | None:
        """The entity that has taken this one in since the training, if the models know it."""
        if entity is None:
            return None
        head = self.rules.merges.head(self.graph.keys[entity])
        return directory_of(self.graph).places.get(head, entity)

    @cached_property
    def gone(self) -> frozenset[int]:
        """The models' entities that have since been withdrawn, merged or made placeholders."""
        if not self.is_stale:
            return frozenset()
        now = self.current
        named = {key for key, generic in zip(now.keys, now.placeholder, strict=True) if not generic}
        return frozenset(n for n, key in enumerate(self.graph.keys) if key not in named)

    def triple(self, lead: Lead) -> Triple:
        return self._keyed(self.graph, (lead.subject, lead.predicate, lead.object))

    def leads(
        self,
        top: int,
        model: str,
        question: LeadFilter = ANYTHING,
        scorer: "Scorer | None" = None,
        *,
        explained: bool = True,
    ) -> list[Lead]:
        rejected = self._numbered(self.rejected)
        is_open = self._open_test(question.include_linked)
        asked = top
        while True:
            found = self.trained.leads(
                asked, model, question, exclude=rejected, scorer=scorer, explained=explained
            )
            still_open = [lead for lead in found if is_open(lead)]
            if len(still_open) >= top or len(found) < asked:
                return still_open[:top]
            asked *= 4

    def _keyed(self, graph: Graph, row: Numbered) -> Triple:
        triple = keyed(graph, row, self.rules.vocabulary)
        return min(triple, triple.reversed) if graph.symmetric[row[1]] else triple

    def _open_test(self, include_linked: bool) -> Callable[[Lead], bool]:
        if not self.is_stale:
            return lambda _: True
        now = self.current
        stated = [
            self._keyed(now, row) for row in np.concatenate([now.facts, now.excluded]).tolist()
        ]
        facts = {triple.id for triple in stated}
        linked = set() if include_linked else {frozenset(triple[::2]) for triple in stated}

        def is_open(lead: Lead) -> bool:
            triple = self.triple(lead)
            is_new = frozenset(triple[::2]) not in linked and triple.id not in facts
            return is_new and self.gone.isdisjoint((lead.subject, lead.object))

        return is_open

    def _numbered(self, triples: Iterable[Triple]) -> Ints:
        """Each triple in every wording and direction that the models have for it."""
        place = {key: index for index, key in enumerate(self.graph.keys)}
        senses = [self.rules.vocabulary.sense(predicate) for predicate in self.graph.predicates]
        rows: list[tuple[int, ...]] = []
        for subject, predicate, target in triples:
            for index, sense in enumerate(senses):
                is_same = predicate_key(sense.predicate) == predicate_key(predicate)
                if is_same and subject in place and target in place:
                    row = place[subject], index, place[target]
                    rows.append(row[::-1] if sense.inverted else row)
                    if sense.symmetric or self.graph.symmetric[index]:
                        rows.append(row[::-1])
        return np.array(rows, dtype=np.int64).reshape(-1, 3)


def notes_by_triple(rules: Rules) -> dict[str, list[str]]:
    notes = defaultdict(list)
    for decision in rules.verdicts:
        if decision.kind == NOTED:
            signed = f"{decision.note} ({decision.by}, {decision.at[:10]})"
            notes[rules.triple(*decision.about).id].append(signed)
    return notes
