"""Starting the dashboard's process."""

import os
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import findspot
from findspot.case.files import user_cache
from findspot.dashboards.access import LOOPBACK as LOOPBACK
from findspot.dashboards.access import address
from findspot.errors import FindspotError
from findspot.util.notices import notify

USUAL_PORTS = range(8501, 8601)


def dashboard(
    case: "findspot.Case",
    *,
    port: int | None = None,
    host: str = LOOPBACK,
    ready: Callable[[str], object] | None = None,
    replace_process: bool = False,
) -> None:
    """Serve the dashboard, and open it in the browser, until Ctrl-C or an interrupt.

    Only the address that it prints will open it. If there is no case yet, it starts an empty one.

    Args:
        port: The port to listen on: 8501 if not given, or the next that is free.
        host: The address to listen on. Beyond this machine, nothing is encrypted.
        ready: A function to call with the dashboard's address, just before it starts.
        replace_process: Let the dashboard take the place of this program, which frees the memory
            that training took. The call then never returns, so do not use it in a notebook.

    Raises:
        FindspotError: The port is taken, or the dashboard failed.

    Example:
        >>> findspot.dashboard(case, port=8600)
    """
    if not case.exists:
        notify(f"There was no case in {case.folder}, so this starts an empty one.")
    case.create()
    case.connect()
    port = _free_port(host, port)
    if ready:
        ready(address(case.folder, host, port))
    command = [sys.executable, "-P", "-m", f"{__package__}.app", host, str(port)]
    places = {"FINDSPOT_CASE": str(case.folder), "FINDSPOT_CACHE": str(user_cache())}
    # Streamlit obeys a .streamlit folder where it starts, and someone else's case may have one.
    start, environment = Path(__file__).parent, os.environ | places
    if replace_process:
        sys.stdout.flush()
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        os.chdir(start)
        os.execve(sys.executable, command, environment)
    with suppress(KeyboardInterrupt):
        if subprocess.call(command, cwd=start, env=environment) > 0:
            raise FindspotError("The dashboard failed. Its own output says why.")


def _free_port(host: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else USUAL_PORTS:
        with suppress(OSError, OverflowError):
            socket.create_server((host, port)).close()
            return port
    raise FindspotError(f"Cannot listen on {host}:{port}. Choose another with `port=…`.")
