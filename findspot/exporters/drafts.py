"""Writing a whole file or none of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from findspot.errors import FindspotError


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A file to write to, which takes the place of `path` if nothing fails."""
    try:
        with TemporaryDirectory(dir=path.parent, prefix=".export-") as folder:
            draft = Path(folder, "draft")
            yield draft
            draft.replace(path)
    except OSError as error:
        raise FindspotError(f"Cannot write {path}: {error.strerror}.") from error
