"""The ranked leads, the evidence for one of them, and a verdict on it."""

from functools import partial

import streamlit as st

from findspot.api import verdicts
from findspot.api.leads import LeadRow, choices, find_leads
from findspot.api.shifts import shift_if_true
from findspot.api.training import is_stale
from findspot.case.case import Case
from findspot.dashboards import picking, text
from findspot.dashboards.jobs import offer_training
from findspot.presentation.reports import leads_report
from findspot.presentation.wording import HIT_RATE, HYPOTHESES, duplicate_note, share, statement

FIRST_LEADS = 20
WIDTHS = {"Hit rate": 70, "Subject": 175, "Predicted link": 140, "Object": 205}
DOWNLOADED = ("subject", "predicate", "object", "model", "score", "hit_rate")


def show(case: Case) -> None:
    if not case.models.has_models:
        offer_training(case, "There are no leads until the models are trained.")
        return
    text.line(f"{HYPOTHESES} Select one to see why it is suggested.")
    text.outcome()
    if is_stale(case):
        offer_training(case)
    with text.paging("leads", FIRST_LEADS) as top:
        _leads(case, _ask(case, top))


def _leads(case: Case, found: list[LeadRow]) -> None:
    if not found:
        text.box("No leads match. Try fewer filters.", "notice")
        return
    rows = [
        {
            "Hit rate": share(lead["hit_rate"]),
            "Subject": lead["subject"],
            "Predicted link": f"{lead['predicate']}?",
            "Object": lead["object"],
        }
        for lead in found
    ]
    listing, detail = st.columns([3, 2], gap="medium")
    with listing:
        lead = found[text.choose_row(rows, widths=WIDTHS)]
        text.line(HIT_RATE, "quiet")
        with st.container(horizontal=True):
            text.download(found, "predicted-leads.csv", _download_row)
            text.report(case, partial(leads_report, case, found), "leads.html")
    with detail:
        text.box(f"Hypothesis: {statement(lead)}?", "guess")
        for remark in filter(None, (duplicate_note(lead), *lead["notes"])):
            text.box(remark, "notice")
        _verdict(case, lead)
        if st.toggle("Who would matter more if it were true?"):
            _shift(case, lead)
        _evidence(lead)


def _download_row(lead: LeadRow) -> dict[str, object]:
    return {"status": "PREDICTED"} | {name: lead.get(name) for name in DOWNLOADED}


def _ask(case: Case, top: int) -> list[LeadRow]:
    options = choices(case)
    models, columns = options["models"], st.columns([3, 2, 3, 1.6, 2])
    with columns[0]:
        subject = picking.entity(case, "Subject", "subject", "Any")
    predicate = columns[1].selectbox("Link", options["predicates"], None, placeholder="Any")
    with columns[2]:
        target = picking.entity(case, "Object", "object", "Any")
    at = columns[3].text_input("Date", placeholder="Any")
    model = columns[4].selectbox("Model", models, models.index(case.models.last().best))
    return find_leads(
        case, top=top, model=model, subject=subject, predicate=predicate, object=target, at=at
    )


def _shift(case: Case, lead: LeadRow) -> None:
    with st.spinner("Counting shortest paths"):
        moved = shift_if_true(case, lead["subject_key"], lead["object_key"])
    lines = [
        "{entity}: {before:.4f} to {after:.4f}, rank {rank_before} to {rank_after}".format(**row)
        for row in moved
    ]
    heading = "Share of shortest paths that pass through them, now and if it were true"
    text.entries([(heading, lines or ["No one's would change by much."])], "plain")


def _evidence(lead: LeadRow) -> None:
    evidence = lead["evidence"]
    text.line("Recorded facts that connect them", "strong")
    for path in evidence["paths"]:
        text.facts(path)
    if not evidence["paths"]:
        text.line("None within a few steps: this lead rests on resemblance alone.", "quiet")
    if evidence["rules"]:
        text.line("Patterns elsewhere in the graph", "strong")
    for rule in evidence["rules"]:
        text.line(
            f"{rule['rule']} (held {rule['support']} times, {rule['confidence']:.0%})", "quiet"
        )
    text.line("What the score rests on", "strong")
    shares = sorted(evidence["shares"].items(), key=lambda item: -item[1])
    text.line(", ".join(f"{name} {part:.0%}" for name, part in shares if part >= 0.01), "quiet")


def _verdict(case: Case, lead: LeadRow) -> None:
    shown = case.record().shown
    triple = shown(lead["subject_key"]), lead["predicate"], shown(lead["object_key"])
    buttons = st.container(horizontal=True)
    with buttons.popover("Confirm"), st.form(f"confirm {triple}", border=False):
        source = st.text_input("The source that proves it")
        date = st.text_input("When it happened, if known")
        quote = st.text_input("The source's words")
        confirmed = st.form_submit_button("Record as a fact")
    with buttons.popover("Reject"), st.form(f"reject {triple}", border=False):
        note = st.text_input("Why, if you wish")
        rejected = st.form_submit_button("Never suggest this again")
    with buttons.popover("Note", key=f"noting {triple}"), st.form(f"note {triple}", border=False):
        remark = st.text_input("A remark to keep")
        noted = st.form_submit_button("Keep the note")
    if confirmed:
        verdicts.confirm(case, *triple, source=source, date=date or None, quote=quote or None)
        text.conclude(f"Confirmed: {statement(lead)}")
    if rejected:
        verdicts.reject(case, *triple, note=note or None)
        text.conclude(f"Rejected: {statement(lead)}. `findspot.decisions` can undo that.")
    if noted:
        verdicts.note(case, *triple, text=remark)
        text.conclude(f"Noted: {statement(lead)}?")
