"""Whole jobs side by side, one to a core, on this machine or on a cluster.

Numerical libraries would split each small operation over the cores and spin while they wait for
the slowest part. When another program takes a core, that is up to forty times slower than this.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

from findspot.util.cluster import current_cluster
from findspot.util.threads import abandon_on

Job = TypeVar("Job")
Result = TypeVar("Result")

# Each worker holds a model or a block of scores, so this also bounds memory.
MAX_WORKERS = 6


def parallel_map(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """Yield each job's result in order, working on one job to a core.

    After Ctrl-C or another job's failure, a long job stops at its next `check_wanted`.
    """
    # Imported late, as a saved list of leads is read without torch.
    import torch

    cores, abandoned = torch.get_num_threads(), threading.Event()

    def start_worker() -> None:
        torch.set_num_threads(1)
        abandon_on(abandoned)

    pool = ThreadPoolExecutor(min(cores, MAX_WORKERS), "findspot", start_worker)
    try:
        with _libraries().limit(limits=1, user_api="blas"):
            yield from pool.map(work, jobs)
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(cores)


def distributed_map(
    start: Callable[[], Callable[[Any], Result]],
    jobs: Iterable[Job],
    prepare: Callable[[Job], object] = lambda job: job,
    *,
    in_turn: bool = False,
) -> Iterator[Result]:
    """Yield each job's result in order, from the cluster if there is one, and else from here.

    `start` loads what is needed and returns the work, which may change nothing that it shares.
    `prepare` turns a job into the work's input, and always runs here, so it may read the case.
    Work that fills this machine's cores by itself, or cannot be split over them, goes `in_turn`.
    """
    if cluster := current_cluster():
        return cluster.map(start if in_turn else partial(_on_one_core, start), jobs, prepare)
    work = start()
    return (map if in_turn else parallel_map)(lambda job: work(prepare(job)), jobs)


def _on_one_core(start: Callable[[], Callable[[Job], Result]]) -> Callable[[Job], Result]:
    """Return the work, set up as `parallel_map` sets it up, so that its results are the same."""
    import torch

    work = start()
    _libraries().limit(limits=1, user_api="blas")

    def confined(job: Job) -> Result:
        torch.set_num_threads(1)
        return work(job)

    return confined


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()
