"""Judgements on pairs: giving them, listing them and undoing them."""

from pathlib import Path
from typing import TypedDict

from findspot.api.duplicates import pending
from findspot.case.case import Case
from findspot.case.decisions import latest
from findspot.case.files import File
from findspot.case.judgements import JudgementRow, judgement_batch, judgement_row
from findspot.case.orphans import Orphans
from findspot.errors import FindspotError
from findspot.loaders.records import read_rows
from findspot.record import judgement as judged
from findspot.record.decision import SAME, Decision
from findspot.record.rules import Rules
from findspot.util.notices import notify
from findspot.util.words import count

LEAST_THRESHOLD = 0.5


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
    overrule: bool = False,
) -> JudgementRow:
    """Say that two are the `same`, which merges them, `different` or `unsure`; or `undo` that.

    Only with `overrule` does it replace a standing `different`. An undo restores the earlier word.
    """
    with judgement_batch(case, by, overrule) as judging:
        return judging.judge(left, right, judgement, predicates, note)


def judge_file(
    case: Case,
    file: File,
    *,
    predicates: bool = False,
    by: str | None = None,
    overrule: bool = False,
) -> JudgedFile:
    """Take the judgements in a table with `left`, `right` and `judgement` columns, in order."""
    rows, misfits = read_rows(Path(file), ("left", "right", "judgement"))
    result = JudgedFile(judged=[], refused=[Refusal(locator=at, reason=why) for at, why in misfits])
    with judgement_batch(case, by, overrule) as judging:
        for locator, row in rows:
            left, right = (row.get(f"{end}key") or row[end] for end in ("left", "right"))
            try:
                if word := row["judgement"]:
                    note = row.get("note") or None
                    result["judged"].append(judging.judge(left, right, word, predicates, note))
            except FindspotError as error:
                result["refused"].append(Refusal(locator=locator, reason=str(error)))
    return result


def merge_above(case: Case, threshold: float, *, by: str | None = None) -> list[JudgementRow]:
    """Merge each proposed pair that is at least this likely, unless something blocks it."""
    if not LEAST_THRESHOLD <= threshold <= 1:
        raise FindspotError(f"A threshold is a probability from {LEAST_THRESHOLD} to 1.")
    merged, blocked, note = [], 0, f"merged at a threshold of {threshold:g}"
    with judgement_batch(case, by) as judging:
        for left, right, chance, *_ in pending(
            judging.record, tuple(judging.guard.standing.values())
        ):
            head = judging.guard.merges.head
            if chance >= threshold and head(left.key) != head(right.key):
                try:
                    keys = judging.record.shown(left.key), judging.record.shown(right.key)
                    merged.append(judging.judge_keys(*keys, SAME, note, threshold))
                except FindspotError:
                    blocked += 1
    if blocked:
        notify(f"Left for a person, as something speaks against them: {count(blocked, 'pair')}.")
    return merged


def undo_judgements(case: Case, *, by: str | None = None) -> list[JudgementRow]:
    """Take back the latest judgement that stands, with all that were given at once with it."""
    with judgement_batch(case, by) as judging:
        held = _standing(judging.record.rules, judging.batch.in_force)
        return judging.undo([[decision] for decision in latest(held)])


def judgements(case: Case) -> list[JudgementRow]:
    """The judgements that stand, oldest first. One is `orphaned` if either of its two has gone."""
    with case.reading() as reader:
        missing = Orphans(reader).missing
        return [
            judgement_row(decision) | {"orphaned": bool(missing(decision))}
            for decision in _standing(reader.rules, reader.decisions)
        ]


def _standing(rules: Rules, decisions: list[Decision]) -> list[Decision]:
    return [judgement.decision for judgement in judged.judgements(rules.standing(decisions))]
