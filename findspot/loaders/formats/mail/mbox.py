"""The messages in an mbox, each under a line that starts with "From "."""

import re
from collections.abc import Iterator

FIELD = rb"[!-9;-~]+:.*\n(?:[ \t].*\n)*+"
TIME = rb"\d\d?:\d\d(?::\d\d)?(?: +\(?(?:[A-Z]{1,5}(?:[+-]\d+)?|[+-]\d\d:?\d\d)\)?){0,2}"
YEAR_LAST = rb"%b +\d{4}(?: +\S+| remote from \S+)?" % TIME
DATED = rb".{0,300}?(?:%b|\d{4}(?:-\d\d-\d\d)?[ T]%b)" % (YEAR_LAST, TIME)
UNDATED = rb"(?:-|MAILER-DAEMON|nobody|[^\s@]+@\S*[^\s:,.])?"
ITS_HEADERS = rb"(?=(?:%b){0,999}?(?i:From|Date|Message-ID):)" % FIELD
# Not every writer escapes "From " in a body, so a separator is known by its form and what follows.
SEPARATOR = re.compile(
    rb"^From(?: %b[ \t\r]*\n(?:>From .*\n)*(?=[!-9;-~]+:)|(?: +%b)?[ \t\r]*\n%b)"
    % (DATED, UNDATED, ITS_HEADERS),
    re.MULTILINE,
)
# For a file whose first line shows that its writer has a form of its own.
ANY_SEPARATOR = re.compile(rb"(?:\A|(?<=\n\n)|(?<=\n\r\n))From (?! *:).*\n%b" % ITS_HEADERS)
LENGTH = re.compile(rb"(?:%b)*?Content-Length: *(\d{1,12})\r?\n(?:%b)*+\r?\n" % (FIELD, FIELD))
BLANK = re.compile(rb"\s*")
ESCAPED = re.compile(rb"^>(>*From )", re.MULTILINE)


def messages(data: bytes) -> Iterator[bytes]:
    """Yield each raw message, or nothing if this is not an mbox."""
    separator = SEPARATOR if SEPARATOR.match(data) else ANY_SEPARATOR
    found = separator.match(data)
    while found:
        start = found.end()
        found = separator.search(data, _declared_end(data, start, separator))
        yield ESCAPED.sub(rb"\1", data[start : found.start() if found else None])


def _declared_end(data: bytes, start: int, separator: re.Pattern[bytes]) -> int:
    """Return where a message ends by its Content-Length, or else where it starts.

    Some writers give a body's length and escape nothing. A wrong length is passed over.
    """
    if declared := LENGTH.match(data, start):
        end = declared.end() + int(declared[1])
        after = BLANK.match(data, end) if end <= len(data) else None
        if after and (after.end() == len(data) or separator.match(data, after.end())):
            return end
    return start
