"""Judgements on pairs: giving them, listing them and undoing them."""

from pathlib import Path
from typing import TypedDict

from findspot.api.duplicates import pending
from findspot.case.case import Case
from findspot.case.decisions import latest
from findspot.case.files import File
from findspot.case.judgements import JudgementRow, judgement_batch, judgement_row
from findspot.case.orphans import Orphans
from findspot.errors import BadArgument, FindspotError
from findspot.loaders.records import read_rows
from findspot.record import judgement as judged
from findspot.record.decision import DIFFERENT, SAME, Decision
from findspot.record.decision import RELATIONS as RELATIONS
from findspot.record.rules import Rules
from findspot.util.notices import notify
from findspot.util.results import Results
from findspot.util.words import count

MIN_THRESHOLD = 0.5


class Refusal(TypedDict):
    """A row whose judgement was not taken."""

    locator: str
    reason: str


class JudgedFile(TypedDict):
    """What became of a table of judgements."""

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
    """Say whether two entities are one.

    Args:
        left: One entity's name or key.
        right: The other's.
        judgement: `same` merges them, `different` keeps them apart and `unsure` sets them aside.
            `branch of` and `part of` keep them apart, and record that the first is so of the other.
            `undo` takes back the last word on the pair, and restores any before it.
        predicates: Whether these are two predicates, which may also be each other's `inverse`.
        note: Why you think so.
        by: Who decides. It is your login by default.
        overrule: Replace a standing judgement that they are different.

    Returns:
        The judgement.

    Raises:
        Conflict: An earlier judgement, an id or their life dates forbid it.

    Example:
        >>> findspot.judge(case, "G. Varro", "Giulio Varro", "same")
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
    """Take the judgements in a table, in order.

    Args:
        file: A table with `left`, `right` and `judgement` columns, as `save_proposals` writes.
        predicates: Whether its pairs are predicates.
        by: Who decides. It is your login by default.
        overrule: Replace standing judgements that two are different.

    Returns:
        The judgements that were taken, and the rows that were refused, with the reasons.

    Example:
        >>> findspot.judge_file(case, "pairs.csv")
    """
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


def merge_above(case: Case, threshold: float, *, by: str | None = None) -> Results[JudgementRow]:
    """Merge each proposed pair that is at least this likely, unless something speaks against it.

    Args:
        threshold: A probability from 0.5 to 1.
        by: Who decides. It is your login by default.

    Returns:
        The merges, which one `undo` takes back together.

    Example:
        >>> findspot.merge_above(case, 0.99)
    """
    if not MIN_THRESHOLD <= threshold <= 1:
        raise BadArgument(f"A threshold is a probability from {MIN_THRESHOLD} to 1.")
    merged, blocked, note = [], 0, f"merged at a threshold of {threshold:g}"
    with judgement_batch(case, by) as judging:
        record = case.record(judging.reader)
        for left, right, chance, *_ in pending(record, tuple(judging.guard.standing.values())):
            head = judging.guard.merges.head
            if chance >= threshold and head(left.key) != head(right.key):
                try:
                    keys = record.shown(left.key), record.shown(right.key)
                    merged.append(judging.judge_keys(*keys, SAME, note, threshold))
                except FindspotError:
                    blocked += 1
    if blocked:
        notify(f"Left for a person, as something speaks against them: {count(blocked, 'pair')}.")
    return Results(merged)


def undo_judgements(case: Case, *, by: str | None = None) -> Results[JudgementRow]:
    """Take back the latest judgement that stands, with all that were given at once with it.

    Args:
        by: Who decides. It is your login by default.

    Returns:
        What was undone, each with the earlier word that stands again.

    Example:
        >>> findspot.undo_judgements(case)
    """
    with judgement_batch(case, by) as judging:
        held = _standing(judging.rules, judging.batch.in_force)
        return Results(judging.undo([[decision] for decision in latest(held)]))


def judgements(case: Case) -> Results[JudgementRow]:
    """List the judgements that stand.

    Returns:
        The oldest first. One is `orphaned` if either of its two has left the case.

    Example:
        >>> findspot.judgements(case).to_frame()
    """
    with case.reading() as reader:
        missing = Orphans(reader).missing
        return Results(
            judgement_row(decision) | {"orphaned": bool(missing(decision))}
            for decision in _standing(reader.rules, reader.decisions)
        )


def told_apart(case: Case, left: str, right: str) -> JudgementRow | None:
    """Return the standing judgement that the entities with these keys are different, if any."""
    with case.reading() as reader:
        head = reader.rules.merges.head
        for own in judged.standing(judged.judgements(reader.decisions)):
            if own.word == DIFFERENT and {*map(head, own.pair)} == {head(left), head(right)}:
                return judgement_row(own.decision)
    return None


def _standing(rules: Rules, decisions: list[Decision]) -> list[Decision]:
    return [judgement.decision for judgement in judged.judgements(rules.standing(decisions))]
