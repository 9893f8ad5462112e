"""What was read in a document, moved to a corrected version of it."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from findspot.extraction.sentences import around, sentences
from findspot.record.claim import Claim
from findspot.record.documents import DESCRIBED, MENTIONED_IN, Document
from findspot.record.source import Cited


class ClaimMover:
    """Moves claims from a document to its corrected version, or to the parts that it is split in.

    A claim moves only if its sentences stand word for word: one "not" could undo it.
    """

    def __init__(self) -> None:
        self._unspaced = cache(_Unspaced)

    def move(self, claim: Claim, old: Document, later: Iterable[Document]) -> Cited | None:
        """Return the claim as read in the first of the later texts that has its sentences."""
        assert claim.excerpt
        for new in later:
            if span := self._span(old, new, *claim.excerpt[1:]):
                start, end = span
                moved = new.cite(claim, start, end)._replace(
                    subject=new.own if claim.subject.key == old.own.key else claim.subject,
                    value=new.own.name if claim.predicate == MENTIONED_IN else claim.value,
                    event=new.event_at(start) if claim.object else new.id,
                    quote=new.text[start:end] if claim.object else claim.quote,
                )
                return Cited(moved.rekeyed(_described(claim, old, new)), new.source)
        return None

    def _span(self, old: Document, new: Document, start: int, end: int) -> tuple[int, int] | None:
        if old.id == new.id:
            return start, end
        before, after = self._unspaced(old.text), self._unspaced(new.text)
        first, last = before.place(start), before.place(end)
        if first == last or (shift := before.shift_to(after, first, last)) is None:
            return None
        return after.offsets[first + shift], after.offsets[last + shift - 1] + 1


def _described(claim: Claim, old: Document, new: Document) -> dict[str, str]:
    """Return the keys that a claim's unnamed objects will have when the new text is read."""
    before, after = (f"{DESCRIBED}:{own.id} " for own in (old, new))
    return {key: after + key.removeprefix(before) for key in claim.keys if key.startswith(before)}


class _Unspaced:
    """A text without its spaces, so that wrapping its lines anew changes nothing."""

    def __init__(self, text: str) -> None:
        self.offsets = [found.start() for found in re.finditer(r"\S", text)]
        self.letters = "".join(text[offset] for offset in self.offsets)
        self.spans = [(self.place(start), self.place(end)) for start, end in sentences(text)]
        self.ends = {end for _, end in self.spans}
        self.starts: dict[str, list[int]] = defaultdict(list)
        for start, end in self.spans:
            self.starts[self.letters[start:end]].append(start)

    def place(self, offset: int) -> int:
        return bisect_left(self.offsets, offset)

    def shift_to(self, other: "_Unspaced", start: int, end: int) -> int | None:
        """Return how far the sentences round a span have moved in the other text, if there."""
        first, last = around(self.spans, start, end)
        words = self.letters[first:last]
        opening = self.letters[slice(*around(self.spans, first, first + 1))]
        shifts = [
            at - first
            for at in other.starts.get(opening, ())
            if other.letters.startswith(words, at) and at + len(words) in other.ends
        ]
        return min(shifts, key=abs, default=None)
