"""A statement that a sentence may make, before any model has checked it."""

import re
from typing import NamedTuple

from findspot.extraction.offline.predicates import Predicate
from findspot.extraction.offline.referent import Referent
from findspot.extraction.offline.stances import Standing
from findspot.extraction.sentences import Span
from findspot.extraction.wrapping import unwrapped
from findspot.record.documents import Document


class Candidate(NamedTuple):
    """A statement that a sentence may make."""

    document: Document
    sentence: Span
    subject: Referent
    predicate: Predicate
    object: Referent
    standing: Standing
    pattern: str
    """The words that suggest it, which other sentences may share."""
    features: dict[str, float]

    @property
    def premise(self) -> str:
        return unwrapped(self.document.text, *self.sentence)

    def hypotheses(self) -> list[str]:
        """Return it in the predicate's wordings, and in the sentence's own words for its ends."""
        one, other = (
            unwrapped(self.document.text, end.start, end.end) for end in (self.subject, self.object)
        )
        return [
            re.sub("{(subject|object)}", lambda end: one if end[1] == "subject" else other, wording)
            for wording in self.predicate.wordings
        ]
