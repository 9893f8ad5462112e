"""Reading the record back."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import chain

from findspot.cypher.database import Database, Row
from findspot.cypher.rows import (
    claim_from,
    decision_from,
    prediction_from,
    predictions_from,
    source_from,
)
from findspot.errors import NotFound
from findspot.record.claim import Claim
from findspot.record.decision import DIFFERENT, Decision, in_force
from findspot.record.entity import EntitySummary
from findspot.record.judgement import judgements, standing
from findspot.record.keys import entity_id
from findspot.record.prediction import Prediction, Run
from findspot.record.rules import Rules
from findspot.record.source import Cited, Source

MAX_SEARCHED = 200


class Reader:
    """Reads the store. It caches sources and decisions, so it is valid until the next change."""

    def __init__(self, database: Database, edited: Rules) -> None:
        self.database = database
        self.edited = edited
        """The rules in the case's files."""

    @cached_property
    def history(self) -> list[Decision]:
        """Every decision and every undoing of one, in sequence."""
        return [*map(decision_from, self.database.read("decisions")[0]["decisions"])]

    @cached_property
    def decisions(self) -> list[Decision]:
        """Those that are in force."""
        return in_force(self.history)

    @cached_property
    def rules(self) -> Rules:
        return self.edited.following(self.decisions)

    @cached_property
    def told_apart(self) -> frozenset[frozenset[str]]:
        """The pairs of keys that someone has judged to be different."""
        given, head = standing(judgements(self.decisions)), self.rules.merges.head
        return frozenset(frozenset(map(head, j.pair)) for j in given if j.word == DIFFERENT)

    def sources(self) -> dict[Source, int]:
        """Return each source with its number of claims, by title."""
        return {**self._sources}

    def cited_works(self) -> list[tuple[Source, str]]:
        """Return each work that claims cite, with each source that cites it."""
        sources, rows = {own.id: own for own in self._sources}, self.database.read("cited_works")
        return [(sources[row["source"]], work) for row in rows for work in row["works"]]

    def predicates(self) -> dict[str, bool]:
        """Return each predicate of a link, as worded, with whether any claim of it is directed."""
        return {row["predicate"]: row["is_directed"] for row in self.database.read("predicates")}

    def entities(self, keys: Iterable[str]) -> dict[str, EntitySummary]:
        """Return the entities that have these keys after merges, by key."""
        return self.entities_by_id(map(entity_id, keys))

    def entities_by_id(self, ids: Iterable[str]) -> dict[str, EntitySummary]:
        rows = self.database.read("entities_by_id", ids=[*{*ids}])[0]["entities"]
        return {row[0]: EntitySummary(*row) for row in sorted(rows)}

    def keys_holding(
        self,
        parts: Sequence[str],
        top: int | None = None,
        *,
        unreviewed: bool = False,
        letters: str = "",
    ) -> tuple[list[str], int]:
        """Return the keys of the entities whose plain names hold every part, and their number.

        Those whose name has these very `letters` come first. Next come those whose name is just
        these parts, and then the best attested.
        """
        if not parts:
            return [], 0
        [found] = self.database.read(
            "entities_holding",
            parts=parts,
            longest=max(parts, key=len)[:MAX_SEARCHED],
            whole=f"\n{' '.join(parts)}\n",
            fewest_claims=int(not unreviewed),
            top=top,
            letters=letters,
        )
        return found["keys"], found["total"]

    def keys_numbered(
        self, start: str, top: int | None = None, *, unless: Sequence[str] = ()
    ) -> tuple[list[str], int]:
        """Return the keys of the entities with a plain number that starts so, and how many have.

        A newline ends a number. Those whose names hold all the parts in `unless` are left out.
        """
        asked = {"start": f"\n{start[:MAX_SEARCHED]}", "top": top, "parts": unless}
        [found] = self.database.read("entities_numbered", **asked)
        return found["keys"], found["total"]

    def stated(self, about: Collection[str] | None = None) -> list[Cited]:
        """Return claims as stated, before any decision: all, or those that mention these keys."""
        if about is None:
            return self._cited("claims", ids=None)
        return self._cited("claims_about", keys=[*about]) if about else []

    def stated_by(self, sources: Iterable[Source]) -> list[Cited]:
        ids = [source.id for source in sources]
        return self._cited("claims", ids=ids) if ids else []

    def stated_at(self, source: Source, locators: Collection[str]) -> list[Cited]:
        return self._cited("claims_at", source=source.id, locators=[*locators])

    def stated_of(
        self, source: Source, subjects: Collection[str], predicates: Sequence[str]
    ) -> list[Cited]:
        """Return a source's claims of these subjects, whose predicates hold one of these words."""
        asked = {"source": source.id, "keys": [*subjects], "predicates": predicates}
        return self._cited("claims_of_subjects", **asked) if subjects else []

    def values_matching(self, source: Source, predicate: str, pattern: str) -> list[Cited]:
        return self._cited(
            "values_matching", source=source.id, predicate=predicate, pattern=pattern
        )

    def prose_of(self, source_ids: Sequence[str]) -> list[Cited]:
        """Return the claims of these sources that may hold a text or a quotation."""
        return self._cited("prose_claims", ids=source_ids)

    def pictures(self, of: Collection[str] | None = None) -> list[Cited]:
        """Return the claims that may give a picture, as stated: all, or those about these keys."""
        return (
            self._cited("picture_claims") if of is None else self._cited("pictures_of", keys=[*of])
        )

    def last_change(self) -> str | None:
        """Return a mark that every change renews. It is quicker to read than the sources."""
        mark: str | None = self.database.read("last_change")[0]["mark"]
        return mark

    def mentions_by(self, source_ids: Sequence[str]) -> list[Cited]:
        return self._cited("mentions_by", ids=source_ids)

    def read_in(self, document: str, start: int, end: int) -> list[Cited]:
        """Return the claims that were read between these offsets of a document, as stated."""
        return self._cited("claims_read_in", document=document, start=start, end=end)

    def reviewable(self, ids: Collection[str]) -> list[Cited]:
        """Return the claims with these ids that need a review, as stated."""
        return self._cited("reviewable_claims", ids=[*ids]) if ids else []

    def reviewable_ids(self) -> set[str]:
        """Return the ids of the claims that models made, reviewed or not."""
        return {*self.database.read("reviewable_ids")[0]["found"]}

    def claims(self, about: Collection[str] | None = None) -> list[Cited]:
        """Return the claims that count, about merged entities."""
        members = self.rules.merges.members
        keys = None if about is None else {key for head in about for key in members(head)}
        return self._counting(self.stated(keys))

    def claims_of(self, fact_ids: Iterable[str]) -> list[Cited]:
        return self._counting(self._cited("claims_of_facts", facts=list(fact_ids)))

    def claims_among(self, keys: Collection[str]) -> list[Cited]:
        """Return the claims that link two of these entities, and those of mail between them."""
        members = [key for head in keys for key in self.rules.merges.members(head)]
        mail = self.database.read("messages_among", ids=[*map(entity_id, keys)])[0]["keys"]
        return self._counting([*self._cited("claims_among", keys=members), *self.stated(mail)])

    def waiting_among(self, keys: Collection[str]) -> list[Cited]:
        """Return the unreviewed claims that link two of these entities, as stated."""
        members = [key for head in keys for key in self.rules.merges.members(head)]
        return self._cited("waiting_among", keys=members)

    def claims_quoting(self, claims: Collection[Claim]) -> list[Cited]:
        """Return the claims that quote the same words of the same documents as these do."""
        documents = [*{claim.excerpt.document for claim in claims if claim.excerpt}]
        quotes = [*{claim.quote for claim in claims}]
        found = self._cited("claims_quoting", documents=documents, quotes=quotes) if claims else []
        return self._counting(found)

    def mail_between(self, pairs: Iterable[tuple[str, str]]) -> list[Cited]:
        """Return who sent and received each message that joins a pair of keys, or is one."""
        ids = [[entity_id(key) for key in pair] for pair in pairs]
        return self.claims_of(self.database.read("mail_facts", pairs=ids)[0]["facts"])

    def runs(self) -> dict[Run, int]:
        """Return each rewiring with its number of edges, oldest first."""
        return {Run(**row["run"]): row["edges"] for row in self.database.read("runs")}

    def run(self, name: str | None = None) -> Run | None:
        """Return the run with this name or, with no name, the newest if there is one."""
        held = [run for run in self.runs() if name in (None, run.name)]
        if name is not None and not held:
            raise NotFound(f"No run is called “{name}”. `findspot.runs` lists them.")
        return held[-1] if held else None

    def predictions(self, run: str | None = None) -> list[Prediction]:
        """Return the PREDICTED edges, best first."""
        return self.database.read_as(prediction_from, "predictions", run=run)

    def predictions_as_made(self) -> list[Prediction]:
        """Return all that each run predicted, whatever has been decided or stated since."""
        rows = self.database.read("predictions_as_made")
        return [prediction for row in rows for prediction in predictions_from(row)]

    @cached_property
    def _sources(self) -> dict[Source, int]:
        rows = self.database.read("sources")[0]["sources"]
        return {source_from(row): claims for row, claims in rows}

    def _counting(self, stated: list[Cited]) -> list[Cited]:
        return [cited for cited in map(self.rules.applied, stated) if cited.claim.counts]

    def _cited(self, statement: str, **parameters: object) -> list[Cited]:
        sources = {source.id: source for source in self._sources}

        def cite(page: Row) -> list[Cited]:
            return [Cited(claim_from(row), sources[page["source"]]) for row in page["claims"]]

        return [*chain.from_iterable(self.database.read_as(cite, statement, **parameters))]
