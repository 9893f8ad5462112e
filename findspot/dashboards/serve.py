"""Starting the dashboard's process."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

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
        ready: A function to call with the dashboard's address, as soon as that can be opened.
        replace_process: Let the dashboard take the place of this program, which frees the memory
            that training took. The call then never returns, so do not use it in a notebook,
            and `ready` runs in a short-lived copy of the program.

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
    url = address(case.folder, host, port)

    def announce(is_starting: Callable[[], bool]) -> None:
        while ready and is_starting():
            if _listens(urlsplit(url).hostname, port):
                ready(url)
                return
            time.sleep(0.1)

    command = [sys.executable, "-P", "-m", f"{__package__}.app", host, str(port)]
    places = {"FINDSPOT_CASE": str(case.folder), "FINDSPOT_CACHE": str(user_cache())}
    # Streamlit obeys a .streamlit folder where it starts, and someone else's case may have one.
    start, environment = Path(__file__).parent, os.environ | places
    if replace_process and hasattr(os, "fork"):
        sys.stdout.flush()
        server = os.getpid()
        if ready and not os.fork():
            try:
                announce(lambda: os.getppid() == server)
                sys.stdout.flush()
            finally:
                os._exit(0)
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        os.chdir(start)
        os.execve(sys.executable, command, environment)
    with (
        suppress(KeyboardInterrupt),
        subprocess.Popen(command, cwd=start, env=environment) as child,
    ):
        try:
            announce(lambda: child.poll() is None)
            if child.wait() > 0:
                raise FindspotError("The dashboard failed. Its own output says why.")
        finally:
            child.kill()


def _listens(host: str | None, port: int) -> bool:
    with suppress(OSError), socket.create_connection((host, port), timeout=1):
        return True
    return False


def _free_port(host: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else USUAL_PORTS:
        with suppress(OSError, OverflowError):
            socket.create_server((host, port)).close()
            return port
    raise FindspotError(f"Cannot listen on {host}:{port}. Choose another with `port=…`.")
