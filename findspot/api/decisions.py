"""The decisions that stand, and undoing any of them."""

from collections.abc import Mapping, Sequence

from findspot.case.case import Case
from findspot.case.changes import Change
from findspot.case.combining.undoing import Uncombining
from findspot.case.decisions import DecisionRow, Undone, decision_row, latest, take_back
from findspot.case.orphans import Orphans, say_orphaned
from findspot.errors import NotFound
from findspot.record.decision import LINKED, ON_CLAIMS, Decision
from findspot.record.entity import EntitySummary
from findspot.record.row_keys import is_id
from findspot.util.notices import cut
from findspot.util.results import Results


class Standing(DecisionRow):
    """A decision that stands."""

    orphaned: bool
    """Whether what it is about has left the case."""


def decisions(case: Case, *, orphaned: bool = False, top: int | None = None) -> Results[Standing]:
    """List the verdicts, judgements, reviews and all other decisions that stand.

    Args:
        orphaned: List only those about something that has left the case.
        top: How many to return. All are, by default.

    Returns:
        The latest first, each with the number by which `undo` takes it back.

    Example:
        >>> findspot.decisions(case, orphaned=True)
    """
    rows = []
    with case.reading() as reader:
        orphans = Orphans(reader)
        keys = {k for each in reader.decisions for k in each.keys if is_id(k) or each.made_about}
        now = reader.entities(k for k in keys if is_id(k) or k not in reader.rules.merges.heads)
        for decision in reversed(reader.rules.standing(reader.decisions)):
            gone = orphans.missing(decision)
            if gone and decision.kind in ON_CLAIMS:
                rows.append(Standing(**decision_row(decision.only(gone)), orphaned=True))
                decision, gone = decision.only({*decision.about} - gone), set()
            if decision.about:
                shown = _with_new_names(decision, now)
                rows.append(Standing(**decision_row(shown), orphaned=bool(gone)))
    return cut([row for row in rows if row["orphaned"] or not orphaned], top, "decisions")


def undo(
    case: Case, number: int | None = None, *, together: bool = False, by: str | None = None
) -> Undone:
    """Take back any decision that `decisions` lists. A combination goes with all that it brought.

    Args:
        number: Its number in `decisions`. With none, the latest goes, with all given at once.
        together: Whether those that were made in the same step go with that number.
        by: Who decides. It is your login by default.

    Returns:
        What was undone, and the earlier words that stand again.

    Example:
        >>> findspot.undo(case, 12)
    """
    with case.writing() as writer:
        change = Change(writer.reader, by)
        held = writer.reader.rules.standing(writer.reader.decisions)
        chosen = latest(held) if number is None else [d for d in held if d.sequence == number]
        if not chosen:
            raise NotFound(
                "There is no decision to undo."
                if number is None
                else f"No decision numbered {number} stands. `findspot.decisions` lists them."
            )
        if together:
            chosen = [each for each in held if each.batch == chosen[0].batch]
        brought = Uncombining(change, chosen)
        chosen += [each for each in brought.decisions if each not in chosen]
        result = take_back(change.batch, writer.reader.rules, [[each] for each in chosen])
        _remove_links(change, [decision for decision in chosen if decision.kind == LINKED])
        result["restored"] += map(decision_row, brought.restore_displaced())
        brought.remove_sources()
        change.commit(writer)
        if brought.going:
            brought.remove_files(case)
            case.pictures.sweep(writer.reader)
            say_orphaned(writer.reader)
    return result


def _with_new_names(decision: Decision, now: Mapping[str, EntitySummary]) -> Decision:
    """Add to each name that its maker saw the one that its entity has now, if that is another."""
    names = (
        f"{name} (now {own.name})" if own and name != own.name else name
        for name, own in zip(decision.names, map(now.get, decision.about), strict=True)
    )
    return decision._replace(names=(*names,))


def _remove_links(change: Change, links: Sequence[Decision]) -> None:
    undone, authorities = {link.about for link in links}, {link.source for link in links}
    for source in [each for each in change.sources.values() if each.sha256 in authorities]:
        kept = [c for c in change.claims(source) if (c.subject.key, c.locator) not in undone]
        change.rewrite(source, kept)
