"""Files that hold mail: one message, an mbox, a tar archive, or a folder of them."""

import gzip
import hashlib
import io
import re
import tarfile
import zlib
from codecs import BOM_UTF8
from collections.abc import Callable, Mapping
from pathlib import Path

from findspot.errors import BadFile
from findspot.loaders.formats.mail import apple, mbox, mime, outlook
from findspot.loaders.formats.mail.messages import MessageSet
from findspot.loaders.formats.mail.unsent import sending
from findspot.loaders.tables.table import rejecting
from findspot.record.source import Reading, Rejected
from findspot.util.limits import LARGEST_ARCHIVE, check_stream, check_unpacked
from findspot.util.progress import track

MailReader = Callable[[MessageSet, bytes, str, str], None]
"""Adds the messages in a file's bytes, given its place within its source and its whole path."""

GZIP = b"\x1f\x8b"
HEADERS = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:>?From(?:[ \r].*)?\n)*+(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)*?From:",
    re.IGNORECASE,
)


def read_mail(
    origin: Path,
    files: Mapping[Path, MailReader],
    reading: Reading,
    read: Callable[[Path, int], bytes],
) -> None:
    """Read a file, or all the mail in a folder, as one source."""
    messages, content = MessageSet(reading), hashlib.sha256()
    for path in track([*files], "Reading mail"):
        content.update(data := read(path, LARGEST_ARCHIVE))
        place = "" if path == origin else path.relative_to(origin).as_posix()
        files[path](messages, data, place, path.absolute().as_posix())
    messages.close()
    reading.sha256 = content.hexdigest()


def add_messages(messages: MessageSet, data: bytes, place: str, path: str) -> None:
    """Add the messages of an .eml, .emlx or .msg file, an mbox, or a tar archive of those."""
    is_archive = data.startswith(GZIP) or data[257:262] == b"ustar"
    (_add_archive if is_archive else _add_file)(messages, data, place, path)


def _add_file(messages: MessageSet, data: bytes, place: str, path: str) -> None:
    own = place or "message 1"
    with rejecting(messages.reading, own):
        if data.startswith(outlook.SIGNATURE):
            fields, body = outlook.parse(data)
            messages.add(mime.message(fields, body), fields, own, sending(fields, path))
        elif apple.OPENING.match(data):
            messages.add_raw(apple.as_eml(data), own, apple.mailbox_of(path))
        else:
            _add_text(messages, data, place, path)


def _add_text(messages: MessageSet, data: bytes, place: str, path: str) -> None:
    number = 0
    # One message that was saved with its separator is named for itself, and not for its folder.
    is_mbox = not path.lower().endswith(".eml")
    for number, raw in enumerate(mbox.messages(data.removeprefix(BOM_UTF8).lstrip()), 1):
        messages.add_raw(raw, f"{place} message {number}".strip(), path, is_mbox=is_mbox)
    if not number:
        messages.add_raw(data, place or "message 1", path)


def _add_archive(messages: MessageSet, data: bytes, place: str, path: str) -> None:
    """Add the messages in a tar archive.

    Members are read in memory and never written out, so their names can do no harm.
    """
    unpacked = 0
    try:
        if data.startswith(GZIP):
            check_stream(gzip.GzipFile(fileobj=io.BytesIO(data)), len(data), LARGEST_ARCHIVE)
            # Mailing lists publish each month as one compressed mbox.
            if gzip.GzipFile(fileobj=io.BytesIO(data)).read(5) == b"From ":
                return _add_file(messages, gzip.decompress(data), place, path)
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            for member in archive:
                # A sparse member is larger than the bytes that stand for it.
                check_unpacked(unpacked := unpacked + member.size, len(data), LARGEST_ARCHIVE)
                name = f"{place} {member.name}".strip().encode(errors="replace").decode()
                if member.isdir() or Path(member.name).name.startswith("."):
                    continue
                if file := member.isfile() and archive.extractfile(member):
                    _add_file(messages, file.read(), name, f"{path}/{member.name}")
                else:
                    messages.reading.rejected.append(Rejected(name, "It is a link, not a file."))
    except (tarfile.TarError, EOFError, OSError, zlib.error) as error:
        raise BadFile("It is cut short, or is not a tar archive of mail.") from error
