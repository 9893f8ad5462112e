"""Reading the record back."""

from collections.abc import Collection, Iterable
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
from findspot.errors import FindspotError
from findspot.record.decision import Decision, in_force
from findspot.record.keys import entity_id
from findspot.record.prediction import Prediction, Run
from findspot.record.rules import Rules
from findspot.record.source import Cited, Source


class Reader:
    """Valid until the next decision is written."""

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

    def sources(self) -> dict[Source, int]:
        """Each source with its number of claims, by title."""
        rows = self.database.read("sources")[0]["sources"]
        return {source_from(row): claims for row, claims in rows}

    def stated(self, about: Collection[str] | None = None) -> list[Cited]:
        """Claims untouched by any decision: all, or those that mention one of these keys."""
        if about is None:
            return self._cited("claims", ids=None)
        return self._cited("claims_about", keys=[*about]) if about else []

    def stated_by(self, sources: Iterable[Source]) -> list[Cited]:
        return self._cited("claims", ids=[source.id for source in sources])

    def reviewable(self, ids: Collection[str]) -> list[Cited]:
        """The claims with these ids that need a review, as stated."""
        return self._cited("reviewable_claims", ids=[*ids]) if ids else []

    def claims(self, about: Collection[str] | None = None) -> list[Cited]:
        """The claims that count, about merged entities."""
        members = self.rules.merges.members
        keys = None if about is None else {key for head in about for key in members(head)}
        return self._counting(self.stated(keys))

    def claims_of(self, fact_ids: Iterable[str]) -> list[Cited]:
        return self._counting(self._cited("claims_of_facts", facts=list(fact_ids)))

    def mail_between(self, pairs: Iterable[tuple[str, str]]) -> list[Cited]:
        """Who sent and received each message that joins a pair of keys, or is one of them."""
        ids = [[entity_id(key) for key in pair] for pair in pairs]
        return self.claims_of(self.database.read("mail_facts", pairs=ids)[0]["facts"])

    def runs(self) -> dict[Run, int]:
        """Each rewiring with its number of edges, oldest first."""
        return {Run(**row["run"]): row["edges"] for row in self.database.read("runs")}

    def run(self, name: str | None = None) -> Run | None:
        """With no name, the newest if there is one."""
        held = [run for run in self.runs() if name in (None, run.name)]
        if name is not None and not held:
            raise FindspotError(f"No run is called “{name}”. `findspot.runs` lists them.")
        return held[-1] if held else None

    def predictions(self, run: str | None = None) -> list[Prediction]:
        """The PREDICTED edges, best first."""
        return self.database.read_as(prediction_from, "predictions", run=run)

    def predictions_as_made(self) -> list[Prediction]:
        """All that each run predicted, whatever has been merged, stated or rejected since."""
        rows = self.database.read("predictions_as_made")
        return [prediction for row in rows for prediction in predictions_from(row)]

    def _counting(self, stated: list[Cited]) -> list[Cited]:
        return [cited for cited in map(self.rules.applied, stated) if cited.claim.counts]

    def _cited(self, statement: str, **parameters: object) -> list[Cited]:
        sources = {source.id: source for source in self.sources()}

        def cite(page: Row) -> list[Cited]:
            return [Cited(claim_from(row), sources[page["source"]]) for row in page["claims"]]

        return [*chain.from_iterable(self.database.read_as(cite, statement, **parameters))]
