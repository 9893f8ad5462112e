"""What was read in a document, moved to a corrected version of it."""

import re
from bisect import bisect_left
from collections import defaultdict

from findspot.extraction.sentences import around, sentences
from findspot.record.claim import Claim
from findspot.record.documents import MENTIONED_IN, Document


class ClaimMover:
    """Moves claims from a document to its corrected version.

    A claim moves only if its sentences stand word for word: one "not" could undo it.
    """

    def __init__(self, old: Document, new: Document) -> None:
        self.old, self.new = old, new
        self._texts = (_Unspaced(old.text), _Unspaced(new.text)) if old.id != new.id else None

    def __call__(self, claim: Claim) -> Claim | None:
        assert claim.excerpt
        old, new, (_, start, end) = self.old, self.new, claim.excerpt
        if self._texts:
            before, after = self._texts
            first, last = before.place(start), before.place(end)
            if first == last or (shift := before.shift_to(after, first, last)) is None:
                return None
            start, end = after.offsets[first + shift], after.offsets[last + shift - 1] + 1
        return new.cite(claim, start, end)._replace(
            subject=new.own if claim.subject.key == old.own.key else claim.subject,
            value=new.own.name if claim.predicate == MENTIONED_IN else claim.value,
            event=new.event_at(start) if claim.object else new.id,
            quote=new.text[start:end] if claim.object else claim.quote,
        )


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
