"""Adding files to a case."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from findspot import loaders
from findspot.notices import notify
from findspot.record.source import Reading, Source
from findspot.workflows.case import Case
from findspot.workflows.folders import File
from findspot.workflows.sources import Loaded, store

MOST_TITLES = 5


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A load makes millions of tuples and no cycles, and searching them would double its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        # This moves them to the oldest generation, or the first collection would search them all.
        gc.freeze()
        gc.unfreeze()
        if was_enabled:
            gc.enable()


@_collector_paused()
def load(
    case: Case,
    *files: File,
    mapping: File | None = None,
    date_order: str | None = None,
    century: int | None = None,
    text_column: str | None = None,
    format: str | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
) -> Loaded:
    """Add files or folders as sources: all of them, or none if one cannot be read.

    An option that is not given is the one with which that file was last loaded. With `skip_bad`,
    the files that cannot be read are listed and the rest are loaded.
    """
    readings = loaders.read(
        [Path(file) for file in files],
        earlier=loaders.Earlier(held(case), case.place),
        skip_bad=skip_bad,
        proposals=Path.cwd(),
        mapping=Path(mapping) if mapping else None,
        date_order=date_order,
        century=century,
        text_column=text_column,
        format=format,
        delimiter=delimiter,
        encoding=encoding,
    )
    for note in notes_of(readings):
        notify(note)
    return store(case, readings)


def held(case: Case) -> dict[Source, int]:
    """The case's sources with their numbers of claims: none, if it is yet to be made."""
    if not case.exists:
        return {}
    with case.reading() as reader:
        return reader.sources()


def notes_of(readings: Sequence[Reading]) -> list[str]:
    """Each note once, with the files that it is about."""
    titles: dict[str, list[str]] = {}
    for reading in readings:
        for note in dict.fromkeys(reading.notes):
            titles.setdefault(note, []).append(reading.title)
    return [
        f"{', '.join(names[:MOST_TITLES])}"
        f"{f' and {len(names) - MOST_TITLES:,} more' if names[MOST_TITLES:] else ''}: {note}"
        for note, names in titles.items()
    ]
