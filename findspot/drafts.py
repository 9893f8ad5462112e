"""Writing a whole file or none of it, even if the disk fills or the power fails."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from findspot.errors import FindspotError


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A file to write to, which takes the place of `path` if nothing fails."""
    try:
        with TemporaryDirectory(dir=path.parent, prefix=".draft-") as folder:
            draft = Path(folder, "draft")
            yield draft
            flush(draft)
            draft.replace(path)
    except OSError as error:
        raise FindspotError(f"Cannot write {path}: {error.strerror}.") from error


def replace_text(path: Path, text: str, mode: int = 0o666) -> None:
    with drafted(path) as draft:
        draft.touch(mode)
        draft.write_text(text, encoding="utf-8")


def flush(path: Path) -> None:
    """Otherwise a new name can reach the disk before the bytes do."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())
