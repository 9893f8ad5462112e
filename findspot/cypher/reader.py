"""Reading the record back."""

from collections.abc import Collection, Iterable

from findspot.cypher.database import Database, Row
from findspot.cypher.rows import claim_from
from findspot.record.decision import Decision
from findspot.record.fact import Triple
from findspot.record.keys import entity_id
from findspot.record.prediction import Prediction, Run
from findspot.record.source import Cited, Source


class Reader:
    def __init__(self, database: Database) -> None:
        self.database = database

    def sources(self) -> dict[Source, int]:
        """Each source with its number of claims, by title."""
        return {
            Source(row["id"], row["title"], row["sha256"], tuple(row["paths"])): row["claims"]
            for row in self.database.read("sources")
        }

    def claims(self, about: Collection[str] | None = None) -> list[Cited]:
        """Every claim, or those that mention one of these entity keys."""
        keys = None if about is None else list(about)
        return self._cited(self.database.read("claims", keys=keys))

    def claims_of(self, fact_ids: Iterable[str]) -> list[Cited]:
        return self._cited(self.database.read("claims_of_facts", facts=list(fact_ids)))

    def mail_between(self, pairs: Iterable[tuple[str, str]]) -> list[Cited]:
        """Who sent and received each message that joins a pair of keys, or is one of them."""
        ids = [[entity_id(key) for key in pair] for pair in pairs]
        return self.claims_of(self.database.read("mail_facts", pairs=ids)[0]["facts"])

    def decisions(self) -> list[Decision]:
        rows = self.database.read("decisions")
        return [Decision(about=tuple(row.pop("about")), **row) for row in rows]

    def runs(self) -> dict[Run, int]:
        """Each rewiring with its number of edges, oldest first."""
        return {Run(**row["run"]): row["edges"] for row in self.database.read("runs")}

    def predictions(self, run: str | None = None) -> list[Prediction]:
        return [
            Prediction(Triple(row.pop("subject"), row.pop("predicate"), row.pop("object")), **row)
            for row in self.database.read("predictions", run=run)
        ]

    def _cited(self, pages: list[Row]) -> list[Cited]:
        sources = {source.id: source for source in self.sources()}
        return [
            Cited(claim_from(row), sources[page["source"]])
            for page in pages
            for row in page["claims"]
        ]
