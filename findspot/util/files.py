"""Writing a file whole or not at all, hashing one, and finding the zip archive that holds one."""

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from findspot.errors import FindspotError

TRIES = 20


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Yield a file to write to, which takes the place of `path` if nothing fails."""
    try:
        with TemporaryDirectory(dir=path.parent, prefix=".draft-") as folder:
            draft = Path(folder, "draft")
            yield draft
            flush(draft)
            _replace(draft, path)
    except OSError as error:
        raise FindspotError(f"Cannot write {path}: {error.strerror}.") from error


def _replace(draft: Path, path: Path) -> None:
    """Windows refuses to replace a file while another program reads it, so wait for that."""
    for _ in range(TRIES - 1):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.05)
    draft.replace(path)


def replace_text(path: Path, text: str, mode: int = 0o666) -> None:
    """Write a text file whole or not at all."""
    with atomic_write(path) as draft:
        draft.touch(mode)
        draft.write_text(text, encoding="utf-8")


def flush(path: Path) -> None:
    """Force a file's bytes to the disk, or a new name could reach it before they do."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def has_sha256(path: Path, sha256: str) -> bool:
    return path.is_file() and sha256_of(path) == sha256


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def archive_of(path: Path) -> Path | None:
    """Return the zip archive that a path such as `papers.zip/a.txt` leads through."""
    return next(filter(is_archive, path.parents), None)
