"""An authority on this machine: a SQLite file with a full-text index of its names."""

import bz2
import gzip
import json
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, Any

from findspot.errors import BadFile
from findspot.identity.authorities import CANDIDATES, Entry
from findspot.identity.authorities.wikibase import entry_of
from findspot.identity.identifiers import Identifier
from findspot.identity.names import PARTICLES, parse_name
from findspot.identity.spelling import sound
from findspot.util.files import atomic_write
from findspot.util.remote import UNREADABLE

OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open}
SCHEMA = """
CREATE TABLE about (title TEXT);
CREATE TABLE entries (entry TEXT);
CREATE TABLE ids (id TEXT, entry INTEGER);
CREATE VIRTUAL TABLE names USING fts5(words, content='');
"""


class Index:
    """An authority in a SQLite file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        [(self.title,)] = self._rows("SELECT title FROM about")

    @classmethod
    def build(cls, path: Path, title: str, entries: Iterable[Entry]) -> None:
        """Write an index. Entries pass through one at a time, so any number fits in memory."""
        with atomic_write(path) as draft, _opened(draft, "rwc") as store, store:
            store.executescript(f"PRAGMA journal_mode = OFF; {SCHEMA}")
            store.execute("INSERT INTO about VALUES (?)", [title])
            for entry in entries:
                _add(store, entry)
            store.execute("CREATE INDEX by_id ON ids (id)")

    def search(self, name: str) -> list[Entry]:
        """Return the entries with all of the name's words, and then those with the rarest."""
        found: dict[str, Entry] = {}
        words = [f'"{word}"' for word in _words([name])]
        for operator in (" AND ", " OR ") if words else ():
            if len(found) < CANDIDATES:
                best = "SELECT rowid FROM names WHERE names MATCH ? ORDER BY rank LIMIT ?"
                hits = self._entries(best, operator.join(words), CANDIDATES)
                found |= {entry.id: entry for entry in hits}
        return [*found.values()][:CANDIDATES]

    def entry(self, id: str) -> Entry | None:
        return next(iter(self._entries("SELECT entry FROM ids WHERE id = ?", id)), None)

    def identified(self, identifier: Identifier) -> Entry | None:
        return self.entry(" ".join(identifier))

    def _entries(self, rows: str, *parameters: object) -> list[Entry]:
        found = self._rows(f"SELECT entry FROM entries WHERE rowid IN ({rows})", *parameters)
        stored = (Entry(*json.loads(text)) for (text,) in found)
        return [entry._replace(ids=[Identifier(*id) for id in entry.ids]) for entry in stored]

    def _rows(self, statement: str, *parameters: object) -> list[Any]:
        with _opened(self.path, "ro") as store:
            return store.execute(statement, parameters).fetchall()


def is_index(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(15) == b"SQLite format 3"


def is_dump(path: Path) -> bool:
    with _dump(path) as file:
        opening = file.read(2**16)
    return opening.lstrip(b"[ \r\n").startswith(b"{") and b'"labels"' in opening


def dumped(path: Path) -> Iterator[Entry]:
    """Yield the entries of a saved reply, or of a dump, which has an entity on each line."""
    with _dump(path) as file:
        if re.match(rb'\s*\{\s*"entities"', file.read(100)):
            file.seek(0)
            try:
                yield from filter(None, map(entry_of, json.load(file)["entities"].values()))
            except UNREADABLE as error:
                raise BadFile(f"{path} is no whole reply of Wikidata's.") from error
            return
        file.seek(0)
        for number, line in enumerate(file, start=1):
            try:
                text = line.strip().removesuffix(b",")
                entry = entry_of(json.loads(text)) if text.strip(b"[]") else None
            except UNREADABLE as error:
                raise BadFile(f"Line {number} of {path} is no Wikidata entity.") from error
            if entry:
                yield entry


@contextmanager
def _dump(path: Path) -> Iterator[IO[bytes]]:
    with OPENERS.get(path.suffix, open)(path, "rb") as file:
        try:
            yield file
        except EOFError as error:
            raise BadFile(f"{path} is cut short. Download it again.") from error


@contextmanager
def _opened(path: Path, mode: str) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True)) as store:
            yield store
    except sqlite3.Error as error:
        raise BadFile(f"Cannot use {path} as an index of an authority: {error}.") from error


def _add(store: sqlite3.Connection, entry: Entry) -> None:
    row = store.execute("INSERT INTO entries VALUES (?)", [json.dumps(entry)]).lastrowid
    words = " ".join(_words([entry.label, *entry.aliases]))
    store.execute("INSERT INTO names (rowid, words) VALUES (?, ?)", [row, words])
    ids = [entry.id, *map(" ".join, entry.ids)]
    store.executemany("INSERT INTO ids VALUES (?, ?)", [(id, row) for id in ids])


def _words(names: Iterable[str]) -> list[str]:
    parses = [parse for name in names for parse in parse_name(name)]
    found = {word for name in parses for word in (*name.words, *name.numerals)} - PARTICLES
    return sorted({word if word.isdigit() else sound(word) for word in found})
