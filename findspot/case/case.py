"""A case: one folder, one database and one lock."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Self

from filelock import FileLock

from findspot.case.cache import RecordCache, ScopedClaims
from findspot.case.files import (
    SET_UP_LOCK,
    SETTINGS,
    STORE,
    UPLOADS,
    File,
    Settings,
    check_links,
    read_rules,
    user_cache,
    write_new_case,
)
from findspot.case.locks import locked
from findspot.case.models import ModelStore
from findspot.case.picture_store import PictureStore
from findspot.case.scopes import with_known_sources
from findspot.cypher import schema
from findspot.cypher.address import Address
from findspot.cypher.database import Database
from findspot.cypher.reader import Reader
from findspot.cypher.server.local import LocalServer
from findspot.cypher.writer import Writer
from findspot.errors import BadArgument, Conflict, FindspotError, StoreFailed
from findspot.record.keys import digest
from findspot.record.rules import Rules
from findspot.record.scope import Scope
from findspot.util.words import count


class Case:
    """One investigation: a folder with its database and its models. Every call takes one first.

    Nothing is read, made or started until a call needs it. Use it in a `with` block, or `close`
    it, to free the memory that it holds.

    Args:
        folder: Where the case is, or is to be made by the first `load`.

    Example:
        >>> case = findspot.Case("varro")
    """

    def __init__(self, folder: File = "case") -> None:
        self.folder = Path(folder).resolve()
        self.models, self.pictures = ModelStore(self.folder), PictureStore(self.folder)
        self._database: Database | None = None
        self._record: RecordCache | None = None
        self._connecting = threading.Lock()

    def __repr__(self) -> str:
        parts = ["trained" if self.models.has_models else "not trained"]
        # Showing a case must neither start its server nor wait for another command.
        with suppress(FindspotError):
            if held := self._database and Reader(self._database, Rules()).sources():
                parts[:0] = [
                    f"{count(sum(held.values()), 'claim')} from {count(len(held), 'source')}"
                ]
        return f"<Case {str(self.folder)!r}: {', '.join(parts) if self.exists else 'not made yet'}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Drop the connection and free what is cached. The server stays up until it is idle."""
        if self._database:
            self._database.close()
        self._database = self._record = None
        self.models.forget()
        self.pictures.in_memory.clear()

    @property
    def exists(self) -> bool:
        return (self.folder / SETTINGS).is_file()

    def check(self) -> Settings:
        """Return the settings, after checking that this is a case and is safe to open."""
        if self._database is None:
            check_links(self.folder)
        return Settings.read(self.folder)

    @property
    def server(self) -> LocalServer:
        settings = self.check() if self.exists else Settings("")
        home = self.folder / STORE
        return LocalServer(home, user_cache(), settings.idle_minutes, settings.memory_mb)

    def create(self) -> None:
        """Make the case unless it exists. If it can have no database, no folder is left."""
        if self.exists:
            return
        if self.folder.is_file():
            raise BadArgument(f"{self.folder} is a file, so it cannot be a case's folder.")
        if self.server.is_someone_elses:
            raise Conflict(
                f"{self.server.home} is not Findspot's, and a case here would overwrite it. "
                "Give the case a folder of its own."
            )
        if address := Address.from_environment():
            with closing(Database(address)) as database:
                schema.check_owner(database, None)
        else:
            self.server.install()
        check_links(self.folder)
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self.folder / SET_UP_LOCK):
            write_new_case(self.folder)

    def connect(self) -> Database:
        """Return the connection, starting the case's server if need be."""
        settings = self.check()
        with self._connecting, self._failing_cleanly():
            # A server that was stopped meanwhile comes back on another port.
            address = Address.from_environment() or self.server.start()
            if self._database is None or self._database.address != address:
                self.close()
                self._database = self._open(address, settings.id)
            return self._database

    @contextmanager
    def reading(self) -> Iterator[Reader]:
        """Hold the case for reading, so that it is whole and unchanging while the block lasts."""
        while True:
            with self._turn(writing=False) as writer:
                if not (writer.needs_recovery() or self.models.has_unpublished):
                    yield writer.reader
                    return
            with self.writing():
                pass

    @contextmanager
    def writing(self) -> Iterator[Writer]:
        """Hold the case for writing, once anything that was interrupted is cleared up."""
        with self._turn(writing=True) as writer:
            writer.recover()
            if self.models.has_unpublished:
                self.models.publish(writer.database)
            yield writer

    def record(self, reader: Reader | None = None) -> RecordCache:
        """Return the whole record in memory, for work that needs all of it."""
        if reader is None:
            with self.reading() as own:
                return self.record(own)
        self._record = (self._record or RecordCache([], [], reader.rules)).updated(reader)
        return self._record

    def view(self, reader: Reader, scope: Scope | None = None) -> ScopedClaims:
        """Return the whole record as a scope sees it."""
        return self.record(reader).view(with_known_sources(scope or Scope(), reader))

    def revision(self, reader: Reader) -> str:
        """Return a hash that changes whenever the entities or facts do."""
        return digest(reader.rules.fingerprint, *(source.id for source in reader.sources()))

    def place(self, file: File) -> str:
        """Return a file's path as a source keeps it: for an upload, within the case."""
        path = Path(file).resolve()
        archives = (folder for folder in reversed(path.parents) if folder.suffix.lower() == ".zip")
        is_upload = self.folder / UPLOADS in (each.parent for each in (path, *archives))
        return path.relative_to(self.folder).as_posix() if is_upload else str(path)

    @contextmanager
    def _turn(self, *, writing: bool) -> Iterator[Writer]:
        self.connect()
        with locked(self.folder, writing=writing):
            # The command that was waited for may have stopped the server, or lost it.
            database = self.connect()
            with self._failing_cleanly():
                yield Writer(database, read_rules(self.folder))

    def _open(self, address: Address, case_id: str) -> Database:
        with ExitStack() as on_failure, FileLock(self.folder / SET_UP_LOCK):
            database = on_failure.enter_context(closing(Database(address)))
            schema.adopt(database, case_id)
            on_failure.pop_all()
        return database

    @contextmanager
    def _failing_cleanly(self) -> Iterator[None]:
        try:
            yield
        except StoreFailed as error:
            if Address.from_environment():
                raise
            # A store that could not write must write no more, and serves again once restarted.
            self.server.stop(patience=0)
            self.server.check_space()
            raise StoreFailed(
                f"{error} Run the command again: any unfinished change is undone first. "
                f"The server's logs are in {self.server.home}."
            ) from error
