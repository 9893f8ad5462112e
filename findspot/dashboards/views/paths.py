"""How one entity is connected to another."""

from dataclasses import replace
from functools import partial

import streamlit as st

from findspot import Case, Node
from findspot.api.neighbourhoods import Years
from findspot.api.paths import Connection, connection
from findspot.api.search import passages_naming
from findspot.dashboards import graph, offering, picking, text
from findspot.dashboards.graph import details
from findspot.presentation.reports import paths_diagram, paths_report
from findspot.presentation.wording import PATHS, path_heading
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
    hint = "Only dated steps, none before the last."
    in_order = options.toggle("In time order", key="in_time_order", help=hint, bind="query-params")
    if not (start and end):
        text.line(f"Name two entities. {PATHS}")
        return
    avoid = [*filter(None, [avoided])]
    # A longer list is for one question, and not for the next.
    question = start, end, avoided, in_order
    if st.session_state.get("question of paths", question) != question:
        st.query_params.pop("top", None)
    st.session_state["question of paths"] = question
    with text.paging("paths", 3, "top") as top:
        found = connection(case, start, end, top, None, avoid, in_order)
        with options:
            text.report(partial(paths_report, case, found), "connection.html")
            offering.add_to_report(case, start, end, top=top, avoid=avoid, in_time_order=in_order)
        if found.reason:
            text.box(found.reason, "gap")
        else:
            limits = f"Only {count(len(found.paths), 'path')}" + ", in time order" * in_order
            _list(case, found, limits + ", avoiding one chosen entity" * len(avoid) + ".")
    if hits := passages_naming(case, found.start, found.end):
        text.html("naming_both", hits, found.start.name, found.end.name)


def _list(case: Case, found: Connection, limits: str) -> None:
    listing, picture = st.columns([2, 3], gap="medium")
    with listing:
        for number, path in enumerate(found.paths, start=1):
            text.strong(path_heading(number, path))
            text.html("facts", [fact for step in path for fact in step])
    with picture:
        diagram = replace(paths_diagram(case, found), limits=(limits,))
        graph.inspect(case, diagram, "paths", partial(_step, found))
        text.quiet(PATHS)


def _step(found: Connection, one: Node, other: Node, period: Years | None) -> None:
    """Show the rows that the paths cite for a step, which in time order are not all there are."""
    facts = (fact for path in found.paths for step in path for fact in step)
    own = [f for f in facts if {f["subject_key"], f["object_key"]} == {one.key, other.key}]
    details.facts([fact for n, fact in enumerate(own) if fact not in own[:n]], period)
