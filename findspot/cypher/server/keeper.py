"""The process that outlives a command to run its server, and stops it when nobody uses it.

Run as `python -m findspot.cypher.server.keeper STATE_FILE PORT IDLE_SECONDS COMMAND…`.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

POLL_SECONDS = 0.1
LAST_BYTES = 16 * 2**20


def keep(state_file: Path, port: int, idle_seconds: float, command: list[str]) -> None:
    """Run the server until it is idle, its disk is full or its case has gone."""
    server = psutil.Popen(command)
    state = json.dumps({"pid": server.pid, "port": port})
    staged = state_file.with_suffix(".new")
    staged.write_text(state, "utf-8")
    staged.replace(state_file)
    while server.poll() is None:
        try:
            is_ours = state_file.read_text("utf-8") == state
            if shutil.disk_usage(state_file).free < LAST_BYTES:
                # Neo4j recovers from a kill. But once a write has failed, it may never answer,
                # and it garbles its log beyond recovery if space then comes free.
                server.kill()
            elif is_ours and _is_idle(server, state_file, idle_seconds):
                # Whoever comes now must wait for the next server, and not connect to this one.
                state_file.write_text(json.dumps({"pid": server.pid, "port": None}), "utf-8")
                server.terminate()
                server.wait()
        except (OSError, ValueError):
            is_ours = False
        if not is_ours:
            # The case was moved or deleted. An orderly stop would write to where it used to be.
            server.kill()
        with suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
            server.wait(POLL_SECONDS)


def _is_idle(server: psutil.Process, state_file: Path, idle_seconds: float) -> bool:
    """Return whether nothing has used the server for that long.

    Commands touch the state file. The user's own tools show only as connections.
    """
    if time.time() - state_file.stat().st_mtime < idle_seconds:
        return False
    statuses = {connection.status for connection in server.net_connections()}
    if psutil.CONN_ESTABLISHED in statuses or psutil.CONN_LISTEN not in statuses:
        os.utime(state_file)
        return False
    return True


if __name__ == "__main__":
    keep(Path(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]), sys.argv[4:])
