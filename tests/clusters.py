"""A real Dask scheduler with one-core workers, on loopback, started as the manual says."""

import subprocess
import sys
from contextlib import ExitStack, contextmanager

from distributed import Client

from findspot.cypher.server.local import free_port

DASK = [sys.executable, "-m", "dask"]
PRIVATE = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def started(*arguments):
    command, quiet = [*DASK, *map(str, arguments), *PRIVATE], subprocess.DEVNULL
    with subprocess.Popen(command, stdout=quiet, stderr=quiet) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def cluster(workers, *options):
    """Gives a client, whose `scheduler.address` is what users type."""
    with ExitStack() as stack:
        stack.enter_context(started("scheduler", "--port", port := free_port()))
        address = f"tcp://127.0.0.1:{port}"
        for _ in range(workers):
            stack.enter_context(started("worker", address, "--nthreads", 1, *options))
        client = stack.enter_context(Client(address, timeout=120, set_as_default=False))
        if workers:
            client.wait_for_workers(workers, timeout=120)
        yield client
