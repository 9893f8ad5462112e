"""How one entity is connected to another."""

from functools import partial

import streamlit as st

from findspot.api.neighbourhoods import diagram_of
from findspot.api.paths import Connection, connection
from findspot.case.case import Case
from findspot.dashboards import graph, picking, text
from findspot.presentation.reports import paths_report
from findspot.presentation.wording import PATHS
from findspot.util.words import count


def show(case: Case) -> None:
    columns = st.columns(3)
    with columns[0]:
        start = picking.entity(case, "From", "start")
    with columns[1]:
        end = picking.entity(case, "To", "end")
    with columns[2]:
        avoided = picking.entity(case, "Not through", "avoid", "Anyone, if you wish")
    options = st.container(horizontal=True, vertical_alignment="center")
    in_order = options.toggle(
        "In time order",
        key="in_time_order",
        help="Only dated steps, none before the last.",
        bind="query-params",
    )
    if not (start and end):
        text.line(f"Name two entities. {PATHS}")
        return
    with text.paging(f"paths from {start} to {end}", 3) as top:
        found = connection(case, start, end, top, None, [*filter(None, [avoided])], in_order)
        with options:
            text.report(case, partial(paths_report, case, found), "connection.html")
        if found.reason:
            text.box(found.reason, "gap")
        else:
            _list(case, found)


def _list(case: Case, found: Connection) -> None:
    listing, picture = st.columns([2, 3], gap="medium")
    with listing:
        for number, path in enumerate(found.paths, start=1):
            text.line(f"Path {number}, in {count(len(path), 'step')}", "strong")
            text.facts([fact for step in path for fact in step])
    with picture:
        facts = [fact for path in found.paths for step in path for fact in step]
        graph.draw(diagram_of(case.record(), facts, (found.start.key, found.end.key)), "paths")
        text.line(PATHS, "quiet")
