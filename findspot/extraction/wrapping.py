"""A stretch of a document as it would stand on one line."""

from findspot.loaders.formats.hyphens import rejoined
from findspot.record.documents import LINE_END


def unwrapped(text: str, start: int, end: int) -> str:
    """Return some words with single spaces, and whole again where a line's end broke one.

    A plain text keeps its broken words in the record, so that its offsets are the file's.
    """
    words = text[start:end]
    return " ".join((rejoined(words) if LINE_END.search(words) else words).split())
