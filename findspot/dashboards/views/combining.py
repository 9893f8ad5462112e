"""A colleague's backup: what it would add, and the conflicts that are left for a person."""

from pathlib import Path

import streamlit as st

import findspot
from findspot import Case
from findspot.api.uploads import offered
from findspot.dashboards import text
from findspot.presentation.combining import adds_any, summary
from findspot.util.notices import cut, held_back


def offer(case: Case, path: Path) -> None:
    """Show what a backup would add, with a button that adds it, and one for each conflict."""
    with held_back():
        plan = findspot.combine(case, path, dry_run=True)
    text.line(summary(plan))
    if adds_any(plan) and text.action("Combine it with this case", "combine", primary=True):
        _combine(case, path)
    with text.paging("conflicts", 20) as top:
        for conflict in cut(plan["conflicts"], top, "conflicts"):
            with st.container(border=True, horizontal=True, vertical_alignment="center"):
                sides = [f"Yours: {conflict['yours']}", f"Theirs: {conflict['theirs']}"]
                text.html("entries", [(conflict["about"], sides)])
                # Nothing of theirs comes in before the user has chosen to combine.
                if conflict["number"] and not adds_any(plan):
                    key = f"theirs {conflict['number']} {conflict['claim']} {conflict['theirs']}"
                    if text.action("Take theirs", key):
                        _combine(case, path, conflict["claim"] or conflict["number"])
                elif not conflict["number"]:
                    text.quiet("To have theirs, make the change yourself.")


def remind(case: Case) -> bool:
    """Link to the backup that is kept for its conflicts, and return whether there is one."""
    if path := offered(case):
        text.html("kept_backup", path.name, path.parent.name)
    return bool(path)


def _combine(case: Case, path: Path, *take: int | str) -> None:
    with held_back() as heard:
        done = findspot.combine(case, path, take=take)
    text.conclude(" ".join([summary(done), *heard]))
