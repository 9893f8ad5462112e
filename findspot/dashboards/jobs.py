"""Work that runs in the background: its progress on every page, and the button that trains."""

import time

import streamlit as st

from findspot.api.jobs import last_job, start_job, stop_job
from findspot.case.case import Case
from findspot.dashboards import text
from findspot.presentation.wording import extracted

DOING = {"train": "Training", "extract": "Reading the texts"}


def watch(case: Case) -> None:
    """An outcome shows once, in each browser tab that saw the work run."""
    job = last_job(case)
    if job and not job.is_over:
        st.session_state["watched"] = job.started
        _progress(case)
    elif job and st.session_state.pop("watched", None) == job.started:
        if job.error:
            text.box(f"{DOING[job.name]} did not finish. {job.error}", "problem")
        else:
            done = "Leads are ready." if job.name == "train" else extracted(job.result)
            text.box(f"{DOING[job.name]} has finished. {done}", "notice")


def is_busy(case: Case) -> bool:
    job = last_job(case)
    return bool(job and not job.is_over)


def offer_training(case: Case, reason: str | None = None) -> None:
    if is_busy(case):
        return
    if reason:
        text.box(reason, "notice")
    if (job := last_job(case)) and job.name == "train" and job.error:
        text.line(f"The last training did not finish. {job.error}", "quiet")
    if st.button("Train the models", type="primary"):
        start_job(case, "train")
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
