"""Changes to the record. Each either happens whole or is undone by `recover`.

A large load needs many transactions. Its sources are marked pending until one last, small
transaction keeps them, marks the sources that they replace, and writes any decisions. The case's
node lists the keys about which the graph may meanwhile be wrong. After that transaction, or after a
crash, those keys are derived again and whatever is pending is cleared away.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby

from findspot.cypher import rows
from findspot.cypher.database import BATCH, Database, Row, batched
from findspot.cypher.derived import Derived
from findspot.cypher.predicted import sync_predictions
from findspot.cypher.reader import Reader
from findspot.errors import FindspotError
from findspot.record.claim import Claim
from findspot.record.contents import Contents, cited_in
from findspot.record.decision import Decision, in_force
from findspot.record.fact import Triple
from findspot.record.formats import FORMAT
from findspot.record.migration import migrated
from findspot.record.prediction import Prediction, Run
from findspot.record.rules import Rules
from findspot.record.source import Amendment, Cited, Source
from findspot.util.threads import in_background

Added = Mapping[Source, Sequence[Claim]]
Runs = Mapping[Run, Sequence[Prediction]]
Step = tuple[str, Row]


class Writer:
    """Changes the store. The caller holds the case's write lock."""

    def __init__(self, database: Database, edited: Rules) -> None:
        self.database = database
        self.reader = Reader(database, edited)

    def needs_recovery(self) -> bool:
        state = self.database.read("case_node")[0]
        if state["format"] < FORMAT or state["unfinished"]:
            return True
        return bool(state["rules"] != self.reader.rules.fingerprint)

    def recover(self) -> None:
        """Raise the format, apply changed rules, and clear what an interrupted command left."""
        self.database.await_abandoned_writes()
        self.reader = Reader(self.database, self.reader.edited)
        state = self.database.read("case_node")[0]
        if state["format"] < FORMAT:
            self._migrate()
        elif state["unfinished"] or state["rules"] != self.reader.rules.fingerprint:
            self._settle(everything=state["rules"] != self.reader.rules.fingerprint)

    def change(
        self,
        add: Added | None = None,
        *,
        update: Sequence[Source] = (),
        drop: Sequence[Source] = (),
        amend: Mapping[Source, Amendment] | None = None,
        history: Sequence[Decision] | None = None,
        runs: Runs | None = None,
        drop_runs: Iterable[str] = (),
    ) -> int:
        """Make all of these changes or none. Returns the number of new entities.

        `history` is every decision, old and new. A run takes the place of any of the same name.
        """
        add, amend, earlier = add or {}, amend or {}, self.reader.rules
        rules = earlier if history is None else earlier.following(in_force(history))
        steps = [
            *_source_steps([*add, *update], drop),
            *(_amending_step(source, own, rules) for source, own in amend.items()),
            *self._decision_steps(self.reader.history if history is None else history),
            *_run_steps(runs or {}, drop_runs),
        ]
        if not steps:
            return 0
        everything = rules.vocabulary != earlier.vocabulary
        stale = {
            key
            for pair in earlier.merges.heads.items() ^ rules.merges.heads.items()
            for key in pair
        }
        stale.update(key for (_, key), _ in earlier.overrides.items() ^ rules.overrides.items())
        stale.update(
            k for own in amend.values() for c in (*own.removed, *own.added) for k in c.keys
        )
        try:
            new_entities = self._write_pending(add)
            changed = {id for id, _ in earlier.reviews.items() ^ rules.reviews.items()}
            if reviewed := [*changed | (earlier.unread ^ rules.unread)]:
                stale.update(self.database.read("keys_of_reviewable", ids=reviewed)[0]["keys"])
            self.database.write_together(
                *steps,
                ("set_stale", {"keys": [*stale]}),
                ("set_rules", {"rules": None if everything else rules.fingerprint}),
            )
        except Exception:
            # If the server is gone too, the next command recovers instead.
            with suppress(FindspotError):
                self.recover()
            raise
        self.reader = Reader(self.database, self.reader.edited)
        self._settle(everything)
        return new_entities

    def _settle(self, everything: bool) -> None:
        """Derive again all that the journal names, and close it."""
        database, derived = self.database, Derived(self.reader)
        if everything:
            database.write("set_rules", rules=None)
        keys = {*database.read("all_keys" if everything else "stale_keys")[0]["keys"]}
        keys = derived.follow_rules(keys) | {*database.read("pending_keys")[0]["keys"]}
        if keys:
            derived.refresh(keys)
            self._delete_pending_claims()
        sync_predictions(self.reader)
        database.write_together(
            ("restore_vectors", {}),
            ("delete_pending_sources", {}),
            ("list_predicates", {}),
            ("set_stale", {"keys": None}),
            ("set_rules", {"rules": self.reader.rules.fingerprint}),
        )

    def _migrate(self) -> None:
        """Raise an older store to this format, in one transaction after its claims are written."""
        database, reader = self.database, self.reader
        database.write("set_rules", rules=None)
        self._delete_pending_claims()
        database.write("delete_pending_sources")
        predictions = database.read_as(rows.prediction_from, "format_2_predictions")
        old = Contents.of(reader.stated(), reader.history, reader.runs(), predictions)
        new = migrated(old)
        held, kept = ({source.id for source in each.claims} for each in (old, new))
        add = {source: claims for source, claims in new.claims.items() if source.id not in held}
        database.write("begin_sources", rows=[*map(rows.source_row, add)])
        self._write_claims(cited_in(add), reader.edited)
        database.write_together(
            *_source_steps(new.claims, [source for source in old.claims if source.id not in kept]),
            *self._decision_steps(new.history),
            *_run_steps(new.runs, ()),
            ("raise_format", {"format": FORMAT}),
        )
        self.recover()

    def _decision_steps(self, history: Sequence[Decision]) -> Iterator[Step]:
        held = self.reader.history
        if [*history[: len(held)]] != held:
            yield "delete_decisions", {}
            held = []
        if new := history[len(held) :]:
            yield "write_decisions", {"rows": [*map(rows.decision_row, new)]}

    def _write_pending(self, add: Added) -> int:
        if not add:
            return 0
        arriving = cited_in(add)
        keys = {key for claim, _ in arriving for key in claim.keys}
        self.database.write_together(
            ("set_stale", {"keys": [*keys]}),
            ("begin_sources", {"rows": [*map(rows.source_row, add)]}),
        )
        derived = Derived(self.reader)
        # Claims share no node with entities and facts, so the two are written side by side.
        with in_background(partial(derived.refresh, keys, arriving)) as deriving:
            self._write_claims(arriving, derived.rules)
            return deriving.result()

    def _write_claims(self, claims: Sequence[Cited], rules: Rules) -> None:
        as_row = partial(_node_of, rules=rules)

        def as_rows(batch: Sequence[Cited]) -> list[Row]:
            """Small sources share a transaction."""
            pages = groupby(batch, key=lambda cited: cited.source.id)
            return [{"source": id, "claims": [*map(as_row, page)]} for id, page in pages]

        is_dated = any(claim.when for claim, _ in claims)
        statement = "write_dated_claims" if is_dated else "write_claims"
        batches = batched(claims, _text_length)
        self.database.write_each(statement, batches, as_rows, "Writing claims")

    def _delete_pending_claims(self) -> None:
        """Their passages go too, so that no words of a withdrawn file stay in the store."""
        steps = [(f"delete_pending_{nodes}", {"batch": BATCH}) for nodes in ("claims", "passages")]
        while any(done["deleted"] == BATCH for [done] in self.database.write_together(*steps)):
            pass


