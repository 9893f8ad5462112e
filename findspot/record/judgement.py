"""A person's word on whether two entities, or two predicates, are one."""

from collections.abc import Iterable
from typing import NamedTuple

from findspot.record.decision import Decision
from findspot.record.keys import predicate_key

SAME, DIFFERENT, UNSURE, INVERSE, UNDONE = "same", "different", "unsure", "inverse", "undone"
WORDS = (SAME, DIFFERENT, UNSURE, INVERSE, UNDONE)
OF_PREDICATES = " predicate"
# What a threshold merged is no example to learn from.
BY_THRESHOLD = "merged at a threshold of "


class Judgement(NamedTuple):
    """Where two become one, `left` gives it its key or its wording."""

    word: str
    left: str
    right: str
    by: str
    at: str
    note: str | None = None
    of_predicates: bool = False

    @property
    def pair(self) -> frozenset[str]:
        ends = self.left, self.right
        return frozenset(map(predicate_key, ends) if self.of_predicates else ends)

    @property
    def is_personal(self) -> bool:
        return not (self.note or "").startswith(BY_THRESHOLD)

    @property
    def decision(self) -> Decision:
        kind = self.word + OF_PREDICATES * self.of_predicates
        return Decision(kind, (self.left, self.right), self.by, self.at, self.note)


def judgements(decisions: Iterable[Decision]) -> list[Judgement]:
    return [
        Judgement(word, about[0], about[1], by, at, note, of_predicates=word != kind)
        for kind, about, by, at, note in decisions
        if (word := kind.removesuffix(OF_PREDICATES)) in WORDS
    ]


def standing(given: Iterable[Judgement], *, of_predicates: bool = False) -> list[Judgement]:
    """The latest word on each pair, oldest first."""
    latest: dict[frozenset[str], Judgement] = {}
    for judgement in given:
        if judgement.of_predicates == of_predicates:
            latest.pop(judgement.pair, None)
            latest[judgement.pair] = judgement
    return [judgement for judgement in latest.values() if judgement.word != UNDONE]
