"""Files that are written for the user, such as exports and reports."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from findspot.case.files import user_cache
from findspot.errors import FindspotError
from findspot.record.keys import digest
from findspot.util.files import drafted, has_sha256, sha256_of


@contextmanager
def writing_output(path: Path, overwrite: bool = False) -> Iterator[Path]:
    """Yield a draft that takes the place of `path`, unless that would lose a file of the user's.

    What Findspot wrote there, and no one has changed since, is replaced without asking.
    """
    receipt = user_cache() / "written" / digest(ascii(str(path.resolve())))
    holds_something = path.is_file() and path.stat().st_size > 0
    if holds_something and not (overwrite or _matches(path, receipt)):
        raise FindspotError(
            f"{path} exists, and is not as Findspot wrote it. "
            "Choose another name, or replace it with `overwrite=True`."
        )
    with drafted(path) as draft:
        yield draft
    # Without its receipt the file is only safer.
    with suppress(OSError):
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.write_text(sha256_of(path), "ascii")


def _matches(path: Path, receipt: Path) -> bool:
    return receipt.is_file() and has_sha256(path, receipt.read_text("ascii", "replace"))
