"""Work on a dask.distributed cluster. Its workers only compute: none of them touches a case."""

import ctypes
import pickle
import platform
import socket
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar, copy_context
from functools import wraps
from importlib.metadata import PackageNotFoundError, version
from threading import Event, Lock
from typing import Any, TypeVar, cast
from urllib.parse import urlsplit
from uuid import UUID, uuid4

from findspot.errors import BadArgument, FindspotError
from findspot.util.limits import MB
from findspot.util.progress import Wait, step

Job = TypeVar("Job")
Result = TypeVar("Result")
Call = TypeVar("Call", bound=Callable[..., Any])

THIS_MACHINE = socket.gethostname()
SECONDS_TO_CONNECT, SECONDS_PER_LOOK = 10, 0.2
# Jobs that are under way at once: two for each core, and some for workers that join later.
FEWEST_AT_ONCE = 32
ELSEWHERE = (
    "This would send the case's documents, pictures and facts to {}. Add `online=True` to allow it."
)
RESUMES = "What was read and encoded so far is kept, and the same command goes on from it."

_cluster: ContextVar["Cluster | None"] = ContextVar("cluster", default=None)


class Cluster:
    """A connection to a scheduler."""

    def __init__(self, client: Any, hosts: list[str] | None) -> None:
        """Jobs go only to workers on these `hosts`, if any are given."""
        self._client, self._hosts = client, hosts
        self.cores: int = sum(client.nthreads().values())
        self._waiters = ThreadPoolExecutor(max(FEWEST_AT_ONCE, 2 * self.cores), "findspot")

    def map(
        self,
        start: Callable[[], Callable[[Any], Result]],
        jobs: Iterable[Job],
        prepare: Callable[[Job], object],
    ) -> Iterator[Result]:
        """Yield each job's result in order. Each worker calls `start` once, to get the work."""
        import cloudpickle

        # Unlike scattered data, a task's result is made again if its worker dies.
        shared = self._submit(bytes, cloudpickle.dumps(start))
        name, abandoned = uuid4(), Event()

        def result_of(job: Job) -> Any:
            future, done = self._submit(_work, name, shared, prepare(job)), Event()
            future.add_done_callback(lambda _: done.set())
            while not (done.wait(SECONDS_PER_LOOK) or future.done()):
                if abandoned.is_set():
                    raise CancelledError
            with _explained():
                return future.result()

        try:
            yield from self._waiters.map(result_of, jobs)
        finally:
            abandoned.set()

    def close(self) -> None:
        self._waiters.shutdown(cancel_futures=True)

    def _submit(self, work: Callable[..., object], *arguments: object) -> Any:
        with _explained():
            return self._client.submit(work, *arguments, pure=False, workers=self._hosts)


def current_cluster() -> Cluster | None:
    return _cluster.get()


def with_cluster(call: Call) -> Call:
    """Let a call share out its work on the `cluster` that it is given, if `online` allows it."""

    @wraps(call)
    def connected(*arguments: Any, **options: Any) -> Any:
        if (address := options.get("cluster")) is None:
            return call(*arguments, **options)
        with _connected(str(address), options.get("online", False)) as cluster, closing(cluster):
            token = _cluster.set(cluster)
            try:
                return call(*arguments, **options)
            finally:
                _cluster.reset(token)

    return cast(Call, connected)


