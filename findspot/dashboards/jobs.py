"""Work that runs in the background: its progress on every page, and the buttons that start it."""

import time
from typing import Literal

import streamlit as st

from findspot import Case
from findspot.api.jobs import last_job, start_job, stop_job
from findspot.api.overview import is_trained
from findspot.dashboards import text
from findspot.presentation.wording import extracted

DOING = {"train": "Training", "extract": "Reading the texts"}


def watch(case: Case) -> None:
    """Show a job's progress, or its outcome once in each browser tab that saw it run."""
    job = last_job(case)
    if job and not job.is_over:
        st.session_state["watched"] = job.started
        _progress(case)
    elif job and st.session_state.pop("watched", None) == job.started:
        if job.error:
            text.box(f"{DOING[job.name]} did not finish. {job.error}", "problem")
        else:
            done = "Leads are ready." if job.name == "train" else extracted(job.result)
            text.box(f"{DOING[job.name]} has finished. {done}")


def is_busy(case: Case) -> bool:
    job = last_job(case)
    return bool(job and not job.is_over)


def has_models(case: Case, results: str) -> bool:
    """Return whether the models are trained. If not, offer to train them for these results."""
    if not (trained := is_trained(case)):
        offer_training(case, f"There are no {results} until the models are trained.")
    return trained


def offer_training(case: Case, reason: str | None = None) -> None:
    if is_busy(case):
        return
    if reason:
        text.box(reason)
    if (job := last_job(case)) and job.name == "train" and job.error:
        text.quiet(f"The last training did not finish. {job.error}")
    if st.button("Train the models", type="primary"):
        _start(case, "train")


def offer_extraction(case: Case) -> None:
    if is_busy(case):
        return
    with st.container(horizontal=True):
        if st.button("Find names and parse provenance"):
            _start(case, "extract")
        with st.popover("Read relations with my language model"), st.form("model", border=False):
            url = st.text_input("Its OpenAI-compatible address", "http://localhost:11434/v1")
            model = st.text_input("The model's name")
            online = st.checkbox("It is not on this machine, and may see my documents")
            if st.form_submit_button("Read", type="primary"):
                _start(case, "extract", only="relations", model=model, endpoint=url, online=online)


def _start(case: Case, name: Literal["train", "extract"], **options: object) -> None:
    start_job(case, name, **options)
    st.rerun()


@st.fragment(run_every=2)
def _progress(case: Case) -> None:
    job = last_job(case)
    if not job or job.is_over:
        st.rerun()
    minutes, seconds = divmod(int(time.time() - job.started), 60)
    with st.container(horizontal=True, vertical_alignment="center"):
        text.line(
            f"{DOING[job.name]}, {minutes}:{seconds:02}. {job.step}. You may close this page."
        )
        st.progress(job.share or 0.0, width=200)
        if st.button("Stop"):
            stop_job(case)
            st.rerun()
