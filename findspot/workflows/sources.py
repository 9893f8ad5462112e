"""Storing sources, and listing them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypedDict

from findspot.cypher.reader import Reader
from findspot.cypher.writer import Writer
from findspot.hashes import has_sha256
from findspot.notices import held_back, notify
from findspot.record.claim import Claim
from findspot.record.contents import cited_in
from findspot.record.copies import without_copies
from findspot.record.source import Reading, Source
from findspot.workflows.case import Case
from findspot.workflows.changes import Change
from findspot.workflows.orphans import say_orphaned
from findspot.workflows.replacing import carry_extractions, follow_corrected_rows
from findspot.workflows.wording import count


class RejectedRow(TypedDict):
    source: str
    locator: str
    reason: str


class Loaded(TypedDict):
    claims: int
    entities: int
    replaced: int
    """Claims of earlier versions of these files, now gone."""
    rejected: list[RejectedRow]


class SourceRow(TypedDict):
    id: str
    title: str
    claims: int
    sha256: str
    paths: list[str]


def sources(case: Case) -> list[SourceRow]:
    """The case's sources, by title."""
    with case.reading() as reader:
        return [source_row(case, source, claims) for source, claims in reader.sources().items()]


def store(case: Case, readings: Sequence[Reading]) -> Loaded:
    case.create()
    for reading in readings:
        reading.path = reading.path and case.place(reading.path)
    with case.writing() as writer:
        return store_with(case, writer, readings)


def store_with(case: Case, writer: Writer, readings: Sequence[Reading]) -> Loaded:
    """Store the readings in place of their earlier versions. One with no claims takes that away."""
    change = _planned(case, writer.reader, readings)
    entities = change.commit(writer)
    if change.dropped:
        say_orphaned(writer.reader)
    return Loaded(
        claims=sum(map(len, change.added.values())),
        entities=entities,
        replaced=sum(change.dropped.values()),
        rejected=rejected_rows(readings),
    )


def replaced_by(case: Case, reader: Reader, readings: Sequence[Reading]) -> dict[Source, int]:
    """The sources that storing these readings would replace, with their numbers of claims."""
    with held_back():
        return _planned(case, reader, readings).dropped


def rejected_rows(readings: Iterable[Reading]) -> list[RejectedRow]:
    return [
        RejectedRow(source=reading.title, locator=locator, reason=reason)
        for reading in readings
        for locator, reason in reading.rejected
    ]


def source_row(case: Case, source: Source, claims: int) -> SourceRow:
    files = [str(case.folder / path) for path in source.paths]
    return SourceRow(
        id=source.id, title=source.title, claims=claims, sha256=source.sha256, paths=files
    )


def copies_of(case: Case, source: Source, leaving: Iterable[str]) -> tuple[str, ...]:
    """The other places that still hold a source's bytes, and so still speak for it."""
    others = sorted({*source.paths}.difference(leaving))
    return tuple(path for path in others if has_sha256(case.folder / path, source.sha256))


def _planned(case: Case, reader: Reader, readings: Sequence[Reading]) -> Change:
    """Sources are known by their bytes first, and then by their paths."""
    change = Change(reader)
    change.put(readings)
    arriving = {reading.path: reading.sha256 for reading in readings if reading.path}
    heirs = {source.sha256: source.sha256 for source in change.before}
    for source in [*change.sources.values()]:
        if leaving := [p for p in source.paths if arriving.get(p, source.sha256) != source.sha256]:
            staying = [path for path in source.paths if arriving.get(path) == source.sha256]
            if paths := {*staying, *copies_of(case, source, leaving)}:
                change.sources[source.sha256] = source._replace(paths=tuple(sorted(paths)))
            else:
                change.remove(source)
                heirs[source.sha256] = arriving[leaving[0]]
    _drop_copied_claims(change)
    successors = {old: change.sources.get(heirs[old.sha256]) for old in change.dropped}
    kept, lost = carry_extractions(change, successors)
    if kept:
        notify(f"Kept {count(kept, 'claim')} that had been extracted from these files' texts.")
    if lost:
        notify(
            f"{count(lost, 'extracted claim')} went, as the words behind them have changed. "
            "`findspot extract` reads the new text."
        )
    follow_corrected_rows(change, successors)
    return change


def _drop_copied_claims(change: Change) -> None:
    """An export must not corroborate the sources that it was made from, whichever came first."""
    exports = [source for source in change.sources.values() if source.is_export]
    added = change.added
    # Of two exports, the one that the case already has keeps the claims that they share.
    for export in sorted(exports, key=lambda source: source not in added) if added else ():
        claims = change.claims(export)
        # A colleague's merges change the keys, so any claim of the case may be the original.
        held = change.stated() if export in added else cited_in(added)
        others = [cited for cited in held if cited.source.id != export.id]
        new = without_copies(claims, (c for c in others if c.source.sha256 in change.sources))
        if export in added:
            _say_differences(export, new, {cited.source for cited in others})
        if len(new) == len(claims):
            continue
        notify(
            f"{export.title} is an export, and {len(claims) - len(new):,} of its claims repeat "
            "their first sources, which the case has. They count once, and go if those do."
        )
        old = next((source for source in change.before if source.sha256 == export.sha256), None)
        if old and Counter(change.claims(old)) == Counter(new):
            change.sources[export.sha256] = export._replace(id=old.id)
        else:
            change.rewrite(export, new)


def _say_differences(export: Source, new: Iterable[Claim], held: Iterable[Source]) -> None:
    titles = {source.title for source in held if source.paths}
    cited = Counter((claim.citation or "").rpartition(", ")[0] for claim in new)
    for title in sorted(titles & cited.keys()):
        notify(
            f"{export.title} has {count(cited[title], 'claim')} from {title} that yours lacks. "
            "If it was made before you corrected that file, withdraw it."
        )
