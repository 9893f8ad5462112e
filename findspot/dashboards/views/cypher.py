"""Read-only Cypher, with the case's schema and the kept queries at hand."""

import streamlit as st

from findspot.dashboards import graph, text
from findspot.errors import FindspotError
from findspot.workflows import querying
from findspot.workflows.case import Case
from findspot.workflows.querying import ROW_LIMIT, TIME_LIMIT
from findspot.workflows.wording import cell, count

EXAMPLE = """MATCH (a:Entity)-[r:!PREDICTED&!UNREVIEWED]->(b:Entity)
RETURN a.name AS subject, r.predicate AS predicate, b.name AS object,
       r.stance AS stance, r.claims AS claims
ORDER BY claims DESC LIMIT 25"""
PROPERTIES = [
    "Entity: name, aliases, type, placeholder, and its attributes",
    "A fact: predicate, stance, claims, denials, earliest, latest, id",
    "Claim: fact, when, quote, locator, and -[:FROM]-> its Source",
    "PREDICTED and UNREVIEWED edges are no facts.",
]
MOST_LISTED = 25


def show(case: Case) -> None:
    editor, schema = st.columns([3, 1], gap="medium")
    with schema:
        found = querying.schema(case)
        listed = [
            (title, [f"{name} ({number:,})" for name, number in counts.items()][:MOST_LISTED])
            for title, counts in (("Labels", found["labels"]), ("Edges", found["types"]))
        ]
        text.entries([*listed, ("Properties", PROPERTIES)], "plain")
    with editor:
        text.outcome()
        kept = {query["name"]: query for query in querying.queries(case)}
        name = st.selectbox(
            "Ready and saved queries",
            kept,
            None,
            lambda own: f"Saved: {own}" if kept[own]["saved"] else kept[own]["title"],
            placeholder="Choose one, or write your own below",
        )
        cypher = st.text_area("Cypher", kept[name]["cypher"] if name else EXAMPLE, height="content")
        row = st.container(horizontal=True, vertical_alignment="bottom")
        given = {
            p: row.text_input(p.replace("_", " ").capitalize())
            for p in querying.parameters_in(cypher)
        }
        row.button("Run", type="primary")
        with row.popover("Save"), st.form("save", border=False):
            title = st.text_input("Its name")
            if st.form_submit_button("Save the query"):
                querying.save_query(case, title, cypher)
                text.conclude(f"Saved as “{title}”.")
        if not all(given.values()):
            text.line("Fill in the boxes, with names as the case writes them.", "quiet")
            return
        try:
            _results(case, cypher, given)
        except FindspotError as error:
            text.box(str(error), "problem", code=True)


def _results(case: Case, cypher: str, parameters: dict[str, str]) -> None:
    answer = querying.answer_to(case, cypher, parameters)
    rows = [{name: cell(value) for name, value in row.items()} for row in answer.rows]
    text.line(count(len(rows), "row"), "quiet")
    if answer.diagram.edges and text.part_of(["Graph", "Table"]) == "Graph":
        graph.draw(answer.diagram, "result")
        text.line(
            f"{count(len(answer.diagram.edges), 'edge')} drawn. The table has every row.", "quiet"
        )
    elif rows:
        st.dataframe(rows, hide_index=True)
        text.download(rows, "query.csv")
    text.line(
        f"Queries only read, for up to {TIME_LIMIT:g} seconds and {ROW_LIMIT:,} rows.", "quiet"
    )
