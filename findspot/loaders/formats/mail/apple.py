"""Apple Mail's .emlx: a line with the message's length, the message, and a property list."""

import re

from findspot.errors import BadFile

OPENING = re.compile(rb"(\d{1,12}) *\r?\n(?=[!-9;-~]+:|From )")
PROPERTIES = re.compile(rb"(?s).*</plist>\s*")
FLAGS = re.compile(rb"<key>flags</key>\s*<integer>(\d{1,20})<")
DRAFT = 1 << 6


def as_eml(data: bytes) -> bytes:
    """Return the message, with a header for a draft's flag."""
    line, _, rest = data.partition(b"\n")
    # The length is wrong once a file's line ends have been changed, so the list counts first.
    start = rest.rfind(b"<?xml")
    end = start if start >= 0 and PROPERTIES.fullmatch(rest, start) else int(line)
    if len(rest) < end:
        raise BadFile("It is an Apple Mail message that is cut short.")
    flags = FLAGS.search(rest, end)
    message = re.sub(rb"\AFrom .*\n", b"", rest[:end])
    return b"X-Unsent: 1\n" * bool(flags and int(flags[1]) & DRAFT) + message


def mailbox_of(path: str) -> str:
    """Return the path without the numbered folders that Mail keeps inside each mailbox."""
    return re.sub(r"(.*\.mbox/).*/", r"\1", path)
