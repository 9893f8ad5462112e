"""The button that trains, for any page that needs models."""

import streamlit as st

from findspot.dashboards import text
from findspot.workflows.case import Case
from findspot.workflows.shelf import trained_scope
from findspot.workflows.training import train


def offer_training(case: Case, reason: str | None = None) -> None:
    if reason:
        text.box(reason, "notice")
    if st.button("Train the models", type="primary"):
        with st.spinner("Training. Keep this page open.", show_time=True):
            train(case, scope=trained_scope(case))
        st.rerun()
