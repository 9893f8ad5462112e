"""People, dates and words from the headers of a message."""

import re
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.utils import parsedate_to_datetime

from findspot.loaders.text import storable
from findspot.record.keys import Mention
from findspot.record.mail import ADDRESS
from findspot.record.when import Day, When

# The standard library gives up a whole header for one malformed address, and archives have many.
PERSON = re.compile(
    r"""(?:"((?:[^"\\]|\\.){0,200})"|([^,;:<>"@]{0,200}))\s*<\s*([^<>\s@]{1,200}@[^<>\s]+)\s*>"""
    r"""|([^\s,;<>"():@]{1,200}@[^\s,;<>"()]+)"""
)
# An unset clock shows 1970 or 1980, or the evening before.
FIRST_YEAR = 1981


def words(header: str) -> str:
    """The header unfolded, with its encoded words decoded where they can be."""
    header = " ".join(header.split())
    try:
        return storable(str(make_header(decode_header(header))) if "=?" in header else header)
    except (LookupError, ValueError, HeaderParseError):
        return storable(header)


def people(header: str) -> list[Mention]:
    """Each person once. An address is a key; with none, names stand between semicolons."""
    if "@" not in header:
        names = (words(part) for part in header.split(";"))
        return [*map(Mention.named, (name for name in names if name and not name.endswith(":")))]
    found = {}
    for quoted, plain, bracketed, bare in PERSON.findall(header):
        address = storable(bracketed or bare).strip("'").casefold()
        name = words(re.sub(r"\\(.)", r"\1", quoted) or plain).strip("' ")
        # An address that starts with a dot lost its front to an exporter, which took it for a name.
        shown = name if name and not address.startswith(".") else address
        found[address] = Mention.keyed(ADDRESS, address, shown)
    return list(found.values())


def moment(header: str) -> datetime | None:
    try:
        return parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None


def dated(header: str) -> tuple[When | None, str]:
    """The sender's own day, and the instant. An impossible date keeps only its words."""
    header, sent = words(header), moment(header)
    if not sent or not FIRST_YEAR <= sent.year <= datetime.now(UTC).year + 1:
        return When(header) if header else None, header
    day = Day(sent.year, sent.month, sent.day)
    return When(header, day, day), (sent.astimezone(UTC) if sent.tzinfo else sent).isoformat()
