"""The secret that opens the dashboard of a case."""

import os
import re
import secrets
from pathlib import Path

from filelock import FileLock

from findspot.case.files import SET_UP_LOCK
from findspot.util.files import replace_text

TOKEN_FILE = ".token"
TOKEN = re.compile(r"[0-9a-f]{48}")


def token(case: Path) -> str:
    """The case's secret. It lasts, unless someone else could have read or written it."""
    path = case / TOKEN_FILE
    with FileLock(case / SET_UP_LOCK):
        if not (_is_private(path) and TOKEN.fullmatch(path.read_text("ascii", "replace"))):
            replace_text(path, secrets.token_hex(24), 0o600)
        return path.read_text("ascii")


def _is_private(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    status = path.stat()
    return os.name == "nt" or (status.st_uid == os.getuid() and not status.st_mode & 0o077)
