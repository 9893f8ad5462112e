"""The script that Streamlit runs for every interaction."""

import os
from collections.abc import Callable
from functools import cache

import streamlit as st

from findspot.dashboards import text
from findspot.dashboards.views import console, doubts, latent, leads, scores, shifts, sources
from findspot.demo.files import RECORD_FILE
from findspot.errors import FindspotError
from findspot.notices import notices_to
from findspot.workflows import loading
from findspot.workflows.case import Case
from findspot.workflows.wording import count

PAGES = {
    "leads": ("Leads", leads.show),
    "shifts": ("Centrality shifts", shifts.show),
    "latent": ("Latent spaces", latent.show),
    "scores": ("Model scores", scores.show),
    "doubts": ("Doubts", doubts.show),
    "cypher": ("Cypher console", console.show),
    "sources": ("Sources", sources.show),
}


@st.cache_resource
def shared_case() -> Case:
    return Case(os.environ["FINDSPOT_CASE"])


def framed(title: str, show: Callable[[Case], None]) -> Callable[[], None]:
    """A page under its title, with its notices at the top and failures in words."""

    def page() -> None:
        case = shared_case()
        text.style()
        st.title(title, anchor=False)
        notices = st.container()

        @cache
        def notice(message: str) -> None:
            with notices:
                text.box(message, "notice")

        try:
            with notices_to(notice):
                describe(case)
                show(case)
        except FindspotError as error:
            with notices:
                text.box(str(error), "problem")

    return page


def describe(case: Case) -> None:
    loaded = loading.sources(case)
    with st.sidebar:
        text.line(f"Case: {case.folder.name}", "strong")
        claims = sum(source["claims"] for source in loaded)
        text.line(f"{count(claims, 'claim')} from {count(len(loaded), 'source')}", "quiet")
        if any(source["title"] == RECORD_FILE for source in loaded):
            text.box("Fictional data: every name and event here is invented.", "notice")


st.set_page_config(page_title="Findspot", layout="wide", initial_sidebar_state=240)
st.navigation(
    [
        st.Page(framed(title, show), title=title, url_path=path)
        for path, (title, show) in PAGES.items()
    ]
).run()
