"""The pages, and the frame that they share. Each is imported when it is first opened."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from findspot.api.sources import SourceRow, sources
from findspot.case.case import Case
from findspot.case.locks import WAITING
from findspot.dashboards import jobs, text
from findspot.errors import FindspotError
from findspot.fiction.files import RECORD_FILE
from findspot.util.notices import notices_to
from findspot.util.progress import Advance, reporting_to
from findspot.util.words import count

HOME = "leads"
# Each page's address and its title.
SECTIONS = {
    "Case": {"files": "Add files", "sources": "Sources"},
    "Look": {
        "entity": "Find",
        "graph": "Graph",
        "paths": "Connections",
        "cypher": "Cypher console",
    },
    "Decide": {
        "leads": "Leads",
        "duplicates": "Duplicates",
        "review": "Claims from text",
        "audit": "Provenance audit",
        "doubts": "Doubts",
    },
    "Models": {"shifts": "Centrality shifts", "latent": "Latent spaces", "scores": "Model scores"},
}
MODULES = {
    "files": "uploads",
    "entity": "entities",
    "graph": "neighbourhoods",
    "cypher": "queries",
    "review": "reviews",
    "audit": "provenance",
    "scores": "training",
}
TITLES = {path: title for pages in SECTIONS.values() for path, title in pages.items()}


def sections() -> dict[str, list[st.Page]]:
    return {section: [*map(page, pages)] for section, pages in SECTIONS.items()}


def page(path: str) -> st.Page:
    return st.Page(partial(_framed, path), title=TITLES[path], url_path=path, default=path == HOME)


@st.cache_resource
def _shared_case() -> Case:
    return Case(os.environ["FINDSPOT_CASE"])


def _framed(path: str) -> None:
    """A page under its title, with its notices at the top and failures in words."""
    case = _shared_case()
    text.style()
    st.title(TITLES[path], anchor=False)
    notices = st.container()

    @cache
    def notice(message: str) -> None:
        with notices:
            text.box(message, "notice")

    try:
        with notices_to(notice), reporting_to(partial(_waiting, notices.empty())):
            loaded = sources(case)
            _describe(case, loaded)
            with notices:
                jobs.watch(case)
            if loaded or path == "files":
                import_module(f"findspot.dashboards.views.{MODULES.get(path, path)}").show(case)
            elif path == HOME:
                st.switch_page(page("files"))
            else:
                text.box("This case is empty. Start by adding a file.", "notice")
                st.page_link(page("files"), label="Add files")
    except (FindspotError, OSError) as error:
        text.box(str(error), "problem")


@contextmanager
def _waiting(place: DeltaGenerator, description: str, _: int | None) -> Iterator[Advance]:
    """A page that waits for a long load must not look broken."""
    if description == WAITING:
        with place:
            text.box(f"{WAITING}. This page will open when it has finished.", "notice")
    yield lambda: None
    if description == WAITING:
        place.empty()


def _describe(case: Case, loaded: list[SourceRow]) -> None:
    with st.sidebar:
        text.line(f"Case: {case.folder.name}", "strong")
        claims = sum(source["claims"] for source in loaded)
        text.line(f"{count(claims, 'claim')} from {count(len(loaded), 'source')}", "quiet")
        if any(source["title"] == RECORD_FILE for source in loaded):
            text.box("Fictional data: every name and event here is invented.", "notice")
