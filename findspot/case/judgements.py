"""Judgements that are checked one by one and written together."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import NotRequired, TypedDict

from findspot.case.cache import RecordCache, profiles
from findspot.case.case import Case
from findspot.case.changes import Change
from findspot.case.decisions import DecisionRow, decision_row, take_back
from findspot.case.lookup import find_unmerged
from findspot.case.names import no_predicate
from findspot.case.rejections import noticing_overruled
from findspot.errors import BadArgument, Conflict, NotFound
from findspot.identity.guard import JudgementGuard, told_apart
from findspot.identity.profile import Profile
from findspot.record.claim import BY_VERDICT, Claim
from findspot.record.decision import (
    DIFFERENT,
    INVERSE,
    OF_PREDICATES,
    RELATIONS,
    SAME,
    UNDONE,
    UNSURE,
    Decision,
    last_word,
)
from findspot.record.judgement import Judgement, judgements, standing
from findspot.record.keys import Mention, fold, predicate_key
from findspot.record.scope import View
from findspot.record.source import Reading, hash_of

SPELLINGS = {
    **dict.fromkeys((SAME, "s", "yes", "y"), SAME),
    **dict.fromkeys((DIFFERENT, "d", "no", "n"), DIFFERENT),
    **dict.fromkeys((UNSURE, "u", "?"), UNSURE),
    **dict.fromkeys((INVERSE, "i"), INVERSE),
    **{words: words for words in RELATIONS},
    "undo": UNDONE,
}


class JudgementRow(TypedDict):
    """A person's word on whether two entities, or two predicates, are one."""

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


class JudgedDifferent(Conflict):
    """A judgement would replace a standing "different", and was not told to overrule it."""


