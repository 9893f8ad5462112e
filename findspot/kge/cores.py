"""Whole jobs side by side, one to a core.

Numerical libraries would split each small operation over the cores and spin while they wait for
the slowest part. When another program takes a core, that is up to forty times slower than this.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

Job = TypeVar("Job")
Result = TypeVar("Result")

# Each worker holds a model or a block of scores, so this also bounds memory.
MOST_WORKERS = 6


def side_by_side(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """The results in the order of the jobs."""
    # Imported late, as a saved list of leads is read without torch.
    import torch

    cores = torch.get_num_threads()
    pool = ThreadPoolExecutor(min(cores, MOST_WORKERS), "findspot", torch.set_num_threads, (1,))
    try:
        with _libraries().limit(limits=1, user_api="blas"):
            yield from pool.map(work, jobs)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        torch.set_num_threads(cores)


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()
