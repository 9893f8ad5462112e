"""Start, find and stop the server of one case."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import psutil
from filelock import FileLock

from findspot.cypher.address import Address
from findspot.cypher.server import jars, keeper, launch
from findspot.errors import StoreFailed
from findspot.util.files import replace_text
from findspot.util.processes import DETACHED
from findspot.util.progress import step

LOOPBACK = "127.0.0.1"
START_SECONDS = 300
STOP_SECONDS = 60
LEAST_FREE_BYTES = 2 * keeper.LAST_BYTES
STARTED, PORT_TAKEN = "Started.", "already in use"


class Running(NamedTuple):
    """A server's process and port."""

    process: psutil.Process
    port: int | None
    """None once the server has begun to stop."""


@dataclass(frozen=True)
class LocalServer:
    """The Neo4j server of one case, whether or not it runs."""

    home: Path
    cache: Path
    idle_minutes: float
    memory_mb: int

    @property
    def password_file(self) -> Path:
        return self.home / "password"

    @property
    def is_someone_elses(self) -> bool:
        return any(self.home.glob("*")) and not self._lock_file.exists()

    def install(self) -> Path:
        return jars.install(self.cache, jars.pinned_jars(), os.environ.get("FINDSPOT_MAVEN_MIRROR"))

    def address(self) -> Address | None:
        """Return where the server listens, if it runs."""
        running = self._running()
        if running is None or running.port is None or not self.password_file.exists():
            return None
        password = self.password_file.read_text("utf-8").strip()
        return Address(f"bolt://{LOOPBACK}:{running.port}", "neo4j", password, "neo4j")

    def start(self) -> Address:
        """Start the server unless it runs, and count this as a use of it."""
        self.home.mkdir(exist_ok=True)
        with FileLock(self._lock_file):
            with suppress(FileNotFoundError):
                os.utime(self._state_file)
            try:
                return self._started()
            except StoreFailed:
                # Another program may take the port between our choosing it and Java's binding it.
                if not (
                    self._log.exists() and PORT_TAKEN in self._log.read_text("utf-8", "replace")
                ):
                    raise
                return self._started()

    def check_space(self) -> None:
        if shutil.disk_usage(self.home.parent).free < LEAST_FREE_BYTES:
            raise StoreFailed(f"The disk that holds {self.home.parent} is full. Free some space.")

    def stop(self, patience: float = STOP_SECONDS) -> bool:
        """Stop the server, killing it after `patience` seconds. Return whether one ran."""
        if not self.home.is_dir():
            return False
        with FileLock(self._lock_file):
            return self._stop(patience)

    @property
    def _state_file(self) -> Path:
        return self.home / "server.json"

    @property
    def _lock_file(self) -> Path:
        return self.home / "start.lock"

    @property
    def _log(self) -> Path:
        return self.home / "console.log"

    def _started(self) -> Address:
        if self.address() is None:
            self._stop()
            self._launch(self.install())
        return self._wait_until_ready()

    def _running(self) -> Running | None:
        # A stale or copied state file names some other process, whose command has another home.
        with suppress(
            FileNotFoundError, ValueError, KeyError, TypeError, OverflowError, psutil.Error
        ):
            state = json.loads(self._state_file.read_text("utf-8"))
            process = psutil.Process(state["pid"])
            if launch.home_argument(self.home) in process.cmdline():
                return Running(process, state["port"])
        return None

    def _stop(self, patience: float = STOP_SECONDS) -> bool:
        running = self._running()
        if running is None:
            return False
        with suppress(psutil.NoSuchProcess):
            if patience:
                running.process.terminate()
                self._wait_until_gone(patience)
            if self._running():
                running.process.kill()
                self._wait_until_gone(STOP_SECONDS)
        return True

    def _wait_until_gone(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while self._running() and time.monotonic() < deadline:
            time.sleep(0.05)

    def _launch(self, runtime: Path) -> None:
        self.check_space()
        self.home.chmod(0o700)
        port = free_port()
        launch.write_conf(self.home, runtime, port, self.memory_mb)
        if not self.password_file.exists():
            self._make_password(runtime)
        self.password_file.chmod(0o600)
        self._state_file.unlink(missing_ok=True)
        # -P keeps the working folder, which may be someone else's case, off the import path.
        keeping = [sys.executable, "-P", "-m", keeper.__name__]
        settings = [str(self._state_file), str(port), str(self.idle_minutes * 60)]
        with self._log.open("wb") as log:
            process = subprocess.Popen(
                [*keeping, *settings, *launch.server_command(self.home, runtime, self.memory_mb)],
                env=launch.environment(self.home),
                cwd=self.cache,
                stdout=log,
                stderr=log,
                **DETACHED,
            )
        while not self._state_file.exists() and process.poll() is None:
            time.sleep(0.02)

    def _make_password(self, runtime: Path) -> None:
        """Set a new password, and delete the system database, which holds only the old login."""
        for folder in ("databases/system", "transactions/system", "dbms"):
            shutil.rmtree(self.home / "data" / folder, ignore_errors=True)
        password = secrets.token_hex(16)
        launch.set_initial_password(self.home, runtime, password)
        replace_text(self.password_file, password, mode=0o600)

    def _wait_until_ready(self) -> Address:
        if (address := self.address()) and self._has_started():
            return address
        deadline = time.monotonic() + START_SECONDS
        with step("Starting Neo4j"):
            while (address := self.address()) and time.monotonic() < deadline:
                if self._has_started():
                    return address
                # It listens before it is ready, and must not count that time as idle.
                os.utime(self._state_file)
                time.sleep(0.1)
        self._stop()
        raise StoreFailed(f"Neo4j did not start: {self._last_error()}")

    def _has_started(self) -> bool:
        return STARTED in self._log.read_text("utf-8", "replace")

    def _last_error(self) -> str:
        lines = self._log.read_text("utf-8", "replace").splitlines()
        causes = [line for line in lines if "Caused by" in line or "ERROR" in line]
        return (causes or lines or ["It gave no reason."])[-1][-300:]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])
