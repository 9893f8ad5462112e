"""The secret that opens the dashboard of a case, and the ways of handing it over."""

import os
import re
import secrets
import webbrowser
from pathlib import Path

from filelock import FileLock

from findspot.case.files import CACHE, SET_UP_LOCK
from findspot.util.files import replace_text

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
TOKEN_FILE = ".token"
TOKEN = re.compile(r"[0-9a-f]{48}")


def token(case: Path) -> str:
    """Return the case's secret. It lasts, unless someone else could have read or written it."""
    path = case / TOKEN_FILE
    with FileLock(case / SET_UP_LOCK):
        if not (_is_private(path) and TOKEN.fullmatch(path.read_text("ascii", "replace"))):
            replace_text(path, secrets.token_hex(24), 0o600)
        return path.read_text("ascii")


def address(case: Path, host: str, port: int) -> str:
    """Return the address that opens the dashboard, with its token."""
    return f"http://{LOOPBACK if host == EVERY_ADDRESS else host}:{port}/?token={token(case)}"


def open_in_browser(case: Path, html: str) -> None:
    """Open a page from a private file, because every user can read a browser's command line."""
    page = case / CACHE / "dashboard.html"
    page.parent.mkdir(exist_ok=True)
    replace_text(page, html, 0o600)
    webbrowser.open(page.as_uri())


def _is_private(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    status = path.stat()
    return os.name == "nt" or (status.st_uid == os.getuid() and not status.st_mode & 0o077)
