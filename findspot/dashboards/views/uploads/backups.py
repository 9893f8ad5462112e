"""A backup that is dropped on the page: an empty case takes it whole, and another combines it."""

import streamlit as st

import findspot
from findspot import Case, FindspotError
from findspot.api.uploads import Upload, is_blank
from findspot.dashboards import text
from findspot.util.words import count

SUFFIX = ".findspot"


def show(case: Case, upload: Upload) -> None:
    path, *others = upload.paths
    if others:
        text.box("A backup comes in by itself. Remove the other files from the list.", "problem")
        return
    try:
        if not is_blank(case):
            from findspot.dashboards.views import combining

            combining.offer(case, path)
            return
        with st.spinner("Restoring the backup", show_time=True):
            found = findspot.restore(case, path)
            # The page may be run again as soon as this block ends, and must not find the file.
            st.session_state["loads"] += 1
    except FindspotError as error:
        text.box(str(error).replace(f"{upload.folder}/", ""), "problem")
        return
    text.conclude(
        f"Restored {path.name}: {count(found['claims'], 'claim')} from "
        f"{count(found['sources'], 'source')}, and {count(found['decisions'], 'decision')}. "
        "A backup holds no trained models."
    )
