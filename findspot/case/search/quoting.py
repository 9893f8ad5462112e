"""Finding in a text the words that someone typed or copied from it."""

import re
import unicodedata
from functools import lru_cache

from findspot.extraction.sentences import Span

QUOTATION_MARK = re.compile("[\"'`´ʹʻʼ‘’‚‛“”„‟′″«»‹›]")
BREAK = re.compile(r"[\s\xad¬\u200b\-‐‑‒–—―−]")


def span_of(quote: str, text: str, start: int, end: int) -> Span | None:
    """Return where the words stand between two offsets.

    If they are not there as typed, the shapes of quotation marks, dashes and ligatures are
    ignored, and so is the breaking of words and lines.
    """
    if found := re.compile(r"\s+".join(map(re.escape, quote.split()))).search(text, start, end):
        return found.span()
    wanted, held = "".join(map(_bare, quote)), [*map(_bare, text[start:end])]
    if not wanted or (first := "".join(held).find(wanted)) < 0:
        return None
    offsets = [at for at, letters in enumerate(held, start) for _ in letters]
    return offsets[first], offsets[first + len(wanted) - 1] + 1


@lru_cache(maxsize=4096)
def _bare(character: str) -> str:
    return BREAK.sub("", unicodedata.normalize("NFKD", QUOTATION_MARK.sub("'", character)))
