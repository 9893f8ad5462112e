"""Who stands between others most, in the whole case or in each period."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

import streamlit as st

import findspot
from findspot import Case, Central
from findspot.api.entities import entity
from findspot.api.totals import choices
from findspot.dashboards import offering, text
from findspot.presentation import brokers, charts, period_charts
from findspot.util.notices import cut, held_back, notify

YEARS = {"All time": 0, "Decade": 10, "Year": 1}
WITHOUT, SOUGHT = "without", "name to leave out"
LISTED, LISTED_PER_PERIOD = 20, 3


def show(case: Case) -> None:
    by, asked = _controls(case)
    asked |= {"by": by.lower() if YEARS[by] else None, "without": _left_out(case)}

    def measure() -> tuple[list[Central], list[str]]:
        with held_back() as heard, st.spinner("Measuring betweenness"):
            return findspot.centrality(case, **asked), heard

    rows, heard = text.kept("brokers", (text.overview()["revision"], asked), measure)
    text.strong(brokers.headline(rows))
    if hub := brokers.dominant(rows):
        text.box(f"{brokers.hides(hub)} Leave it out to see them.")
    if any(row["betweenness"] for row in rows):
        if YEARS[by]:
            chart = period_charts.ranks(rows, YEARS[by])
            st.plotly_chart(chart, config=charts.NO_TOOLS, key="ranks")
        _list(rows, LISTED_PER_PERIOD if YEARS[by] else LISTED)
    if without_brokers := brokers.vacant(rows):
        text.quiet(without_brokers)
    text.quiet(f"{brokers.BETWEENNESS} {brokers.LIMITS}")
    if rows:
        with st.container(horizontal=True, vertical_alignment="center"):
            text.download(rows, "brokers.csv")
            offering.add_to_report(case, centrality=asked)
    for notice in heard:
        notify(notice)


def _controls(case: Case) -> tuple[str, dict[str, Any]]:
    known = choices(case)
    kept: dict[str, Any] = {"bind": "query-params"}
    with st.container(horizontal=True):
        by = st.segmented_control(
            "By", [*YEARS], default="All time", required=True, key="rank_by", **kept
        )
        kept["placeholder"] = "Any"
        predicates = st.multiselect("Predicates", known["predicates"], key="links", **kept)
        types = st.multiselect("Types to rank", known["types"], key="ranked", **kept)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Leave out", key=SOUGHT, placeholder="A name", width=250, on_change=_take)
        hint = "A tie is shorter the more events it has, or the more weight its file gives."
        weight = st.toggle("Weighted", key="weighted", help=hint, bind="query-params")
    return by, {"predicate": predicates, "type": types, "weight": weight}


def _take() -> None:
    st.session_state.update({"typed name": st.session_state[SOUGHT].strip(), SOUGHT: ""})


def _left_out(case: Case) -> list[str]:
    """Show the entities that the address leaves out, and return their keys."""
    if typed := st.session_state.pop("typed name", None):
        with held_back():
            found = findspot.find(case, typed, top=1)
        if found:
            st.query_params[WITHOUT] = _toggled(found[0]["key"], is_out=True)
        else:
            text.box(f"No name or alias has the words “{typed}”.", "problem")
    given = {key: entity(case, key) for key in st.query_params.get_all(WITHOUT)}
    rows = [{"key": key, "name": row["name"]} for key, row in given.items() if row]
    if len(rows) < len(given):
        text.box("The case no longer has an entity that this address leaves out.")
    if rows:
        text.html("brokers_left_out", rows, partial(_address, is_out=False))
    return [row["key"] for row in rows]


def _toggled(key: str, is_out: bool) -> list[str]:
    return [own for own in st.query_params.get_all(WITHOUT) if own != key] + [key] * is_out


def _address(key: str, is_out: bool) -> str:
    """Return this page's address with an entity left out, or put back."""
    now = {name: st.query_params.get_all(name) for name in st.query_params}
    return f"brokers?{urlencode(now | {WITHOUT: _toggled(key, is_out)}, doseq=True)}"


def _list(rows: list[Central], first: int) -> None:
    periods = brokers.by_period(rows).values()
    with text.paging("brokers", first, "listed") as top:
        cut(max(periods, key=len), top, "brokers" + " in the fullest period" * (len(periods) > 1))
        shown = [row for own in periods for row in own[:top]]
        text.html("brokers", shown, partial(_address, is_out=True))
