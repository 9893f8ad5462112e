"""A report of picked findings, exports, and whom they hide."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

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
    "tsv": "TSV of bare facts, for PyKEEN",
}
# Without this, a footnote's link would open the whole dashboard inside the preview.
OWN_LINKS = '<base href="about:srcdoc">'


def show(case: Case) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        part = text.part_in_address(PARTS)
        redact = st.toggle("Redact", key="redact", bind="query-params")
        text.quiet(
            "Pseudonyms stand for all who may be living." if redact else "Files have real names."
        )
    if part == HIDDEN:
        redaction.show(case)
    elif part == EXPORT:
        _export(case, redact)
    else:
        _report(case, redact)


def _report(case: Case, redact: bool) -> None:
    held, write = outline(case), partial(report, picked=True, redact=redact)
    editing, preview = st.columns([4, 5], gap="medium")
    with editing:
        findings.edit(case, held)
    with preview, text.errors_here():
        if not held["findings"]:
            text.box("Nothing is picked yet. Add a part here, or on the page that shows it.", "gap")
            return
        with st.container(horizontal=True):
            for label, suffix in REPORTS.items():
                _offer(case, label, write, f"report.{suffix}", redact)
        with held_back() as notices, st.spinner("Writing the report"):
            page = _written(case, write, "report.html").decode()
        for notice in notices:
            text.box(notice)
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
    _offer(case, "Download the export", write, f"case.{suffix}", redact)
    if redact:
        text.box(f"{redaction.preview(case, top=0)['summary']} {CONTEXT}")


def _offer(case: Case, label: str, write: Callable[..., object], name: str, redact: bool) -> None:
    name = f"redacted-{name}" if redact else name
    text.offer(label, partial(_written, case, write, name), name)


def _written(case: Case, write: Callable[..., object], name: str) -> bytes:
    with TemporaryDirectory(dir=case.folder) as folder:
        write(case, Path(folder, name))
        return Path(folder, name).read_bytes()
