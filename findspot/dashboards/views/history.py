"""All that was done to the case, each with the way to take it back."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from findspot import Case, undo, undo_rewiring
from findspot.api import history as api
from findspot.api.entities import entity
from findspot.api.history import Event
from findspot.dashboards import text
from findspot.dashboards.views.sources import offer_withdrawal
from findspot.presentation import status as words
from findspot.presentation.wording import ORPHANED, undone
from findspot.util.notices import cut, held_back
from findspot.util.words import count

LISTED = 25


def show(case: Case) -> None:
    if not (events := api.every_event(case)):
        text.line("Nothing has been done to this case yet.")
        return
    found = _filtered(case, events)
    with st.container(horizontal=True, vertical_alignment="center"):
        among = f" of {len(events):,}" * (len(found) < len(events))
        text.quiet(f"{count(len(found), 'event')}{among}, the latest first.")
        text.download(found, "history.csv")
    with text.paging("history", LISTED, "top") as top, st.container(key="events"):
        for place, event in enumerate(shown := cut(found, top, "events")):
            said, button = st.columns([8, 1.3], gap="small", vertical_alignment="center")
            said.html(text.fragment("history_event", event, words))
            # A review that is in part orphaned has two rows, and needs one button.
            if not (event["number"] and any(x["number"] == event["number"] for x in shown[:place])):
                with button:
                    _offer(case, event)
    if any(event["state"] == api.ORPHANED for event in shown):
        text.quiet(ORPHANED)


def _filtered(case: Case, events: list[Event]) -> list[Event]:
    columns = st.columns([3, 3, 2, 2], vertical_alignment="bottom")
    kinds = sorted({event["kind"] for event in events})
    people = sorted({event["by"] for event in events if event["by"]})
    typed = columns[0].text_input("Words", key="having", placeholder="Any", bind="query-params")
    kind = columns[1].multiselect("Kind", kinds, key="kind", placeholder="Any", bind="query-params")
    by = columns[2].selectbox(
        "By", people, None, key="by", placeholder="Anyone", bind="query-params"
    )
    standing = columns[3].toggle("Only what stands", key="standing", bind="query-params")
    about = entity(case, key) if (key := st.query_params.get("key")) else None
    if about:
        with st.container(horizontal=True, vertical_alignment="center"):
            text.strong(f"Only the decisions about “{about['name']}”")
            if st.button("Show all"):
                del st.query_params["key"]
                st.rerun()
    elif key:
        text.box("The case no longer has the entity in that address, so this is all the history.")
    return api.matching(case, events, typed, kind, by, about and about["key"], standing=standing)


def _offer(case: Case, event: Event) -> None:
    """Offer to take an event back. That takes two clicks, between which it says what will go."""
    id, number, kind = event["id"], event["number"], event["kind"]
    ask: Callable[[], None]
    if number:
        label, ask = "Undo", partial(_undo, case, event, number)
    elif not id or event["state"] != api.STANDS:
        return
    elif kind == api.REWIRING:
        label, ask = "Undo", partial(_remove_run, case, event, id)
    elif kind == api.WITHDRAWAL:
        label, ask = "Undo", partial(_load_again, case, event, id)
    else:
        label, ask = "Withdraw", partial(offer_withdrawal, case, id)
    key = f"taking back {number} {kind} {id} {event['at']}"
    with st.popover(label, key=key, on_change="rerun", width="stretch") as asked:
        if asked.open:
            with text.errors_here():
                ask()


def _undo(case: Case, event: Event, number: int) -> None:
    text.line(f"Take back {event['by']}'s “{event['what']}” on {event['about']}?")
    if event["kind"] == "combination":
        text.strong("That removes all the sources and decisions that the backup brought.")
    if text.action("Undo it", f"undo {number}", primary=True):
        text.conclude(undone(undo(case, number)))
    size = event["together"]
    if size > 1 and text.action(f"Undo all {size:,} of that step", f"undo {size} with {number}"):
        text.conclude(undone(undo(case, number, together=True)))


def _remove_run(case: Case, event: Event, name: str) -> None:
    text.line(f"Remove {event['about']}, with its {event['note']}? No fact changes.")
    if text.action("Undo it", f"undo run {name} {event['at']}", primary=True):
        removed = undo_rewiring(case, name=name)["removed"]
        text.conclude(f"Removed {event['about']} and its {count(removed, 'predicted edge')}.")


def _load_again(case: Case, event: Event, id: str) -> None:
    if not api.can_load_again(case, id):
        text.box("Its file has gone, has changed or lies in an archive. Use `findspot.load`.")
        return
    text.line(
        f"Load {event['about']} again, as it was loaded before? What was extracted from it, or "
        "confirmed on its word, does not come back by itself."
    )
    if text.action("Undo it", f"load again {id} {event['at']}", primary=True):
        with st.spinner("Loading", show_time=True), held_back() as heard:
            claims = api.load_again(case, id)["claims"]
        text.conclude(
            " ".join([f"Loaded {event['about']} again: {count(claims, 'claim')}.", *heard])
        )
