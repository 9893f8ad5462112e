"""Files that hold mail: one message, an mbox, a tar archive, or a folder of them."""

import hashlib
import io
import re
import tarfile
import zlib
from collections.abc import Sequence
from pathlib import Path

from findspot.errors import FindspotError
from findspot.loaders.mail.bag import Bag
from findspot.progress import track
from findspot.record.source import Reading, Rejected

SUFFIXES = (".eml", ".mbox", ".mbx", ".tar", ".tgz", ".tar.gz")
MOST_UNPACKED_BYTES = 8 * 2**30
HEADERS = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:From .*\n)?(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)*?From:", re.IGNORECASE
)
ENVELOPE = re.compile(rb"^From \S.* \d\d?:\d\d.*\d{4}.*\n(?=[!-9;-~]+:)", re.MULTILINE)


def is_mail(path: Path) -> bool:
    """By its name or, as a maildir's files have no suffix, by its first lines."""
    if path.name.lower().endswith(SUFFIXES):
        return True
    with path.open("rb") as file:
        return bool(HEADERS.match(file.read(2**16)))


def read_mail(origin: Path, files: Sequence[Path]) -> Reading:
    """One source, for a file or for all the mail in a folder."""
    bag = Bag(Reading(origin.resolve().name, "", str(origin.resolve()), []))
    content = hashlib.sha256()
    for path in track(files, "Reading mail"):
        content.update(data := path.read_bytes())
        place = "" if path == origin else path.relative_to(origin).as_posix()
        if data.startswith(b"\x1f\x8b") or data[257:262] == b"ustar":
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
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            for member in archive:
                if (unpacked := unpacked + member.size) > MOST_UNPACKED_BYTES:
                    raise FindspotError("It unpacks to more than the limit of 8 GB.")
                name = f"{place} {member.name}".strip().encode(errors="replace").decode()
                if member.isdir() or Path(member.name).name.startswith("."):
                    continue
                if file := member.isfile() and archive.extractfile(member):
                    _add_file(bag, file.read(), name)
                else:
                    bag.reading.rejected.append(Rejected(name, "It is a link, not a file."))
    except (tarfile.TarError, EOFError, OSError, zlib.error) as error:
        raise FindspotError("It is cut short, or is not a tar archive of mail.") from error
