"""A read transaction that cannot outlast its time, nor fill the client's memory.

Neo4j looks at its time limit only between rows, and its driver takes a row of any size.
"""

import logging
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import neo4j
from neo4j.exceptions import DriverError, Neo4jError

from findspot.cypher.database import Database, Row, statements
from findspot.errors import FindspotError

ROW_BYTES = 8 * 2**20
# The server has this long to end a query by itself.
GRACE_SECONDS = 1.5
TOO_LARGE = (
    "The result is too large: {}. Return fewer rows or shorter lists, "
    "as with LIMIT or collect(x)[..10]."
)
NO_MEMORY = "The query needs more memory than the server has. Narrow it, or add a LIMIT."

# The driver logs each of the server's warnings raw, and the console words those that matter.
# A program that wants them sets this logger's level.
if not (_notifications := logging.getLogger("neo4j.notifications")).level:
    _notifications.setLevel(logging.ERROR)


class Runaway(FindspotError):
    """A query was given up, and the server is still at work on it."""


class BoundedTransaction:
    """A transaction's results, each row of which must arrive in time and within `ROW_BYTES`."""

    def __init__(self, transaction: neo4j.Transaction) -> None:
        self.transaction, self.allowance = transaction, ROW_BYTES

    def run(self, cypher: str, parameters: Row) -> neo4j.Result:
        self.allowance = ROW_BYTES
        return self.transaction.run(cypher, parameters)

    def records(self, result: neo4j.Result) -> Iterator[neo4j.Record]:
        for record in result:
            self.allowance = ROW_BYTES
            yield record


@contextmanager
def bounded(database: Database, seconds: float) -> Iterator[BoundedTransaction]:
    """Open a read transaction whose limits of time and size end in clear errors."""
    mark, deadline = {"findspot_query": uuid.uuid4().hex}, time.monotonic() + seconds
    late = f"The query ran past its time limit of {seconds:g} seconds."
    try:
        with _transaction(database, seconds, mark) as reading:
            yield reading
    except Neo4jError as error:
        if "TransactionTimedOut" in (error.code or ""):
            raise FindspotError(late) from error
        if "OutOfMemory" in (error.code or ""):
            raise FindspotError(NO_MEMORY) from error
        raise
    except DriverError as error:
        if isinstance(error.__cause__, _Overdrawn):
            reason = TOO_LARGE.format(f"one row is over {ROW_BYTES >> 20} MB")
        elif time.monotonic() >= deadline:
            reason = late
        else:
            raise
        raise (FindspotError if _has_ended(database, mark) else Runaway)(reason) from error


class _Overdrawn(OSError):
    """A row is too large. The driver takes this for a broken connection, and drops it."""


@contextmanager
def _transaction(database: Database, seconds: float, mark: Row) -> Iterator[BoundedTransaction]:
    with database.session(
        default_access_mode=neo4j.READ_ACCESS,
        notifications_min_severity="WARNING",
        connection_acquisition_timeout=seconds + GRACE_SECONDS,
    ) as session:
        reading = BoundedTransaction(session.begin_transaction(mark, seconds))
        # The driver has no public way to limit what it reads.
        socket = session._connection.socket  # type: ignore[union-attr]
        receive = socket.recv_into

        def metered(buffer: Any, size: int) -> int:
            if reading.allowance < size:
                raise _Overdrawn
            reading.allowance -= (received := int(receive(buffer, size)))
            return received

        socket.recv_into = metered
        socket.set_read_deadline(seconds + GRACE_SECONDS)
        try:
            yield reading
        finally:
            # Rows that nobody wants may still be on their way, and too many end the connection.
            with suppress(DriverError, Neo4jError):
                reading.transaction.close()
            del socket.recv_into
            socket.set_read_deadline(None)


def _has_ended(database: Database, mark: Row) -> bool:
    deadline = time.monotonic() + GRACE_SECONDS
    with suppress(DriverError, Neo4jError):
        while time.monotonic() < deadline:
            with _transaction(database, GRACE_SECONDS, {}) as reading:
                if not [*reading.run(statements()["transactions_marked"], {"mark": mark})]:
                    return True
            time.sleep(0.1)
    return False
