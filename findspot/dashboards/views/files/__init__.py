"""From files in the browser to claims in the case, with a look at the result first."""

import streamlit as st

from findspot.dashboards import jobs, text
from findspot.dashboards.views.files.mapping import ask_mapping
from findspot.dashboards.views.review import offer_extraction
from findspot.errors import FindspotError
from findspot.loaders import MappingNeeded
from findspot.workflows.case import Case
from findspot.workflows.casebook import open_casebook
from findspot.workflows.chains import has_statements
from findspot.workflows.sources import RejectedRow
from findspot.workflows.training import is_stale
from findspot.workflows.uploads import Preview, Upload
from findspot.workflows.wording import claimed, count

ORDERS = {
    "dmy": "Day, month, year",
    "mdy": "Month, day, year",
    "ymd": "Year, month, day",
    "ydm": "Year, day, month",
}
EXAMPLES = 12


def show(case: Case) -> None:
    text.outcome()
    _rejected(st.session_state.pop("rejected", []))
    files = st.file_uploader(
        "Spreadsheets, triples, graph files, mail, articles or PDFs. They stay on this machine.",
        accept_multiple_files=True,
        key=f"files {st.session_state.setdefault('loads', 0)}",
    )
    given = [file for file in files if file.name.endswith(".toml")]
    if not (files := [file for file in files if file not in given]):
        _next_steps(case)
        return
    if len({file.name for file in files}) < len(files):
        raise FindspotError("Two of these files have one name. Rename one, or remove it.")
    ids = [file.file_id for file in files]
    if st.session_state.get("upload", (None,))[0] != ids:
        st.session_state["upload"] = ids, Upload(case, {f.name: f.getvalue() for f in files}), {}
    _, upload, previews = st.session_state["upload"]

    def preview(mapping: str | None, order: str | None) -> Preview | FindspotError:
        if (mapping, order) not in previews:
            try:
                previews[mapping, order] = upload.preview(mapping, order)
            except FindspotError as error:
                previews[mapping, order] = error
        found: Preview | FindspotError = previews[mapping, order]
        return found

    row = st.container(horizontal=True, vertical_alignment="bottom")
    order = row.selectbox(
        "Dates such as 03/04/71",
        ORDERS,
        None,
        ORDERS.__getitem__,
        placeholder="As the file shows",
        width=240,
    )
    mapping = given[0].getvalue().decode("utf-8-sig", "replace") if given else None
    needs_mapping = not given and isinstance(preview(None, order), MappingNeeded)
    by_hand = needs_mapping or (not given and row.toggle("Map the columns myself"))
    form, result = (
        st.columns([1.15, 1], gap="large") if by_hand else (st.container(), st.container())
    )
    if by_hand:
        with form:
            mapping = ask_mapping(upload)
    with result:
        _preview(upload, preview(mapping, order), mapping, order)


def _preview(
    upload: Upload, found: Preview | FindspotError, mapping: str | None, order: str | None
) -> None:
    if isinstance(found, FindspotError):
        text.box(str(found).replace(f"{upload.folder}/", ""), "problem")
        return
    text.line(
        f"This makes {count(found.claims, 'claim')} about {count(found.entities, 'entity')}.",
        "strong",
    )
    for name in upload.replaced:
        text.box(f"It replaces the earlier {name}. To keep both, rename the new one.", "notice")
    if st.button("Load", type="primary"):
        with st.spinner("Loading", show_time=True):
            loaded = upload.load(mapping, order)
        st.session_state.update(loads=st.session_state["loads"] + 1, rejected=loaded["rejected"])
        del st.session_state["upload"]
        text.conclude(
            f"Added {count(loaded['claims'], 'claim')} and {count(loaded['entities'], 'entity')}."
        )
    examples = [
        (
            claimed(claim)[:200],
            [" · ".join(filter(None, (f"{number:,} like this", claim["when"], claim["locator"])))],
        )
        for number, claim in found.examples[:EXAMPLES]
    ]
    text.entries(examples, "facts")
    for note in found.notes:
        text.box(note, "notice")
    _rejected(found.rejected)


def _rejected(rows: list[RejectedRow]) -> None:
    if rows:
        text.line(f"Not loaded, or only in part: {len(rows):,}", "strong")
        st.dataframe(rows, hide_index=True, height=text.table_height(len(rows), most=5))


def _next_steps(case: Case) -> None:
    book = open_casebook(case)
    if not book.sources:
        text.line("Drop a file above. You will see what it makes before anything is stored.")
        return
    if (book.documents or has_statements(book)) and not jobs.is_busy(case):
        text.line("The case has texts. Reading them finds names, owners and dates.", "strong")
        offer_extraction(case)
    if not case.shelf.has_models or is_stale(case):
        jobs.offer_training(case, "Next, look around under Find, or train the models to get leads.")
