"""The gaps that pass the null test, each with a slice through it."""

import streamlit as st

from findspot import Case, gaps, latent_map
from findspot.api.latent.spaces import spaces_of
from findspot.dashboards import text
from findspot.presentation import map_chart
from findspot.presentation.latent import GAPS, NO_GAPS, gap_heading, gap_notes, likely_link


def show(case: Case) -> None:
    text.line(GAPS)
    names = [*spaces_of(case)]
    model = st.columns(3)[0].selectbox("Model", names, None, placeholder="All, allowing for each")
    with st.spinner("Looking for gaps", show_time=True):
        found = gaps(case, model=model)
    if not found:
        text.box(NO_GAPS)
    for number, gap in enumerate(found, 1):
        words, picture = st.columns(2, gap="medium")
        with words:
            text.box(gap_heading(number, gap), "guess")
            for note in gap_notes(gap):
                text.line(note)
            heading = "Hypothesis: an entity there would have links such as"
            text.html("entries", [(heading, [*map(likely_link, gap["links"])])])
        drawn = latent_map(case, model=gap["model"], layout="pca-3d")
        picture.plotly_chart(map_chart.gap_figure(drawn, gap), key=f"gap {number}")
