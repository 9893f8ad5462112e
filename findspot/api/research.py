"""Marking objects as researched, and listing those that are."""

from findspot.case.audits import asked_of, audited
from findspot.case.case import Case
from findspot.case.changes import Change
from findspot.case.decisions import DecisionRow, decision_row
from findspot.case.files import File
from findspot.case.lookup import find_unmerged
from findspot.case.research import details_of, research_by_key
from findspot.case.statements import histories_of, one_history
from findspot.record.decision import RESEARCHED
from findspot.util.results import Results, Strings


class ResearchedRow(DecisionRow):
    """An object's latest mark. Its `number` is the decision's, which `undo` takes."""

    object: str
    key: str
    accession: str | None
    """The object's accession or stock number."""
    priority: int | None
    new_reasons: list[str]
    """The questions that have come up since, and that bring it back into the audit."""


def mark_researched(
    case: Case,
    name: str,
    note: str | None = None,
    *,
    periods: Strings = (),
    watch: File | None = None,
    watch_names: Strings = (),
    by: str | None = None,
) -> DecisionRow:
    """Record that an object's provenance was researched, so that it leaves the audit.

    The mark covers the reasons that the audit gives now. Any other brings the object back.

    Args:
        name: The object's name, number or key.
        note: What was found, or where it is filed.
        periods: Those of the audit that you worked from, if it had its own.
        watch: Its file of names, likewise.
        watch_names: Its other names, likewise.
        by: Who decides. It is your login by default.

    Returns:
        The decision, which `undo` takes back.

    Raises:
        NotFound: No entity has that name, or nothing says who held it.

    Example:
        >>> findspot.mark_researched(case, "64.11.1", "Lenz sold it freely: see file 12.")
    """
    asked = asked_of(case, periods, watch, watch_names)
    with case.writing() as writer:
        reader, change = writer.reader, Change(writer.reader, by)
        typed = find_unmerged(reader, name)
        [own] = audited([one_history(reader, typed.key)], asked, reader.rules)
        mark = change.batch.draft(
            RESEARCHED, [typed.key], [typed.name], (note or "").strip() or None
        )
        mark = change.batch.add(mark._replace(details=details_of(own)))
        change.commit(writer)
    return decision_row(mark)


def researched(case: Case, *, periods: Strings = ()) -> Results[ResearchedRow]:
    """List the objects that are marked as researched, with their notes.

    Args:
        periods: The years in which a gap matters, as for `audit`.

    Returns:
        The latest first. One that has left the case is listed only by `decisions`.

    Example:
        >>> findspot.researched(case).to_frame()
    """
    asked = asked_of(case, periods)
    with case.reading() as reader:
        research = research_by_key(reader)
        objects = audited(histories_of(reader, research), asked, reader.rules)
    return Results(
        ResearchedRow(
            **decision_row(research[own["key"]].mark),
            object=own["name"],
            key=own["key"],
            accession=own["number"],
            priority=own["reasons"][0]["priority"] if own["reasons"] else None,
            new_reasons=[each["words"] for each in research[own["key"]].new_reasons(own)],
        )
        for own in reversed(objects)
    )
