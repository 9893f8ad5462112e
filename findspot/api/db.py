"""The database behind a case."""

from typing import TypedDict

from findspot.case.case import Case
from findspot.case.locks import locked
from findspot.cypher.address import Address
from findspot.errors import FindspotError


class ServerStatus(TypedDict):
    running: bool
    managed: bool
    """False for the user's own server, which NEO4J_URI selects."""
    uri: str | None
    username: str | None
    database: str | None
    password_file: str | None


def db_start(case: Case) -> ServerStatus:
    """Start the case's server, making the case if need be."""
    case.create()
    case.connect()
    return db_status(case)


def db_stop(case: Case) -> ServerStatus:
    """Stop the case's server, once any command that is using it has finished."""
    if Address.from_environment():
        raise FindspotError("NEO4J_URI selects your own server, which Findspot does not stop.")
    case.check()
    with locked(case.folder, writing=True):
        case.close()
        case.server.stop()
    return db_status(case)


def db_status(case: Case) -> ServerStatus:
    """Whether the server runs, and how to connect to it. This starts nothing."""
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
