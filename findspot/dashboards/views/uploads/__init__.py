"""From files in the browser to claims in the case, with a look at the result first."""

from collections.abc import Mapping
from pathlib import Path

import streamlit as st

from findspot import Case, RejectedRow
from findspot.api.overview import has_prose
from findspot.api.uploads import LoadOptions, Mappings, Preview, Source, Upload, source_stem
from findspot.dashboards import jobs, text
from findspot.dashboards.contents import HOME
from findspot.dashboards.progress import showing_progress
from findspot.dashboards.views.uploads import backups
from findspot.dashboards.views.uploads.mapping import ask_mapping
from findspot.dashboards.views.uploads.options import ask_options
from findspot.presentation.wording import claimed
from findspot.util.notices import cut, held_back
from findspot.util.words import count

EXAMPLES, REASONS, MAX_BOXES, MAX_FILES = 12, 3, 10, 30
# The slot in the session for the files that the last load left.
REFUSED = "refused files"


def show(case: Case) -> None:
    _boxes(st.session_state.pop("load notices", []))
    _rejected(st.session_state.pop("rejected", []))
    files = st.file_uploader(
        "Spreadsheets, graph files, mail, documents, scans, pictures, zip archives or a backup. "
        "They stay on this machine.",
        accept_multiple_files=True,
        key=f"files {st.session_state.setdefault('loads', 0)}",
    )
    ids = [file.file_id for file in files]
    if not all(file.name.lower().endswith(".toml") for file in files):
        st.session_state.pop(REFUSED, None)
        contents = ((file.name, file.getvalue()) for file in files)
        upload = text.kept("upload", ids, lambda: Upload(case, [*contents]))
    elif REFUSED in st.session_state:
        upload = st.session_state[REFUSED]
        with st.container(horizontal=True, vertical_alignment="center"):
            text.strong(f"Still to load: {', '.join(path.name for path in upload.paths)}.")
            st.button("Leave out", on_click=lambda: st.session_state.pop(REFUSED, None))
    else:
        if not backups.offer(case):
            _next_steps(case)
        return
    if any(path.suffix.lower() == backups.SUFFIX for path in upload.paths):
        backups.take(case, upload)
        return
    options = ask_options()
    revision = text.overview()["revision"]
    upload.correct(_ask_corrected(text.kept("correctable", (ids, revision), upload.correctable)))
    state = ids, options, revision, upload.moved
    with showing_progress():
        forms = text.kept("forms", state, lambda: upload.forms(options))
    for_all = (len(forms) < len(upload.paths) or upload.has_archive) and st.toggle(
        "Map the other files' columns too" if forms else "Map the columns myself",
        key=f"by hand {upload.folder.name}",
    )
    if for_all:
        forms = text.kept("all forms", state, lambda: upload.forms(options, for_all=True))
    if for_all and not forms:
        text.quiet("These files hold no table that a mapping could describe.")
    left, right = st.columns([1.15, 1], gap="large") if forms else (st.container(), st.container())
    with left:
        mappings = {form.path: ask_mapping(form) for form in forms}
    with right:
        found = text.kept("preview", (state, mappings), lambda: upload.preview(options, mappings))
        _preview(upload, found, options, mappings)


def _ask_corrected(choices: Mapping[Path, list[Source]]) -> dict[Path, Source]:
    corrected = {}
    for_all = len(choices) <= 1 or st.toggle("Some of these correct a source of the case")
    for number, (path, sources) in enumerate(choices.items()):
        if alike := [s.title for s in sources if source_stem(s.title) == source_stem(path.name)]:
            text.box(f"The case has another {alike[0]}. Unless this corrects it, it has both.")
        elif for_all:
            text.strong(path.name)
        else:
            continue
        places = {f"{source.title} ({source.paths[0]})": source for source in sources}
        label, slot = "A corrected version of", f"corrects {path.parent.name} {number}"
        if place := st.selectbox(label, places, None, key=slot, placeholder="No source: it is new"):
            corrected[path] = places[place]
    return corrected


def _preview(upload: Upload, found: Preview, options: LoadOptions, mappings: Mappings) -> None:
    _boxes([f"Cannot load {name}. {cause}" for name, cause in found.bad.items()], "problem")
    if found.unchanged:
        text.box(f"Already loaded, with nothing new to add: {', '.join(found.unchanged)}.")
    if not (found.claims or found.replaced):
        return
    text.strong(
        f"This makes {count(found.claims, 'claim')} about {count(found.entities, 'entity')}."
    )
    if upload.has_archive:
        names = f"They come from {', '.join(found.files[:MAX_FILES])}."
        text.html("shortlist", [names, *found.files[MAX_FILES:]], 1)
    warnings = [
        f"It replaces the earlier {name} and its {count(claims, 'claim')}, and keeps what was "
        "extracted only where the words are the same. To keep two versions, rename the new one."
        for name, claims in found.replaced.items()
    ]
    _boxes(warnings)
    # If another tab changes what this would replace, the click does nothing, and the page says so.
    slot = f"load {upload.folder.name} {sorted(found.replaced.items())}"
    if text.action("Load the rest" if found.bad else "Load", slot, primary=True):
        with text.errors_here():
            _load(upload, options, mappings)
    with text.paging("examples", EXAMPLES) as top:
        examples = []
        for number, claim in cut(found.examples, top, "kinds of claim"):
            notes = f"{number:,} like this", claim["when"], claim["locator"]
            words = " ".join(claimed(claim)[:200].split())
            examples.append((words, [" · ".join(filter(None, notes))]))
        if examples:
            text.html("entries", examples, "facts")
    _boxes(found.notes)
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
        st.session_state.pop(name, None)
    added = f"Added {count(loaded['claims'], 'claim')} and {count(loaded['entities'], 'entity')}."
    removed = f" Removed the earlier version's {count(loaded['replaced'], 'claim')}."
    text.conclude(added + removed * bool(loaded["replaced"]))


def _boxes(messages: list[str], kind: str = "notice") -> None:
    with st.container(height=400 if len(messages) > MAX_BOXES else "content"):
        for message in messages:
            text.box(message, kind)


def _rejected(rows: list[RejectedRow]) -> None:
    if rows:
        text.strong(f"Not loaded, or only in part: {len(rows):,}")
        rows = [row | {"reason": text.reworded(row["reason"])} for row in rows]
        # A table would cut a long reason off.
        for row in rows[:REASONS]:
            text.quiet(f"{row['source']}, {row['locator']}: {row['reason']}")
        if rows[REASONS:]:
            text.table(rows[REASONS:], most=5)


def _next_steps(case: Case) -> None:
    if not (state := text.overview())["sources"]:
        text.line("Drop a file above. You will see what it makes before anything is stored.")
        text.quiet(f"A backup, whose name ends in {backups.SUFFIX}, is restored at once.")
        return
    text.html("home_task", "See what the case holds, and what waits for you.", HOME)
    if has_prose(case) and not jobs.is_busy(case):
        text.strong("The case has texts. Reading them finds names, owners and dates.")
        jobs.offer_extraction(case)
    if not state["trained"] or state["stale"]:
        jobs.offer_training(case, "Next, look around under Find, or train the models to get leads.")
