"""Objects whose provenance statements raise a question."""

import streamlit as st

from findspot.api.provenance import LATE_START, NAZI_ERA, questions_on
from findspot.case.case import Case
from findspot.case.chains import has_statements
from findspot.dashboards import markup, text
from findspot.presentation.wording import QUESTIONS
from findspot.util.words import count


def show(case: Case) -> None:
    if not has_statements(record := case.record()):
        text.box(
            "An audit needs provenance statements. Add a table with a “provenance” column.",
            "notice",
        )
        return
    text.line(QUESTIONS)
    left, right = st.columns(2, gap="medium")
    periods = left.multiselect(
        "Periods", [NAZI_ERA, LATE_START], [NAZI_ERA], accept_new_options=True
    )
    watched = right.text_area("Watch list, one name a line", height=68)
    with st.spinner("Reading the statements"):
        found = questions_on(record, tuple(periods), tuple(watched.splitlines()))
    if not found:
        text.box("Nothing here raises a question.", "notice")
        return
    kind = text.part_of([*dict.fromkeys(row["kind"].capitalize() for row in found)]).lower()
    own = [row for row in found if row["kind"] == kind]
    text.line(count(len(own), "question"), "quiet")
    chosen = own[
        text.choose_row([{"Object": x["object"], "Question": x["question"]} for x in own], most=9)
    ]
    notes = filter(
        None, (chosen["question"], chosen["clause"], f"{chosen['source']}, {chosen['locator']}")
    )
    st.html(markup.framed(markup.entity(chosen["object"], chosen["key"]), markup.small(notes)))
    text.download(found, "provenance-questions.csv")
