"""The home page: what the case holds, what waits, what has changed, and what to do next."""

from itertools import groupby, islice

import streamlit as st

from findspot import Case, scores
from findspot.api.history import Event, every_event
from findspot.api.overview import best_attested, trained_models
from findspot.api.status import Status, status
from findspot.dashboards import jobs, text
from findspot.dashboards.contents import PAGE_OF_CALL
from findspot.dashboards.views import combining
from findspot.presentation import status as words
from findspot.presentation.leads import conclusion

TALLIES, NAMES, EVENTS = 6, 6, 5
# The queues of a case with no more claims than this take only seconds to count.
COUNTED_UNASKED = 10_000


def show(case: Case) -> None:
    state = status(case)
    text.strong(words.holdings(state))
    work, contents = st.columns([1.1, 1], gap="large")
    with work:
        st.subheader("Waiting for a decision", anchor=False)
        _queues(state, has_backup=combining.remind(case))
        counting = st.container()
        st.subheader("What to do next", anchor=False)
        _next_steps(case, state)
    with contents:
        _contents(case, state)
        st.subheader("What has changed", anchor=False)
        text.html("home_events", _last_steps(case), words)
    # This comes last, so that the page is there to use meanwhile.
    if not state["counted"]:
        with counting:
            _count(case, state)


def _queues(state: Status, *, has_backup: bool) -> None:
    for task in words.waiting(state):
        only = "?having=orphaned" * (task.call == "decisions")
        text.html("home_queue", task.words, PAGE_OF_CALL[task.call].address + only)
    if (caveat := words.caveat(state)) and not (has_backup and caveat == words.NOTHING_WAITS):
        text.quiet(caveat)


def _count(case: Case, state: Status) -> None:
    is_quick = state["claims"] <= COUNTED_UNASKED and not jobs.is_busy(case)
    if is_quick or st.button("Count them"):
        with st.spinner("Counting", show_time=True):
            status(case, count=True)
        st.rerun()


def _next_steps(case: Case, state: Status) -> None:
    for number, task in enumerate(words.next_steps(state), 1):
        offer = {"extract": jobs.offer_extraction, "train": jobs.offer_training}.get(task.call)
        remark = _expected(case) if task.call == "leads" else None
        text.html(
            "home_task", task.words, None if offer else PAGE_OF_CALL[task.call], number, remark
        )
        if offer:
            offer(case)


def _expected(case: Case) -> str:
    return conclusion(scores(case)["models"][trained_models(case)["best"]])


def _last_steps(case: Case) -> list[list[Event]]:
    """Return the latest events, with those of one moment together, such as a folder's files."""
    steps = groupby(every_event(case), lambda event: event["at"])
    return [[*events] for _, events in islice(steps, EVENTS)]


def _contents(case: Case, state: Status) -> None:
    st.subheader("What it holds", anchor=False)
    tallies = {"Entities by type": state["types"], "Facts by predicate": state["predicates"]}
    if tallies := {title: sizes for title, sizes in tallies.items() if sizes}:
        for column, (title, sizes) in zip(st.columns(len(tallies)), tallies.items(), strict=True):
            with column:
                text.html("home_tallies", title, sizes, TALLIES)
    if state["types"] and (untyped := state["entities"] - sum(state["types"].values())) > 0:
        text.quiet(f"With no type: at least {untyped:,}. Tidy can give them one.")
    if names := best_attested(case, NAMES):
        text.html("home_names", names)