class JudgementBatch:
    """The judgements of one command. It reads only the entities that they are about."""

    def __init__(self, change: Change, overrule: bool = False) -> None:
        self.change, self.reader, self.batch = change, change.reader, change.batch
        self.rules, self.overrule = self.reader.rules, overrule
        self._names: dict[str, str] = {}
        self._numbers: dict[str, str | None] = {}
        self._sizes: dict[str, int] = {}
        self._profiles: dict[str, Profile] = {}

    @property
    def given(self) -> list[Judgement]:
        return judgements(self.batch.in_force)

    @cached_property
    def guard(self) -> JudgementGuard:
        return JudgementGuard(self._profiles, standing(self.given))

    def judge(
        self, left: str, right: str, word: str, predicates: bool, note: str | None
    ) -> JudgementRow:
        meant = SPELLINGS.get(fold(word.replace("-", " ").replace("_", " ")))
        if meant is None or meant in (RELATIONS if predicates else [INVERSE]):
            own = "inverse" if predicates else ", ".join(RELATIONS)
            raise BadArgument(
                f"“{word}” is no judgement. Say same, {own}, different, unsure or undo."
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
            raise BadArgument("Those are one entity. If two share a name, give their keys.")
        self._read({*self.guard.merges.members(left), *self.guard.merges.members(right)})
        for key in (left, right) if word == SAME else ():
            if (name := self._names.get(key)) and key not in self._profiles:
                raise BadArgument(f"“{name}” is a placeholder or a text, so it cannot be merged.")
        keys = [left, right]
        if word not in RELATIONS:
            keys.sort(key=lambda key: -self._sizes.get(key, 0))
        names = (self._names.get(key) or self._judged[key] for key in keys)
        numbers = [*map(self._numbers.get, keys)]
        details: dict[str, object] = {"numbers": numbers} if any(numbers) else {}
        if word in RELATIONS:
            details["relation"], word = word, DIFFERENT
        draft = self.batch.draft(word, keys, names, note)
        draft = draft._replace(
            threshold=threshold, details=json.dumps(details) if details else None
        )
        self._check_overruling(self.guard.standing.get(frozenset(keys)), Judgement.of(draft))
        if objection := self.objection(draft):
            raise Conflict(objection)
        self.guard.admit(Judgement.of(draft := self._with_claim(draft)))
        return judgement_row(self.batch.add(draft))

    def objection(self, decision: Decision) -> str | None:
        """Return why a judgement on two entities cannot stand beside the others, if so."""
        self._read({key for end in decision.about for key in self.guard.merges.members(end)})
        return self.guard.objection(Judgement.of(decision))

    def undo(
        self, groups: Sequence[Sequence[Decision]], note: str | None = None
    ) -> list[JudgementRow]:
        """Take back each group of judgements on one pair."""
        size = len(self.batch.added)
        result = take_back(self.batch, self.rules, groups, note)
        self.__dict__.pop("guard", None)
        now = {(each.of_predicates, each.pair): each.decision for each in self.given}
        rows = []
        for undoing, undid in zip(self.batch.added[size:], result["undone"], strict=True):
            restored = now.get(((own := Judgement.of(undoing)).of_predicates, own.pair))
            row = judgement_row(undoing)
            row["undid"], row["restored"] = undid, restored and decision_row(restored)
            rows.append(row)
        return rows

    def _with_claim(self, decision: Decision) -> Decision:
        """Give a judgement that one is a branch or a part of the other its claim and its source."""
        if not (relation := decision.relation):
            return decision
        part, whole = map(Mention, decision.about, decision.names)
        locator = f"judged on {decision.at[:10]}"
        claim = Claim(
            part, relation, whole, quote=decision.note, locator=locator, method=BY_VERDICT
        )
        own = Reading(
            f"A judgement by {decision.by}", hash_of(claim.id_in(decision.by)), None, [claim]
        )
        self.change.put([own])
        return decision._replace(source=own.sha256)

    def _read(self, keys: set[str]) -> None:
        """Learn the names, sizes and profiles that these keys have before any merge."""
        if not (keys := keys - self._names.keys()):
            return
        part = RecordCache.around(self.reader, keys, mail=False)
        found = profiles(part.apart)
        for key in keys & part.apart.entities.keys():
            self._names[key] = part.apart.entities[key].name
            self._numbers[key] = part.apart.entities[key].number
            self._sizes[key] = len(part.about[self.rules.merges.head(key)])
        self._profiles.update((key, found[key]) for key in keys & found.keys())

    def _undo_pair(self, left: str, right: str, predicates: bool, note: str | None) -> JudgementRow:
        given = [each for each in self.given if each.of_predicates == predicates]
        if predicates:
            said = [each for each in given if each.pair == {*map(predicate_key, (left, right))}]
        else:
            said = self._said_of(given, left, right)
        if not said:
            chain = not predicates and self.guard.merged_through(self._key(left), self._key(right))
            raise NotFound(chain or "No one has judged that pair.")
        return self.undo([last_word([each.decision for each in said])], note)[0]

    def _said_of(self, given: Sequence[Judgement], left: str, right: str) -> list[Judgement]:
        """Return the judgements on a pair, even if its names are now shared or have gone."""
        typed = sorted(map(fold, (left, right)))
        named = [each for each in given if sorted(map(fold, each.decision.names)) == typed]
        if len({each.pair for each in named}) == 1:
            return [each for each in given if each.pair == named[0].pair]
        pair = {self._key(left), self._key(right)}
        return [each for each in given if each.pair == pair]

    def _judge_predicates(self, left: str, right: str, word: str, note: str | None) -> JudgementRow:
        worded = {predicate_key(own): own for own in self.reader.predicates()}
        for name in left, right:
            if predicate_key(name) not in worded:
                raise no_predicate(name, worded.values())
        ends = [worded[predicate_key(name)] for name in (left, right)]
        new = Judgement.of(self.batch.draft(word + OF_PREDICATES, ends, ends, note))
        if len(new.pair) < 2:
            raise BadArgument("Those are one predicate.")
        held = {each.pair: each for each in standing(self.given, of_predicates=True)}
        self._check_overruling(held.get(new.pair), new)
        after = [*self.batch.in_force, new.decision]
        for each in self.rules.following(after).contradicted(after):
            if each.of_predicates:
                raise Conflict(f"“{each.left}” and “{each.right}” cannot be both one and two.")
        return judgement_row(self.batch.add(new.decision))

    def _check_overruling(self, old: Judgement | None, new: Judgement) -> None:
        if old and (relation := old.decision.relation):
            said = "“{}” a {relation} “{}”".format(*old.decision.names, relation=relation)
            raise Conflict(f"{old.decision.by} judged {said}. Undo that first.")
        if old and old.word == DIFFERENT != new.word and not self.overrule:
            raise JudgedDifferent(f"{told_apart(old)} To replace that, add `overrule=True`.")

    def _key(self, name: str) -> str:
        """Return a name's key. A judged key can be given even after its source is withdrawn."""
        return (
            name
            if name in self._judged
            else find_unmerged(self.reader, name, View.RECORD, strict=True).key
        )

    @cached_property
    def _judged(self) -> dict[str, str]:
        """The name under which each key was judged."""
        decisions = (each.decision for each in standing(self.given))
        return {key: name for d in decisions for key, name in zip(d.about, d.names, strict=True)}


@contextmanager
def judgement_batch(case: Case, by: str | None, overrule: bool = False) -> Iterator[JudgementBatch]:
    """Open a batch of judgements, which is written in one step if the block succeeds."""
    with case.writing() as writer:
        change = Change(writer.reader, by)
        yield JudgementBatch(change, overrule)
        with noticing_overruled(writer):
            change.commit(writer)


def judgement_row(decision: Decision) -> JudgementRow:
    """Return a judgement as the public calls give it."""
    judgement, (left, right) = Judgement.of(decision), decision.names
    return JudgementRow(
        judgement=decision.relation or judgement.word,
        left=left,
        right=right,
        left_key=judgement.left,
        right_key=judgement.right,
        predicates=judgement.of_predicates,
        by=decision.by,
        at=decision.at,
        note=decision.note,
    )
