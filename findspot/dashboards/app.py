"""The script that Streamlit runs for every interaction."""

import streamlit as st

from findspot.dashboards.pages import sections

st.set_page_config(page_title="Findspot", layout="wide", initial_sidebar_state=230)
st.navigation(sections(), expanded=True).run()
