"""A case's models, held to the case as it is now.

Since the training, facts may have come or gone and leads may have been rejected, and none of that
may come back as a lead. The models keep their rankings, and the store is asked about the best.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterable
from functools import cached_property, partial
from itertools import compress, islice
from typing import TYPE_CHECKING

import numpy as np

from findspot.case.case import Case
from findspot.case.citations import Numbered, keyed
from findspot.case.files import CACHE
from findspot.case.models import STALE
from findspot.case.scopes import with_known_sources
from findspot.cypher.predicted import particular, unsettled
from findspot.cypher.reader import Reader
from findspot.identity.explaining import Explanation, are_twins, explanation
from findspot.prediction.lead import ANYTHING, Group, Lead, LeadFilter
from findspot.prediction.names import COMBINED, GRAPHSAGE
from findspot.record.accusations import Bars
from findspot.record.decision import CONFIRMED, NOTED, REJECTED
from findspot.record.documents import Document, documents_in
from findspot.record.fact import Triple
from findspot.record.graph import Flags, Ints
from findspot.record.keys import predicate_key
from findspot.record.row_keys import is_id
from findspot.record.scope import Scope
from findspot.util.notices import held_back, notify

if TYPE_CHECKING:
    from findspot.prediction.ensemble.scoring import Scorer

# So many leads of the other lists are searched for those that a duplicate explains.
SEARCHED_FOR_DUPLICATES = 400


class LeadPredictor:
    """The last training's models, filtered by the record. Valid while its reader's lock is held."""

    def __init__(self, case: Case, reader: Reader) -> None:
        self.reader, self.rules, self._store = reader, reader.rules, case.models
        self.training, self.pictures = case.models.last(), case.pictures
        self.scope = Scope.from_json(self.training.scope)
        self.trained = case.models.load(self.training)
        self.graph = self.trained.graph
        self._revision = case.revision(reader)
        self.is_stale = self.training.revision != self._revision
        if self.is_stale:
            notify(STALE)

    def can_catch_up(self, model: str) -> bool:
        return self.is_stale and GRAPHSAGE in self.trained.models and model in {COMBINED, GRAPHSAGE}

    def catch_up(self, case: Case) -> None:
        """Answer from here on with GraphSAGE alone, which can read entities that are new to it."""
        from findspot.case.learning import for_training, with_pictures
        from findspot.gnn.text import encode
        from findspot.prediction.training import for_newcomers

        if (trained := self._store.caught_up.get(self._revision)) is None:
            with held_back():
                scope = with_known_sources(self.scope, self.reader)
                graph = for_training(case.record(self.reader), scope, self.reader.told_apart)
            if len(self.graph.pictured):
                graph = with_pictures(graph, case.pictures, case.record(self.reader).claims)
            trained = for_newcomers(self.trained, graph, partial(encode, cache=case.folder / CACHE))
            self._store.caught_up = {self._revision: trained}
        self.trained, self.graph, self.is_stale = trained, trained.graph, False

    @cached_property
    def notes(self) -> dict[str, list[str]]:
        """The signed notes on each lead, by the id of its triple."""
        notes = defaultdict(list)
        for decision in self.rules.verdicts:
            if decision.kind == NOTED:
                signed = f"{decision.note} ({decision.by}, {decision.at[:10]})"
                notes[self.rules.triple(*decision.about).id].append(signed)
        return notes

    @cached_property
    def bars(self) -> Bars:
        """What may not be guessed at, by the vocabulary as it is now."""
        return Bars(self.graph, self.rules.vocabulary)

    def place_of(self, key: str) -> int | None:
        """Return the models' entity that stands for this one, with all that it is merged with."""
        keys, members = self.graph.keys, self.rules.merges.members(key)
        # The keys are in order, so a large graph need not be indexed first.
        places = ((bisect_left(keys, own), own) for own in members)
        return next((place for place, own in places if own in keys[place : place + 1]), None)

    def gone(self) -> frozenset[int]:
        """Return the models' entities that were since withdrawn, merged or made placeholders."""
        if not self.is_stale:
            return frozenset()
        if (gone := self._store.gone.get(self._revision)) is None:
            named = particular(self.reader.database, map(self.rules.merges.head, self.graph.keys))
            were = np.flatnonzero(~self.graph.placeholder).tolist()
            gone = frozenset(were).difference(map(self.place_of, named))
            self._store.gone = {self._revision: gone}
        return gone

    def triple(self, row: Numbered) -> Triple:
        """Return a triple of the trained graph in keys, a symmetric one in its one order."""
        triple = keyed(self.graph, row, self.rules.vocabulary)
        return min(triple, triple.reversed) if self.graph.symmetric[row[1]] else triple

    def leads(
        self,
        top: int,
        model: str,
        wanted: LeadFilter = ANYTHING,
        scorer: "Scorer | None" = None,
        *,
        explained: bool = True,
    ) -> list[Lead]:
        """Return the best leads that no source or person has settled."""
        ask = partial(
            self.trained.leads,
            model=model,
            exclude=self._judged(REJECTED),
            confirmed=self._judged(CONFIRMED),
            scorer=scorer,
            explained=explained,
        )
        wanted = wanted._replace(barred=tuple(np.flatnonzero(self.bars.predicates).tolist()))

        def still_open(rows: Ints) -> Flags:
            is_allowed = ~self.bars.on(rows)
            return is_allowed & self._still_open(rows, wanted) if self.is_stale else is_allowed

        def is_news(rows: Ints) -> Flags:
            pairs = zip(still_open(rows), rows, strict=True)
            kept = np.array([is_open and not self.duplicate(row) for is_open, row in pairs], bool)
            if wanted.groups == (Group.HYPOTHESES,):
                kept[kept] = ~are_twins(self.graph, rows[kept], self.reader.told_apart)
            return kept

        def repeats(group: Group) -> list[Lead]:
            # Evidence is slow to gather, so only those that are shown get it.
            own, depth = wanted._replace(groups=(group,)), max(2 * top, SEARCHED_FOR_DUPLICATES)
            tried = ask(depth, wanted=own, still_open=still_open, explained=False)
            kept = {*islice((x.triple for x in tried if self.duplicate(x.triple)), top)}

            def is_kept(rows: Ints) -> Flags:
                return np.array([(*row,) in kept for row in rows.tolist()], dtype=bool)

            return ask(len(kept), wanted=own, still_open=is_kept) if kept else []

        if Group.TIDYING not in wanted.groups:
            return ask(top, wanted=wanted, still_open=is_news)
        found = ask(top, wanted=wanted, still_open=still_open)
        for group in {*Group} - {*wanted.groups}:
            found += repeats(group)
        found = [x._replace(group=Group.TIDYING) if self.duplicate(x.triple) else x for x in found]
        return sorted(found, key=lambda lead: -lead.score)[:top]

    def documents(self, ids: Container[str]) -> dict[str, Document]:
        """Return, by id, those of the models' documents that the case still has."""
        corpus = self.graph.corpus
        keys = [key for id, key in zip(corpus.documents, corpus.keys, strict=True) if id in ids]
        return {own.id: own for own in documents_in(self.reader.stated(keys))} if keys else {}

    def duplicate(self, row: Numbered | Ints) -> Explanation | None:
        """Return the likely duplicate that would make a lead no news, if there is one."""
        subject, predicate, target = map(int, row)
        ends = self.graph.keys[subject], self.graph.keys[target]
        settled = frozenset(pair for pair in self.reader.told_apart if not pair.isdisjoint(ends))
        if not settled and (self.trained.without_duplicates == row).all(axis=1).any():
            return None
        return explanation(self.graph, (subject, predicate, target), settled)

    def _still_open(self, rows: Ints, wanted: LeadFilter) -> Flags:
        facts = [self._fact_now(row) for row in rows.tolist()]
        must_be_apart = ~(self.trained.were_linked(rows) | wanted.include_linked)
        kept = set[Triple]()
        for unlinked in {*must_be_apart.tolist()}:
            own = [*filter(None, compress(facts, must_be_apart == unlinked))]
            kept |= unsettled(self.reader, own, self.scope.most_recipients, unlinked=unlinked)
        renamed = self._renamed({*rows[:, ::2].ravel().tolist()})
        is_kept = np.array([fact in kept for fact in facts], dtype=bool)
        is_kept[np.isin(rows[:, ::2], renamed).any(axis=1)] = False
        stating = self.trained.stating(rows) if self.graph.corpus.documents else {}
        held = self.documents({*stating.values()})
        is_kept[[row for row, id in stating.items() if id not in held]] = False
        return is_kept

    def _fact_now(self, row: Numbered) -> Triple | None:
        """Return the fact that a lead would make, unless another stands for one of its ends."""
        subject, predicate, target = row
        if any(self.place_of(self.graph.keys[end]) != end for end in (subject, target)):
            return None
        return self.rules.triple(*self.triple(row), undirected=self.graph.symmetric[predicate])

    def _renamed(self, entities: set[int]) -> list[int]:
        """Return those whose id has another name by now, and so may be another row's."""
        keys, names, members = self.graph.keys, self.graph.names, self.rules.merges.members
        ids = {keys[n]: n for n in entities if is_id(keys[n]) and len(members(keys[n])) < 2}
        now = self.reader.entities(ids) if ids else {}
        return [ids[key] for key, entity in now.items() if entity.name != names[ids[key]]]

    def _judged(self, verdict: str) -> Ints:
        """Return each triple with that verdict."""
        confirmed = (x for x in self.rules.standing(self.rules.verdicts) if x.kind == CONFIRMED)
        judged = (self.rules.triple(*decision.about) for decision in confirmed)
        return self.rows_of(self.rules.rejected.values() if verdict == REJECTED else judged)

    def rows_of(self, links: Iterable[Triple]) -> Ints:
        """Return some links in every wording and direction that the models have."""
        senses = [self.rules.vocabulary.sense(predicate) for predicate in self.graph.predicates]
        rows: list[tuple[int, ...]] = []
        for subject, predicate, target in links:
            one, other = self.place_of(subject), self.place_of(target)
            for index, sense in enumerate(senses):
                is_same = predicate_key(sense.predicate) == predicate_key(predicate)
                if is_same and one is not None and other is not None:
                    row = one, index, other
                    rows.append(row[::-1] if sense.inverted else row)
                    if sense.symmetric or self.graph.symmetric[index]:
                        rows.append(row[::-1])
        return np.array(rows, dtype=np.int64).reshape(-1, 3)
