"""The ranked leads, the evidence for one of them, and a verdict on it."""

from collections import Counter

import streamlit as st

from findspot.dashboards import text
from findspot.dashboards.views.training import offer_training
from findspot.workflows import verdicts
from findspot.workflows.case import Case
from findspot.workflows.leading import LeadRow, choices, find_leads
from findspot.workflows.shelf import has_models, last_training
from findspot.workflows.wording import HIT_RATE, HYPOTHESES, share, statement

WIDTHS = {"Hit rate": 70, "Subject": 175, "Predicted link": 140, "Object": 205}
DOWNLOADED = ("subject", "predicate", "object", "model", "score", "hit_rate")


def show(case: Case) -> None:
    if not has_models(case):
        offer_training(case, "There are no leads until the models are trained.")
        return
    text.line(f"{HYPOTHESES} Select one to see why it is suggested.")
    if outcome := st.session_state.pop("outcome", None):
        text.box(outcome, "notice")
    found = _ask(case)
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
        # A new list gets a new key, so that a selection never slides on to another lead.
        picked = st.dataframe(
            rows,
            height=text.table_height(len(rows), most=14),
            hide_index=True,
            column_config={name: st.column_config.Column(width=w) for name, w in WIDTHS.items()},
            on_select="rerun",
            selection_mode="single-row-required",
            key=f"leads {hash(repr(rows))}",
        )
        text.line(HIT_RATE, "quiet")
        text.download([*map(_download_row, found)], "predicted-leads.csv")
    lead = found[next(iter(picked["selection"]["rows"]), 0)]
    with detail:
        text.box(f"Hypothesis: {statement(lead)}?", "guess")
        _verdict(case, lead)
        _evidence(lead)


def _download_row(lead: LeadRow) -> dict[str, object]:
    return {"status": "PREDICTED"} | {name: lead.get(name) for name in DOWNLOADED}


def _ask(case: Case) -> list[LeadRow]:
    options = choices(case)
    names = options["entities"]
    bearers = Counter(names.values())

    def label(key: str) -> str:
        return names[key] if bearers[names[key]] == 1 else f"{names[key]} ({key})"

    keys, models = sorted(names, key=names.__getitem__), options["models"]
    columns = st.columns([3, 2, 3, 1.6, 2, 1.3])
    subject = columns[0].selectbox("Subject", keys, None, label, placeholder="Any")
    predicate = columns[1].selectbox("Link", options["predicates"], None, placeholder="Any")
    target = columns[2].selectbox("Object", keys, None, label, placeholder="Any")
    at = columns[3].text_input("Date", placeholder="Any")
    model = columns[4].selectbox("Model", models, models.index(last_training(case).best))
    top = columns[5].selectbox("Leads", [20, 50, 100, 200])
    return find_leads(
        case, top=top, model=model, subject=subject, predicate=predicate, object=target, at=at
    )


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
    triple = lead["subject_key"], lead["predicate"], lead["object_key"]
    buttons = st.container(horizontal=True)
    with buttons.popover("Confirm"), st.form(f"confirm {triple}", border=False):
        source = st.text_input("The source that proves it")
        date = st.text_input("When it happened, if known")
        quote = st.text_input("The source's words")
        confirmed = st.form_submit_button("Record as a fact")
    with buttons.popover("Reject"), st.form(f"reject {triple}", border=False):
        note = st.text_input("Why, if you wish")
        rejected = st.form_submit_button("Never suggest this again")
    if confirmed:
        verdicts.confirm(case, *triple, source=source, date=date or None, quote=quote or None)
    if rejected:
        verdicts.reject(case, *triple, note=note or None)
    if confirmed or rejected:
        st.session_state["outcome"] = (
            f"{'Confirmed' if confirmed else 'Rejected'}: {statement(lead)}"
        )
        st.rerun()
