"""Reading the case's texts, and a person's word on what a language model read in them."""

import streamlit as st

from findspot.api import reviews as reviewing
from findspot.api.decisions import decisions as standing
from findspot.api.decisions import undo
from findspot.api.jobs import start_job
from findspot.api.reviews import Waiting
from findspot.case.case import Case
from findspot.case.chains import has_statements
from findspot.case.citations import citation
from findspot.dashboards import jobs, markup, text
from findspot.dashboards.views import decisions
from findspot.presentation.wording import WAITING, claimed, undone
from findspot.record.claim import Stance
from findspot.util.words import count

LISTED = 200


def show(case: Case) -> None:
    text.outcome()
    record = case.record()
    if not (record.documents or has_statements(record)):
        text.box(
            "The case has no articles or provenance statements. Add some under Add files.", "notice"
        )
        return
    text.line(
        "Names that are found show in each dossier, under Mentions, and provenance becomes chains "
        "of owners. Relations need a language model of your own, and then your review."
    )
    offer_extraction(case)
    if text.part_of(["To review", "Reviewed"]) == "Reviewed":
        decisions.listing(case, "review")
        return
    row = st.container(horizontal=True)
    last = next((each["number"] for each in standing(case) if each["kind"] == "review"), None)
    if last and row.button("Undo my last review", key=f"undo last {last}"):
        text.conclude(undone(undo(case, last)))
    if not record.unreviewed:
        text.line("No claim waits for a review.", "quiet")
        return
    with row.popover(f"Accept all {len(record.unreviewed):,}"):
        text.line("They become facts, and the models learn from them.")
        if st.button("Accept them all", key=f"accept {hash((*record.unreviewed,))}"):
            accepted = reviewing.review(case, "accept", [*record.unreviewed])["ids"]
            text.conclude(f"Now accepted: {count(len(accepted), 'claim')}.")
    text.line(WAITING)
    listing, detail = st.columns([2, 3], gap="medium")
    with listing, text.paging("review", LISTED) as top:
        waiting = reviewing.unreviewed(case, top=top)
        claim = waiting[text.choose_row([{"Unreviewed": f"{claimed(x)}?"} for x in waiting])]
    with detail:
        _claim(case, claim)


def offer_extraction(case: Case) -> None:
    if jobs.is_busy(case):
        return
    with st.container(horizontal=True):
        asked = st.button("Find names and parse provenance")
        with st.popover("Read relations with my language model"), st.form("model", border=False):
            endpoint = st.text_input("Its OpenAI-compatible address", "http://localhost:11434/v1")
            model = st.text_input("The model's name")
            online = st.checkbox("It is not on this machine, and may see my documents")
            if st.form_submit_button("Read", type="primary"):
                start_job(
                    case,
                    "extract",
                    only=["relations"],
                    model=model,
                    endpoint=endpoint,
                    online=online,
                )
                st.rerun()
    if asked:
        start_job(case, "extract")
        st.rerun()


def _claim(case: Case, claim: Waiting) -> None:
    id = claim["id"]
    text.box(f"Unreviewed: {claimed(claim)}?", "guess")
    around = markup.passage(claim["passage"]) if claim["passage"] else ""
    st.html(around + markup.small([citation(claim)]))
    row = st.container(horizontal=True)
    for verdict in ("accept", "reject"):
        if row.button(verdict.capitalize(), key=f"{verdict} {id}"):
            text.conclude(
                f"Now {reviewing.review(case, verdict, [id])['review']}: {claimed(claim)}"
            )
    with row.popover("Correct", key=f"correcting {id}"), st.form(f"correct {id}", border=False):
        stances = [*map(str, Stance)]
        meant = {
            "subject": st.text_input("Subject", claim["subject"]),
            "predicate": st.text_input("Predicate", claim["predicate"]),
            "object": st.text_input("Object", str(claim["object"])),
            "stance": st.selectbox("Stance", stances, stances.index(claim["stance"])),
            "date": st.text_input("Date", claim["when"] or ""),
        }
        if st.form_submit_button("Record my reading"):
            text.conclude(f"Recorded: {claimed(reviewing.correct(case, id, **meant))}")