def _node_of(cited: Cited, rules: Rules) -> Row:
    claim, source = cited
    row, (applied, _) = rows.claim_row(claim), rules.applied(cited)
    row.update(id=claim.id_in(source.sha256), by_findspot=True)
    if triple := Triple.claimed(applied, rules.vocabulary):
        row["fact"] = triple.id
    if applied.review:
        row["review"] = applied.review
    if applied.unread:
        row["unread"] = True
    return row


def _amending_step(source: Source, amendment: Amendment, rules: Rules) -> Step:
    """Its claims are few, so they are changed in place by the last transaction."""
    return "amend_source", {
        "source": source.id,
        "id": amendment.id_of(source),
        "subjects": [*{claim.subject.key for claim in amendment.removed}],
        "removed": [claim.id_in(source.sha256) for claim in amendment.removed],
        "added": [_node_of(Cited(claim, source), rules) for claim in amendment.added],
    }


def _text_length(cited: Cited) -> int:
    claim = cited.claim
    return len(claim.quote or "") + (len(claim.value) if isinstance(claim.value, str) else 0)


def _source_steps(keep: Iterable[Source], drop: Sequence[Source]) -> Iterator[Step]:
    if kept := [*map(rows.source_row, keep)]:
        yield "keep_sources", {"rows": kept}
    if drop:
        yield "drop_sources", {"rows": [source.id for source in drop]}


def _run_steps(runs: Runs, drop: Iterable[str]) -> Iterator[Step]:
    if names := [*drop, *(run.name for run in runs)]:
        yield "delete_runs", {"rows": names}
    if runs:
        yield "create_runs", {"rows": [rows.run_row(run, made) for run, made in runs.items()]}
