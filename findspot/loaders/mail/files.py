"""Files that hold mail: one message, an mbox, a tar archive, or a folder of them."""

import gzip
import hashlib
import io
import re
import tarfile
import zlib
from collections.abc import Sequence
from pathlib import Path

from findspot.errors import FindspotError
from findspot.limits import LARGEST_ARCHIVE, check_stream, check_unpacked, file_bytes
from findspot.loaders.mail.bag import Bag
from findspot.progress import track
from findspot.record.source import Reading, Rejected

SUFFIXES = (".eml", ".mbox", ".mbx", ".tar", ".tgz", ".tar.gz")
GZIP = b"\x1f\x8b"
HEADERS = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)*?From:", re.IGNORECASE
)
ENVELOPE = re.compile(rb"^From \S.* \d\d?:\d\d.*\d{4}.*\n(?=[!-9;-~]+:)", re.MULTILINE)


def is_mail(path: Path) -> bool:
    """By its name or, as a maildir's files have no suffix, by its first lines."""
    if path.name.lower().endswith(SUFFIXES):
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return bool(HEADERS.match(file.read(2**16)))


def read_mail(origin: Path, files: Sequence[Path]) -> Reading:
    """One source, for a file or for all the mail in a folder."""
    bag = Bag(Reading(origin.resolve().name, "", str(origin.resolve()), []))
    content = hashlib.sha256()
    for path in track(files, "Reading mail"):
        content.update(data := file_bytes(path, LARGEST_ARCHIVE))
        place = "" if path == origin else path.relative_to(origin).as_posix()
        if data.startswith(GZIP) or data[257:262] == b"ustar":
            _add_archive(bag, data, place)
        else:
            _add_file(bag, data, place)
    bag.close()
    bag.reading.sha256 = content.hexdigest()
    return bag.reading


def _add_file(bag: Bag, data: bytes, place: str) -> None:
    if not ENVELOPE.match(data.lstrip()):
        bag.add_raw(data, place or "message 1")
        return
    for number, raw in enumerate(ENVELOPE.split(data.lstrip())[1:], 1):
        unescaped = re.sub(rb"(?m)^>(>*From )", rb"\1", raw)
        bag.add_raw(unescaped, f"{place} message {number}".strip())


def _add_archive(bag: Bag, data: bytes, place: str) -> None:
    """Members are read in memory and never written out, so their names can do no harm."""
    unpacked = 0
    try:
        if data.startswith(GZIP):
            check_stream(gzip.GzipFile(fileobj=io.BytesIO(data)), len(data), LARGEST_ARCHIVE)
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            for member in archive:
                # A sparse member is larger than the bytes that stand for it.
                check_unpacked(unpacked := unpacked + member.size, len(data), LARGEST_ARCHIVE)
                name = f"{place} {member.name}".strip().encode(errors="replace").decode()
                if member.isdir() or Path(member.name).name.startswith("."):
                    continue
                if file := member.isfile() and archive.extractfile(member):
                    _add_file(bag, file.read(), name)
                else:
                    bag.reading.rejected.append(Rejected(name, "It is a link, not a file."))
    except (tarfile.TarError, EOFError, OSError, zlib.error) as error:
        raise FindspotError("It is cut short, or is not a tar archive of mail.") from error
