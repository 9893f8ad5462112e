"""Outlook's .msg, as the headers and the body of a message."""

import io
import re
from email.utils import format_datetime
from typing import TYPE_CHECKING

from findspot.errors import BadFile
from findspot.loaders.formats.html import visible_text
from findspot.loaders.formats.rtf import rtf_text

if TYPE_CHECKING:
    from oxmsg import Message
    from oxmsg.properties import Properties

SIGNATURE = b"\xd0\xcf\x11\xe0"
# The numbers of properties, from Microsoft's [MS-OXPROPS].
FLAGS, UNSENT = 0x0E07, 0x8
DELIVERED, MESSAGE_ID, RTF_BODY, RECIPIENT_TYPE = 0x0E06, 0x1035, 0x1009, 0x0C15
# Each is a name, an Internet address, and an address that may be Exchange's own.
AUTHOR, SENDER, RECIPIENT = (0x42, 0x5D02, 0x65), (0xC1A, 0x5D01, 0xC1F), (0x3001, 0x39FE, 0x3003)
RECIPIENT_HEADERS = {1: "to", 2: "cc", 3: "bcc"}
NOT_MAIL = re.compile(r"IPM\.(Contact|Appointment|Task|StickyNote|DistList|Activity)\b")


def parse(data: bytes) -> tuple[dict[str, str], str]:
    """Return the headers, by their names in lower case, and the body."""
    from oxmsg import Message

    try:
        message = Message.load(io.BytesIO(data))
        if item := NOT_MAIL.match(message.message_class):
            raise BadFile(f"It is an Outlook item of the kind “{item[1]}”, and not a message.")
        # Only mail that came over the Internet keeps its headers, which its other copies share.
        kept = {name.lower(): str(value) for name, value in message.message_headers.items()}
        return _fields(message) | kept, _body(message)
    except BadFile:
        raise
    # A damaged file raises many unrelated classes.
    except Exception as error:
        raise BadFile("It is damaged, or is not an Outlook message.") from error


def _fields(message: "Message") -> dict[str, str]:
    own = message.properties
    sent = message.sent_date or own.date_prop_value(DELIVERED)
    fields = {
        "from": _person(own, AUTHOR) or _person(own, SENDER),
        "subject": message.subject.rstrip("\0"),
        "date": format_datetime(sent) if sent else "",
        "message-id": _text(own, MESSAGE_ID),
        "x-unsent": "1" if (own.int_prop_value(FLAGS) or 0) & UNSENT else "",
    }
    for recipient in (each.properties for each in message.recipients):
        header = RECIPIENT_HEADERS.get((recipient.int_prop_value(RECIPIENT_TYPE) or 1) & 3, "to")
        listed = fields.get(header), _person(recipient, RECIPIENT)
        fields[header] = ", ".join(filter(None, listed))
    return fields


def _person(properties: "Properties", numbers: tuple[int, int, int]) -> str:
    name, *addresses = (_text(properties, number) for number in numbers)
    name = name and '"{}"'.format(re.sub(r'["\\]', r"\\\g<0>", name))
    return f"{name} <{address}>" if (address := addresses[0] or addresses[1]) else name


def _text(properties: "Properties", number: int) -> str:
    return (properties.str_prop_value(number) or "").rstrip("\0")


def _body(message: "Message") -> str:
    from compressed_rtf import decompress

    if (plain := message.body or "").strip("\0 \r\n"):
        return plain
    if html := message.html_body:
        return visible_text(html)
    packed = message.properties.binary_prop_value(RTF_BODY)
    return rtf_text(decompress(packed)) if packed else ""
