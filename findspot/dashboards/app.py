"""The dashboard's process: Streamlit behind the gate. Its arguments are the host and the port."""

import os
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from findspot.dashboards import pages, text
from findspot.dashboards.access import address, open_in_browser, token
from findspot.dashboards.gate import Gate

SETTINGS = {
    "browser.gatherUsageStats": False,
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "global.developmentMode": False,
    # The welcome has no token, and asks a web service for this machine's address.
    "logger.hideWelcomeMessage": True,
    "runner.magicEnabled": False,
    # A full collection after every click would walk the whole record in memory.
    "runner.postScriptGC": False,
    "server.enableCORS": True,
    "server.enableXsrfProtection": True,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": 1024,
    "theme.base": "light",
    "theme.primaryColor": "#0b5c8a",
}


def run(case: Path, host: str, port: int) -> None:
    @asynccontextmanager
    async def announcing(_: st.App) -> AsyncIterator[None]:
        url = address(case, host, port)
        print(f"The dashboard is open until Ctrl-C, at\n{url}", file=sys.stderr)
        if _has_screen():
            page = text.fragment("redirect", url)
            threading.Thread(target=open_in_browser, args=(case, page), daemon=True).start()
        yield

    app = st.App(pages.show, lifespan=announcing, middleware=[Middleware(Gate, token(case))])
    with suppress(KeyboardInterrupt):
        app.run(config=SETTINGS | {"server.address": host, "server.port": port})


def _has_screen() -> bool:
    if os.environ.get("STREAMLIT_SERVER_HEADLESS", "").lower() in ("1", "true"):
        return False
    displays = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    return bool(displays) or sys.platform in ("darwin", "win32")


if __name__ == "__main__":
    run(Path(os.environ["FINDSPOT_CASE"]), sys.argv[1], int(sys.argv[2]))
