"""A backup that is dropped on the page: an empty case takes it whole, and another combines it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st

import findspot
from findspot import Case, FindspotError
from findspot.api.uploads import Upload, discard_offered, is_blank, keep_offered, offered
from findspot.dashboards import text
from findspot.dashboards.views import combining
from findspot.util.words import count

SUFFIX, OFFERED = ".findspot", "backup"


def take(case: Case, upload: Upload) -> None:
    """Restore a dropped backup, or put it in the address, where its offer outlasts a reload."""
    path, *others = upload.paths
    if others:
        text.box("A backup comes in by itself. Remove the other files from the list.", "problem")
    elif not is_blank(case):
        id = keep_offered(case, path)
        st.session_state["loads"] += 1
        st.query_params[OFFERED] = id
        st.rerun()
    else:
        with _errors_of(path):
            _restore(case, path)


def offer(case: Case) -> bool:
    """Offer to combine the kept backup if it is in the address, and return whether it is."""
    id, path = st.query_params.get(OFFERED), offered(case)
    if id and not (path and path.parent.name == id):
        text.box("The backup in that address has been put away. Drop it again to see it.")
    if not path:
        return False
    with st.container(horizontal=True, vertical_alignment="center"):
        if is_open := path.parent.name == id:
            text.strong(f"The backup {path.name}")
        else:
            combining.remind(case)
        if text.action("Put it away", f"put away {path.parent.name}"):
            discard_offered(case)
            st.query_params.pop(OFFERED, None)
            st.rerun()
    if is_open:
        with _errors_of(path):
            combining.offer(case, path)
    return is_open


def _restore(case: Case, path: Path) -> None:
    with st.spinner("Restoring the backup", show_time=True):
        found = findspot.restore(case, path)
        # The page may be run again as soon as this block ends, and must not find the file.
        st.session_state["loads"] += 1
        path.unlink()
    text.conclude(
        f"Restored {path.name}: {count(found['claims'], 'claim')} from "
        f"{count(found['sources'], 'source')}, and {count(found['decisions'], 'decision')}. "
        "A backup holds no trained models."
    )


@contextmanager
def _errors_of(path: Path) -> Iterator[None]:
    """Show an error without the folder in which the page keeps the file."""
    try:
        yield
    except FindspotError as error:
        text.box(str(error).replace(f"{path.parent}/", ""), "problem")
