"""Answers that were slow to get, kept in a file by a hash of their questions."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path

from findspot.errors import FindspotError


class Memo:
    """A store of answers, by any question that JSON can hold."""

    def __init__(self, store: sqlite3.Connection) -> None:
        self._store = store
        store.execute("CREATE TABLE IF NOT EXISTS answers (question BLOB PRIMARY KEY, answer BLOB)")

    def get(self, question: object) -> bytes | None:
        found = self._store.execute(
            "SELECT answer FROM answers WHERE question = ?", [_key(question)]
        )
        return next((answer for (answer,) in found), None)

    def put(self, question: object, answer: bytes) -> None:
        self.put_all([(question, answer)])

    def put_all(self, answered: Iterable[tuple[object, bytes]]) -> None:
        with self._store:
            rows = [(_key(question), answer) for question, answer in answered]
            self._store.executemany("REPLACE INTO answers VALUES (?, ?)", rows)

    def answers(self) -> list[bytes]:
        return [answer for (answer,) in self._store.execute("SELECT answer FROM answers")]

    def keep_only(self, questions: Iterable[object]) -> None:
        """Erase every other answer, from the disk too."""
        wanted = {*map(_key, questions)}
        others = [
            x for x in self._store.execute("SELECT question FROM answers") if x[0] not in wanted
        ]
        self._store.execute("PRAGMA secure_delete = ON")
        with self._store:
            self._store.executemany("DELETE FROM answers WHERE question = ?", others)


@contextmanager
def opened_memo(path: Path | None) -> Iterator[Memo]:
    """Yield the store in that file or, with no path, one that lasts as long as the block."""
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path or ":memory:", 60)) as store:
            yield Memo(store)
    except sqlite3.Error as error:
        raise FindspotError(
            f"Cannot use the cache {path}: {error}. It is safe to delete."
        ) from error


def _key(question: object) -> bytes:
    return sha256(json.dumps(question, sort_keys=True).encode()).digest()
