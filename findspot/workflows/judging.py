"""Judgements on pairs: giving them, listing them and undoing them."""

from pathlib import Path
from typing import TypedDict

from findspot.errors import FindspotError
from findspot.loaders.records import read_rows
from findspot.notices import notify
from findspot.record import judgement as judged
from findspot.record.judgement import (
    BY_THRESHOLD,
    SAME,
    UNDONE,
    Judgement,
)
from findspot.workflows.case import Case
from findspot.workflows.casebook import casebook
from findspot.workflows.duplicates import pending
from findspot.workflows.folders import File
from findspot.workflows.sitting import JudgementRow, judgement_row, sitting_on
from findspot.workflows.wording import count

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
) -> JudgementRow:
    """Say that two are the `same`, which merges them, `different` or `unsure`; or `undo` that."""
    with sitting_on(case, by) as sitting:
        return sitting.judge(left, right, judgement, predicates, note)


def judge_file(
    case: Case, file: File, *, predicates: bool = False, by: str | None = None
) -> JudgedFile:
    """Take the judgements in a table with `left`, `right` and `judgement` columns, in order."""
    rows, misfits = read_rows(Path(file), ("left", "right", "judgement"))
    result = JudgedFile(judged=[], refused=[Refusal(locator=at, reason=why) for at, why in misfits])
    with sitting_on(case, by) as sitting:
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
    with sitting_on(case, by) as sitting:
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
    with sitting_on(case, by) as sitting:
        held = _standing(sitting.earlier)
        latest = [each for each in held if each.at == held[-1].at]
        signed = (each._replace(word=UNDONE, by=sitting.by, at=sitting.at) for each in latest)
        sitting.given = [each._replace(note=None) for each in signed]
        return [judgement_row(each, sitting.book) for each in sitting.given]


def judgements(case: Case) -> list[JudgementRow]:
    """The judgements that stand, oldest first."""
    with case.reading() as reader:
        book, given = casebook(case, reader), judged.judgements(reader.decisions)
    return [judgement_row(judgement, book) for judgement in _standing(given)]


def _standing(given: list[Judgement]) -> list[Judgement]:
    both = [*judged.standing(given), *judged.standing(given, of_predicates=True)]
    return sorted(both, key=lambda judgement: judgement.at)
