"""From a record of format 1 or 2 to one of format 3.

Those keyed documents and objects by a file's name and a row's number, ordered decisions by the
clock, and kept offsets, chains and origins inside other words. Format 2 only added to format 1.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby

from findspot.record import decision as d
from findspot.record.claim import BY_AUTHORITY, BY_MODEL, BY_VERDICT, NAME, TYPE, Claim, Excerpt
from findspot.record.contents import Contents, cited_in
from findspot.record.corrections import correction_note, correction_reading
from findspot.record.decision import Decision
from findspot.record.documents import DOCUMENT, Document, documents_in, object_key
from findspot.record.fact import Triple
from findspot.record.keys import LONGEST_KEY, digest, fold
from findspot.record.rules import Rules
from findspot.record.source import Cited, Origin, Source, hash_of, source_id

IN_CHAIN = " transfer "
BY_THRESHOLD = re.compile(r"merged at a threshold of ([01](?:\.\d+)?)")
OFFSETS = re.compile(r"characters (\d+)–(\d+)$")


def migrated(old: Contents) -> Contents:
    return _Migration(old).contents()


class _Migration:
    """Carries the sources, decisions and runs of an older format to their new keys."""

    def __init__(self, old: Contents) -> None:
        self.old = old
        self.stated = cited_in(old.claims)
        self.documents = {digest(x.own.key, x.text): x for x in documents_in(self.stated)}
        self.rows = {source.id: _object_keys(source, own) for source, own in old.claims.items()}
        self._keep_apart()
        self.keys = {key: new for own in self.rows.values() for (key, _), new in own.items()} | {
            x.own.key: f"{DOCUMENT}:{x.id}"
            for x in self.documents.values()
            if x.own.key == f"{DOCUMENT}:{digest(x.own.name, x.text)}"
        }
        self.names = {e.key: e.name for c, _ in self.stated for e in (c.subject, c.object) if e}
        self.history = sorted(old.history, key=lambda decision: (decision.at, decision.about))
        self.by_model = {
            _old_id(claim): Cited(self._claim(claim, source), source)
            for claim, source in self.stated
            if _is_by_model(claim)
        }
        by_hash = {source.sha256: source for source in old.claims}
        last = {id: x for x in self.history if x.kind in d.ON_CLAIMS for id in x.about}
        self.corrections = {
            decision: source
            for id, decision in last.items()
            if decision.note == "corrected"
            and id in self.by_model
            and (source := by_hash.get(hash_of(f"correction of {id}")))
        }
        """Those that stand. Any other counted all the same, and stays a source like the rest."""
        self.confirmations = {
            (*claim.keys, claim.predicate, claim.citation): source.sha256
            for claim, source in self.stated
            if claim.method == BY_VERDICT and not source.paths
        }
        self.links = {
            (claim.subject.key, claim.locator): source.sha256
            for claim, source in self.stated
            if claim.method == BY_AUTHORITY and not source.paths
        }

    def contents(self) -> Contents:
        old = self.old
        claims = {
            s: [self._claim(c, s) for c in own]
            for s, own in old.claims.items()
            if s not in self.corrections.values()
        }
        ids = {
            source.id: source.id if own == old.claims[source] else source_id(source.sha256, own)
            for source, own in claims.items()
        }
        by_id = {source.id: source for source in claims}
        sources = {
            source._replace(id=ids[source.id], origin=self._origin(source, by_id, ids)): own
            for source, own in claims.items()
        }
        history, files = self._decisions(), {source.id: source for source in sources}
        for decision, new in zip(self.history, history, strict=True):
            if new.correction:
                read, source = self.by_model[decision.about[0]]
                file = files[ids[source.origin.id if source.origin else source.id]]
                reading = correction_reading(new, read, file)
                sources[reading.source()] = reading.claims
        runs = {
            run._replace(
                scope=re.sub("[0-9a-f]{20}", lambda id: ids.get(id[0], id[0]), run.scope)
            ): [
                each._replace(triple=Triple(*(self.keys.get(x, x) for x in each.triple)))
                for each in made
            ]
            for run, made in old.runs.items()
        }
        return Contents(sources, history, runs)

    def _keep_apart(self) -> None:
        """Keep equal rows of two files apart, if someone judged them different."""
        pairs = [x.about for x in self.old.history if x.kind == d.DIFFERENT]
        new = {key: to for own in self.rows.values() for (key, _), to in own.items()}
        kept = {right for left, right in pairs if new.get(left, left) == new.get(right)}
        for own in self.rows.values():
            own.update({row: row[0] for row in own if row[0] in kept})

    def _claim(self, claim: Claim, source: Source) -> Claim:
        # Two files with one name shared their keys, so a row's own new key comes first.
        rows = self.rows.get(source.origin.id if source.origin else source.id, {})
        own = {key: rows.get((key, claim.locator)) or self.keys.get(key, key) for key in claim.keys}
        if any(old != new for old, new in own.items()):
            claim = claim.rekeyed(own)
        if claim.event and IN_CHAIN in claim.event:
            chain, _, number = claim.event.partition(IN_CHAIN)
            return claim._replace(event=digest(chain, number), chain=chain)
        document, offsets = self._document(claim), claim.event and OFFSETS.search(claim.locator)
        if document and offsets:
            start, end = map(int, offsets.groups())
            event = document.event_at(start) if claim.object else document.id
            claim = claim._replace(event=event, excerpt=Excerpt(document.id, start, end))
        return claim._replace(needs_review=True) if _is_by_model(claim) else claim

    def _document(self, claim: Claim) -> Document | None:
        return self.documents.get(claim.event.partition("-")[0]) if claim.event else None

    def _origin(
        self, source: Source, by_id: Mapping[str, Source], ids: Mapping[str, str]
    ) -> Origin | None:
        if source.origin and (parent := by_id.get(source.origin.id)):
            how = source.title.removeprefix(f"{parent.title} (").removesuffix(")")
            return Origin(ids[parent.id], parent.title, how)
        is_correction = source.title.startswith("Correction of ") and not source.paths
        if is_correction and (document := self._document(self.old.claims[source][0])):
            return Origin(ids[document.source.id], document.source.title, source.title.lower())
        return None

    def _decisions(self) -> list[Decision]:
        numbered: list[Decision] = []
        for _, together in groupby(self.history, key=lambda decision: decision.at):
            batch = len(numbered) + 1
            for sequence, decision in enumerate(together, start=batch):
                numbered.append(self._decision(decision)._replace(sequence=sequence, batch=batch))
        # A lead may have been rejected before a merge, and reopened under the merged keys.
        paired = _with_undoes(numbered, Rules())
        return _with_undoes(numbered, Rules().following(d.in_force(paired)))

    def _decision(self, old: Decision) -> Decision:
        if old.kind in d.ON_CLAIMS:
            claims = [self.by_model[id].claim if id in self.by_model else None for id in old.about]
            pairs = list(zip(claims, old.about, strict=True))
            new = old._replace(
                about=tuple(claim.id_in("") if claim else id for claim, id in pairs),
                names=tuple(claim.sentence if claim else id for claim, id in pairs),
            )
            if not (source := self.corrections.get(old)):
                return new
            claim = self._claim(self.old.claims[source][0], source)
            return new._replace(kind=d.CORRECTED, note=correction_note(claim), correction=claim)
        names = tuple(self.names.get(key, key) for key in old.about)
        new = old.rekeyed(self.keys)._replace(names=names, made_about=())
        if old.kind == d.CONFIRMED:
            return new._replace(source=self.confirmations.get((*old.keys, old.about[1], old.note)))
        if old.kind == d.LINKED:
            return new._replace(source=self.links.get((old.about[0], old.about[1])))
        threshold = old.kind == d.SAME and BY_THRESHOLD.fullmatch(old.note or "")
        return new._replace(threshold=float(threshold[1])) if threshold else new


def _with_undoes(decisions: Iterable[Decision], rules: Rules) -> list[Decision]:
    """Have each older undo name all that was said of its thing, as it cleared all that."""
    said: dict[object, list[int]] = defaultdict(list)
    found = []
    for decision in decisions:
        undoes: set[int] = set()
        for thing in rules.things(decision) if decision.kind != d.CONFIRMED else ():
            if decision.kind in d.UNDOINGS:
                undoes.update(said.pop(thing, ()))
            else:
                said[thing].append(decision.sequence)
        found.append(decision._replace(undoes=tuple(sorted(undoes))))
    return found


def _object_keys(source: Source, claims: Iterable[Claim]) -> dict[tuple[str, str], str]:
    """Return the new key of each row of a provenance table, by its old key and its locator."""
    stem = fold(source.title.rpartition(".")[0] or source.title).replace(":", "-")
    rows: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    objects: dict[tuple[str, str], str] = {}
    for claim in claims:
        if claim.subject.key.startswith(f"{stem} object:"):
            row = claim.subject.key, claim.locator
            if (claim.predicate, claim.value) == (TYPE, "Object") and row not in objects:
                objects[row] = claim.subject.name
            else:
                rows[row].append((claim.predicate, str(claim.value)))
    # A mapping's namespace may end in "object" too, but its keys do not end in their names.
    found = [row for row, name in objects.items() if _ends_in_name(row[0], name)]
    twins: Counter[str] = Counter()
    keys = {}
    for row in sorted(found, key=lambda row: (len(row[1]), row[1])):
        is_titled = objects[row] != f"{source.title}, {row[1]}"
        keys[row] = object_key([*rows[row], *[(NAME, objects[row])] * is_titled], twins)
    return keys


def _ends_in_name(key: str, name: str) -> bool:
    return key.endswith(f" {fold(name)}") or len(key) == LONGEST_KEY


def _is_by_model(claim: Claim) -> bool:
    return claim.object is not None and claim.method.startswith(BY_MODEL)


def _old_id(claim: Claim) -> str:
    """Return the id by which a review of format 2 knew a model's claim."""
    return claim.fingerprint(claim.method)
