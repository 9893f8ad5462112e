from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from findspot.record.claim import UNREVIEWED
from findspot.record.decision import Decision, reviews
from findspot.record.judgement import Judgement, judgements, standing
from findspot.record.keys import digest
from findspot.record.merges import Merges
from findspot.record.placeholders import Placeholders, generic_pattern
from findspot.record.source import Cited
from findspot.record.vocabulary import Vocabulary


@dataclass(frozen=True)
class Rules:
    """All that, beside the claims, decides a case's entities and facts."""

    own_vocabulary: Vocabulary = field(default_factory=Vocabulary)
    """As the case's file has it."""
    placeholders: Placeholders = field(default_factory=Placeholders)
    merges: Merges = field(default_factory=Merges)
    reviews: Mapping[str, str] = field(default_factory=dict)
    on_predicates: Sequence[Judgement] = ()

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self.own_vocabulary.following(self.on_predicates)

    @cached_property
    def fingerprint(self) -> str:
        edited = self.vocabulary.senses.items(), self.placeholders.added, self.placeholders.kept
        decided = filter(None, (self.merges.heads.items(), self.reviews.items()))
        lists: list[Iterable[Any]] = [*edited, *decided]
        return digest(generic_pattern().pattern, *(repr(sorted(items)) for items in lists))

    def following(self, decisions: Sequence[Decision]) -> "Rules":
        """The rules of a case's files, with what people have decided since."""
        given = judgements(decisions)
        return replace(
            self,
            merges=Merges(standing(given)),
            reviews={id: state for id, state in reviews(decisions).items() if state != UNREVIEWED},
            on_predicates=standing(given, of_predicates=True),
        )

    def applied(self, cited: Cited) -> Cited:
        """A claim as stated becomes one about merged entities, and knows its review."""
        claim, source = cited
        if claim.needs_review:
            claim = claim._replace(review=self.reviews.get(claim.id_in(source.sha256), UNREVIEWED))
        subject, target, merges = claim.subject, claim.object, self.merges
        if subject.key in merges.heads or (target and target.key in merges.heads):
            target = target and merges.mention(target)
            claim = claim._replace(subject=merges.mention(subject), object=target)
        return cited if claim is cited.claim else Cited(claim, source)
