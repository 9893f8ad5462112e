"""Commands on one case take turns. The system frees a killed command's lock, so none goes stale."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import ReadWriteLock, Timeout

from findspot.case.files import LOCK
from findspot.errors import FindspotError
from findspot.util.progress import Wait, step

WAITING = Wait("Waiting for another command on this case")


@contextmanager
def locked(folder: Path, *, writing: bool) -> Iterator[None]:
    """Many may read, or one may write."""
    path = folder / LOCK
    with closing(ReadWriteLock(path, is_singleton=False)) as lock:
        acquire = lock.acquire_write if writing else lock.acquire_read
        if not _acquired(acquire, path):
            with step(WAITING):
                # Short tries, because SQLite's own wait is deaf to Ctrl-C.
                while not _acquired(acquire, path):
                    pass
        try:
            yield
        finally:
            lock.release()


def _acquired(acquire: Callable[[float], object], path: Path) -> bool:
    try:
        acquire(0.5)
    except Timeout:
        return False
    except sqlite3.Error as error:
        if error.sqlite_errorname != "SQLITE_NOTADB" or not path.stat().st_size:
            raise FindspotError(f"Cannot lock {path}: {error}.") from error
        # The lock is on the file and not in it, so whatever it holds can go.
        os.truncate(path, 0)
        return False
    return True
