"""How many events there were and what they came to, with the events behind each figure."""

from collections.abc import Callable
from functools import partial
from typing import Any

import plotly.graph_objects as go
import streamlit as st

import findspot
from findspot import Case
from findspot.api.totals import Choices, Mark, Totals, choices
from findspot.dashboards import clickable, offering, picking, text
from findspot.presentation import charts, period_charts
from findspot.presentation import totals as words
from findspot.presentation.tables import as_csv
from findspot.presentation.totals import Group, Kind
from findspot.util.notices import Cut, cut, held_back, notify

YEARS = {"Decade": 10, "Year": 1, "Party": 0, "Predicate": 0}
OPEN, GROUPS, EVENTS = "open", 150, 20
BOUND: dict[str, Any] = {"bind": "query-params"}


def show(case: Case) -> None:
    by, asked = _controls(case, choices(case))
    result = findspot.totals(case, by=by.lower(), **asked)
    text.strong(words.headline(result))
    if not result["count"]:
        return
    groups, chosen = words.groups(result["totals"]), st.query_params.get(OPEN)
    clickable.show(text.fragment("total_cautions", words.cautions(result), chosen), "marks", _open)
    kinds = words.kinds(result["totals"])
    _charts(groups, kinds, chosen, YEARS[by], repr((by, asked, chosen)))
    # Half the page is too narrow for many columns of sums.
    is_wide = len(kinds) > 4
    parts = st.columns([2 + len(kinds), 3], gap="medium") if not is_wide else None
    listing, behind = parts or (st.container(), st.container())
    with listing:
        with text.paging("totals", GROUPS, "groups") as top:
            shown = cut(groups, top, "rows")
            table = text.fragment("total_groups", by, shown, kinds, chosen, words)
            clickable.show(table, "groups table", _open)
        if not YEARS[by]:
            text.quiet(words.OVERLAP)
        with st.container(horizontal=True, vertical_alignment="center"):
            text.download(result["totals"], "totals.csv")
            offering.add_to_report(case, totals=asked | {"by": by.lower()})
    with behind:
        title, narrower = _narrowed(chosen, groups, result, asked)
        _events(title, partial(findspot.totals, case, by=by.lower(), **asked | narrower))


def _controls(case: Case, known: Choices) -> tuple[str, dict[str, Any]]:
    """Return what to group by, and the other arguments of `totals`. The address keeps them all."""
    kept: dict[str, Any] = {**BOUND, "on_change": _close}
    choose = partial(st.selectbox, index=None, width=200, **kept)
    year = partial(
        st.number_input, value=None, step=1, min_value=2, max_value=9998, width=110, **kept
    )
    with st.container(horizontal=True):
        by = st.segmented_control(
            "By", [*YEARS], default="Decade", required=True, key="group_by", **kept
        )
        predicate = choose("Predicate", known["predicates"], key="counted", placeholder="Any")
        price = choose("Add up", known["prices"], key="price", placeholder="Each link's price")
        kind = None
        if by == "Party":
            kind = choose("Type", known["types"], key="party_type", placeholder="Any")
    with st.container(horizontal=True):
        first, last = year("From the year", key="first_year"), year("To the year", key="last_year")
        with st.container(width=287):
            party = picking.entity(case, "Only the links of", "key", "Anyone, or part of a name")
        with st.container(width=250):
            linked = picking.entity(
                case, "Only what is linked to", "linked", "An artist, or a site"
            )
        role = None
        if predicate and (party or by == "Party"):
            role = choose(
                "The party is its", ["subject", "object"], key="role", placeholder="Either end"
            )
    if first and last and first > last:
        raise findspot.BadArgument(f"The first year, {first}, comes after the last, {last}.")
    return by, {
        "predicate": predicate or (),
        "party": [party] if party else [],
        "role": role,
        "linked_to": linked,
        "type": kind or (),
        "price": price,
        "scope": findspot.limit_to(after=first and first - 1, before=last and last + 1),
    }


def _open(figure: str) -> None:
    _close()
    st.query_params[OPEN] = figure


def _close() -> None:
    for parameter in OPEN, "events":
        st.query_params.pop(parameter, None)


def _charts(
    groups: list[Group], kinds: list[Kind], chosen: str | None, years: int, of: str
) -> None:
    if years and all(group.first["year"] is None for group in groups):
        text.box("No event falls within one period, so there is no chart of time.", "gap")
        return
    counts, sums = st.columns(2, gap="medium", vertical_alignment="bottom")
    with counts:
        text.quiet("Events")
        _bars(period_charts.bars(groups, None, chosen, years), f"counts {of}")
    with sums:
        placed = (group for group in groups if not years or group.first["year"] is not None)
        charted = {kind for group in placed for kind in group.sums}
        # Sums of different kinds never share an axis.
        named = {f"{words.heading(kind)}, summed": kind for kind in kinds if kind in charted}
        if not named:
            return
        if len(named) > 1:
            title = st.selectbox("Sum", named, key="sum", label_visibility="collapsed", **BOUND)
        else:
            text.quiet(title := next(iter(named)))
        _bars(period_charts.bars(groups, named[title], chosen, years), f"{title} {of}")


def _bars(chart: go.Figure, key: str) -> None:
    """Show bars. A new key drops the chart's selection, so only the address says what is open."""
    opening = partial(_open_bar, key)
    st.plotly_chart(
        chart, config=charts.NO_TOOLS, key=key, on_select=opening, selection_mode="points"
    )


def _open_bar(key: str) -> None:
    for point in st.session_state[key]["selection"]["points"][:1]:
        _open(point["customdata"][0])


def _narrowed(
    chosen: str | None, groups: list[Group], result: Totals, asked: dict[str, Any]
) -> tuple[str, dict[str, Any]]:
    """Return the title of the figure that is open, and the arguments that select its events."""
    if chosen in result["marks"]:
        return f"Events {words.MARKS[chosen]}", {"marked": chosen}
    if not (group := next((own for own in groups if own.id == chosen), None)):
        return "All these events. Click a bar or a row for its own.", {}
    row = group.first
    if row["key"]:
        parties = [*dict.fromkeys([row["key"], *asked["party"]])]
        return group.label, {"party": parties, "role": row["role"]}
    if row["predicate"]:
        return group.label, {"predicate": row["predicate"]}
    if row["year"] is not None:
        return group.label, {"period": row["period"]}
    return group.label, {"marked": row["period"] or Mark.UNLINKED}


def _events(title: str, totals: Callable[..., Totals]) -> None:
    with text.paging("events", EVENTS, "events") as top:
        with held_back() as heard:
            found = totals(events=top)
        text.strong(title)
        for notice in heard:
            (notify if isinstance(notice, Cut) else text.quiet)(notice)
        text.quiet(f"{words.headline(found)} In each currency, the dearest come first.")
        if found["events"]:
            text.html("total_events", found["events"], words)

    def every() -> bytes:
        with held_back():
            return as_csv(totals(events=found["count"])["events"]).encode("utf-8-sig")

    text.offer("Download these events", every, "events.csv")
