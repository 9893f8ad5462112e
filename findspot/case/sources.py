"""Storing sources, and finding one by its name."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import TypedDict

from findspot.case.case import Case
from findspot.case.files import UPLOADS, WITHDRAWN_UPLOADS
from findspot.case.log import LOADED, log
from findspot.case.orphans import say_orphaned
from findspot.case.picture_store import with_earlier_pictures
from findspot.case.planning import UNMOVED, Moved, planned
from findspot.case.rejections import noticing_overruled
from findspot.cypher.reader import Reader
from findspot.cypher.writer import Writer
from findspot.errors import Ambiguous
from findspot.record.keys import fold
from findspot.record.source import Reading, Source
from findspot.util.files import archive_of, has_sha256, is_archive, sha256_of
from findspot.util.notices import held_back, notify
from findspot.util.words import first_of


class RejectedRow(TypedDict):
    """A row, or a cell of one, that was not loaded."""

    source: str
    locator: str
    reason: str


class Loaded(TypedDict):
    """What a load added and replaced, and the rows that it could not read."""

    claims: int
    entities: int
    replaced: int
    """Claims of earlier versions of these files, now gone."""
    rejected: list[RejectedRow]


def store(case: Case, readings: Sequence[Reading], moved: Moved = UNMOVED) -> Loaded:
    """Store the readings, making the case if need be."""
    case.create()
    for reading in readings:
        reading.path = reading.path and case.place(reading.path)
    with case.writing() as writer:
        return store_with(case, writer, readings, moved)


def store_with(
    case: Case, writer: Writer, readings: Sequence[Reading], moved: Moved = UNMOVED
) -> Loaded:
    """Store the readings in place of their earlier versions. One with no claims takes that away."""
    readings = with_earlier_pictures(writer.reader, readings, moved)
    change = planned(case, writer.reader, readings, moved)
    case.pictures.keep(readings)
    if change.is_renumbering and case.models.has_models:
        case.models.discard()
        notify("The models knew these rows by their old ids. Train again, with `findspot.train`.")
    with noticing_overruled(writer):
        entities = change.commit(writer)
    log(case, LOADED, {source: len(claims) for source, claims in change.added.items()})
    if change.dropped:
        say_orphaned(writer.reader)
        case.pictures.sweep(writer.reader)
    return Loaded(
        claims=sum(map(len, change.added.values())),
        entities=entities,
        replaced=sum(change.dropped.values()),
        rejected=rejected_rows(readings),
    )


def replaced_by(
    case: Case, reader: Reader, readings: Sequence[Reading], moved: Moved
) -> dict[Source, int]:
    """Return the sources that these readings would replace, with their numbers of claims."""
    with held_back():
        return planned(case, reader, readings, moved).dropped


def rejected_rows(readings: Iterable[Reading]) -> list[RejectedRow]:
    """Return the rows of these readings that were not loaded."""
    return [
        RejectedRow(source=reading.title, locator=locator, reason=reason)
        for reading in readings
        for locator, reason in reading.rejected
    ]


def sources_named(
    case: Case, held: Collection[Source], name: str, titled: Iterable[Source]
) -> list[Source]:
    """Return the one source, if any, with this id, or this title among `titled`, or this path."""
    place = case.place(name)
    found = (
        [source for source in held if source.id == name]
        or [source for source in titled if fold(name) in _names_of(source)]
        or [source for source in held if place in source.paths]
    )
    if len(found) > 1:
        choices = "; ".join(f"{source.id} ({', '.join(source.paths)})" for source in found)
        raise Ambiguous(f"Several sources are called “{name}”. Give one's id: {choices}.")
    return found


def title_meant(held: Iterable[Source], name: str) -> str:
    """Return the title of the loaded file that a name means, or else the name of another work."""
    titles = sorted({own.title for own in held if own.paths and fold(name) in _names_of(own)})
    if titles[1:]:
        raise Ambiguous(f"Several files are called “{name}”. Give one of: {first_of(titles, 5)}.")
    return titles[0] if titles else name


def _names_of(source: Source) -> set[str]:
    """Return its title, and the bare name of its file, which may mean a namesake as well."""
    name = source.title.rpartition("/")[2] if source.paths else source.title
    return {fold(source.title), fold(name)}


def set_uploads_aside(case: Case, gone: Iterable[Source]) -> None:
    """Move these sources' uploads to where no backup takes them.

    They are not deleted, since an upload may be the user's only copy.
    """
    for source in gone:
        for upload in (case.folder / path for path in source.paths):
            if upload.parent == case.folder / UPLOADS and has_sha256(upload, source.sha256):
                set_aside(case, upload, source.id)


def set_archives_aside(case: Case, gone: Iterable[Source], staying: Iterable[Source]) -> None:
    """Do the same for each uploaded archive of which no source stays, and name the others."""

    def archives(sources: Iterable[Source]) -> set[Path]:
        paths = (case.folder / path for source in sources for path in source.paths)
        files = {archive_of(path) or path for path in paths}
        return {file for file in files if file.parent == case.folder / UPLOADS and is_archive(file)}

    needed = archives(staying)
    for archive in sorted(archives(gone)):
        if archive in needed:
            notify(f"The upload {archive.name} has other sources, so backups still hold all of it.")
        else:
            set_aside(case, archive)


def set_aside(case: Case, upload: Path, folder: str = "") -> None:
    """Move an upload to a folder of its own among the withdrawn ones."""
    aside = case.folder / WITHDRAWN_UPLOADS / (folder or sha256_of(upload)[:20])
    aside.mkdir(parents=True, exist_ok=True)
    upload.replace(aside / upload.name)


MAX_TITLES = 5


def held(case: Case) -> dict[Source, int]:
    """Return the case's sources with their numbers of claims: none, if it is yet to be made."""
    if not case.exists:
        return {}
    with case.reading() as reader:
        return reader.sources()


def notes_of(readings: Sequence[Reading]) -> list[str]:
    """Return each note once, with the files that it is about."""
    titles: dict[str, list[str]] = {}
    for reading in readings:
        for note in dict.fromkeys(reading.notes):
            titles.setdefault(note, []).append(reading.title)
    return [f"{first_of(names, MAX_TITLES)}: {note}" for note, names in titles.items()]
