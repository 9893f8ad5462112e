"""Hands the process over to the dashboard."""

import os
import socket
import sys
from pathlib import Path

from findspot.case.files import user_cache
from findspot.dashboards.access import token
from findspot.errors import FindspotError

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
USUAL_PORTS = range(8501, 8601)


def serve(case: Path, port: int | None = None, host: str = LOOPBACK) -> None:
    """Never returns. Replacing the process also frees the memory that training took."""
    port = free_port(host, port)
    os.environ["FINDSPOT_CASE"] = str(case.resolve())
    sys.stdout.flush()
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # Streamlit obeys a .streamlit folder where it starts, and someone else's case may have one.
    os.environ["FINDSPOT_CACHE"] = str(user_cache())
    os.chdir(Path(__file__).parent)
    os.execv(sys.executable, [sys.executable, "-P", "-m", f"{__package__}.app", host, str(port)])


def address(case: Path, host: str, port: int) -> str:
    """The address that opens the dashboard, with its token."""
    return f"http://{LOOPBACK if host == EVERY_ADDRESS else host}:{port}/?token={token(case)}"


def free_port(host: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else USUAL_PORTS:
        try:
            socket.create_server((host, port)).close()
        except OSError:
            continue
        return port
    raise FindspotError(f"Cannot listen on {host}:{port}. Choose another port with --port.")
