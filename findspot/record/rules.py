"""What decides a case's entities and facts, beside its claims."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from findspot.record.claim import UNREVIEWED
from findspot.record.decision import (
    AMENDED,
    COMBINED,
    CONFIRMED,
    DIFFERENT,
    LINKED,
    NOTED,
    ON_CLAIMS,
    ON_ENTITIES,
    ON_LEADS,
    RECORDED,
    REJECTED,
    REOPENED,
    RESEARCHED,
    SAMPLED,
    Decision,
    reviews,
    unread,
)
from findspot.record.fact import Triple
from findspot.record.judgement import Judgement, judgements, standing
from findspot.record.keys import digest
from findspot.record.merges import Merges
from findspot.record.numbers import NUMBER
from findspot.record.overrides import Overrides, overrides_of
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
    unread: frozenset[str] = frozenset()
    """Those of the `reviews` that were given in bulk. They say nothing of any one claim."""
    on_predicates: Sequence[Judgement] = ()
    on_entities: Sequence[Decision] = ()
    verdicts: Sequence[Decision] = ()
    """They decide only which predictions show, so they are no part of the fingerprint."""

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self.own_vocabulary.following(self.on_predicates)

    @cached_property
    def overrides(self) -> Overrides:
        return overrides_of(self.on_entities, self.merges)

    @cached_property
    def fingerprint(self) -> str:
        edited = self.vocabulary.senses.items(), self.placeholders.added, self.placeholders.kept
        merged, set_by_hand = self.merges.heads.items(), self.overrides.items()
        decided = filter(None, (merged, self.reviews.items(), self.unread, set_by_hand))
        lists: list[Iterable[Any]] = [*edited, *decided]
        built_in = generic_pattern().pattern, NUMBER.pattern
        return digest(*built_in, *(repr(sorted(items)) for items in lists))

    def following(self, decisions: Sequence[Decision]) -> "Rules":
        """Return the rules of a case's files, with these decisions in force."""
        given = judgements(decisions)
        return replace(
            self,
            merges=Merges(standing(given)),
            reviews=reviews(decisions),
            unread=unread(decisions),
            on_predicates=standing(given, of_predicates=True),
            on_entities=[decision for decision in decisions if decision.kind in ON_ENTITIES],
            verdicts=[decision for decision in decisions if decision.kind in ON_LEADS],
        )

    def triple(
        self, subject: str, predicate: str, target: str, *, undirected: bool = False
    ) -> Triple:
        """Return the fact that these keys and words would make."""
        head = self.merges.head
        return Triple.of(head(subject), predicate, head(target), self.vocabulary, undirected)

    @cached_property
    def rejected(self) -> dict[str, Triple]:
        """The leads that are ruled out, by their ids."""
        settling = ((self.triple(*d.about), d.kind) for d in self.verdicts if d.kind != NOTED)
        latest = {triple.id: (triple, kind) for triple, kind in settling}
        return {id: triple for id, (triple, kind) in latest.items() if kind == REJECTED}

    def standing(self, decisions: Sequence[Decision]) -> list[Decision]:
        """Return the decisions in force that no later one replaces."""
        seen: set[object] = set()
        found = []
        for decision in reversed(decisions):
            things = self.things(decision)
            if decision.kind in ON_CLAIMS and (own := {*decision.about} - seen):
                found.append(decision.only(own))
            elif decision.kind in (CONFIRMED, RECORDED, NOTED, AMENDED, SAMPLED, COMBINED) or (
                things and seen.isdisjoint(things)
            ):
                found.append(decision)
            seen.update(things)
        return found[::-1]

    def things(self, decision: Decision) -> Sequence[object]:
        """Return the claims, pair, lead, link, name or object on which a decision has a say."""
        if decision.kind in ON_CLAIMS:
            return decision.about
        if decision.kind in (CONFIRMED, REJECTED, REOPENED):
            return [self.triple(*decision.about).id]
        if decision.kind in ON_ENTITIES:
            return [(decision.kind, self.merges.head(decision.about[0]))]
        if decision.kind == RESEARCHED or (decision.kind == LINKED and decision.source):
            return [decision.about]
        return [(each.of_predicates, each.pair) for each in judgements([decision])]

    def contradicted(self, decisions: Sequence[Decision]) -> list[Judgement]:
        """Return the standing words that two are different, where these rules make them one."""
        given, sense = judgements(decisions), self.vocabulary.sense
        entities, predicates = standing(given), standing(given, of_predicates=True)
        joined = [j for j in entities if self.merges.head(j.left) == self.merges.head(j.right)]
        joined += [j for j in predicates if sense(j.left).predicate == sense(j.right).predicate]
        return [judgement for judgement in joined if judgement.word == DIFFERENT]

    def applied(self, cited: Cited) -> Cited:
        """Return a stated claim as one about merged entities, with its review."""
        claim, source = cited
        if claim.needs_review:
            id = claim.id_in(source.sha256)
            claim = claim._replace(
                review=self.reviews.get(id, UNREVIEWED), unread=id in self.unread
            )
        subject, target, merges = claim.subject, claim.object, self.merges
        if subject.key in merges.heads or (target and target.key in merges.heads):
            target = target and merges.mention(target)
            claim = claim._replace(subject=merges.mention(subject), object=target)
        return cited if claim is cited.claim else Cited(claim, source)
