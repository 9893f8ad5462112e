"""What the case rests on, and what people have decided about it."""

import streamlit as st

from findspot.dashboards import text
from findspot.workflows.case import Case
from findspot.workflows.loading import sources
from findspot.workflows.verdicts import verdicts
from findspot.workflows.wording import statement


def show(case: Case) -> None:
    rows = [{"Title": s["title"], "Claims": s["claims"], "Id": s["id"]} for s in sources(case)]
    if not rows:
        text.box("This case is empty. `findspot load` adds files to it.", "notice")
        return
    st.dataframe(rows, hide_index=True)
    st.subheader("Verdicts on leads", anchor=False)
    judged = [
        {
            "On": verdict["at"][:10],
            "By": verdict["by"],
            "Verdict": verdict["verdict"],
            "Lead": statement(verdict),
            "Source or note": verdict["note"],
        }
        for verdict in verdicts(case)
    ]
    if judged:
        st.dataframe(judged, hide_index=True)
    else:
        text.line("None yet. Confirm or reject leads on the Leads page.", "quiet")
