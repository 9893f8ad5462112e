"""Dates and words from the headers of a message."""

import re
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.header import decode_header
from email.utils import parsedate_to_datetime

from findspot.errors import FindspotError
from findspot.loaders.mail.charsets import decoded
from findspot.loaders.text import storable
from findspot.record.when import Day, When

ENCODED_WORD = r"=\?[^?\s]{1,50}\?[BbQq]\?[^?]{0,2000}+\?="
# One letter may be split between two encoded words.
ENCODED = re.compile(rf"{ENCODED_WORD}(?: ?{ENCODED_WORD})*")
# An unset clock shows 1970 or 1980, or the evening before.
FIRST_YEAR = 1981


def words(header: str) -> str:
    """The header unfolded, with its encoded words decoded where they can be."""
    return storable(ENCODED.sub(_decoded, " ".join(header.split())))


def _decoded(found: re.Match[str]) -> str:
    try:
        return "".join(decoded(data, charset) for data, charset in decode_header(found[0]))
    except (FindspotError, HeaderParseError, ValueError):
        return found[0]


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
