"""Hands the process over to Streamlit, with nothing sent to or fetched from elsewhere."""

import os
import socket
import sys
from pathlib import Path

from findspot.errors import FindspotError
from findspot.workflows.folders import user_cache

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
USUAL_PORTS = range(8501, 8601)
SETTINGS = {
    "browser.gatherUsageStats": "false",
    "client.showErrorLinks": "false",
    "client.toolbarMode": "minimal",
    "global.developmentMode": "false",
    "runner.magicEnabled": "false",
    # A full collection after every click would walk the whole record in memory.
    "runner.postScriptGC": "false",
    "server.enableCORS": "true",
    "server.enableXsrfProtection": "true",
    "server.fileWatcherType": "none",
    "server.maxUploadSize": "1024",
    "server.showEmailPrompt": "false",
    "theme.base": "light",
    "theme.primaryColor": "#0b5c8a",
}


def serve(case: Path, port: int | None = None, host: str = LOOPBACK) -> None:
    """Never returns. Replacing the process also frees the memory that training took."""
    port = free_port(host, port)
    settings = [*SETTINGS.items(), ("server.address", host), ("server.port", str(port))]
    # Without an address to show, Streamlit asks a web service for the machine's own.
    settings.append(("browser.serverAddress", LOOPBACK if host == EVERY_ADDRESS else host))
    # Otherwise any web page could reach the case, by pointing its own name at loopback.
    settings += [("server.allowedHosts", name) for name in (LOOPBACK, "localhost", host)]
    flags = [f"--{name}={value}" for name, value in settings]
    os.environ["FINDSPOT_CASE"] = str(case.resolve())
    sys.stdout.flush()
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    app = str(Path(__file__).with_name("app.py"))
    # Streamlit obeys a .streamlit folder where it starts, and someone else's case may have one.
    os.environ["FINDSPOT_CACHE"] = str(user_cache())
    os.chdir(Path(__file__).parent)
    os.execv(sys.executable, [sys.executable, "-P", "-m", "streamlit", "run", app, *flags])


def free_port(host: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else USUAL_PORTS:
        try:
            socket.create_server((host, port)).close()
        except OSError:
            continue
        return port
    raise FindspotError(f"Cannot listen on {host}:{port}. Choose another port with --port.")
