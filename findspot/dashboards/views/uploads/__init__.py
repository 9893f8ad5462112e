"""From files in the browser to claims in the case, with a look at the result first."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal, TypeVar

import streamlit as st

from findspot.api.training import is_stale
from findspot.api.uploads import Mappings, Preview, Upload
from findspot.case.case import Case
from findspot.case.chains import has_statements
from findspot.case.sources import RejectedRow
from findspot.dashboards import jobs, text
from findspot.dashboards.views.reviews import offer_extraction
from findspot.dashboards.views.uploads.mapping import ask_mapping
from findspot.dashboards.views.uploads.options import ask_options, reworded
from findspot.errors import FindspotError
from findspot.presentation.wording import claimed
from findspot.record.source import LoadOptions, Source
from findspot.util.notices import held_back
from findspot.util.words import count

T = TypeVar("T")

EXAMPLES, MOST_BOXES = 12, 10
# The slot in the session for the files that the last load left.
REFUSED = "refused files"


def show(case: Case) -> None:
    text.outcome()
    for notice in st.session_state.pop("load notices", []):
        text.box(reworded(notice), "notice")
    _rejected(st.session_state.pop("rejected", []))
    files = st.file_uploader(
        "Spreadsheets, triples, graph files, mail, articles or PDFs. They stay on this machine.",
        accept_multiple_files=True,
        key=f"files {st.session_state.setdefault('loads', 0)}",
    )
    ids = [file.file_id for file in files]
    if not all(file.name.lower().endswith(".toml") for file in files):
        st.session_state.pop(REFUSED, None)
        upload = _kept("upload", ids, lambda: Upload(case, [(f.name, f.getvalue()) for f in files]))
    elif REFUSED in st.session_state:
        upload = st.session_state[REFUSED]
        with st.container(horizontal=True, vertical_alignment="center"):
            text.line(f"Still to load: {', '.join(path.name for path in upload.paths)}.", "strong")
            st.button("Leave out", on_click=lambda: st.session_state.pop(REFUSED, None))
    else:
        _next_steps(case)
        return
    options = ask_options()
    with case.reading() as reader:
        revision = case.revision(reader)
    upload.correct(_ask_corrected(_kept("correctable", (ids, revision), upload.correctable)))
    state = ids, options, revision, upload.moved
    forms = _kept("forms", state, lambda: upload.forms(options))
    for_all = len(forms) < len(upload.paths) and st.toggle(
        "Map the other files' columns too" if forms else "Map the columns myself",
        key=f"by hand {upload.folder.name}",
    )
    if for_all:
        forms = _kept("all forms", state, lambda: upload.forms(options, for_all=True))
    if for_all and not forms:
        text.line("These files hold no table that a mapping could describe.", "quiet")
    left, right = st.columns([1.15, 1], gap="large") if forms else (st.container(), st.container())
    with left:
        mappings = {form.path: ask_mapping(form) for form in forms}
    with right:
        found = _kept("preview", (state, mappings), lambda: upload.preview(options, mappings))
        _preview(upload, found, options, mappings)


def _ask_corrected(choices: Mapping[Path, list[Source]]) -> dict[Path, Source]:
    corrected = {}
    for_all = len(choices) <= 1 or st.toggle("Some of these correct a source of the case")
    for number, (path, sources) in enumerate(choices.items()):
        if any(source.title == path.name for source in sources):
            text.box(
                f"The case has another {path.name}. Unless this corrects it, it has both.", "notice"
            )
        elif for_all:
            text.line(path.name, "strong")
        else:
            continue
        places = {f"{source.title} ({source.paths[0]})": source for source in sources}
        label, slot = "A corrected version of", f"corrects {path.parent.name} {number}"
        if place := st.selectbox(label, places, None, key=slot, placeholder="No source: it is new"):
            corrected[path] = places[place]
    return corrected


def _kept(name: str, key: object, make: Callable[[], T]) -> T:
    """Every click runs the page again, and files are slow to read."""
    if st.session_state.get(f"files {name}", (None,))[0] != key:
        try:
            st.session_state[f"files {name}"] = key, make()
        except FindspotError as error:
            raise FindspotError(reworded(str(error))) from error
    made: T = st.session_state[f"files {name}"][1]
    return made


def _preview(upload: Upload, found: Preview, options: LoadOptions, mappings: Mappings) -> None:
    _boxes([f"Cannot load {name}. {cause}" for name, cause in found.bad.items()], "problem")
    if found.unchanged:
        text.box(
            f"Already loaded, with nothing new to add: {', '.join(found.unchanged)}.", "notice"
        )
    if not (found.claims or found.replaced):
        return
    text.line(
        f"This makes {count(found.claims, 'claim')} about {count(found.entities, 'entity')}.",
        "strong",
    )
    warnings = [
        f"It replaces the earlier {name} and its {count(claims, 'claim')}, and keeps what was "
        "extracted only where the words are the same. To keep two versions, rename the new one."
        for name, claims in found.replaced.items()
    ]
    _boxes(warnings, "notice")
    if st.button("Load the rest" if found.bad else "Load", type="primary"):
        _load(upload, options, mappings)
    examples = [
        (
            claimed(claim)[:200],
            [" · ".join(filter(None, (f"{number:,} like this", claim["when"], claim["locator"])))],
        )
        for number, claim in found.examples[:EXAMPLES]
    ]
    if examples:
        text.entries(examples, "facts")
    if found.examples[EXAMPLES:]:
        text.line(
            f"These are examples of {EXAMPLES} of its {len(found.examples):,} kinds.", "quiet"
        )
    _boxes(found.notes, "notice")
    _rejected(found.rejected)


def _load(upload: Upload, options: LoadOptions, mappings: Mappings) -> None:
    with st.spinner("Loading", show_time=True), held_back() as notices:
        loaded = upload.load(options, mappings)
    st.session_state["loads"] += 1
    st.session_state.pop(REFUSED, None)
    if upload.paths:
        st.session_state[REFUSED] = upload
    st.session_state.update({"rejected": loaded["rejected"], "load notices": notices})
    for name in ("upload", "forms", "correctable", "all forms", "preview"):
        st.session_state.pop(f"files {name}", None)
    added = f"Added {count(loaded['claims'], 'claim')} and {count(loaded['entities'], 'entity')}."
    removed = f" Removed the earlier version's {count(loaded['replaced'], 'claim')}."
    text.conclude(added + removed * bool(loaded["replaced"]))


def _boxes(messages: list[str], kind: Literal["notice", "problem"]) -> None:
    place = st.container(height=400) if len(messages) > MOST_BOXES else st.container()
    with place:
        for message in messages:
            text.box(reworded(message), kind)


def _rejected(rows: list[RejectedRow]) -> None:
    if rows:
        text.line(f"Not loaded, or only in part: {len(rows):,}", "strong")
        shown = [row | {"reason": reworded(row["reason"])} for row in rows]
        st.dataframe(shown, hide_index=True, height=text.table_height(len(rows), most=5))


def _next_steps(case: Case) -> None:
    record = case.record()
    if not record.sources:
        text.line("Drop a file above. You will see what it makes before anything is stored.")
        return
    if (record.documents or has_statements(record)) and not jobs.is_busy(case):
        text.line("The case has texts. Reading them finds names, owners and dates.", "strong")
        offer_extraction(case)
    if not case.models.has_models or is_stale(case):
        jobs.offer_training(case, "Next, look around under Find, or train the models to get leads.")