def overlapping(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """Yield each job's result in order. With a cluster, enough wait for it at once to fill it."""
    if not (cluster := current_cluster()):
        yield from map(work, jobs)
        return
    context, pool = copy_context(), ThreadPoolExecutor(2 * cluster.cores, "findspot")
    try:
        yield from pool.map(lambda job: context.copy().run(work, job), jobs)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


@contextmanager
def _connected(address: str, online: bool) -> Iterator[Cluster]:
    # Its library is slow to import, and every load comes through this module.
    from findspot.util.remote import is_local

    address = address if "://" in address else f"tcp://{address}"
    if not _is_address(address):
        raise BadArgument(
            f"“{address}” is no scheduler's address. One looks like tcp://127.0.0.1:8786."
        )
    if not (online or is_local(address)):
        raise FindspotError(ELSEWHERE.format(urlsplit(address).hostname))
    try:
        from distributed import Client
    except ImportError as error:
        raise FindspotError(
            'A cluster needs Dask. In Findspot\'s folder, run: pip install ".[cluster]"'
        ) from error
    _check_encryption(address)
    warnings.filterwarnings("ignore", "Sending large graph")
    try:
        client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, RuntimeError, TypeError) as error:
        raise FindspotError(
            f"No scheduler answers at {address}: {error.__cause__ or error}. Check that it runs, "
            "and that it accepts your certificate if you use one."
        ) from error
    with closing(client):
        with _explained():
            _wait_for_a_worker(client)
            hosts = None if online else _own_hosts(client)
            _check_versions(client)
            cluster = Cluster(client, hosts)
        yield cluster


def _is_address(address: str) -> bool:
    with suppress(ValueError):
        parts = urlsplit(address)
        return bool(parts.scheme in ("tcp", "tls") and parts.hostname and parts.port)
    return False


def _check_encryption(address: str) -> None:
    """Refuse what a client would fail on, as a failed one hangs while it closes."""
    from distributed import Security

    try:
        settings = Security().get_connection_args("client")
    except OSError as error:
        raise FindspotError(
            f"A file under distributed.comm.tls in Dask's settings cannot be read: {error}"
        ) from error
    if address.startswith("tls:") and not settings["ssl_context"]:
        raise FindspotError("For tls://, Dask's settings must name your certificates.")
    if address.startswith("tcp:") and settings["require_encryption"]:
        raise FindspotError("Dask's settings require encryption, so the address must be tls://.")


def _wait_for_a_worker(client: Any) -> None:
    if not client.nthreads():
        with step(Wait("Waiting for the cluster's first worker")):
            while not client.nthreads():
                time.sleep(SECONDS_PER_LOOK)


def _own_hosts(client: Any) -> list[str]:
    """Return the workers' hosts, if all are this machine. A tunnel makes any address look local."""
    workers = client.run(socket.gethostname)
    names = {client.run_on_scheduler(socket.gethostname), *workers.values()}
    if others := names - {THIS_MACHINE}:
        raise FindspotError(ELSEWHERE.format(min(others)))
    return sorted({str(urlsplit(address).hostname) for address in workers})


def _check_versions(client: Any) -> None:
    ours = version("findspot")
    for worker, theirs in client.run(version, "findspot", on_error="return").items():
        if theirs != ours and isinstance(theirs, str | PackageNotFoundError):
            has = f"Findspot {theirs}" if isinstance(theirs, str) else "no Findspot"
            raise FindspotError(f"The worker {worker} has {has}. Install {ours} there.")


@contextmanager
def _explained() -> Iterator[None]:
    from distributed import KilledWorker
    from distributed.client import ClosedClientError
    from distributed.comm.core import CommClosedError

    try:
        yield
    except KilledWorker as error:
        raise FindspotError(
            f"One job brought down every worker that tried it. Give them more memory. {RESUMES}"
        ) from error
    except (CancelledError, ClosedClientError, CommClosedError) as error:
        raise FindspotError(f"The connection to the cluster was lost. {RESUMES}") from error


# On a worker: the last few works, by their names. Each holds its models or its graph.
_started: dict[UUID, Callable[[Any], object]] = {}
_starting, MOST_STARTED = Lock(), 4
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3


def _keep_freed_memory() -> None:
    """Undo Dask's setting of glibc, under which page faults take a third of a model's time."""
    if platform.libc_ver()[0] == "glibc":
        for option, size in (M_MMAP_THRESHOLD, 32 * MB), (M_TRIM_THRESHOLD, 256 * MB):
            ctypes.CDLL(None).mallopt(option, size)


def _work(name: UUID, start: bytes, job: object) -> object:
    """Do one job, on a worker."""
    with _starting:
        if not (work := _started.get(name)):
            _keep_freed_memory()
            work = _started[name] = pickle.loads(start)()
            for older in [*_started][:-MOST_STARTED]:
                del _started[older]
    return work(job)
