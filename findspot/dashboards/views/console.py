"""Read-only Cypher."""

import streamlit as st

from findspot.dashboards import text
from findspot.workflows.case import Case
from findspot.workflows.traversal import ROW_LIMIT, TIME_LIMIT, query
from findspot.workflows.wording import cell, count

EXAMPLE = """MATCH (a:Entity)-[r:!PREDICTED]->(b:Entity)
RETURN a.name AS subject, r.predicate AS predicate, b.name AS object,
       r.stance AS stance, r.claims AS claims
ORDER BY claims DESC LIMIT 25"""


def show(case: Case) -> None:
    text.line(
        f"Queries only read, for up to {TIME_LIMIT:g} seconds and {ROW_LIMIT:,} rows. "
        "Edges of type PREDICTED are guesses: [r:!PREDICTED] leaves them out."
    )
    with st.form("cypher", border=False):
        cypher = st.text_area("Cypher", EXAMPLE, height=150)
        st.form_submit_button("Run", type="primary")
    rows = [{name: cell(value) for name, value in row.items()} for row in query(case, cypher)]
    text.line(count(len(rows), "row"), "quiet")
    if rows:
        st.dataframe(rows, hide_index=True)
        text.download(rows, "query.csv")
