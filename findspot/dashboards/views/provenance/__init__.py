"""The provenance audit: the worklist, and the lists that go with it."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

import findspot
from findspot import Case, NotFound
from findspot.api.entities import existing
from findspot.api.provenance import LATE_START, NAZI_ERA
from findspot.dashboards import clickable, text
from findspot.dashboards.contents import WATCH_LIST
from findspot.dashboards.views.provenance import worklist
from findspot.presentation.provenance_words import ORDER_OF_WORK, summary
from findspot.util.notices import cut
from findspot.util.words import count

WORKLIST, RESEARCHED = "Worklist", "Researched"
DEALERS, ROUTES = "Busiest dealers", "Shared routes"
LISTED = 40
NOTHING_TO_AUDIT = (
    "Nothing in this case says who held an object. Under `findspot.load`, add a table with a "
    "“provenance” column, or dated rows such as “Anna Keller, bought, Red krater, 1950”."
)


def show(case: Case) -> None:
    opening = st.container()
    tabs, years = st.columns([3, 2], vertical_alignment="center")
    with tabs:
        part = text.part_in_address([WORKLIST, RESEARCHED, WATCH_LIST, DEALERS, ROUTES])
    periods = _periods(years.container(horizontal=True, vertical_alignment="center"))
    with opening:
        questions = _audit(case, periods)
    if part == WATCH_LIST:
        _watch_list(case)
    elif questions is None:
        return
    elif part == WORKLIST:
        worklist.show(case, questions, periods)
    elif part == RESEARCHED:
        _researched(case, periods)
    else:
        (_dealers if part == DEALERS else _routes)(case, periods)


def _audit(case: Case, periods: Sequence[str]) -> Sequence[findspot.ProvenanceQuestion] | None:
    """Say how many objects wait, and return all the questions, or None if there is no audit."""
    try:
        with st.spinner("Reading the statements", show_time=True):
            questions = findspot.audit(case, periods=periods, researched=True)
    except NotFound:
        text.box(NOTHING_TO_AUDIT)
        return None
    text.html("entries", [(summary(worklist.still_open(questions)), [ORDER_OF_WORK])], "opening")
    return questions


def _periods(row: DeltaGenerator) -> list[str]:
    usual = [NAZI_ERA, LATE_START]
    row.html(text.fragment("line", "Periods", "quiet"), width="content")
    return row.multiselect(
        "Periods",
        usual,
        usual,
        placeholder=" and ".join(usual),
        accept_new_options=True,
        label_visibility="collapsed",
        key="period",
        bind="query-params",
    )


def _open(key: str) -> None:
    st.session_state[text.PART] = WORKLIST
    worklist.choose(key)


def _researched(case: Case, periods: Sequence[str]) -> None:
    if not (rows := findspot.researched(case, periods=periods)):
        text.quiet("No object is marked as researched yet.")
        return
    text.quiet(f"{count(len(rows), 'object')}. Choose one to see it, or to reopen it.")
    with text.paging("researched", LISTED) as top:
        clickable.show(text.fragment("researched", cut(rows, top, "objects")), "researched", _open)


def _watch_list(case: Case) -> None:
    names = [row["name"] for row in findspot.watch_list(case)]
    forms, listing = st.columns([2, 3], gap="medium")
    with listing:
        text.strong(f"{count(len(names), 'name')} on the watch list")
        text.quiet("They are kept in the case, and looked for in whole statements and footnotes.")
        with text.paging("watched", 5 * LISTED) as top:
            text.html("names", cut(names, top, "names"))
    with forms.form("watch", clear_on_submit=True, border=False):
        typed = st.text_area("Names to watch, one on each line")
        if st.form_submit_button("Add to the watch list"):
            rows = findspot.watch_list(case, add=typed.splitlines())
            added = _named([row["name"] for row in rows if row["added"]])
            text.conclude(f"Now watched: {added}." if added else "That adds no new name.")
    if names:
        with forms.form("unwatch", clear_on_submit=True, border=False):
            gone = st.multiselect("Names to stop watching", names, placeholder="Choose names")
            if st.form_submit_button("Take off the watch list") and gone:
                findspot.watch_list(case, remove=gone)
                text.conclude(f"No longer watched: {_named(gone)}.")


def _named(names: Sequence[str]) -> str:
    return count(len(names), "name") if names[5:] else "; ".join(names)


def _dealers(case: Case, periods: Sequence[str]) -> None:
    with text.paging("dealers", LISTED) as top:
        if rows := findspot.dealers(case, periods=periods, top=top):
            text.quiet("Those who handled the most objects. To be busy is no fault.")
            text.html("dealers", rows, existing(case, [row["key"] for row in rows]))
        else:
            text.quiet("No chain names a dealer or an auction house.")


def _routes(case: Case, periods: Sequence[str]) -> None:
    with text.paging("routes", LISTED) as top:
        if rows := findspot.routes(case, periods=periods, top=top):
            text.quiet("These went through the same hands as a more urgent object.")
            clickable.show(text.fragment("routes", rows), "routes", _open)
        else:
            text.quiet("No object shares a route with a flagged one.")
