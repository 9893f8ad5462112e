"""Dates and words from a message's headers, and text in the character sets that they name."""

import codecs
import re
from contextlib import suppress
from datetime import UTC, datetime
from email.errors import HeaderParseError
from email.header import decode_header
from email.utils import parsedate_to_datetime

from findspot.errors import FindspotError
from findspot.loaders.text import decode, storable
from findspot.record.dates import parse_when
from findspot.record.when import Day, When

ENCODED_WORD = r"=\?[^?\s]{1,50}\?[BbQq]\?[^?]{0,2000}+\?="
# One letter may be split between two encoded words.
ENCODED = re.compile(rf"{ENCODED_WORD}(?: ?{ENCODED_WORD})*")
# The years from which clocks count, the evenings before them, and those to which they run on.
UNSET_YEARS = {*range(1000), 1600, 1601, *range(1899, 1905), *range(1969, 1981)}
TIME = re.compile(r"\d:\d\d")
# Mailers name a standard set, and then use the letters that their own system adds to it.
WIDER = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
    "big5": "cp950",
    "tis-620": "cp874",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
}


def decoded(data: bytes, charset: str | None) -> str:
    """Return the text in its declared character set, or else in the one detected."""
    try:
        declared = codecs.lookup(charset or "utf-8").name
        return data.decode(WIDER.get(declared, declared))
    except (LookupError, ValueError):
        return decode(data)


def words(header: str) -> str:
    """Return the header unfolded, with its encoded words decoded where they can be."""
    return storable(ENCODED.sub(_decoded, " ".join(header.split())))


def _decoded(found: re.Match[str]) -> str:
    try:
        return "".join(decoded(data, charset) for data, charset in decode_header(found[0]))
    except (FindspotError, HeaderParseError, ValueError):
        return found[0]


def moment(header: str) -> datetime | None:
    """Return the time in a Date header, or None if it is not in mail's form."""
    try:
        return parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None


def dated(header: str) -> tuple[When | None, str]:
    """Return the sender's own day, and the instant. An impossible date keeps only its words."""
    header, sent = words(header), moment(header)
    if not header:
        return None, header
    when = When(header)
    if sent:
        when = When(header, day := Day(sent.year, sent.month, sent.day), day)
    else:
        with suppress(FindspotError):  # A transcribed letter is dated as any document is.
            when = parse_when(header)
    year = when.earliest.year if when.earliest else 0
    if year > datetime.now(UTC).year + 1 or (year in UNSET_YEARS and (sent or TIME.search(header))):
        return When(header), header
    return when, (sent.astimezone(UTC) if sent.tzinfo else sent).isoformat() if sent else header
