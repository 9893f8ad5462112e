"""What outlives a source that is corrected or taken away.

What was extracted from a text stays for as long as the case holds that text.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from findspot.case.changes import Change
from findspot.record.claim import Claim
from findspot.record.corrections import correction_name
from findspot.record.documents import PROVENANCE, Document, documents_in, is_prose
from findspot.record.source import Cited, Reading, Source

Successors = Mapping[Source, Source | None]
"""Each source that goes, with the one that takes its place."""


class Carried(NamedTuple):
    """How many extracted claims moved to a corrected file, and how many went."""

    kept: int
    lost: int


def carry_extractions(change: Change, successors: Successors) -> Carried:
    """Move what was extracted from these sources to the sources that now hold its text."""
    parents = {source.id: source for source in successors}
    children = [s for s in change.sources.values() if s.origin and s.origin.id in parents]
    if not children:
        return Carried(0, 0)
    from findspot.extraction.moving import ClaimMover
    from findspot.extraction.provenance.claims import extracted, parsed

    read = {parents[child.origin.id] for child in children if child.origin}
    change.fetch([*children, *read, *filter(None, map(successors.get, read))])
    later = _later_documents(change, {source: successors[source] for source in read})
    mover = ClaimMover()
    carried: dict[tuple[Source, str], list[Claim]] = defaultdict(list)
    corrections = {correction_name(d) for d in change.batch.earlier if d.correction}
    kept = lost = 0
    described: dict[str, str] = {}
    for child in children:
        assert child.origin
        parent, _, how = child.origin
        change.remove(child)
        if how in corrections:
            # They are derived again, beside the claims that they correct.
            continue
        if how == PROVENANCE and (tables := _later_tables(change, parents[parent], successors)):
            for table in tables:
                if (table, how) not in carried:
                    carried[table, how] = extracted(parsed(change.claims(table)))
                    kept += len(carried[table, how])
            continue
        for claim in change.claims(child):
            texts = claim.excerpt and later.get((parent, claim.excerpt.document))
            if texts and (found := mover.move(claim, *texts)):
                moved = found.claim
                carried[found.source, how].append(moved)
                kept += 1
                if claim.object and claim.keys != moved.keys:
                    described |= zip(claim.keys, moved.keys, strict=True)
                if claim.needs_review and claim.id_in("") != moved.id_in(""):
                    change.move_reviews({claim.id_in(""): moved.id_in("")})
            else:
                lost += 1
    readings = []
    for (source, how), claims in carried.items():
        reading = Reading.extracted(source, how, claims)
        held = change.sources.get(reading.sha256)
        reading.claims = [*dict.fromkeys([*(change.claims(held) if held else ()), *claims])]
        readings.append(reading)
    change.put(readings)
    if keys := {old: new for old, new in described.items() if old != new}:
        change.rekey(keys, but=())
    return Carried(kept, lost)


def _later_tables(change: Change, table: Source, successors: Successors) -> set[Source]:
    """Return a table's corrected version, and the files to which its rows have moved."""
    rows = {claim.subject.key for claim in change.claims(table) if is_prose(claim, PROVENANCE)}
    return {*filter(None, [successors[table]])} | {
        source
        for source, claims in change.added.items()
        if source.paths and any(c.subject.key in rows and is_prose(c, PROVENANCE) for c in claims)
    }


def _later_documents(
    change: Change, successors: Successors
) -> dict[tuple[str, str], tuple[Document, list[Document]]]:
    """Return each document, by its source's id and its own, with those that may hold its words.

    They are the same text in a source that stays, or else its correction and then each new text.
    """

    def documents(source: Source | None) -> list[Document]:
        return documents_in(Cited(c, source) for c in change.claims(source)) if source else []

    earlier = {source: documents(source) for source in successors}
    keys = {document.own.key for own in earlier.values() for document in own}
    elsewhere = {document.id: document for document in documents_in(change.stated(keys))}
    fresh = [d for s in change.added if s.has_rows for d in documents(s) if d.own.key not in keys]
    found = {}
    for source, olds in earlier.items():
        news = documents(successors[source])
        same = elsewhere | {document.id: document for document in news}
        for old in olds:
            found[source.id, old.id] = (
                old,
                [same[old.id]]
                if old.id in same
                else _likeliest_first(old, fresh, successors[source]),
            )
    return found


def _likeliest_first(old: Document, fresh: list[Document], heir: Source | None) -> list[Document]:
    return sorted(fresh, key=lambda new: (new.source != heir, new.own.name != old.own.name))
