"""A change to a case's sources: worked out in memory, and then written in one step."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from findspot.cypher.reader import Reader
from findspot.cypher.writer import Runs, Writer
from findspot.identity.rows import Row, rows_of
from findspot.record.claim import NAME, Claim
from findspot.record.contents import by_source, cited_in
from findspot.record.corrections import correction_name, correction_reading
from findspot.record.decision import AMENDED, Batch, Decision, in_force
from findspot.record.keys import Mention
from findspot.record.row_keys import is_id
from findspot.record.source import Amendment, Cited, Reading, Source, source_id


class Change:
    """The sources as they will be, beside the decisions that the same command makes."""

    def __init__(self, reader: Reader, by: str | None = None) -> None:
        self.reader, self.before = reader, reader.sources()
        self.sources = {source.sha256: source for source in self.before}
        """By their hashes."""
        self.batch = Batch(reader.history, by)
        self._sizes = {source.id: size for source, size in self.before.items()}
        self._claims: dict[str, Sequence[Claim]] = {}
        self._keys: dict[str, str] = {}
        """The new entity keys and claim ids that decisions are to hold, by their old ones."""
        self._amendments: dict[Source, Amendment] = {}
        self.is_renumbering = False
        """Whether an id passes from one row to another."""

    @property
    def added(self) -> dict[Source, Sequence[Claim]]:
        return {s: self._claims[s.id] for s in self.sources.values() if s.id not in self._sizes}

    @property
    def dropped(self) -> dict[Source, int]:
        kept = {source.id for source in self.sources.values()}
        return {source: size for source, size in self.before.items() if source.id not in kept}

    @property
    def growth(self) -> int:
        """How many more claims the case will hold."""
        return sum(map(len, self.added.values())) - sum(self.dropped.values())

    @property
    def rows_gone(self) -> dict[str, Row]:
        """The rows with ids that decisions are about and that had left the case, by key."""
        seen = (json.loads(each.last_seen) for each in self.batch.in_force if each.last_seen)
        return {key: Row(*row) for rows in seen for key, row in rows.items()}

    def fetch(self, sources: Iterable[Source]) -> None:
        """Read the claims of many sources at once, ahead of `claims`."""
        if wanted := [source for source in sources if source.id not in self._claims]:
            found = by_source(self.reader.stated_by(wanted))
            self._claims |= {source.id: claims for source, claims in found.items()}

    def claims(self, source: Source) -> Sequence[Claim]:
        self.fetch([source])
        return self._claims.get(source.id, ())

    def size(self, source: Source) -> int:
        return self._sizes.get(source.id) or len(self._claims[source.id])

    def stated(self, keys: set[str] | None = None) -> list[Cited]:
        """Return the claims that the case will hold: all, or those that mention these keys."""
        if keys is None:
            return self._staying(self._stored)
        staying = self._staying(self.reader.stated(keys))
        return [cited for cited in staying if not keys.isdisjoint(cited.claim.keys)]

    def put(self, readings: Sequence[Reading]) -> None:
        """Add each in place of any source with the same hash, unless that says the same."""
        arriving = [(reading, reading.source()) for reading in readings]
        self.fetch(
            old
            for reading, new in arriving
            if (old := self.sources.get(new.sha256)) and self._may_repeat(reading, new, old)
        )
        for reading, new in arriving:
            old = self.sources.pop(new.sha256, None)
            if old and (old.id == new.id or self._repeats(reading, new, old)):
                new = new._replace(id=old.id, title=old.title if old.paths else new.title)
            else:
                self._claims[new.id] = reading.claims
            if reading.claims:
                paths = {*new.paths, *(old.paths if old else ())}
                self.sources[new.sha256] = new._replace(
                    paths=tuple(sorted(paths)), supersedes=old.supersedes if old else ()
                )

    def rewrite(self, source: Source, claims: Sequence[Claim]) -> None:
        """Give a source other claims. With none, it goes."""
        self.remove(source)
        if claims:
            new = source._replace(id=source_id(source.sha256, claims))
            self.sources[new.sha256], self._claims[new.id] = new, claims

    def remove(self, source: Source) -> None:
        self.sources.pop(source.sha256, None)

    def rekey(self, keys: Mapping[str, str], but: Iterable[Source]) -> None:
        """Move the decisions about old keys to new ones, and the claims that no file makes."""
        self._keys |= keys
        for source in {source for _, source in self.stated({*keys}) if not source.has_rows} - {
            *but
        }:
            # What was parsed from a row already has that row's key.
            if not source.is_from_statements:
                self.rewrite(source, [claim.rekeyed(keys) for claim in self.claims(source)])

    def move_reviews(self, ids: Mapping[str, str]) -> None:
        """Move the reviews of claims to the ids that those have in a corrected text."""
        self._keys |= ids

    def complete(self) -> list[Decision]:
        """Bring the decisions and their own sources into line. Returns the whole history."""
        self._match_sources()
        history = [*self.batch.earlier, *self.batch.added]
        history = [each.rekeyed(self._keys) for each in history] if self._keys else history
        self._derive_corrections(history)
        self._amend_provenance(history)
        return self._with_last_seen(history)

    def commit(self, writer: Writer) -> int:
        """Write it. Returns the number of new entities."""
        history = self.complete()
        moved = [s for s in self.sources.values() if s.id in self._sizes and s not in self.before]
        return writer.change(
            self.added,
            update=moved,
            drop=[*self.dropped],
            amend=self._amendments,
            history=history,
            runs=self._changed_runs(),
        )

    @cached_property
    def _stored(self) -> list[Cited]:
        return self.reader.stated()

    def _staying(self, stored: Iterable[Cited]) -> list[Cited]:
        """Return those of these claims that stay, and all that are added."""
        kept = {source.id: source for source in self.sources.values()}
        return [Cited(c, kept[s.id]) for c, s in stored if s.id in kept] + cited_in(self.added)

    def _with_last_seen(self, history: list[Decision]) -> list[Decision]:
        """Have decisions remember each row that leaves, since its id may pass to another."""
        if not any(source.has_rows for source in (*self.added, *self.dropped)):
            return history
        ids = {key for each in self.batch.in_force for key in each.keys if is_id(key)}
        gone = {source.id for source in self.dropped if source.has_rows}
        leaving = rows_of(c for c, source in self.reader.stated(ids) if source.id in gone)
        # A table that only refers to a row does not stand in for the one that named it.
        named = {key: row for key, row in leaving.items() if NAME in row.cells}
        last = leaving | self.rows_gone | named
        rows = {self._keys.get(key, key): row for key, row in last.items() if key in ids}
        staying = rows_of(c for c, source in self.stated({*rows}) if source.has_rows)
        held = {
            k
            for k in rows.keys() & staying
            if NAME in staying[k].cells or NAME not in rows[k].cells
        }
        seen = (
            {key: rows[key] for key in d.keys if key in rows and key not in held} for d in history
        )
        return [
            decision._replace(last_seen=json.dumps(own, sort_keys=True) if own else None)
            for decision, own in zip(history, seen, strict=True)
        ]

    def _changed_runs(self) -> Runs:
        """Have predictions follow their rows, and go with one whose id may pass to another."""
        has_lost_files = any(source.paths for source in self.dropped)
        if not (has_lost_files and (made := self.reader.predictions_as_made())):
            return {}
        ids = {key for each in made for key in each.ends if is_id(key)}
        gone = {source.id for source in self.dropped}
        leaving = _named(cited for cited in self.reader.stated(ids) if cited.source.id in gone)
        now = {key: self._keys.get(key, key) for key in leaving & ids}
        staying = _named(self.stated({*now.values()}))
        lost = {key for key, later in now.items() if later not in staying}
        touched = lost | self._keys.keys()
        changed = {each.run for each in made if touched.intersection(each.ends)}
        kept = [each.rekeyed(self._keys) for each in made if lost.isdisjoint(each.ends)]
        runs = (run for run in self.reader.runs() if run.name in changed)
        return {run: [each for each in kept if each.run == run.name] for run in runs}

    def _match_sources(self) -> None:
        """Have a confirmation or a link stand exactly when the case has its source."""
        held = self.batch.in_force
        restored = {*held} - {*in_force(self.batch.earlier)}
        self.put(
            [
                Reading(decision.note or "", decision.source or "", None, [proof])
                for decision, proof in self.batch.set_aside.items()
                if decision in restored
            ]
        )
        backed = {decision.source for decision in held}
        for decision in self.batch.earlier:
            if decision.source and decision.source not in backed:
                self.sources.pop(decision.source, None)
        for decision in held:
            if decision.source and decision.source not in self.sources:
                self.batch.undo([decision], "Its source has gone.")

    def _derive_corrections(self, history: Sequence[Decision]) -> None:
        """Give a source to each standing correction of a claim that the case still has."""
        if not (names := {correction_name(each) for each in history if each.correction}):
            return
        standing = {
            d.about[0]: d for d in self.reader.rules.standing(in_force(history)) if d.correction
        }
        by_id = {source.id: source for source in self.sources.values()}
        readings = {
            id: correction_reading(standing[id], claim, by_id[s.origin.id] if s.origin else s)
            for claim, s in self._staying(self.reader.reviewable(standing))
            if claim.needs_review and (id := claim.id_in("")) in standing
        }
        for source in by_id.values():
            if source.origin and source.origin.extraction in names:
                self.remove(source)
        self.put([*readings.values()])

    def _amend_provenance(self, history: Sequence[Decision]) -> None:
        """Have the claims from provenance statements follow the corrections of their holdings."""
        if not any(decision.kind == AMENDED for decision in history):
            return
        from findspot.case.amendments import amendments
        from findspot.case.statements import corrections_by_key

        reader, held = self.reader, in_force(history)
        before = corrections_by_key(reader.decisions, reader.rules.merges)
        after = corrections_by_key(held, reader.rules.following(held).merges)
        self._amendments = amendments(reader, [*self.sources.values()], self.added, before, after)
        for source in self._amendments.keys() & self.added.keys():
            own = self._amendments.pop(source)
            new, gone = source._replace(id=own.id_of(source)), {*own.removed}
            claims = [*(claim for claim in self.claims(source) if claim not in gone), *own.added]
            self.sources[new.sha256], self._claims[new.id] = new, claims

    def _may_repeat(self, reading: Reading, new: Source, old: Source) -> bool:
        return bool(new.paths) and old.id != new.id and self.size(old) == len(reading.claims)

    def _repeats(self, reading: Reading, new: Source, old: Source) -> bool:
        """Return whether the two differ only in the name of their file."""
        return self._may_repeat(reading, new, old) and (
            _nameless(reading.claims, new.title) == _nameless(self.claims(old), old.title)
        )


def _nameless(claims: Iterable[Claim], title: str) -> Counter[Claim]:
    return Counter(
        claim._replace(
            subject=Mention(claim.subject.key, claim.subject.name.removeprefix(title)),
            locator=claim.locator.removeprefix(title),
        )
        for claim in claims
    )


def _named(claims: Iterable[Cited]) -> set[str]:
    """Return the ids of the rows that these claims name, and do not only refer to."""
    rows = rows_of(claim for claim, source in claims if source.paths)
    return {key for key, row in rows.items() if NAME in row.cells}
