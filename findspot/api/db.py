"""The database behind a case."""

from typing import TypedDict

from findspot.case.case import Case
from findspot.case.locks import locked
from findspot.cypher.address import Address
from findspot.errors import Conflict


class ServerStatus(TypedDict):
    """Whether a case's Neo4j server runs, and how other programs connect to it."""

    running: bool
    managed: bool
    """False for the user's own server, which NEO4J_URI selects."""
    uri: str | None
    username: str | None
    database: str | None
    password_file: str | None


def db_start(case: Case) -> ServerStatus:
    """Start the case's Neo4j server, making the case if need be.

    Other calls start the server by themselves. This one is for using Neo4j from another program.

    Returns:
        The server's address and user, and the file that holds its password.

    Example:
        >>> findspot.db_start(case)["uri"]
    """
    case.create()
    case.connect()
    return db_status(case)


def db_stop(case: Case) -> ServerStatus:
    """Stop the case's Neo4j server, once any command that is using it has finished.

    Returns:
        The server's status afterwards.

    Raises:
        Conflict: The case uses your own server, which NEO4J_URI selects.

    Example:
        >>> findspot.db_stop(case)
    """
    if Address.from_environment():
        raise Conflict("NEO4J_URI selects your own server, which Findspot does not stop.")
    case.check()
    with locked(case.folder, writing=True):
        case.close()
        case.server.stop()
    return db_status(case)


def db_status(case: Case) -> ServerStatus:
    """Return whether the case's Neo4j server runs, without starting it.

    Returns:
        The status, with the server's address and user if it runs.

    Example:
        >>> findspot.db_status(case)["running"]
    """
    case.check()
    own = Address.from_environment()
    address = case.connect().address if own else case.server.address()
    return ServerStatus(
        running=address is not None,
        managed=own is None,
        uri=address.uri if address else None,
        username=address.username if address else None,
        database=address.database if address else None,
        password_file=str(case.server.password_file) if address and not own else None,
    )
