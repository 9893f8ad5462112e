"""What was read in a document, moved to a corrected version of it."""

from collections import defaultdict

from findspot.extraction.sentences import around, sentences
from findspot.record.claim import Claim
from findspot.record.documents import MENTIONED_IN, Document


class Move:
    """A claim moves only if its sentences stand word for word: one "not" could undo it."""

    def __init__(self, old: Document, new: Document) -> None:
        self.old, self.new = old, new
        self._spans = sentences(old.text) if old.id != new.id else []
        self._starts: dict[str, list[int]] = defaultdict(list)
        self._ends: set[int] = set()
        for start, end in sentences(new.text) if self._spans else ():
            self._starts[new.text[start:end]].append(start)
            self._ends.add(end)

    def __call__(self, claim: Claim) -> Claim | None:
        assert claim.excerpt
        old, new, (_, start, end) = self.old, self.new, claim.excerpt
        if (shift := self._shift(start, end) if old.id != new.id else 0) is None:
            return None
        moved = new.cite(claim, start + shift, end + shift)
        return moved._replace(
            subject=new.own if claim.subject.key == old.own.key else claim.subject,
            value=new.own.name if claim.predicate == MENTIONED_IN else claim.value,
            event=new.event_at(start + shift) if claim.object else new.id,
        )

    def _shift(self, start: int, end: int) -> int | None:
        first, last = around(self._spans, start, end)
        words = self.old.text[first:last]
        opening = self.old.text[slice(*around(self._spans, first, first + 1))]
        shifts = [
            at - first
            for at in self._starts.get(opening, ())
            if self.new.text.startswith(words, at) and at + len(words) in self._ends
        ]
        return min(shifts, key=abs, default=None)
