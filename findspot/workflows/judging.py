"""Judgements on pairs: giving them, listing them and undoing them."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TypedDict

from findspot.errors import FindspotError
from findspot.identity.guard import Guard
from findspot.loaders.records import read_rows
from findspot.notices import notify
from findspot.record import judgement as judged
from findspot.record.decision import signature
from findspot.record.judgement import (
    BY_THRESHOLD,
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
from findspot.workflows.duplicates import pending, profiles
from findspot.workflows.folders import File
from findspot.workflows.lookup import Directory, no_predicate
from findspot.workflows.wording import count

SPELLINGS = {
    **dict.fromkeys((SAME, "s", "yes", "y"), SAME),
    **dict.fromkeys((DIFFERENT, "d", "no", "n"), DIFFERENT),
    **dict.fromkeys((UNSURE, "u", "?"), UNSURE),
    **dict.fromkeys((INVERSE, "i"), INVERSE),
    "undo": UNDONE,
}
LEAST_THRESHOLD = 0.5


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


class Refusal(TypedDict):
    locator: str
    reason: str


class JudgedFile(TypedDict):
    judged: list[JudgementRow]
    refused: list[Refusal]


def judge(
    case: Case,
    left: str,
    right: str,
    judgement: str,
    *,
    predicates: bool = False,
    note: str | None = None,
    by: str | None = None,
) -> JudgementRow:
    """Say that two are the `same`, which merges them, `different` or `unsure`; or `undo` that."""
    with _sitting(case, by) as sitting:
        return sitting.judge(left, right, judgement, predicates, note)


def judge_file(
    case: Case, file: File, *, predicates: bool = False, by: str | None = None
) -> JudgedFile:
    """Take the judgements in a table with `left`, `right` and `judgement` columns, in order."""
    rows, misfits = read_rows(Path(file), ("left", "right", "judgement"))
    result = JudgedFile(judged=[], refused=[Refusal(locator=at, reason=why) for at, why in misfits])
    with _sitting(case, by) as sitting:
        for locator, row in rows:
            left, right = (row.get(f"{end}key") or row[end] for end in ("left", "right"))
            try:
                if word := row["judgement"]:
                    note = row.get("note") or None
                    result["judged"].append(sitting.judge(left, right, word, predicates, note))
            except FindspotError as error:
                result["refused"].append(Refusal(locator=locator, reason=str(error)))
    return result


def merge_above(case: Case, threshold: float, *, by: str | None = None) -> list[JudgementRow]:
    """Merge each proposed pair that is at least this likely, unless something blocks it."""
    if not LEAST_THRESHOLD <= threshold <= 1:
        raise FindspotError(f"A threshold is a probability from {LEAST_THRESHOLD} to 1.")
    merged, blocked, note = [], 0, f"{BY_THRESHOLD}{threshold:g}"
    with _sitting(case, by) as sitting:
        for left, right, chance, *_ in pending(
            sitting.book, tuple(sitting.guard.standing.values())
        ):
            head = sitting.guard.merges.head
            if chance >= threshold and head(left.key) != head(right.key):
                try:
                    merged.append(sitting.judge_keys(left.key, right.key, SAME, note))
                except FindspotError:
                    blocked += 1
    if blocked:
        notify(f"Left for a person, as something speaks against them: {count(blocked, 'pair')}.")
    return merged


def undo_judgements(case: Case, *, by: str | None = None) -> list[JudgementRow]:
    """Take back the latest judgement that stands, with all that were given at once with it."""
    with _sitting(case, by) as sitting:
        held = _standing(sitting.earlier)
        latest = [each for each in held if each.at == held[-1].at]
        signed = (each._replace(word=UNDONE, by=sitting.by, at=sitting.at) for each in latest)
        sitting.given = [each._replace(note=None) for each in signed]
        return [_row(each, sitting.book) for each in sitting.given]


def judgements(case: Case) -> list[JudgementRow]:
    """The judgements that stand, oldest first."""
    with case.reading() as reader:
        book, given = casebook(case, reader), judged.judgements(reader.decisions)
    return [_row(judgement, book) for judgement in _standing(given)]


class _Sitting:
    """Judgements that are checked one by one and written together."""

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
        return _row(new, self.book)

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
def _sitting(case: Case, by: str | None) -> Iterator[_Sitting]:
    with case.writing() as writer:
        earlier = judged.judgements(writer.reader.decisions)
        sitting = _Sitting(casebook(case, writer.reader), earlier, by)
        yield sitting
        # Judgements of one moment have no order in the store, so only the last on a pair goes in.
        last = {(each.of_predicates, each.pair): each for each in sitting.given}
        writer.change(decisions=[each.decision for each in last.values()])


def _standing(given: list[Judgement]) -> list[Judgement]:
    both = [*judged.standing(given), *judged.standing(given, of_predicates=True)]
    return sorted(both, key=lambda judgement: judgement.at)


def _row(judgement: Judgement, book: Casebook) -> JudgementRow:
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
