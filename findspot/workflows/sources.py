"""Storing sources, listing them and taking them back."""

import os
from collections.abc import Iterable, Sequence
from typing import TypedDict

from findspot.cypher.writer import Writer
from findspot.errors import FindspotError
from findspot.hashes import has_sha256
from findspot.record.claim import Claim
from findspot.record.decision import Decision
from findspot.record.keys import fold
from findspot.record.source import Reading, Source
from findspot.workflows.case import Case
from findspot.workflows.folders import File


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


def store(case: Case, readings: Sequence[Reading]) -> Loaded:
    case.create()
    for reading in readings:
        reading.path = reading.path and case.place(reading.path)
    with case.writing() as writer:
        return store_with(case, writer, readings)


def store_with(
    case: Case, writer: Writer, readings: Sequence[Reading], decisions: Sequence[Decision] = ()
) -> Loaded:
    """A reading of no file that has no claims left takes its earlier version away."""
    arriving = [(reading.source(), reading.claims) for reading in readings if reading.claims]
    emptied = {reading.sha256 for reading in readings if not reading.claims and not reading.path}
    before = writer.reader.sources()
    kept = (source for source in before if source.sha256 not in emptied)
    after = _sources_after(case, kept, (source for source, _ in arriving))
    held = {source.id for source in before}
    new: dict[Source, Sequence[Claim]] = {
        after[source.id]: claims for source, claims in arriving if source.id in after.keys() - held
    }
    dropped = [source for source in before if source.id not in after]
    moved = [source for source in after.values() if source.id in held and source not in before]
    entities = writer.change(new, update=moved, drop=dropped, decisions=decisions)
    return Loaded(
        claims=sum(map(len, new.values())),
        entities=entities,
        replaced=sum(before[source] for source in dropped),
        rejected=rejected_rows(readings),
    )


def rejected_rows(readings: Iterable[Reading]) -> list[RejectedRow]:
    return [
        RejectedRow(source=reading.title, locator=locator, reason=reason)
        for reading in readings
        for locator, reason in reading.rejected
    ]


def sources(case: Case) -> list[SourceRow]:
    """The case's sources, by title."""
    with case.reading() as reader:
        return [_row(case, source, claims) for source, claims in reader.sources().items()]


def withdraw(case: Case, source: File) -> SourceRow:
    """Take back one source, named by its id, title or path, and all extracted from it."""
    with case.writing() as writer:
        held = writer.reader.sources()
        found = _named(case, held, os.fspath(source))
        writer.change(drop=[found, *(other for other in held if other.origin == found.id)])
    return _row(case, found, held[found])


def _sources_after(
    case: Case, before: Iterable[Source], arriving: Iterable[Source]
) -> dict[str, Source]:
    """Sources are known by their bytes first, and then by their path."""
    after = {source.id: source for source in before}
    for new in arriving:
        for old in list(after.values()):
            if old.sha256 == new.sha256:
                # Read in another way, as with a corrected mapping, the same bytes replace it.
                del after[old.id]
                paths = tuple(sorted({*old.paths, *new.paths}))
                new = (old if old.id == new.id else new)._replace(paths=paths, options=new.options)
            elif set(old.paths) & set(new.paths):
                # A copy of the old bytes that was loaded from elsewhere still speaks for them.
                copies = tuple(
                    path for path in old.paths if has_sha256(case.folder / path, old.sha256)
                )
                del after[old.id]
                if copies:
                    after[old.id] = old._replace(paths=copies)
        after[new.id] = new
    return {id: source for id, source in after.items() if (source.origin or id) in after}


def _named(case: Case, held: Iterable[Source], name: str) -> Source:
    by_id = [source for source in held if source.id == name]
    by_title = [source for source in held if fold(source.title) == fold(name)]
    by_path = [source for source in held if case.place(name) in source.paths]
    found = by_id or by_title or by_path
    if not found:
        raise FindspotError(f"No source is called “{name}”. `findspot sources` lists them.")
    if len(found) > 1:
        choices = "; ".join(f"{source.id} ({', '.join(source.paths)})" for source in found)
        raise FindspotError(f"Several sources are called “{name}”. Give one's id: {choices}.")
    return found[0]


def _row(case: Case, source: Source, claims: int) -> SourceRow:
    id, title, sha256, paths, *_ = source
    files = [str(case.folder / path) for path in paths]
    return SourceRow(id=id, title=title, claims=claims, sha256=sha256, paths=files)
