"""A colleague's backup: what it would add, and the conflicts that are left for a person."""

from pathlib import Path

import streamlit as st

import findspot
from findspot import Case, Disagreement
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
                        _give_way(case, conflict)
                        _combine(case, path)


def _give_way(case: Case, conflict: Disagreement) -> None:
    if conflict["claim"]:
        findspot.review(case, "undo", conflict["claim"])
    else:
        findspot.undo(case, conflict["number"])


def _combine(case: Case, path: Path) -> None:
    with held_back() as heard:
        done = findspot.combine(case, path)
    text.conclude(" ".join([summary(done), *heard]))
