"""Work that runs in the background: its progress on every page, and the buttons that start it."""

import time
from typing import Literal

import streamlit as st

from findspot import Case
from findspot.api.jobs import BackgroundJob, dismiss_job, last_job, start_job, stop_job
from findspot.api.overview import is_trained
from findspot.dashboards import text
from findspot.presentation.wording import extracted

DOING = {"train": "Training", "extract": "Reading the texts"}


def watch(case: Case) -> None:
    """Show a job's progress, and then its outcome.

    A success shows once, in each browser tab that saw it run. A failure, or a text that was read
    only in part, shows in every tab until it is dismissed.
    """
    if not (job := last_job(case)):
        return
    if not job.is_over:
        st.session_state["watched"] = job.started
        _progress(case)
    elif job.error or (job.name == "extract" and job.notices):
        _trouble(case, job)
    elif st.session_state.pop("watched", None) == job.started:
        text.box(_finished(job))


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
    if st.button("Train the models", type="primary"):
        _start(case, "train")


def offer_extraction(case: Case) -> None:
    if is_busy(case):
        return
    with st.container(horizontal=True):
        if st.button("Find names, provenance and relations on this computer", type="primary"):
            _start(case, "extract")
        with st.popover("Read relations with my language model"), st.form("model", border=False):
            url = st.text_input("Its OpenAI-compatible address", "http://localhost:11434/v1")
            model = st.text_input("The model's name")
            online = st.checkbox("It is not on this machine, and may see my documents")
            timeout = st.number_input("Seconds to wait if it is silent", 1, value=300, step=60)
            if st.form_submit_button("Read", type="primary"):
                server = {"model": model, "endpoint": url, "online": online, "timeout": timeout}
                _start(case, "extract", only="relations", **server)


def _finished(job: BackgroundJob) -> str:
    done = "Leads are ready." if job.name == "train" else extracted(job.result)
    return f"{DOING[job.name]} has finished. {done}"


def _trouble(case: Case, job: BackgroundJob) -> None:
    if job.error:
        text.box(f"{DOING[job.name]} did not finish. {job.error}", "problem")
    else:
        text.box(" ".join([_finished(job), *job.notices]), "problem")
    with st.container(horizontal=True, vertical_alignment="center"):
        text.quiet(time.strftime("It was started on %d %B at %H:%M.", time.localtime(job.started)))
        st.button("Dismiss", f"dismiss {job.started}", on_click=dismiss_job, args=(case,))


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
        if st.button("Stop", f"stop {job.started}"):
            stop_job(case)
            st.rerun()
