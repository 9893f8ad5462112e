"""Adding files to a case."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from findspot import loaders
from findspot.notices import notify
from findspot.record.dates import DateOrder
from findspot.workflows.case import Case
from findspot.workflows.folders import File
from findspot.workflows.sources import Loaded, store


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A load makes millions of tuples and no cycles, and searching them would double its time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def load(
    case: Case,
    *files: File,
    mapping: File | None = None,
    date_order: str | None = None,
    text_column: str | None = None,
) -> Loaded:
    """Add files or folders as sources: all of them, or none if one cannot be read."""
    readings = loaders.read(
        [Path(file) for file in files],
        mapping=Path(mapping) if mapping else None,
        date_order=DateOrder(date_order) if date_order else None,
        text_column=text_column,
        proposals=Path.cwd(),
    )
    for reading in readings:
        for note in reading.notes:
            notify(f"{reading.title}: {note}")
    return store(case, readings)
