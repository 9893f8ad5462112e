"""The objects to research, the most urgent first, and the one that is chosen."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st

import findspot
from findspot import Ambiguous, Case, NotFound, Provenance, ProvenanceQuestion
from findspot.api.entities import entity
from findspot.api.provenance import URGENCIES
from findspot.dashboards import clickable, offering, text
from findspot.dashboards.views import chains
from findspot.presentation.chains import has_number, objects_with, signed
from findspot.util.words import count

PAGE, OTHERS = 100, 8
CHOSEN, CALLED = "object", "called"


def still_open(questions: Sequence[ProvenanceQuestion]) -> list[ProvenanceQuestion]:
    """Return the questions on objects that are not researched, or have a new reason since."""
    waiting = {row["key"] for row in questions if row["new"] or not row["researched"]}
    return [row for row in questions if row["key"] in waiting]


def choose(key: str) -> None:
    st.query_params[CHOSEN] = key
    st.query_params.pop(CALLED, None)


def show(case: Case, questions: Sequence[ProvenanceQuestion], periods: Sequence[str]) -> None:
    rows = _firsts(still_open(questions))
    with st.container(horizontal=True, vertical_alignment="center"):
        words, priority = _filters()
        for suffix, label in ("xlsx", "Download for Excel"), ("csv", "Download as CSV"):
            text.offer(label, partial(_file, case, periods, suffix), f"worklist.{suffix}")
        redacted = partial(_file, case, periods, "xlsx", redact=True)
        text.offer("Download redacted", redacted, "redacted-worklist.xlsx")
    total = len(rows)
    found = findspot.find(case, words, top=OTHERS) if words.strip() else []
    # Records that were merged have several numbers, which only `find` knows.
    rows = objects_with(words, rows) or [r for r in rows if r["key"] in {x["key"] for x in found}]
    rows = [row for row in rows if priority in (None, row["priority"])]
    keys = [row["key"] for row in rows]
    exact = [own["key"] for own in found if has_number(own["number"], words)]
    is_elsewhere = bool(exact) and {*exact}.isdisjoint(keys)
    # The first stays chosen when the list changes, so that no form slides on to another object.
    first = text.kept("first object", (words, priority), lambda: next(iter(exact + keys), None))
    key = _chosen(case) or first or next(iter(keys), None)
    order = {row["key"]: place for place, row in enumerate(_firsts(questions))}
    later = (own for own in keys if order[own] > order.get(key or "", -1))
    following = next((own for own in (*later, *keys) if own != key), None)
    if rows:
        _page(rows, key, keys.index(key if key in keys else following or keys[0]), total)
    elif total:
        text.quiet("No object on the worklist matches.")
    if words.strip() and (is_elsewhere or not rows):
        _others(case, words, keys)
    if key:
        _object(case, key, periods, following)


def _chosen(case: Case) -> str | None:
    """Return the object in the address. Editing its row changes its key, so it has its name too."""
    key, called = st.query_params.get(CHOSEN), st.query_params.get(CALLED)
    if key and called and not entity(case, key):
        with suppress(NotFound, Ambiguous):
            choose(key := findspot.provenance(case, called)["key"])
    return key


def _firsts(questions: Sequence[ProvenanceQuestion]) -> list[ProvenanceQuestion]:
    """Return each object's main reason: its first new one, or else its first."""
    firsts: dict[str, ProvenanceQuestion] = {}
    for row in questions:
        if row["new"] > firsts.setdefault(row["key"], row)["new"]:
            firsts[row["key"]] = row
    return [*firsts.values()]


def _filters() -> tuple[str, int | None]:
    def start_again() -> None:
        for name in CHOSEN, CALLED:
            st.query_params.pop(name, None)

    words = st.text_input(
        "Number or title",
        placeholder="Number or title",
        label_visibility="collapsed",
        on_change=start_again,
        key="search",
        bind="query-params",
        width=220,
    )
    priority = st.selectbox(
        "Priority",
        URGENCIES,
        None,
        lambda number: f"{number}: {URGENCIES[number]}",
        placeholder="Any priority",
        label_visibility="collapsed",
        on_change=start_again,
        key="priority",
        bind="query-params",
    )
    return words, priority


def _page(rows: Sequence[ProvenanceQuestion], key: str | None, place: int, total: int) -> None:
    """List the hundred objects among which is the one at this place."""
    start = place - place % PAGE
    shown = rows[start : start + PAGE]
    clickable.show(text.fragment("worklist", shown, key), "worklist", choose)
    with st.container(horizontal=True, vertical_alignment="center"):
        span = f"{start + 1:,}–{start + len(shown):,} of " * (len(rows) > PAGE)
        among = f", out of {total:,} on the worklist" * (len(rows) < total)
        text.quiet(f"{span}{count(len(rows), 'object')}{among}.")
        for label, other in (f"Previous {PAGE}", start - PAGE), (f"Next {PAGE}", start + PAGE):
            if 0 <= other < len(rows):
                st.button(label, type="tertiary", on_click=choose, args=(rows[other]["key"],))


def _others(case: Case, words: str, listed: Sequence[str]) -> None:
    with text.paging("others", OTHERS) as top:
        if found := [x for x in findspot.find(case, words, top=top) if x["key"] not in listed]:
            text.quiet("Not on this list:")
            clickable.show(text.fragment("others", found), "others", choose)


def _file(case: Case, periods: Sequence[str], suffix: str, *, redact: bool = False) -> bytes:
    with TemporaryDirectory() as folder:
        path = Path(folder, f"worklist.{suffix}")
        findspot.audit(case, periods=periods, out=path, redact=redact)
        return path.read_bytes()


def _object(case: Case, key: str, periods: Sequence[str], following: str | None) -> None:
    try:
        found = findspot.provenance(case, key, periods=periods)
    except NotFound as error:
        text.box(str(error))
        return
    if CHOSEN in st.query_params:
        st.query_params[CALLED] = found["number"] or found["object"]
    reasons, verdict = st.columns([5, 2], gap="medium")
    with reasons:
        text.html("object_heading", found)
        text.html("reasons", found["questions"])
    with verdict:
        with text.errors_here():
            _research(case, found, periods, following)
        if found["questions"]:
            offering.add_to_report(case, found["key"], audit=True, periods=periods)
    chains.show(case, found)


def _research(case: Case, found: Provenance, periods: Sequence[str], following: str | None) -> None:
    """Offer to mark the object, or to reopen it. It stays chosen, so a second click marks none."""
    key, mark, draft = found["key"], found["researched"], f"note {found['key']}"
    if mark:
        text.html("entries", [("Researched", [signed(mark)])], "facts")
    if not mark or any(row["new"] for row in found["questions"]):
        note = st.text_area("What you found", height=68, key=draft, persist_state="session")
        if st.button("Mark as researched", key=f"mark {key}"):
            findspot.mark_researched(case, key, note.strip() or None, periods=periods)
            del st.session_state[draft]
            choose(key)
            st.rerun()
    elif (note := st.session_state.get(draft, "").strip()) and note not in f"{mark['note']}":
        text.box(f"It was marked in the meantime, so your note was not kept: “{note}”", "problem")
    if mark:
        with st.container(horizontal=True):
            st.button("Next object", on_click=choose, args=(following,), disabled=not following)
            # This takes two clicks, as it may come to lie where the button that marks was.
            asking = st.popover("Reopen", key=f"reopening {mark['number']}")
            if asking.button("Take the mark and its note away", f"reopen {mark['number']}"):
                findspot.undo(case, mark["number"])
                st.rerun()
