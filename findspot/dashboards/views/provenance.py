"""Objects whose provenance statements raise a question."""

import streamlit as st

from findspot import Case, audit
from findspot.api.overview import has_statements
from findspot.api.provenance import LATE_START, NAZI_ERA
from findspot.dashboards import text
from findspot.presentation.wording import QUESTIONS
from findspot.util.words import count


def show(case: Case) -> None:
    if not has_statements(case):
        text.box("An audit needs provenance statements. Add a table with a “provenance” column.")
        return
    text.line(QUESTIONS)
    left, right = st.columns(2, gap="medium")
    periods = left.multiselect(
        "Periods", [NAZI_ERA, LATE_START], [NAZI_ERA], accept_new_options=True
    )
    watched = right.text_area("Watch list, one name a line", height=68)
    with st.spinner("Reading the statements"):
        found = audit(case, periods=periods, watch_names=watched.splitlines())
    if not found:
        text.box("Nothing here raises a question.")
        return
    kind = text.part_of([*dict.fromkeys(row["kind"].capitalize() for row in found)]).lower()
    own = [row for row in found if row["kind"] == kind]
    text.quiet(count(len(own), "question"))
    rows = [{"Object": row["object"], "Question": row["question"]} for row in own]
    chosen = own[text.choose_row(rows, most=9)]
    notes = chosen["question"], chosen["clause"], f"{chosen['source']}, {chosen['locator']}"
    text.html("entity", chosen["object"], chosen["key"], notes, "facts")
    text.download(found, "provenance-questions.csv")
