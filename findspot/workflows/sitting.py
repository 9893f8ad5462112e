"""Judgements that are checked one by one and written together."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TypedDict

from findspot.errors import FindspotError
from findspot.identity.guard import Guard
from findspot.record import judgement as judged
from findspot.record.decision import signature
from findspot.record.judgement import (
    DIFFERENT,
    INVERSE,
    SAME,
    UNDONE,
    UNSURE,
    Judgement,
)
from findspot.record.keys import fold, predicate_key
from findspot.workflows.case import Case
from findspot.workflows.casebook import Casebook, casebook
from findspot.workflows.duplicates import profiles
from findspot.workflows.lookup import Directory, no_predicate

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


class Sitting:
    def __init__(self, book: Casebook, earlier: list[Judgement], by: str | None) -> None:
        self.book, self.earlier = book, earlier
        self.by, self.at = signature(by)
        self.given: list[Judgement] = []

    @cached_property
    def guard(self) -> Guard:
        return Guard(profiles(self.book), judged.standing(self.earlier))

    def judge(
        self, left: str, right: str, word: str, predicates: bool, note: str | None
    ) -> JudgementRow:
        if (meant := SPELLINGS.get(fold(word))) is None or (meant == INVERSE and not predicates):
            choices = "same, inverse," if predicates else "same,"
            raise FindspotError(
                f"“{word}” is no judgement. Say {choices} different, unsure or undo."
            )
        if predicates:
            return self._judge_predicates(left, right, meant, note)
        return self.judge_keys(self._key(left), self._key(right), meant, note)

    def judge_keys(self, left: str, right: str, word: str, note: str | None) -> JudgementRow:
        if left == right:
            raise FindspotError("Those are one entity. If two share a name, give their keys.")
        for key in (left, right) if word == SAME else ():
            if key in self.book.unmerged and key not in self.guard.profiles:
                name = self.book.unmerged[key].name
                raise FindspotError(f"“{name}” is a placeholder or a text, so it cannot be merged.")
        head, about = self.book.rules.merges.head, self.book.about
        kept, other = sorted((left, right), key=lambda key: -len(about.get(head(key), ())))
        new = Judgement(word, kept, other, self.by, self.at, note)
        if objection := self.guard.objection(new):
            raise FindspotError(objection)
        self.guard.admit(new)
        return self._keep(new)

    def _judge_predicates(self, left: str, right: str, word: str, note: str | None) -> JudgementRow:
        worded = {predicate_key(c.predicate): c.predicate for c, _ in self.book.stated if c.object}
        for name in (left, right) if word != UNDONE else ():
            if predicate_key(name) not in worded:
                raise no_predicate(name, worded.values())
        ends = (worded.get(predicate_key(name), name) for name in (left, right))
        new = Judgement(word, next(ends), next(ends), self.by, self.at, note, of_predicates=True)
        if len(new.pair) < 2:
            raise FindspotError("Those are one predicate.")
        held = judged.standing([*self.earlier, *self.given, new], of_predicates=True)
        sense = self.book.rules.own_vocabulary.following(held).sense
        for each in held:
            if each.word == DIFFERENT and sense(each.left)[0] == sense(each.right)[0]:
                raise FindspotError(f"“{each.left}” and “{each.right}” cannot be both one and two.")
        return self._keep(new)

    def _keep(self, new: Judgement) -> JudgementRow:
        self.given.append(new)
        return judgement_row(new, self.book)

    def _key(self, name: str) -> str:
        """A judged key can be named even after its source is withdrawn."""
        return name if name in self._judged_keys else self._directory.key(name)

    @cached_property
    def _judged_keys(self) -> set[str]:
        return {key for judgement in judged.standing(self.earlier) for key in judgement.pair}

    @cached_property
    def _directory(self) -> Directory:
        return Directory.of(self.book.unmerged.values())


@contextmanager
def sitting_on(case: Case, by: str | None) -> Iterator[Sitting]:
    with case.writing() as writer:
        earlier = judged.judgements(writer.reader.decisions)
        sitting = Sitting(casebook(case, writer.reader), earlier, by)
        yield sitting
        # Judgements of one moment have no order in the store, so only the last on a pair goes in.
        last = {(each.of_predicates, each.pair): each for each in sitting.given}
        writer.change(decisions=[each.decision for each in last.values()])


def judgement_row(judgement: Judgement, book: Casebook) -> JudgementRow:
    word, left, right, by, at, note, of_predicates = judgement
    names = [book.unmerged[key].name if key in book.unmerged else key for key in (left, right)]
    return JudgementRow(
        judgement=word,
        left=names[0],
        right=names[1],
        left_key=left,
        right_key=right,
        predicates=of_predicates,
        by=by,
        at=at,
        note=note,
    )
