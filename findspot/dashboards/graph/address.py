"""The view on the Graph page. The address holds all of it, so a reload or a link keeps it."""

from typing import Any

import streamlit as st

from findspot import Case
from findspot.api.entities import entity
from findspot.api.views import GraphView, read_view
from findspot.dashboards import text
from findspot.dashboards.graph.canvas import HISTORY

NAME, STATE = "view", "state"
# Slots in the session.
CURRENT, BEGINNINGS = "graph view", "graph beginnings"


def read(case: Case, start: str | None) -> GraphView | None:
    """Return the view in the address. Choosing another entity to start from begins a new one."""
    st.sidebar.html(f"<script>{HISTORY}</script>", unsafe_allow_javascript=True)
    if text.went_back():
        _renew_canvas()
    view = None
    with text.errors_here():
        if packed := st.query_params.get(STATE):
            view = GraphView.unpacked(packed)
        elif name := st.query_params.get(NAME):
            view = read_view(case, name)
    own = entity(case, view.start) if view and view.start else None
    if start and not (own and own["key"] == start):
        view = GraphView.around(start)
        for parameter in NAME, STATE:
            st.query_params.pop(parameter, None)
    st.session_state[CURRENT] = view
    return view


def current() -> GraphView:
    """Return the view as it last changed, which the browser's address may not yet have."""
    view: GraphView = st.session_state[CURRENT]
    return view


def change(**fields: Any) -> None:
    st.session_state[CURRENT] = view = current().changed(**fields)
    st.query_params[STATE] = view.packed


def begin(view: GraphView) -> None:
    """Put another view in this one's place, on a fresh canvas."""
    _renew_canvas()
    st.session_state[CURRENT] = view
    st.query_params.pop(NAME, None)
    change()


def _renew_canvas() -> None:
    """Have the nodes stand where the view says, and not where the canvas last had them."""
    st.session_state[BEGINNINGS] = st.session_state.get(BEGINNINGS, 0) + 1


def canvas_key() -> str:
    return f"{current().start} {current().is_overview} {st.session_state.get(BEGINNINGS)}"
