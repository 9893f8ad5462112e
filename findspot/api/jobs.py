"""Long work in a process of its own, so that a page stays usable and may be closed meanwhile."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

import psutil
from filelock import FileLock

import findspot
from findspot.case.case import Case
from findspot.case.files import CACHE, JOB_LOCK
from findspot.errors import Conflict, FindspotError
from findspot.util.files import replace_text
from findspot.util.notices import notices_to
from findspot.util.processes import DETACHED
from findspot.util.progress import Advance, reporting_to

STATE = Path(CACHE, "job.json")
INTERRUPTED = "It was cut short before it finished. Start it again."


@dataclass
class BackgroundJob:
    """A call that runs in its own process, as its file of state describes it."""

    name: Literal["train", "extract"]
    options: dict[str, Any]
    pid: int
    started: float
    step: str = "Starting"
    share: float | None = None
    is_over: bool = False
    error: str | None = None
    result: Any = None
    notices: list[str] = field(default_factory=list)


def start_job(case: Case, name: Literal["train", "extract"], **options: Any) -> None:
    """Start the call of this name in the background, unless the case has a job running."""
    (case.folder / STATE).parent.mkdir(exist_ok=True)
    with FileLock(case.folder / JOB_LOCK):
        if (job := last_job(case)) and not job.is_over:
            raise Conflict("Other work is still running on this case. Wait for it, or stop it.")
        command = [sys.executable, *_arguments(case)]
        child = subprocess.Popen(command, **DETACHED)
        _save(case, BackgroundJob(name, options, child.pid, time.time()))


def last_job(case: Case) -> BackgroundJob | None:
    """Return the case's latest job, which may still be running."""
    if (job := _saved(case)) and not job.is_over and not _process(case, job):
        # It may have finished between the reading and the look at its process.
        job = _saved(case) or job
        if not job.is_over:
            job.is_over, job.error = True, INTERRUPTED
    return job


def stop_job(case: Case) -> None:
    """End the case's job, if one is running. The next command undoes any half-made change."""
    if (job := last_job(case)) and not job.is_over and (process := _process(case, job)):
        process.kill()
        process.wait(10)


def dismiss_job(case: Case) -> None:
    """Forget the case's latest job and how it ended, unless it is still running."""
    with FileLock(case.folder / JOB_LOCK):
        if (job := last_job(case)) and job.is_over:
            (case.folder / STATE).unlink()


def _arguments(case: Case) -> list[str]:
    return ["-P", "-m", "findspot.api.jobs", str(case.folder)]


def _process(case: Case, job: BackgroundJob) -> psutil.Process | None:
    """Return the job's process. Its pid may since have passed to a stranger, or to another case."""
    with suppress(psutil.Error, TypeError, ValueError):
        if (found := psutil.Process(job.pid)).cmdline()[1:] == _arguments(case):
            return found
    return None


def _saved(case: Case) -> BackgroundJob | None:
    with suppress(OSError, ValueError, TypeError):
        return BackgroundJob(**json.loads((case.folder / STATE).read_text("utf-8")))
    return None


def _save(case: Case, job: BackgroundJob) -> None:
    replace_text(case.folder / STATE, json.dumps(asdict(job)))


def _work(case: Case, job: BackgroundJob) -> None:
    saving = threading.Lock()

    def show(description: str, share: float | None) -> None:
        with saving:
            job.step, job.share = description, share
            _save(case, job)

    @contextmanager
    def listener(description: str, total: int | None) -> Iterator[Advance]:
        done, shown = 0, time.monotonic()

        def advance() -> None:
            nonlocal done, shown
            done += 1
            if total and time.monotonic() - shown > 0.5:
                show(description, min(1, done / total))
                shown = time.monotonic()

        show(description, 0 if total else None)
        yield advance

    scope = {"scope": case.models.scope()} if job.name == "train" else {}
    try:
        with reporting_to(listener), notices_to(job.notices.append):
            job.result = getattr(findspot, job.name)(case, **scope, **job.options)
    except (FindspotError, OSError) as error:
        job.error = str(error)
    except Exception as error:
        job.error = f"It failed unexpectedly: {error!r}"
    job.is_over = True
    _save(case, job)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(5)
    with Case(sys.argv[1]) as opened:
        with FileLock(opened.folder / JOB_LOCK):
            own = _saved(opened)
        if own:
            _work(opened, own)
