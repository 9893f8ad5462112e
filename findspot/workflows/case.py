"""A case: one folder, one database and one lock."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Self

from filelock import FileLock, ReadWriteLock, Timeout

from findspot.cypher import schema
from findspot.cypher.address import Address
from findspot.cypher.database import Database
from findspot.cypher.reader import Reader
from findspot.cypher.server.local import LocalServer
from findspot.cypher.writer import Writer
from findspot.errors import FindspotError
from findspot.progress import step
from findspot.record.keys import digest
from findspot.workflows.folders import File, user_cache
from findspot.workflows.settings import SETTINGS, Settings, read_rules, write_new_case


class Case:
    """Nothing is read, made or started until a workflow needs it."""

    def __init__(self, folder: File = "case") -> None:
        self.folder = Path(folder).resolve()
        self._database: Database | None = None
        self._connecting = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Drop the connection. The server stays up until it is idle."""
        if self._database:
            self._database.close()
        self._database = None

    @property
    def exists(self) -> bool:
        return (self.folder / SETTINGS).is_file()

    @property
    def server(self) -> LocalServer:
        settings = Settings.read(self.folder) if self.exists else Settings("")
        home = self.folder / "neo4j"
        return LocalServer(home, user_cache(), settings.idle_minutes, settings.memory_mb)

    def create(self) -> None:
        """Make the case unless it exists. If it can have no database, no folder is left."""
        if self.exists:
            return
        if self.folder.is_file():
            raise FindspotError(f"{self.folder} is a file, so it cannot be a case's folder.")
        if address := Address.from_environment():
            with closing(Database(address)) as database:
                schema.check_owner(database, None)
        else:
            self.server.install()
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(self.folder / ".set-up.lock"):
            write_new_case(self.folder)

    def connect(self) -> Database:
        settings = Settings.read(self.folder)
        with self._connecting:
            # A server that was stopped meanwhile comes back on another port.
            address = Address.from_environment() or self.server.start()
            if self._database is None or self._database.address != address:
                self.close()
                self._database = self._open(address, settings.id)
            return self._database

    @contextmanager
    def reading(self) -> Iterator[Reader]:
        """The record, whole and unchanging for as long as the block lasts."""
        database = self.connect()
        while True:
            with self.locked(writing=False):
                writer = Writer(database, read_rules(self.folder))
                if not writer.needs_recovery():
                    yield writer.reader
                    return
            with self.writing():
                pass

    @contextmanager
    def writing(self) -> Iterator[Writer]:
        database = self.connect()
        with self.locked(writing=True):
            writer = Writer(database, read_rules(self.folder))
            writer.recover()
            yield writer

    def revision(self, reader: Reader) -> str:
        """Changes whenever the entities or facts do."""
        return digest(reader.rules.fingerprint, *(source.id for source in reader.sources()))

    def _open(self, address: Address, case_id: str) -> Database:
        with ExitStack() as on_failure, FileLock(self.folder / ".set-up.lock"):
            database = on_failure.enter_context(closing(Database(address)))
            schema.adopt(database, case_id)
            on_failure.pop_all()
        return database

    @contextmanager
    def locked(self, *, writing: bool) -> Iterator[None]:
        with closing(ReadWriteLock(self.folder / ".lock", is_singleton=False)) as lock:
            acquire = lock.acquire_write if writing else lock.acquire_read
            if not _acquired(acquire):
                with step("Waiting for another command on this case"):
                    # Short tries, because SQLite's own wait is deaf to Ctrl-C.
                    while not _acquired(acquire):
                        pass
            try:
                yield
            finally:
                lock.release()


def _acquired(acquire: Callable[[float], object]) -> bool:
    try:
        acquire(0.5)
    except Timeout:
        return False
    return True
