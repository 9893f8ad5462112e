"""Changes to the record. Each either happens whole or is undone by `recover`.

A large load needs many transactions. Its sources are marked pending until one last, small
transaction keeps them and marks the sources that they replace. Whatever is pending after that,
or after a crash, is cleared away.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from findspot.cypher import rows
from findspot.cypher.database import BATCH, Database, Row
from findspot.cypher.derived import Derived
from findspot.cypher.reader import Reader
from findspot.errors import FindspotError
from findspot.record.claim import Claim
from findspot.record.decision import Decision
from findspot.record.fact import Triple
from findspot.record.prediction import Prediction
from findspot.record.rules import Rules
from findspot.record.source import Source


class Writer:
    """The caller holds the case's write lock."""

    def __init__(self, database: Database, rules: Rules) -> None:
        self.database = database
        self.rules = rules
        self.derived = Derived(database, rules)

    def needs_recovery(self) -> bool:
        state = self.database.read("case_node")[0]
        return bool(state["unfinished"] or state["rules"] != self.rules.fingerprint)

    def recover(self) -> None:
        """Apply changed rules, and clear away what an interrupted command left."""
        state = self.database.read("case_node")[0]
        if state["rules"] != self.rules.fingerprint:
            self.derived.rebuild()
        if state["unfinished"]:
            self.derived.exclude(Reader(self.database).pending_claims())
            while self.database.write("delete_pending_claims", batch=BATCH)[0]["deleted"]:
                pass
            self.database.write("delete_pending_sources")

    def change(
        self,
        add: Mapping[Source, Sequence[Claim]] | None = None,
        *,
        update: Sequence[Source] = (),
        drop: Sequence[Source] = (),
        decisions: Sequence[Decision] = (),
        predictions: Sequence[Prediction] = (),
        settled: Sequence[Prediction] = (),
    ) -> int:
        """Make all of these changes or none. Returns the number of new entities.

        `settled` are predictions that a verdict has answered, and whose edges go.
        """
        add = add or {}
        kept = [{"id": source.id, "paths": list(source.paths)} for source in (*add, *update)]
        try:
            for source, claims in add.items():
                self._write_source(source, claims)
            new_entities = self.derived.include([c for claims in add.values() for c in claims])
            self.database.write_together(
                ("keep_sources", {"rows": kept}),
                ("drop_sources", {"ids": [source.id for source in drop]}),
                ("write_decisions", {"rows": [decision._asdict() for decision in decisions]}),
                ("create_predictions", {"rows": [rows.prediction_row(p) for p in predictions]}),
                ("settle_predictions", {"rows": [rows.prediction_row(p) for p in settled]}),
            )
        except Exception:
            # If the server is gone too, the next command recovers instead.
            with suppress(FindspotError):
                self.recover()
            raise
        self.recover()
        return new_entities

    def replace_predictions(self, predictions: Sequence[Prediction]) -> int:
        """In one transaction. Returns how many there were before."""
        deleted, _ = self.database.write_together(
            ("delete_predictions", {}),
            ("create_predictions", {"rows": [rows.prediction_row(p) for p in predictions]}),
        )
        return int(deleted[0]["deleted"])

    def _write_source(self, source: Source, claims: Sequence[Claim]) -> None:
        def as_row(claim: Claim) -> Row:
            row = rows.claim_row(claim)
            row.update(id=claim.id_in(source.sha256), by_findspot=True)
            if triple := Triple.claimed(claim, self.rules.vocabulary):
                row["fact"] = triple.id
            return row

        self.database.write("begin_source", id=source.id, title=source.title, sha256=source.sha256)
        statement = "write_dated_claims" if any(c.when for c in claims) else "write_claims"
        self.database.write_batches(statement, claims, as_row, "Writing claims", source=source.id)
