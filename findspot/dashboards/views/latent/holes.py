"""Entities that lack what their peers have."""

import streamlit as st

from findspot.api.latent.holes import HoleRow, holes
from findspot.case.case import Case
from findspot.dashboards import text
from findspot.presentation.latent import HOLES, NO_HOLES, peers

MOST_ROWS = 1000


def show(case: Case) -> None:
    with text.paging("holes", MOST_ROWS) as top:
        _list(holes(case, top=top))


def _list(found: list[HoleRow]) -> None:
    if not found:
        text.box(NO_HOLES, "notice")
        return
    text.line(HOLES)
    rows = [
        {"Entity X": hole["entity"], "Has no record of": hole["lacks"], "Unlike": peers(hole)}
        for hole in found
    ]
    st.dataframe(rows, height=text.table_height(len(rows), most=16), hide_index=True)
    text.download(rows, "holes.csv")
