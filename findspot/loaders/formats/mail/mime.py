"""One raw message, through its MIME parts, to its people and its text."""

from email import message_from_bytes
from email.message import Message as Part

from findspot.errors import BadFile
from findspot.loaders.formats.html import visible_text
from findspot.loaders.formats.mail import headers
from findspot.loaders.formats.mail.people import author, people
from findspot.loaders.text import storable
from findspot.record.mail import Message
from findspot.util.limits import TOO_DEEP, check_depth


def parse(data: bytes) -> tuple[Message, dict[str, str]]:
    """Return the message, and its headers by their names in lower case."""
    try:
        whole = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip())
    except RecursionError:
        raise BadFile(TOO_DEEP) from None
    check_depth(whole, _parts)
    fields: dict[str, str] = {}
    for name, value in whole.raw_items():
        text = value if value.isascii() else _unencoded(value, whole)
        known = fields.get(name.lower())
        fields[name.lower()] = f"{known}, {text}" if known else text
    return message(fields, _body(whole)), fields


def message(fields: dict[str, str], body: str) -> Message:
    """Return the message that these headers and this body make."""
    is_imap = "x-imap" in fields or "x-imapbase" in fields
    if is_imap and "FOLDER INTERNAL DATA" in fields.get("subject", ""):
        raise BadFile("It is the mail program's own record of the folder, not a message.")
    to, copies, blind = (people(fields.get(name, "")) for name in ("to", "cc", "bcc"))
    if not (sender := author(fields)):
        raise BadFile("It names no sender, so it is not a whole message.")
    addressed = {person.key for person in to}
    others = {person.key: person for person in copies + blind if person.key not in addressed}
    return Message(
        sender,
        to,
        list(others.values()),
        *headers.dated(fields.get("date", "")),
        subject=headers.words(fields.get("subject", "")),
        body=storable(body).replace("\r\n", "\n").strip(),
    )


def _unencoded(header: str, whole: Part) -> str:
    """Decode a header in raw bytes as UTF-8, or else in the character set of the body."""
    data = header.encode("ascii", "surrogateescape")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return headers.decoded(data, next(filter(None, whole.get_charsets()), None))


def _parts(part: Part) -> list[Part]:
    inner = part.get_payload() if part.is_multipart() else ()
    return [each for each in inner if isinstance(each, Part)]


def _body(part: Part) -> str:
    """Return a part's text, without attachments. Plain text is preferred to its HTML twin."""
    if part.get_content_disposition() == "attachment":
        return ""
    if parts := _parts(part):
        if part.get_content_subtype() != "alternative":
            return "\n\n".join(filter(None, map(_body, parts)))
        parts.sort(key=lambda each: each.get_content_type() != "text/plain")
        return next(filter(str.strip, map(_body, parts)), "")
    data = part.get_payload(decode=True)
    # A multipart whose boundary is missing has its text in one piece.
    if part.get_content_maintype() not in ("text", "multipart") or not isinstance(data, bytes):
        return ""
    text = headers.decoded(data, part.get_content_charset())
    return visible_text(text) if part.get_content_subtype() == "html" else text
