"""Finding the same object in another picture: one at a time, or a whole archive."""

from functools import partial

import streamlit as st

import findspot
from findspot import Case
from findspot.api.pictures import SUFFIXES, inline, picture_sets, query_jpeg
from findspot.dashboards import picking, text
from findspot.presentation import pictures as words

ONE, ARCHIVE = "One picture", "A whole archive"
SHOWN = 12


def show(case: Case) -> None:
    if not (sets := picture_sets(case)):
        text.box("The case has no pictures. Use `findspot.load` for a folder, a table or a PDF.")
    elif text.part_in_address([ONE, ARCHIVE]) == ONE:
        _one(case)
    else:
        _archive(case, sets)


def _one(case: Case) -> None:
    left, right = st.columns(2, gap="medium")
    file = left.file_uploader("A picture, which is not kept", [*SUFFIXES])
    with right:
        key = None if file else picking.entity(case, "Or an entity that has one", "key")
    if not (asked := file.getvalue() if file else key):
        return
    with st.spinner("Comparing. New pictures are first looked at, once.", show_time=True):
        state = asked, text.overview()["revision"]
        found = text.kept("similar", state, lambda: findspot.similar(case, asked, top=SHOWN))
    text.box(words.conclusion(found), "guess" if any(x["verified"] for x in found) else "gap")
    if not found:
        return
    pair, listing = st.columns([3, 2], gap="medium")
    with listing:
        # The verdict comes first, since a long name pushes whatever follows it out of sight.
        rows = [{"Match": words.verdict(x), "Entity": words.entity(x)} for x in found]
        ids = [f"{x['key']} {x['sha256'][:12]}" for x in found]
        row = found[text.choose_row(rows, ids=ids, parameter="match")]
    with pair:
        query = (
            query_jpeg(asked, row["page"])
            if isinstance(asked, bytes)
            else findspot.picture(case, row["query"] or "")
        )
        text.html(
            "side_by_side", inline(query), inline(findspot.picture(case, row["sha256"])), row, key
        )
    text.pictures(case, found)


def _archive(case: Case, sets: dict[str, str]) -> None:
    left, right = st.columns(2, gap="medium")
    titled = partial(st.selectbox, format_func=sets.__getitem__, bind="query-params")
    with left:
        archive = str(titled("Look for each picture of", sets, key="archive"))
    with right:
        catalogue = titled("Among those of", sets, None, placeholder="The whole case", key="among")
    text.quiet("It takes about a second a picture. If it is stopped, it goes on where it was.")
    # The pairs are kept in the case, so a reload lists them again at little cost.
    if st.button("Match them", type="primary"):
        st.query_params["matched"] = f"{archive} {catalogue}"
    if st.query_params.get("matched") == f"{archive} {catalogue}":
        with st.spinner("Matching", show_time=True):
            found = findspot.match_pictures(case, archive, catalogue)
        queue = " Judge them under `findspot.resolve`." * bool(found)
        text.box(words.pairs(found) + queue, "guess" if found else "gap")
        if found:
            text.table([{"One": one, "The other": other} for one, other in map(words.sides, found)])
