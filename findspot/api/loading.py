"""Adding files to a case."""

import gc
import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from findspot import loaders
from findspot.case.case import Case
from findspot.case.files import File
from findspot.case.planning import Moved, relocated
from findspot.case.sources import Loaded, held, notes_of, sources_named, store
from findspot.errors import FindspotError
from findspot.record.source import Source
from findspot.util.notices import notify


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
    replaces: File | None = None,
) -> Loaded:
    """Add files or folders as sources: all of them, or none if one cannot be read.

    An option that is not given is the one with which that file was last loaded. With `skip_bad`,
    the files that cannot be read are listed and the rest are loaded. `replaces` names the source,
    or the folder, of which this is a corrected version under another name or in another place.
    """
    sources = held(case)
    moved = _moved(case, sources, os.fspath(replaces), files) if replaces else {}
    readings = loaders.read(
        [Path(file) for file in files],
        earlier=loaders.Earlier(relocated(sources, moved), case.place),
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
    return store(case, readings, moved)


def _moved(case: Case, sources: Collection[Source], name: str, files: Sequence[File]) -> Moved:
    if len(files) != 1:
        raise FindspotError("`replaces=…` goes with one file or one folder.")
    new, old = Path(files[0]), Path(name).resolve()
    # The new file may be a source already, and of the same name.
    others = [s for s in sources if s.paths and s.paths != (case.place(new),)]
    moved = {source.sha256: case.place(new) for source in sources_named(case, others, name, others)}
    moved = moved or {
        source.sha256: case.place(new / place.relative_to(old))
        for source in others
        for place in (case.folder / path for path in source.paths)
        if old in place.parents and (new / place.relative_to(old)).exists()
    }
    if not moved:
        raise FindspotError(
            f"“{name}” is no other source, nor a folder whose files are in {new}. "
            "`findspot.sources` lists them."
        )
    return moved
