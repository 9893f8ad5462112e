"""Entities that lack what their peers have."""

import streamlit as st

from findspot.dashboards import text
from findspot.workflows.case import Case
from findspot.workflows.holes import holes
from findspot.workflows.latent_wording import HOLES, NO_HOLES, peers

MOST_ROWS = 1000


def show(case: Case) -> None:
    if not (found := holes(case, top=MOST_ROWS)):
        text.box(NO_HOLES, "notice")
        return
    text.line(HOLES)
    rows = [
        {"Entity X": hole["entity"], "Has no record of": hole["lacks"], "Unlike": peers(hole)}
        for hole in found
    ]
    st.dataframe(rows, height=text.table_height(len(rows), most=16), hide_index=True)
    if len(rows) == MOST_ROWS:
        text.line(f"These are the {MOST_ROWS:,} clearest.", "quiet")
    text.download(rows, "holes.csv")
