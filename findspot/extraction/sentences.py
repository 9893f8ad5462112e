"""Where sentences and passages begin and end. Every span is offsets into the text as given."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

Span = tuple[int, int]

MAX_SENTENCE_LENGTH = 700
ABBREVIATIONS = (
    "mr|mrs|ms|messrs|mme|mlle|dr|prof|rev|hon|col|gen|capt|lt|maj|sen|gov|st|ste|mt|ft|jr|sr|esq|"
    "inc|ltd|co|corp|bros|cie|no|nos|vol|fig|cat|inv|suppl|pp|ca|cf|vs|ed|eds|al|ave|dept|"
    "jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|wm|th|ph|ch|fr|joh|chas|geo|thos"
)
# An initial, or one of those, unless it is in capitals as a state's letters are.
ABBREVIATED = re.compile(rf"(?:(?<![\w'’])[^\W\d]|\b(?![A-Z]{{2}})(?i:{ABBREVIATIONS}))\Z")
END = re.compile(r"""[.!?]+['"’”)\]]*(?=\s+[^\sa-z])|[\u3002\uff01\uff1f]+|\n\s*\n|\f""")


def ends_abbreviation(text: str, stop: int) -> bool:
    return bool(ABBREVIATED.search(text, max(0, stop - 8), stop))


def sentences(text: str) -> list[Span]:
    ends = [
        end.end()
        for end in END.finditer(text)
        if not (end[0] == "." and ends_abbreviation(text, end.start()))
    ]
    spans = zip([0, *ends], [*ends, len(text)], strict=True)
    return [piece for span in spans for piece in _pieces(text, *span)]


def passages(text: str, longest: int) -> list[Span]:
    """Return runs of whole sentences, of up to `longest` characters."""
    runs: list[Span] = []
    for start, end in sentences(text):
        if runs and end - runs[-1][0] <= longest:
            start = runs.pop()[0]
        runs.append((start, end))
    return runs


def around(spans: Sequence[Span], start: int, end: int) -> Span:
    """Return the span of the sentences that hold a span."""
    first, last = (spans[max(0, bisect_right(spans, at, key=min) - 1)] for at in (start, end - 1))
    return min(first[0], start), max(last[1], end)


def _pieces(text: str, start: int, end: int) -> Iterator[Span]:
    """Yield a sentence without outer spaces. One that is too long is cut at lines or words."""
    while start < end:
        cut = end
        if end - start > MAX_SENTENCE_LENGTH:
            limits = start + MAX_SENTENCE_LENGTH // 2, start + MAX_SENTENCE_LENGTH
            breaks = (text.rfind(mark, *limits) for mark in ("\n", ", ", " "))
            cut = next((at + 1 for at in breaks if at > 0), limits[1])
        piece = text[start:cut]
        if piece.strip():
            yield cut - len(piece.lstrip()), start + len(piece.rstrip())
        start = cut
