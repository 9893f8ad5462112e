"""Finding names, numbers and passages. A passage that is opened shows in its text."""

from functools import partial

import streamlit as st

import findspot
from findspot import Case
from findspot.dashboards import text
from findspot.dashboards.contents import MEANING, SOUGHT
from findspot.dashboards.views import texts
from findspot.presentation import passages

HINT = 'A name, a number, words, or "an exact phrase"'
NAMES = 6


def show(case: Case) -> None:
    if sought := st.session_state.pop(SOUGHT, None):
        st.session_state.update(words=sought, one="", other="", meaning=False)
        _close_text()
    field = partial(st.text_input, bind="query-params", on_change=_close_text)
    columns = st.columns([3, 1.5, 1.5, 1.5], vertical_alignment="bottom")
    with columns[0]:
        words = field("Words", key="words", placeholder=HINT)
    with columns[1]:
        one = field("Naming", key="one", placeholder="A name")
    with columns[2]:
        other = field("And naming", key="other", placeholder="Another")
    hint = "Add passages that have only some of the words, or only a like meaning."
    meaning = columns[3].toggle(
        MEANING, key="meaning", help=hint, bind="query-params", on_change=_close_text
    )
    names = [name for name in (one, other) if name.strip()]
    is_asked = bool(words.strip() or names)
    if place := st.query_params.get("place"):
        if is_asked:
            st.button("Back to the passages", on_click=_close_text)
        texts.show(case, place)
    elif is_asked:
        has_entities = not names and _entities(case, words)
        # Part of a name is no word, and passages of a like meaning would only hide that.
        _list(case, words, names, meaning or (False if has_entities else None))
    else:
        text.line(
            "Search the case's names, accession and stock numbers, documents, mail, provenance "
            "statements and quotations."
        )


def _close_text() -> None:
    st.query_params.pop("place", None)


def _entities(case: Case, words: str) -> bool:
    """List the entities whose names or numbers have the words, and return whether any has."""
    with text.paging(f"entities with {words}", NAMES) as top:
        if found := findspot.find(case, words.replace('"', " "), top=top):
            st.subheader("Names and numbers", anchor=False)
            text.html("found_entities", found)
        else:
            text.quiet("No name, alias or number has those words.")
    st.subheader("Passages", anchor=False)
    return bool(found)


def _list(case: Case, words: str, names: list[str], meaning: bool | None) -> None:
    with text.paging(f"passages with {words} {names}", 10) as top:
        with st.spinner("Searching. New texts are first read, once.", show_time=True):
            hits = findspot.search(case, words, naming=names, meaning=meaning, top=top)
        if not hits:
            text.box(passages.NONE_FOUND, "gap")
        elif passages.are_only_near(hits):
            text.box(passages.NONE_EXACT)
        text.html("hits", hits, st.query_params.to_dict())
