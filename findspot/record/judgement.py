"""A person's word on whether two entities, or two predicates, are one."""

from collections.abc import Iterable
from typing import NamedTuple

from findspot.record.decision import OF_PREDICATES, ON_PAIRS, Decision
from findspot.record.keys import predicate_key


class Judgement(NamedTuple):
    """Where two become one, `left` gives it its key or its wording."""

    word: str
    left: str
    right: str
    decision: Decision

    @classmethod
    def of(cls, decision: Decision) -> "Judgement":
        left, right = decision.about
        return cls(decision.kind.removesuffix(OF_PREDICATES), left, right, decision)

    @property
    def of_predicates(self) -> bool:
        return self.word != self.decision.kind

    @property
    def pair(self) -> frozenset[str]:
        ends = self.left, self.right
        return frozenset(map(predicate_key, ends) if self.of_predicates else ends)

    @property
    def is_personal(self) -> bool:
        """What a threshold merged is no example to learn from."""
        return self.decision.threshold is None


def judgements(decisions: Iterable[Decision]) -> list[Judgement]:
    return [Judgement.of(d) for d in decisions if d.kind.removesuffix(OF_PREDICATES) in ON_PAIRS]


def standing(given: Iterable[Judgement], *, of_predicates: bool = False) -> list[Judgement]:
    """Return the latest word on each pair, oldest first."""
    latest: dict[frozenset[str], Judgement] = {}
    for judgement in given:
        if judgement.of_predicates == of_predicates:
            latest.pop(judgement.pair, None)
            latest[judgement.pair] = judgement
    return [*latest.values()]
