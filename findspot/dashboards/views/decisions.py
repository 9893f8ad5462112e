"""A list of the decisions that stand, in which any can be undone."""

from findspot import Case, decisions, undo
from findspot.dashboards import text
from findspot.presentation.wording import ORPHANED, undone


def listing(case: Case, kind: str | None = None) -> None:
    """List the decisions, the latest first: all, or only verdicts, judgements or reviews."""
    if not (held := [row for row in decisions(case) if kind in (None, row["kind"])]):
        text.quiet(f"No {kind or 'decision'} stands yet.")
        return
    rows = [
        {
            "Number": row["number"],
            "On": row["at"][:10],
            "By": row["by"],
            "Decision": row["decision"] + " (orphaned)" * row["orphaned"],
            "About": row["about"],
            "Source or note": row["note"] or "",
        }
        for row in held
    ]
    ids = [f"{row['number']}{'-orphaned' * row['orphaned']}" for row in held]
    number = held[text.choose_row(rows, most=8, ids=ids, parameter="decision")]["number"]
    if any(row["orphaned"] for row in held):
        text.quiet(ORPHANED)
    # The button is the decision's own, so a second click cannot undo the next.
    if text.action(f"Undo the selected {kind or 'decision'}", f"undo {number}"):
        with text.errors_here():
            text.conclude(undone(undo(case, number)))
