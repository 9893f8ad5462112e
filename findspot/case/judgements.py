"""Judgements that are checked one by one and written together."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import NotRequired, TypedDict

from findspot.case.cache import RecordCache, profiles
from findspot.case.case import Case
from findspot.case.changes import Change
from findspot.case.decisions import DecisionRow, decision_row, take_back
from findspot.case.names import no_predicate
from findspot.errors import FindspotError
from findspot.identity.guard import Guard, told_apart
from findspot.record.decision import (
    DIFFERENT,
    INVERSE,
    OF_PREDICATES,
    SAME,
    UNDONE,
    UNSURE,
    Batch,
    Decision,
    last_word,
)
from findspot.record.judgement import Judgement, judgements, standing
from findspot.record.keys import fold, predicate_key

SPELLINGS = {
    **dict.fromkeys((SAME, "s", "yes", "y"), SAME),
    **dict.fromkeys((DIFFERENT, "d", "no", "n"), DIFFERENT),
    **dict.fromkeys((UNSURE, "u", "?"), UNSURE),
    **dict.fromkeys((INVERSE, "i"), INVERSE),
    "undo": UNDONE,
}


class JudgementRow(TypedDict):
    judgement: str
    left: str
    right: str
    left_key: str
    right_key: str
    predicates: bool
    by: str
    at: str
    note: str | None
    undid: NotRequired[DecisionRow]
    restored: NotRequired[DecisionRow | None]
    """After an undo, the earlier word on the pair that stands again."""
    orphaned: NotRequired[bool]


class JudgedDifferent(FindspotError):
    """A judgement would replace a standing "different", and was not told to overrule it."""


class JudgementBatch:
    def __init__(self, record: RecordCache, batch: Batch, overrule: bool) -> None:
        self.record, self.batch, self.overrule = record, batch, overrule

    @property
    def given(self) -> list[Judgement]:
        return judgements(self.batch.in_force)

    @cached_property
    def guard(self) -> Guard:
        return Guard(profiles(self.record), standing(self.given))

    def judge(
        self, left: str, right: str, word: str, predicates: bool, note: str | None
    ) -> JudgementRow:
        if (meant := SPELLINGS.get(fold(word))) is None or (meant == INVERSE and not predicates):
            choices = "same, inverse," if predicates else "same,"
            raise FindspotError(
                f"“{word}” is no judgement. Say {choices} different, unsure or undo."
            )
        if meant == UNDONE:
            return self._undo_pair(left, right, predicates, note)
        if predicates:
            return self._judge_predicates(left, right, meant, note)
        return self.judge_keys(self._key(left), self._key(right), meant, note)

    def judge_keys(
        self, left: str, right: str, word: str, note: str | None, threshold: float | None = None
    ) -> JudgementRow:
        if left == right:
            raise FindspotError("Those are one entity. If two share a name, give their keys.")
        unmerged, head, about = (
            self.record.unmerged,
            self.record.rules.merges.head,
            self.record.about,
        )
        for key in (left, right) if word == SAME else ():
            if key in unmerged and key not in self.guard.profiles:
                name = unmerged[key].name
                raise FindspotError(f"“{name}” is a placeholder or a text, so it cannot be merged.")
        keys = sorted((left, right), key=lambda key: -len(about.get(head(key), ())))
        names = (unmerged[key].name if key in unmerged else self._judged[key] for key in keys)
        new = Judgement.of(self.batch.draft(word, keys, names, note)._replace(threshold=threshold))
        self._check_overruling(self.guard.standing.get(new.pair), new)
        if objection := self.guard.objection(new):
            raise FindspotError(objection)
        self.guard.admit(new)
        return judgement_row(self.batch.add(new.decision))

    def undo(
        self, groups: Sequence[Sequence[Decision]], note: str | None = None
    ) -> list[JudgementRow]:
        """Take back each group of judgements on one pair."""
        size = len(self.batch.added)
        result = take_back(self.batch, self.record.rules, groups, note)
        self.__dict__.pop("guard", None)
        now = {(each.of_predicates, each.pair): each.decision for each in self.given}
        rows = []
        for undoing, undid in zip(self.batch.added[size:], result["undone"], strict=True):
            restored = now.get(((own := Judgement.of(undoing)).of_predicates, own.pair))
            row = judgement_row(undoing)
            row["undid"], row["restored"] = undid, restored and decision_row(restored)
            rows.append(row)
        return rows

    def _undo_pair(self, left: str, right: str, predicates: bool, note: str | None) -> JudgementRow:
        given = [each for each in self.given if each.of_predicates == predicates]
        if predicates:
            said = [each for each in given if each.pair == {*map(predicate_key, (left, right))}]
        else:
            said = self._said_of(given, left, right)
        if not said:
            chain = not predicates and self.guard.merged_through(self._key(left), self._key(right))
            raise FindspotError(chain or "No one has judged that pair.")
        return self.undo([last_word([each.decision for each in said])], note)[0]

    def _said_of(self, given: Sequence[Judgement], left: str, right: str) -> list[Judgement]:
        """The names that were judged still find the pair, though they are shared or have gone."""
        typed = sorted(map(fold, (left, right)))
        named = [each for each in given if sorted(map(fold, each.decision.names)) == typed]
        if len({each.pair for each in named}) == 1:
            return [each for each in given if each.pair == named[0].pair]
        pair = {self._key(left), self._key(right)}
        return [each for each in given if each.pair == pair]

    def _judge_predicates(self, left: str, right: str, word: str, note: str | None) -> JudgementRow:
        worded = {
            predicate_key(c.predicate): c.predicate for c, _ in self.record.stated if c.object
        }
        for name in left, right:
            if predicate_key(name) not in worded:
                raise no_predicate(name, worded.values())
        ends = [worded[predicate_key(name)] for name in (left, right)]
        new = Judgement.of(self.batch.draft(word + OF_PREDICATES, ends, ends, note))
        if len(new.pair) < 2:
            raise FindspotError("Those are one predicate.")
        held = {each.pair: each for each in standing(self.given, of_predicates=True)}
        self._check_overruling(held.get(new.pair), new)
        after = [*self.batch.in_force, new.decision]
        for each in self.record.rules.following(after).contradicted(after):
            if each.of_predicates:
                raise FindspotError(f"“{each.left}” and “{each.right}” cannot be both one and two.")
        return judgement_row(self.batch.add(new.decision))

    def _check_overruling(self, old: Judgement | None, new: Judgement) -> None:
        if old and old.word == DIFFERENT != new.word and not self.overrule:
            raise JudgedDifferent(f"{told_apart(old)} To replace that, add `overrule=True`.")

    def _key(self, name: str) -> str:
        """A judged key can be named even after its source is withdrawn."""
        return name if name in self._judged else self.record.unmerged_directory.key(name)

    @cached_property
    def _judged(self) -> dict[str, str]:
        """The name under which each key was judged."""
        decisions = (each.decision for each in standing(self.given))
        return {key: name for d in decisions for key, name in zip(d.about, d.names, strict=True)}


@contextmanager
def judgement_batch(case: Case, by: str | None, overrule: bool = False) -> Iterator[JudgementBatch]:
    with case.writing() as writer:
        change = Change(writer.reader, by)
        yield JudgementBatch(case.record(writer.reader), change.batch, overrule)
        change.commit(writer)


def judgement_row(decision: Decision) -> JudgementRow:
    judgement, (left, right) = Judgement.of(decision), decision.names
    return JudgementRow(
        judgement=judgement.word,
        left=left,
        right=right,
        left_key=judgement.left,
        right_key=judgement.right,
        predicates=judgement.of_predicates,
        by=decision.by,
        at=decision.at,
        note=decision.note,
    )
