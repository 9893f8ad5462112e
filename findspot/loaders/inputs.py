"""A file on its way through a load: its options, its tables, and what went wrong."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from os.path import realpath
from pathlib import Path, PurePath
from typing import NamedTuple

from findspot.errors import BadFile, FindspotError
from findspot.loaders.archives import Contents
from findspot.loaders.formats import DataFormat, is_data, parse, suffix_of
from findspot.loaders.tables.table import Grid
from findspot.loaders.text import is_unicode
from findspot.record.pictures import picture_of
from findspot.record.source import LoadOptions, Reading, Source


class MappingNeeded(BadFile):
    """A table is not triples, and no mapping says what its columns mean."""


class EarlierSources:
    """The sources that a case already has, found by a file's bytes or its place."""

    def __init__(
        self, sources: Iterable[Source] = (), place: Callable[[Path], str] = realpath
    ) -> None:
        self.sources = files = [source for source in sources if source.paths]
        self.place = place
        self._by_bytes = {source.sha256: source for source in files}
        self._by_place = {path: source for source in files for path in source.paths}

    def at(self, path: Path) -> Source | None:
        return self._by_place.get(self.place(path)) if self._by_place else None

    def of(self, path: Path, sha256: str) -> Source | None:
        return self._by_bytes.get(sha256) or self.at(path)


class Frame(NamedTuple):
    """A table from memory, which is loaded as if it were the file `data` at `path`."""

    title: str
    path: Path
    data: bytes
    grid: Grid


@dataclass(eq=False)
class Input:
    """A file or a DataFrame of a load, with its reading so far."""

    path: Path
    is_named: bool
    """Whether the user named it, and not just its folder."""
    reading: Reading
    earlier: Source | None = None
    sheets: list["Sheet"] = field(default_factory=list)
    error: FindspotError | None = None
    is_mail: bool = False
    frame: Frame | None = None

    def __str__(self) -> str:
        return f"the DataFrame “{self.frame.title}”" if self.frame else str(self.path)

    @property
    def has_lost_tables(self) -> bool:
        """Whether it is empty or damaged, so that an option meant for it finds nothing."""
        return is_data(self.path) and not (self.sheets or self.reading.claims)

    @contextmanager
    def failing(self) -> Iterator[None]:
        """Keep the block's error as the file's first, so that the other files are still read."""
        try:
            yield
        except OSError as error:
            cause = f"Cannot read {error.filename or self.path}: {error.strerror}."
            self.error = self.error or BadFile(cause)
        except FindspotError as error:
            self.error = self.error or error

    def parse(self, given: LoadOptions, earlier: EarlierSources, contents: Contents) -> None:
        """Read its tables. An option that is not given is the one that it was last loaded with."""
        frame, reading = self.frame, self.reading
        data = frame.data if frame else contents.read(self.path)
        reading.sha256 = hashlib.sha256(data).hexdigest()
        self.earlier = earlier.of(self.path, reading.sha256)
        # A renamed copy is read just as its original was, unless its suffix says otherwise.
        original = self.earlier if self.earlier and self.earlier.sha256 == reading.sha256 else None
        if original and suffix_of(PurePath(original.title)) == suffix_of(self.path):
            reading.title = original.title
        kept = _still_fitting(self.earlier, reading, data) if self.earlier else LoadOptions()
        if given.text_column:
            kept = kept._replace(mapping=None)
        # What a new mapping says counts for more than what was said before it.
        for name in re.findall(r"(?m)^ *(date_order|century) *=", given.mapping or ""):
            kept = kept._replace(**{name: None})
        # A mapping that is given for the whole load is tried first, but may be another file's.
        own = given._replace(mapping=reading.options.mapping)
        reading.options = kept._replace(
            **{name: value for name, value in own._asdict().items() if value is not None}
        )
        said = [kept, reading.options, given] if self.is_named else [kept]
        as_table = any(each.mapping or each.text_column or each.delimiter for each in said)
        format = DataFormat((), lambda *_: [frame.grid]) if frame else None
        grids = parse(data, reading, as_table=as_table, format=format)
        if any(own and own[0] == reading.sha256 for own in map(picture_of, reading.claims[:2])):
            reading.pictures[reading.sha256] = self.path.resolve()
        self.sheets = [Sheet(self, grid) for grid in grids]


@dataclass(eq=False)
class Sheet:
    """One table of a file, and whether anything has read it yet."""

    file: Input
    grid: Grid
    is_read: bool = False
    is_mapped: bool = False
    misfit: FindspotError | None = None

    @property
    def name(self) -> str:
        """What a mapping of several sheets calls it."""
        return self.grid.sheet or self.file.path.stem


def unread(files: Iterable[Input]) -> list[Sheet]:
    """Return the tables that nothing has read yet, in the files that have not failed."""
    return [sheet for file in files if not file.error for sheet in file.sheets if not sheet.is_read]


def _still_fitting(earlier: Source, reading: Reading, data: bytes) -> LoadOptions:
    """Return a source's options, less those that its corrected file was plainly not saved with."""
    kept = earlier.options
    if earlier.sha256 == reading.sha256:
        return kept
    if kept.encoding and is_unicode(data):
        kept = kept._replace(encoding=None)
    if kept.delimiter and kept.delimiter.isascii() and kept.delimiter.encode() not in data:
        kept = kept._replace(delimiter=None)
    return kept
