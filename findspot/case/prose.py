"""A case's documents, read on this computer for their names and their relations."""

from collections.abc import Iterator
from functools import cached_property

from findspot.case.cache import RecordCache
from findspot.case.case import Case
from findspot.case.files import CACHE, PREDICATES, text_of, write_new_case
from findspot.extraction.known import KnownEntities
from findspot.extraction.mentions import LinkedName, linked_names, mentions
from findspot.extraction.offline.candidates import candidates
from findspot.extraction.offline.predicates import Predicate, predicates_from, usual_triple
from findspot.extraction.offline.reader import CaseKnowledge, read
from findspot.extraction.offline.words import is_english
from findspot.record.claim import Claim, Stance
from findspot.record.documents import Document, is_of_a_document
from findspot.util.hub import RELATIONS_MODEL
from findspot.util.notices import notify
from findspot.util.words import count, first_of


class Prose:
    """The documents of a case's record. Their names are found once, for both readings."""

    def __init__(self, case: Case, record: RecordCache, names_model: str | None = None) -> None:
        self.case, self.record, self.models = case, record, case.check().models
        self.documents, self.names_model = (
            [*record.documents.values()],
            names_model or self.models.names,
        )

    @cached_property
    def known(self) -> KnownEntities:
        return known_in(self.record)

    def mentions(self) -> Iterator[tuple[Document, Claim]]:
        """Yield a claim for each name and each date."""
        for document, names in zip(self.documents, self._names, strict=True):
            yield from (
                (document, x) for x in mentions(document, names, self.known, self.names_model)
            )

    def relations(self) -> list[tuple[Document, Claim]]:
        """Return what the offline reader finds, taught by the case's facts and reviews."""
        predicates, model = predicates_of(self.case), self.models.relations
        foreign = {own.id for own in self.documents if not is_english(own.text)}
        if unread := foreign if model == RELATIONS_MODEL else set():
            names = [f"“{own.own.name}”" for own in self.documents if own.id in unread]
            notify(
                f"No relations were read in {count(len(names), 'document')} in another language "
                f"than English: {first_of(names, 3)}. The manual's page on text says how to choose "
                "multilingual models."
            )
        found = [
            candidate
            for document, names in zip(self.documents, self._names, strict=True)
            if document.id not in unread
            for candidate in candidates(document, names, predicates, self.known)
        ]
        return read(found, model, self.case.folder / CACHE / "entailment.sqlite", self._knowledge())

    @cached_property
    def _names(self) -> list[list[LinkedName]]:
        memo = self.case.folder / CACHE / "names.sqlite"
        return linked_names(self.documents, self.known, self.names_model, memo)

    def _knowledge(self) -> CaseKnowledge:
        """Return what people have recorded. No reading of a model's may teach the reader."""
        rules = self.record.rules

        def ends_of(claim: Claim) -> list[str]:
            return [*map(rules.merges.head, claim.keys)]

        def fact_of(claim: Claim) -> tuple[str, str, str]:
            subject, target = ends_of(claim)
            return usual_triple(subject, claim.predicate, target)

        def as_recorded(claim: Claim) -> Claim | None:
            if not (claim.object and (fact := facts.get(fact_of(claim)))):
                return None
            if ends_of(fact) != ends_of(claim):
                claim = claim._replace(subject=claim.object, object=claim.subject)
            return claim._replace(predicate=fact.predicate, undirected=fact.undirected)

        links = [c for c, _ in self.record.stated if c.object and not c.needs_review]
        facts = {fact_of(claim): claim for claim in links if claim.stance is not Stance.DENIED}
        return CaseKnowledge(
            reviews={id: own for id, own in rules.reviews.items() if id not in rules.unread},
            as_recorded=as_recorded,
            linked={frozenset(claim.keys) for claim in facts.values()},
        )


def predicates_of(case: Case) -> list[Predicate]:
    """Return the predicates that the case asks to have read."""
    write_new_case(case.folder)
    return predicates_from(text_of(case.folder / PREDICATES))


def known_in(record: RecordCache) -> KnownEntities:
    """Return the entities that a text may name, without those that an earlier pass found in one."""
    own = [
        cited
        for cited in record.apart.claims
        if not (is_of_a_document(cited.claim) or cited.claim.confidence)
    ]
    entities = record.entities_of(own)
    in_texts = entities.keys() - {
        key for claim, _ in own if not claim.excerpt for key in claim.keys
    }
    return KnownEntities(entities, record.rules.merges, in_texts)
