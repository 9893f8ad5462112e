"""Background jobs, in real processes."""

import time

import pytest

import findspot
from findspot.api.jobs import INTERRUPTED, last_job, start_job, stop_job


@pytest.fixture
def objects(case, write):
    findspot.load(case, write("objects.csv", "title,provenance", "Krater,Kim Vey; Lee Roke"))
    return case


def finished(case):
    while not (job := last_job(case)).is_over:
        time.sleep(0.1)
    return job


def test_a_stopped_job_says_so_and_can_be_started_again(objects):
    # The job waits for this lock, so it cannot finish before it is stopped.
    with objects.writing():
        start_job(objects, "extract")
        with pytest.raises(findspot.Conflict, match="still running"):
            start_job(objects, "extract")
        stop_job(objects)
    assert last_job(objects).error == INTERRUPTED
    start_job(objects, "extract")
    assert finished(objects).result["statements"] == 1


def test_an_unexpected_error_ends_a_job_and_is_named(objects):
    start_job(objects, "extract", colour="red")
    assert "unexpected keyword argument 'colour'" in finished(objects).error
