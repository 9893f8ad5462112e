"""How much input is too much. Each limit is far above real use, and docs/loading.md states it."""

import lzma
import tomllib
import zlib
from collections.abc import Callable, Iterable
from io import BufferedIOBase
from math import prod
from pathlib import Path
from typing import IO, Any, TypeVar
from zipfile import BadZipFile, ZipFile

from findspot.errors import BadFile

T = TypeVar("T")

MB, GB = 2**20, 2**30
LARGEST_FILE = GB
# Mail is mostly attachments, which are passed over, and a backup holds many files.
LARGEST_ARCHIVE = 8 * GB
LARGEST_SETTINGS, LARGEST_PICTURE = 10 * MB, 500 * MB
# Text packs to a fifth, and a sheet to a fortieth. An archive this small cannot do harm.
MAX_PACKING, HARMLESS = 200, 64 * MB
LONGEST_TEXT = 5_000_000
LONGEST_QUOTE = 2000
LONGEST_NAME = 1000
MAX_CELLS = 100_000_000
MAX_PAIRS_PER_ROW, MAX_PAIRS_PER_TABLE = 100_000, 1_000_000
DEEPEST = 100
MAX_SCANNED_PAGES, MAX_PIXELS = 2_000, 150_000_000

# Each is raised for some kind of damage, or for a password.
BROKEN_ZIP = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)
TOO_DEEP = f"It is nested more deeply than the limit of {DEEPEST} levels."
XML_ENTITIES = "It declares XML entities, which are never resolved. Save it without them."
TOO_MANY_CELLS = (
    f"Its rows times its columns come to more than the limit of {MAX_CELLS:,} cells. "
    "Split it, or delete any stray cell far from the rest."
)


def file_bytes(path: Path, most: int = LARGEST_FILE) -> bytes:
    """Return the bytes of an ordinary file that is within the limit."""
    if path.exists() and not path.is_file():
        raise BadFile(f"{path} is not an ordinary file.")
    check_size(path, path.stat().st_size, most)
    return path.read_bytes()


def check_size(path: Path, size: int, most: int) -> None:
    """Refuse a file that is too large."""
    if size > most:
        raise BadFile(f"{path} is larger than the limit of {_size(most)}. Split it.")


def settings_text(path: Path) -> str:
    """Return the text of a file of settings or rules, with Python's line endings."""
    return file_bytes(path, LARGEST_SETTINGS).decode("utf-8-sig").replace("\r\n", "\n")


def check_unpacked(unpacked: int, packed: int, most: int) -> None:
    """Refuse an archive that unpacks to too much, or to too many times its size."""
    if unpacked > most:
        raise BadFile(f"It unpacks to more than the limit of {_size(most)}.")
    if unpacked > max(HARMLESS, MAX_PACKING * packed):
        raise BadFile(f"It unpacks to more than the limit of {MAX_PACKING} times its size.")


def check_stream(stream: IO[bytes] | BufferedIOBase, packed: int, most: int) -> None:
    """Unpack a stream to check its size, as the size that an archive declares may be false."""
    unpacked = 0
    while part := stream.read(MB):
        check_unpacked(unpacked := unpacked + len(part), packed, most)


def check_zip(archive: ZipFile, packed: int) -> None:
    """Refuse a zip archive that unpacks to too much, whatever it declares."""
    check_unpacked(sum(member.file_size for member in archive.infolist()), packed, LARGEST_FILE)
    for member in archive.infolist():
        # Python stops at the declared size, and other readers do not.
        declared, member.file_size = member.file_size, member.file_size + 1
        with archive.open(member) as stream:
            check_stream(stream, packed, declared)
        member.file_size = declared


def check_cells(rows: int, columns: int) -> None:
    """Refuse a table of too many cells."""
    if rows * columns > MAX_CELLS:
        raise BadFile(TOO_MANY_CELLS)


class TooManyPairs(BadFile):
    """A table's rows give each of many values to each of many others."""


class PairLimit:
    """A running count of the pairs that one table's rows make."""

    def __init__(self) -> None:
        self._total = 0

    def count(self, locator: str, *sides: int) -> None:
        """Refuse the table if giving each value of each side to all the others makes too many."""
        if prod(sides) <= max(sides):
            return
        self._total += prod(sides)
        if prod(sides) > MAX_PAIRS_PER_ROW:
            raise TooManyPairs(
                f"The values in {locator} pair up in {prod(sides):,} ways, which is more than the "
                f"limit of {MAX_PAIRS_PER_ROW:,}. Link each to one thing that they share instead."
            )
        if self._total > MAX_PAIRS_PER_TABLE:
            raise TooManyPairs(
                f"By {locator}, its values pair up in more than the limit of "
                f"{MAX_PAIRS_PER_TABLE:,} ways. Split it, or link each to one shared thing."
            )


def check_depth(root: T, inside: Callable[[T], Iterable[T]]) -> None:
    """Refuse a tree that is nested too deeply."""
    level = [root]
    for _ in range(DEEPEST):
        if not (level := [part for whole in level for part in inside(whole)]):
            return
    raise BadFile(TOO_DEEP)


def nested(parse: Callable[[str], T], text: str) -> T:
    """Return the lists and dictionaries in JSON or TOML, if they are shallow enough to walk."""
    try:
        parsed = parse(text)
    except RecursionError:
        raise BadFile(TOO_DEEP) from None
    check_depth(parsed, containers)
    return parsed


def containers(value: Any) -> list[Any]:
    """Return the lists and dictionaries that are directly inside one."""
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [part for part in parts if isinstance(part, dict | list)]


def toml(text: str, complaint: str) -> dict[str, Any]:
    """Parse TOML. The `complaint` opens the message if it is not valid."""
    # The parser takes quadratic time over the dots of one key.
    if any(line.count(".") > 50 * DEEPEST for line in text.split("\n")):
        raise BadFile(TOO_DEEP)
    try:
        return nested(tomllib.loads, text)
    except ValueError as error:
        raise BadFile(f"{complaint}: {error}") from error


def _size(size: int) -> str:
    return f"{size // GB} GB" if size >= GB else f"{size / MB:.3g} MB"
