"""The Graph page's filters, and its list of saved views."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from findspot import Case, FindspotError, Stance, delete_view, saved_views
from findspot.api.neighbourhoods import Choices
from findspot.api.review_queue import has_unreviewed
from findspot.api.views import GraphView, ViewNameTaken, keep_view, read_view
from findspot.dashboards import offering, text
from findspot.dashboards.graph import address
from findspot.util.words import count, in_words

FILTERS = "types", "predicates", "sources", "stances", "after", "before", "without"
# Slots in the session.
BAD_FILTER, NAME, REFUSAL = "bad filter", "view name", "view refusal"


def filters(view: GraphView, choices: Choices) -> None:
    """Offer the filters, on a button that says how many are on."""
    on = [name for name in FILTERS if getattr(view, name)]
    label = f"Filters ({len(on)} on)" if on else "Filters"
    with st.popover(label, key="graph filters", type="primary" if on else "secondary"):
        if not view.is_overview:
            _only("Types", "types", choices.types)
            _only("Predicates", "predicates", choices.predicates, in_words)
        _only("Sources", "sources", choices.sources)
        _only("Stances", "stances", [*Stance], placeholder="Asserted and attributed")
        for column, name in zip(st.columns(2), ("after", "before"), strict=True):
            column.text_input(name.capitalize(), placeholder="A year or a day", **_bound(name))
        if problem := st.session_state.pop(BAD_FILTER, None):
            text.box(problem, "problem")
        with st.container(horizontal=True):
            cleared = {name: getattr(GraphView(), name) for name in FILTERS}
            st.button("Clear the filters", on_click=address.change, kwargs=cleared, disabled=not on)
            if view.without:
                label = f"Bring back {count(len(view.without), 'hidden entity')}"
                st.button(label, on_click=address.change, kwargs={"without": []})


def guesses(case: Case, view: GraphView) -> None:
    st.toggle("Show predicted edges", **_bound("predicted"))
    if view.unreviewed or has_unreviewed(case):
        st.toggle("Show unreviewed edges", **_bound("unreviewed"))


def views(case: Case, view: GraphView) -> None:
    """Offer to save this view, and to open or delete the saved ones."""
    saved, name = saved_views(case), st.query_params.get(address.NAME)
    with st.popover("Views", key="graph views"):
        with st.form(f"save view {name}", border=False):
            st.text_input("Save this view as", name or "", key=f"{NAME} {name}")
            refusal = st.session_state.pop(REFUSAL, None)
            # Saving under the name by which it was opened is meant to replace it.
            st.form_submit_button("Save the view", on_click=_save, args=(case, name, name))
            if refusal:
                text.box(str(refusal), "problem")
            if isinstance(refusal, ViewNameTaken):
                taken = st.session_state[f"{NAME} {name}"]
                st.form_submit_button("Replace it", on_click=_save, args=(case, name, taken))
        if name and name in (row["name"] for row in saved):
            _saved(case, view, name)
        if saved:
            text.html("view_links", saved)


def _saved(case: Case, view: GraphView, name: str) -> None:
    with text.errors_here():
        is_same = read_view(case, name) == view
        text.quiet(f"This is “{name}”{', as saved' if is_same else ', with unsaved changes'}.")
    with st.container(horizontal=True, vertical_alignment="center"):
        offering.add_to_report(case, view=name)
        if text.action("Delete the saved view", f"delete view {name}"):
            delete_view(case, name)
            del st.query_params[address.NAME]
            address.change()
            text.conclude(f"Deleted “{name}”. It is still drawn, so you can save it again.")


def _save(case: Case, opened_as: str | None, replacing: str | None) -> None:
    name = st.session_state[f"{NAME} {opened_as}"]
    try:
        saved = keep_view(case, name, address.current(), replace=name == replacing)
    except FindspotError as refusal:
        st.session_state[REFUSAL] = refusal
        return
    st.query_params.from_dict({**st.query_params.to_dict(), address.NAME: saved["name"]})
    st.query_params.pop(address.STATE, None)
    st.session_state["outcome"] = f"Saved as “{saved['name']}”."


def _only(
    label: str,
    name: str,
    options: Sequence[str],
    worded: Callable[[str], str] = str,
    placeholder: str = "All",
) -> None:
    options = [*dict.fromkeys([*options, *getattr(address.current(), name)])]
    st.multiselect(label, options, format_func=worded, placeholder=placeholder, **_bound(name))


def _bound(name: str) -> dict[str, Any]:
    """Return the arguments by which a control shows a field of the view, and changes it."""
    key = f"graph {name}"
    st.session_state[key] = getattr(address.current(), name)

    def changed() -> None:
        fields = {name: st.session_state[key]}
        try:
            _ = address.current().changed(**fields).filters
        except FindspotError as error:
            st.session_state[BAD_FILTER] = str(error)
        else:
            address.change(**fields)

    return {"key": key, "on_change": changed}
