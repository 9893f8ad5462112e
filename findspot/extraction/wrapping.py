"""A stretch of a document as it would stand on one line."""

from findspot.record.documents import LINE_END


def unwrapped(text: str, start: int, end: int) -> str:
    """Return some words with single spaces, and whole again where a line's end broke one.

    A plain text keeps its broken words in the record, so that its offsets are the file's.
    """
    if LINE_END.search(words := text[start:end]):
        # Importing any format imports them all, which is slow.
        from findspot.loaders.formats.hyphens import rejoined

        words = rejoined(words)
    return " ".join(words.split())
