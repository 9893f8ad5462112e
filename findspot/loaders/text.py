"""From bytes to text, and from a cell to the words in it."""

import re
import unicodedata
from functools import lru_cache

import chardet

from findspot.errors import FindspotError
from findspot.record.source import Reading

# One code page for each script: a few accents cannot tell the Latin ones apart.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp1253", "cp1255", "cp1256", "gb18030", "cp932", "cp949"),
)
NOT_TEXT = "It is not text, nor any other format that can be read. Save it as CSV or xlsx."
UNSTORABLE = re.compile("[\x00\ud800-\udfff\ufeff\u200b]")
GUARD = re.compile(r"^'+(?=[=+\-@])")
TWO_QUOTATIONS = re.compile(r"'\s.*\s'")


def decode(data: bytes, reading: Reading) -> str:
    found = chardet.detect(
        data, max_bytes=len(data), include_encodings=ENCODINGS, compat_names=False
    )
    encoding = found["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise FindspotError(NOT_TEXT) from None
    if text.count("\x00") > len(text) / 10:
        raise FindspotError(NOT_TEXT)
    if not encoding.startswith(("utf", "ascii")):
        reading.notes.append(
            f"The text was read as {encoding}. If any letters look wrong, save it as UTF-8."
        )
    return text


def unfenced(text: str) -> str:
    """Without the Markdown fences around data that was copied from a chat."""
    return re.sub(r"(?m)^```\w*", "", text) if text.startswith("```") else text


def storable(text: str) -> str:
    """The text without what Neo4j refuses and no reader sees."""
    return text if text.isprintable() else UNSTORABLE.sub("", text)


def clean(cell: str) -> str:
    """A cell's words, without the padding and quotes that came with saving it."""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", storable(cell))
        cell = cell.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    cell = cell.strip()
    if len(cell) > 1 and cell[0] == "'" == cell[-1] and not TWO_QUOTATIONS.search(cell[1:-1]):
        cell = cell[1:-1].strip()
    return unguarded(cell)


def unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking the cell for a formula."""
    return GUARD.sub("", cell) if cell.startswith("'") else cell


@lru_cache(maxsize=4096)
def heading_key(heading: str) -> str:
    """`Cited Agent`, `cited_agent` and `CitedAgent` are one heading."""
    key = re.sub(r"[\s_.:-]+", "", clean(heading).casefold())
    return key or heading.strip()


def quoted(text: str) -> str:
    """The text as a message shows it."""
    return f"“{text if len(text) <= 60 else text[:60] + '…'}”"
