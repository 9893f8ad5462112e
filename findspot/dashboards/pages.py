"""The frame that the pages share. Each page is imported when it is first opened."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from findspot import Case, FindspotError, Overview, overview
from findspot.dashboards import jobs, text
from findspot.dashboards.contents import HISTORY, HOME, SEARCH, SECTIONS, SOUGHT, UPLOADS, Page
from findspot.util.notices import notices_to
from findspot.util.progress import Advance, Wait, reporting_to
from findspot.util.words import count

BOX = "search box"
SCRIPTS = "\n".join(text.TEMPLATES.get_template(x).render() for x in ("one_click.js", "drafts.js"))


def show() -> None:
    """Show the page that the address names. Streamlit runs this for every interaction."""
    st.set_page_config(page_title="Findspot", layout="wide", initial_sidebar_state=230)
    sections = {section: [*map(_runnable, pages)] for section, pages in SECTIONS.items()}
    st.navigation(sections, expanded=True).run()


def _runnable(page: Page) -> st.Page:
    framed = partial(_framed, page)
    return st.Page(framed, title=page.title, url_path=page.address, default=page == HOME)


@st.cache_resource
def _shared_case() -> Case:
    return Case(os.environ["FINDSPOT_CASE"])


def _framed(page: Page) -> None:
    """Show a page under its title, with its notices at the top and failures in words."""
    case = _shared_case()
    st.html(f"<style>{text.STYLE}</style>")
    st.sidebar.html(f"<script>{SCRIPTS}</script>", unsafe_allow_javascript=True)
    about = st.sidebar.container(gap=None)
    _search_box(page)
    # What was just done shows beside the title, where it moves no button.
    heading = st.container(horizontal=True, gap="medium", key="heading")
    heading.title(page.title, anchor=False, width="content")
    notices = st.container()

    @cache
    def notice(message: str) -> None:
        with notices:
            text.box(message)

    try:
        with notices_to(notice), reporting_to(partial(_waiting, notices.empty())):
            st.session_state["overview"] = state = overview(case)
            with about:
                _describe(case, state)
            with notices:
                jobs.watch(case)
            with heading:
                text.outcome()
            _open(case, page, state)
            if text.missed_click():
                with heading:
                    text.box(
                        "The page had changed in the meantime, so your last click did nothing."
                    )
    except (FindspotError, OSError) as error:
        with st.container(key="failure"):
            text.box(str(error), "problem")


def _open(case: Case, page: Page, state: Overview) -> None:
    if not state["sources"] and page not in (UPLOADS, HISTORY):
        if page == HOME:
            st.switch_page(_runnable(UPLOADS))
        st.session_state.pop(SOUGHT, None)
        text.box("This case is empty. Start by adding a file.")
        st.page_link(_runnable(UPLOADS), label=UPLOADS.title)
    elif not page.models_give or jobs.has_models(case, page.models_give):
        with st.container():
            if page.models_give and state["stale"]:
                jobs.offer_training(case)
        import_module(f"findspot.dashboards.views.{page.module}").show(case)


@contextmanager
def _waiting(place: DeltaGenerator, description: str, _: int | None) -> Iterator[Advance]:
    """Say so while the page waits for a long load, as it would otherwise look broken."""
    if isinstance(description, Wait):
        with place:
            text.box(f"{description}. This page will open when it has finished.")
    yield lambda: None
    if isinstance(description, Wait):
        place.empty()


def _search_box(page: Page) -> None:
    """Offer the box that takes any words to the Search page."""

    def take() -> None:
        st.session_state.update({SOUGHT: st.session_state[BOX].strip(), BOX: ""})

    st.sidebar.text_input(
        "Search the case",
        key=BOX,
        type="search",
        placeholder="Search the case",
        label_visibility="collapsed",
        on_change=take,
    )
    if st.session_state.get(SOUGHT) and page != SEARCH:
        st.switch_page(_runnable(SEARCH), query_params={"words": st.session_state.pop(SOUGHT)})


def _describe(case: Case, state: Overview) -> None:
    size = f"{count(state['claims'], 'claim')} from {count(state['sources'], 'source')}"
    text.html("case_heading", case.folder.name, size, state["fictional"])
