"""From bytes to text, and from a cell to the words in it."""

import codecs
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import chardet

from findspot.errors import BadFile
from findspot.record.source import Reading

# One code page for each script, and the Mac's: a few accents cannot tell the Latin ones apart.
USUAL_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *("cp1252", "cp1251", "cp1253", "cp1255", "cp1256", "gb18030", "cp932", "cp949"),
)
NOT_TEXT = "It is not text, nor any other format that can be read. Save it as CSV or xlsx."
UNSTORABLE = re.compile("[\x00\ud800-\udfff\ufeff\u200b]")
GUARD = re.compile(r"^'+(?=[=+\-@])")
TWO_QUOTATIONS = re.compile(r"'\s.*\s'")


class EmptyFile(BadFile):
    """A file holds nothing. If it was loaded before, that takes its claims away."""


def decode(
    data: bytes, reading: Reading | None = None, among: Sequence[str] | None = USUAL_ENCODINGS
) -> str:
    """Return the text, in the encoding that the reading names or else in the detected one.

    One code page may be named for a whole folder, so it does not apply to a file in Unicode.
    """
    named = reading.options.encoding if reading else None
    is_wide = named and codecs.lookup(named).name.startswith(("utf-16", "utf-32"))
    if named and not is_wide and is_unicode(data):
        named = None
    # DOS programs end a file with Ctrl-Z.
    data = data[:-1] if data.endswith(b"\n\x1a") else data
    if not (encoding := named or encoding_of(data, among)):
        raise BadFile(NOT_TEXT)
    if reading and not named and not encoding.startswith(("utf", "ascii")):
        _refuse_mixed(data, encoding)
        reading.notes.append(
            f"The text was read as {encoding}. If any letters look wrong, set `encoding=…`."
        )
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        cause = f"It is not {named} text. Set another `encoding=…`." if named else NOT_TEXT
        raise BadFile(cause) from None


def _refuse_mixed(data: bytes, encoding: str) -> None:
    """Refuse two files in different encodings that were pasted together."""
    lines: dict[bool, list[int]] = {True: [], False: []}
    for number, line in enumerate(data.splitlines(), start=1):
        if not line.isascii():
            lines[_is_utf8(line)].append(number)
    # Outside the Latin script, a short line may pass for UTF-8 by chance.
    is_chance = encoding not in ("cp1252", "mac-roman") and len(lines[True]) < len(lines[False])
    if lines[True] and lines[False] and not is_chance:
        raise BadFile(
            f"It mixes encodings: line {lines[True][0]:,} is UTF-8 and line {lines[False][0]:,} "
            "is not. Retype the letters that look wrong in an editor, and save it as UTF-8."
        )


def encoding_of(data: bytes, among: Sequence[str] | None = USUAL_ENCODINGS) -> str | None:
    """Return the encoding that is detected, or None if the bytes are not text."""
    found = chardet.detect(data, max_bytes=len(data), include_encodings=among, compat_names=False)
    # A few control characters make a short text look binary.
    return found["encoding"] or ("utf-8" if b"\0" not in data and _is_utf8(data) else None)


def is_unicode(data: bytes) -> bool:
    return (encoding_of(data) or "").startswith("utf")


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def storable(text: str) -> str:
    """Return the text without what Neo4j refuses and no reader sees."""
    return text if text.isprintable() else UNSTORABLE.sub("", text)


def clean(cell: str) -> str:
    """Return a cell's words, without the padding and quotes that came with saving it."""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", storable(cell))
        cell = cell.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    cell = cell.strip()
    if len(cell) > 1 and cell[0] == "'" == cell[-1] and not TWO_QUOTATIONS.search(cell[1:-1]):
        cell = cell[1:-1].strip()
    return unguarded(cell)


def unguarded(cell: str) -> str:
    """Return the cell without the apostrophe that keeps it from being taken for a formula."""
    return GUARD.sub("", cell) if cell.startswith("'") else cell


@lru_cache(maxsize=4096)
def heading_key(heading: str) -> str:
    """Return one key for `Cited Agent`, `cited_agent` and `CitedAgent`."""
    key = re.sub(r"[\s_.:-]+", "", clean(heading).casefold())
    return key or heading.strip()


def quoted(text: str) -> str:
    """Return the text as a message shows it."""
    return f"“{text if len(text) <= 60 else text[:60] + '…'}”"
