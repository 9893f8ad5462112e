from dataclasses import dataclass, field

from findspot.record.keys import digest
from findspot.record.placeholders import Placeholders, generic_pattern
from findspot.record.vocabulary import Vocabulary


@dataclass(frozen=True)
class Rules:
    """All that, beside the claims, decides a case's entities and facts."""

    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    placeholders: Placeholders = field(default_factory=Placeholders)

    @property
    def fingerprint(self) -> str:
        lists = self.vocabulary.senses.items(), self.placeholders.added, self.placeholders.kept
        return digest(generic_pattern().pattern, *(repr(sorted(items)) for items in lists))
