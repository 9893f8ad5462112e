"""A report of picked findings, exports, and whom they hide."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import streamlit as st

from findspot import Case, export, outline, report
from findspot.api.redaction import CONTEXT
from findspot.dashboards import text
from findspot.dashboards.views.reports import findings, redaction
from findspot.util.notices import held_back

REPORT, EXPORT, HIDDEN = PARTS = "Report", "Export", "Who is hidden"
REPORTS = {"Download for Word": "docx", "Download as a web page": "html"}
EXPORTS = {
    "xlsx": "Excel: a row for each claim",
    "csv": "CSV: a row for each claim",
    "gexf": "GEXF, for Gephi and its timeline",
    "graphml": "GraphML, for Cytoscape, yEd and NetworkX",
    "json": "JSON",
    "jsonl": "JSON Lines",
    "ttl": "RDF: Turtle",
    "nt": "RDF: N-Triples",
    "nq": "RDF: N-Quads",
    "rdf": "RDF/XML",
    "jsonld": "RDF: JSON-LD",
    "ftm.json": "FollowTheMoney, for Aleph and OpenSanctions",
    "tsv": "TSV of bare facts, for PyKEEN",
}
# Without this, a footnote's link would open the whole dashboard inside the preview.
OWN_LINKS = '<base href="about:srcdoc">'
REDACT = "redact"
SAVING = text.TEMPLATES.get_template("pages/saving.js")


def show(case: Case) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        part = text.part_in_address(PARTS)
        redact = _redacting()
        text.quiet(
            "Pseudonyms stand for all who may be living." if redact else "Files have real names."
        )
    if part == HIDDEN:
        redaction.show(case)
    elif part == EXPORT:
        _export(case, redact)
    else:
        _report(case, redact)


@st.cache_resource
def _switches() -> dict[str, bool]:
    return {REDACT: False}


def _redacting() -> bool:
    """Show the switch. Once on, it stays on in every tab and visit, until it is turned off."""
    held = _switches()

    def keep() -> None:
        held[REDACT] = st.session_state[REDACT]

    if held[REDACT]:
        st.session_state[REDACT] = True
    held[REDACT] = st.toggle("Redact", key=REDACT, on_change=keep, bind="query-params")
    return held[REDACT]


def _report(case: Case, redact: bool) -> None:
    held, write = outline(case), partial(report, picked=True, redact=redact)
    editing, preview = st.columns([4, 5], gap="medium")
    with editing:
        findings.edit(case, held)
    with preview, st.container(key="report-preview"), text.errors_here():
        if not held["findings"]:
            text.box("Nothing is picked yet. Add a part here, or on the page that shows it.", "gap")
            return
        _offer(case, {label: f"report.{x}" for label, x in REPORTS.items()}, write, redact)
        with held_back() as notices, st.spinner("Writing the report"):
            page = _written(case, write, "report.html").decode()
        for notice in notices:
            text.box(notice)
        if redact:
            text.html("hidden_in_the_report", HIDDEN)
        st.container(border=True).iframe(
            page.replace("<title>", f"{OWN_LINKS}<title>", 1), height=720
        )


def _export(case: Case, redact: bool) -> None:
    text.line("An export has every claim with its source, and none of your decisions.")
    label = st.selectbox("Format", EXPORTS.values(), key="format", bind="query-params", width=420)
    guesses = st.toggle(
        "Add the predicted edges, marked as such", key="guesses", bind="query-params"
    )
    suffix = next(suffix for suffix in EXPORTS if EXPORTS[suffix] == label)
    write = partial(export, predictions=guesses, redact=redact)
    _offer(case, {"Download the export": f"case.{suffix}"}, write, redact)
    if redact:
        text.box(f"{redaction.preview(case, top=0)['summary']} {CONTEXT}")


def _offer(case: Case, files: dict[str, str], write: Callable[..., object], redact: bool) -> None:
    """Offer files, by their buttons' labels, with all that was typed or switched before the click.

    A download button would ask for its file at once, without waiting for the page to take those in.
    """
    with st.container(horizontal=True, vertical_alignment="center"), text.errors_here():
        for name in ["redacted-" * redact + files[label] for label in files if st.button(label)]:
            with held_back(), st.spinner("Writing the file"):
                data, key = _written(case, write, name), uuid4().hex
            with st.container(key="saving"):
                st.download_button(name, data, name, key=key, on_click="ignore")
                st.html(f"<script>{SAVING.render(key=key)}</script>", unsafe_allow_javascript=True)


def _written(case: Case, write: Callable[..., object], name: str) -> bytes:
    with TemporaryDirectory(dir=case.folder) as folder:
        write(case, Path(folder, name))
        return Path(folder, name).read_bytes()
