"""How one entity is connected to another."""

from functools import partial

import streamlit as st

from findspot.dashboards import graph, picking, text
from findspot.workflows.case import Case
from findspot.workflows.casebook import open_casebook
from findspot.workflows.exploring import diagram_of
from findspot.workflows.reporting import paths_report
from findspot.workflows.traversal import paths
from findspot.workflows.wording import NO_PATH, PATHS, count


def show(case: Case) -> None:
    columns = st.columns(3)
    with columns[0]:
        start = picking.entity(case, "From", "start")
    with columns[1]:
        end = picking.entity(case, "To", "end")
    with columns[2]:
        avoided = picking.entity(case, "Not through", "avoid", "Anyone, if you wish")
    options = st.container(horizontal=True, vertical_alignment="center")
    in_order = options.toggle("In time order", help="Only dated steps, none before the last.")
    if not (start and end):
        text.line(f"Name two entities. {PATHS}")
        return
    found = paths(case, start, end, avoid=[*filter(None, [avoided])], in_time_order=in_order)
    if not found:
        text.box(NO_PATH + " Try without time order." * in_order, "notice")
        return
    with options:
        text.report(case, partial(paths_report, case, start, end, found), "connection.html")
    listing, picture = st.columns([2, 3], gap="medium")
    with listing:
        for number, path in enumerate(found, start=1):
            text.line(f"Path {number}, in {count(len(path), 'step')}", "strong")
            text.facts([fact for step in path for fact in step])
    with picture:
        facts = [fact for path in found for step in path for fact in step]
        graph.draw(diagram_of(open_casebook(case), facts, (start, end)), "paths")
        text.line(PATHS, "quiet")
