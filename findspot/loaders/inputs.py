"""A file on its way through a load: its options, its tables, and what went wrong."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from findspot.errors import FindspotError
from findspot.loaders import formats
from findspot.loaders.tables.table import Grid
from findspot.loaders.text import is_unicode
from findspot.record.source import LoadOptions, Reading, Source
from findspot.util.limits import file_bytes


class MappingNeeded(FindspotError):
    """A table is not triples, and no mapping says what its columns mean."""


class Earlier:
    """The sources that a case already has, found by a file's bytes or its place."""

    def __init__(self, sources: Iterable[Source] = (), place: Callable[[Path], str] = str) -> None:
        self.sources = files = [source for source in sources if source.paths]
        self._place = place
        self._by_bytes = {source.sha256: source for source in files}
        self._by_place = {path: source for source in files for path in source.paths}

    def at(self, path: Path) -> Source | None:
        return self._by_place.get(self._place(path)) if self._by_place else None

    def of(self, path: Path, sha256: str) -> Source | None:
        return self._by_bytes.get(sha256) or self.at(path)


@dataclass(eq=False)
class Input:
    path: Path
    is_named: bool
    """Whether the user named it, and not just its folder."""
    reading: Reading
    earlier: Source | None = None
    sheets: list["Sheet"] = field(default_factory=list)
    error: FindspotError | None = None
    is_mail: bool = False

    @property
    def has_lost_tables(self) -> bool:
        """Whether it is empty or damaged, so that an option meant for it finds nothing."""
        return formats.is_data(self.path) and not (self.sheets or self.reading.claims)

    @contextmanager
    def failing(self) -> Iterator[None]:
        """Keeps the first error, so that the other files are still read."""
        try:
            yield
        except OSError as error:
            cause = f"Cannot read {error.filename or self.path}: {error.strerror}."
            self.error = self.error or FindspotError(cause)
        except FindspotError as error:
            self.error = self.error or error

    def parse(self, given: LoadOptions, earlier: Earlier) -> None:
        """Read its tables. An option that is not given is the one that it was last loaded with."""
        data, reading = file_bytes(self.path), self.reading
        reading.sha256 = hashlib.sha256(data).hexdigest()
        self.earlier = earlier.of(self.path, reading.sha256)
        if self.earlier and self.earlier.sha256 == reading.sha256:
            # A renamed copy is read just as its original was, unless its suffix says otherwise.
            is_alike = formats.suffix_of(PurePath(self.earlier.title)) == formats.suffix_of(
                self.path
            )
            reading.title = self.earlier.title if is_alike else reading.title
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
        self.sheets = [Sheet(self, g) for g in formats.parse(data, reading, as_table=as_table)]


@dataclass(eq=False)
class Sheet:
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
    return [sheet for file in files if not file.error for sheet in file.sheets if not sheet.is_read]


def _still_fitting(earlier: Source, reading: Reading, data: bytes) -> LoadOptions:
    """Its options, less those that a corrected file was plainly not saved with."""
    kept = earlier.options
    if earlier.sha256 == reading.sha256:
        return kept
    if kept.encoding and is_unicode(data):
        kept = kept._replace(encoding=None)
    if kept.delimiter and kept.delimiter.isascii() and kept.delimiter.encode() not in data:
        kept = kept._replace(delimiter=None)
    return kept
