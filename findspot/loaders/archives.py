"""Zip archives, which are read as folders.

A member has the path that it would have in a folder of the archive's name, such as
`papers.zip/letters/1.txt`. It is read in memory and never written out, so its name can do no harm.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PureWindowsPath
from stat import S_ISLNK
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from findspot.errors import BadFile
from findspot.loaders.formats.others import refusal
from findspot.util.files import archive_of, is_archive
from findspot.util.limits import (
    BROKEN_ZIP,
    LARGEST_ARCHIVE,
    LARGEST_FILE,
    check_size,
    check_unpacked,
    file_bytes,
)

ENCRYPTED, UTF8_NAME = 0x1, 0x800
BACKUP = {"case.json", "claims.jsonl"}
# Office's and OpenDocument's files are zip archives too, and have one of these.
PACKAGE = {"[Content_Types].xml", "mimetype"}


class Contents(ExitStack):
    """The bytes of a load's files, whether on the disk or in an archive that was opened here."""

    def __init__(self) -> None:
        super().__init__()
        self._members: dict[Path, tuple[ZipFile, ZipInfo]] = {}

    def members(self, path: Path) -> list[Path] | None:
        """Open an archive and return its files, or return None if it is no archive."""
        if not is_archive(path):
            return None
        with _unpacking():
            archive = self.enter_context(ZipFile(path))
        if {*archive.namelist()} >= BACKUP:
            raise BadFile(refusal("findspot"))
        if PACKAGE.intersection(archive.namelist()):
            return None
        files = [info for info in archive.infolist() if not info.filename.endswith(("/", "\\"))]
        check_unpacked(sum(f.file_size for f in files), path.stat().st_size, LARGEST_ARCHIVE)
        if any(info.flag_bits & ENCRYPTED for info in files):
            raise BadFile("It is locked by a password. Unpack it, and load the folder.")
        # Python unpacks the other methods with no bound on memory.
        if any(info.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for info in files):
            raise BadFile("It is packed by an unusual method. Unpack it, and load the folder.")
        found = {path.joinpath(*_parts(info)): (archive, info) for info in files}
        if len(found) < len(files):
            raise BadFile("Two of its files have one name. Unpack it, and load the folder.")
        whole = path.resolve()
        self._members |= found | {whole / m.relative_to(path): own for m, own in found.items()}
        return sorted(found)

    def is_member(self, path: Path) -> bool:
        return path in self._members

    def read(self, path: Path, most: int = LARGEST_FILE) -> bytes:
        """Return a file's bytes, if it is within the limit."""
        if path not in self._members:
            return file_bytes(path, most)
        archive, info = self._members[path]
        check_size(path, info.file_size, most)
        if S_ISLNK(info.external_attr >> 16):
            raise BadFile("It is a link, not a file.")
        with _unpacking(), archive.open(info) as member:
            # No more is unpacked than it declares, and a false size fails the checksum.
            return member.read(info.file_size + 1)

    def start(self, path: Path, size: int = 2**16) -> bytes:
        """Return a file's first bytes, if it has any that can be read."""
        if path in self._members:
            archive, info = self._members[path]
            with suppress(*BROKEN_ZIP), archive.open(info) as member:
                return member.read(size)
        elif path.is_file():
            with path.open("rb") as file:
                return file.read(size)
        return b""


def exists(path: Path) -> bool:
    """Return whether there is such a file, on the disk or in an archive."""
    if archive := archive_of(path):
        with suppress(BadFile), Contents() as contents:
            return path in (contents.members(archive) or ())
    return path.exists()


def _parts(info: ZipInfo) -> list[str]:
    """Return a member's folders and name, without any that would lead out of the archive."""
    name = info.filename
    if not info.flag_bits & UTF8_NAME:
        # macOS writes UTF-8 and does not say so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    path = PureWindowsPath(name)
    return [part for part in path.parts[bool(path.anchor) :] if part != ".."] or ["file"]


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise BadFile(f"Cannot read {error.filename}: {error.strerror}.") from error
    except BROKEN_ZIP as error:
        raise BadFile("The zip archive is damaged or cut short.") from error
