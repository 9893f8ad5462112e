"""Changes to the record. Each either happens whole or is undone by `recover`.

A large load needs many transactions. Its sources are marked pending until one last, small
transaction keeps them and marks the sources that they replace. Whatever is pending after that,
or after a crash, is cleared away. A decision needs no such mark: until the graph follows it, the
rules' fingerprint in the store is not the record's.
"""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context

from findspot.cypher import rows
from findspot.cypher.database import BATCH, Database, Row
from findspot.cypher.derived import Derived
from findspot.cypher.reader import Reader
from findspot.errors import FindspotError
from findspot.record.claim import Claim
from findspot.record.decision import Decision
from findspot.record.entity import count_mentions
from findspot.record.fact import Triple
from findspot.record.prediction import Prediction, Run
from findspot.record.rules import Rules
from findspot.record.source import Cited, Source


class Writer:
    """The caller holds the case's write lock."""

    def __init__(self, database: Database, edited: Rules) -> None:
        self.database = database
        self.reader = Reader(database, edited)

    def needs_recovery(self) -> bool:
        state = self.database.read("case_node")[0]
        return bool(state["unfinished"] or state["rules"] != self.reader.rules.fingerprint)

    def recover(self) -> None:
        """Apply changed rules, and clear away what an interrupted command left."""
        self.reader = Reader(self.database, self.reader.edited)
        if self.needs_recovery():
            Derived(self.reader).rebuild()
            self._delete_pending()

    def change(
        self,
        add: Mapping[Source, Sequence[Claim]] | None = None,
        *,
        update: Sequence[Source] = (),
        drop: Sequence[Source] = (),
        decisions: Sequence[Decision] = (),
        runs: Sequence[Run] = (),
        predictions: Sequence[Prediction] = (),
        settled: Sequence[Prediction] = (),
    ) -> int:
        """Make all of these changes or none. Returns the number of new entities.

        `settled` are predictions that a verdict has answered, and whose edges go.
        """
        add = add or {}
        last_steps: Row = {
            "keep_sources": [*map(rows.source_row, (*add, *update))],
            "drop_sources": [source.id for source in drop],
            "write_decisions": [decision._asdict() for decision in decisions],
            "create_runs": [run._asdict() for run in runs],
            "create_predictions": [*map(rows.prediction_row, predictions)],
            "settle_predictions": [*map(rows.prediction_row, settled)],
        }
        try:
            new_entities = self._write_pending(add)
            self.database.write_together(
                *((name, {"rows": found}) for name, found in last_steps.items() if found)
            )
        except Exception:
            # If the server is gone too, the next command recovers instead.
            with suppress(FindspotError):
                self.recover()
            raise
        if drop:
            Derived(self.reader).refresh(self.database.read("pending_keys")[0]["keys"])
            self._delete_pending()
        if decisions:
            earlier, self.reader = self.reader.rules, Reader(self.database, self.reader.edited)
            if earlier.fingerprint != self.reader.rules.fingerprint:
                Derived(self.reader).follow(earlier)
        return new_entities

    def replace_run(
        self, name: str, run: Run | None = None, predictions: Sequence[Prediction] = ()
    ) -> int:
        """In one transaction. Returns how many edges the old run of that name had."""
        deleted, *_ = self.database.write_together(
            ("delete_run", {"run": name}),
            ("create_runs", {"rows": [run._asdict()] if run else []}),
            ("create_predictions", {"rows": [*map(rows.prediction_row, predictions)]}),
        )
        return int(deleted[0]["deleted"])

    def _write_pending(self, add: Mapping[Source, Sequence[Claim]]) -> int:
        if not add:
            return 0
        for id, title, sha256, *_ in add:
            self.database.write("begin_source", id=id, title=title, sha256=sha256)
        arriving = [Cited(claim, source) for source, claims in add.items() for claim in claims]
        keys = {mention.key for mention in count_mentions(claim for claim, _ in arriving)}
        refresh = Derived(self.reader).refresh
        # Claims share no node with entities and facts, so the two are written side by side.
        with ThreadPoolExecutor(1) as beside:
            deriving = beside.submit(copy_context().run, refresh, keys, arriving)
            for source, claims in add.items():
                self._write_claims(source, claims)
        return deriving.result()

    def _write_claims(self, source: Source, claims: Sequence[Claim]) -> None:
        rules = self.reader.rules

        def as_row(claim: Claim) -> Row:
            row, (applied, _) = rows.claim_row(claim), rules.applied(Cited(claim, source))
            row.update(id=claim.id_in(source.sha256), by_findspot=True)
            if triple := Triple.claimed(applied, rules.vocabulary):
                row["fact"] = triple.id
            if applied.review:
                row["review"] = applied.review
            return row

        statement = "write_dated_claims" if any(c.when for c in claims) else "write_claims"
        self.database.write_batches(statement, claims, as_row, "Writing claims", source=source.id)

    def _delete_pending(self) -> None:
        while self.database.write("delete_pending_claims", batch=BATCH)[0]["deleted"]:
            pass
        self.database.write("delete_pending_sources")
