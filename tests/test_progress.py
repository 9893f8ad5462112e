"""What a Python program shows of a step when no interface is listening."""

import os
import pty
import subprocess
import sys

PROGRAM = """
import time
from findspot.util import progress
progress.QUIET_SECONDS = {quiet}
for _ in progress.track([1], "Sifting [red]"):
    with progress.step("Sieving"):
        time.sleep(1)
"""
ENVIRONMENT = {k: x for k, x in os.environ.items() if k not in ("FORCE_COLOR", "TTY_COMPATIBLE")}


def run(quiet, stderr):
    command = [sys.executable, "-c", PROGRAM.format(quiet=quiet)]
    environment = ENVIRONMENT | {"TERM": "xterm"}
    return subprocess.run(
        command, stdout=subprocess.PIPE, stderr=stderr, env=environment, check=True
    )


def on_a_terminal(quiet):
    screen, terminal = pty.openpty()
    assert run(quiet, terminal).stdout == b""
    os.write(terminal, b"END")
    shown = b""
    while not shown.endswith(b"END"):
        shown += os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    return shown.decode().removesuffix("END")


def test_a_long_step_shows_on_a_terminal_with_its_parts_and_leaves_its_time():
    shown = on_a_terminal(quiet=0)
    assert "Sieving" in shown
    assert "Sifting [red]: " in shown


def test_a_short_step_shows_nothing():
    assert on_a_terminal(quiet=600) == ""


def test_nothing_shows_in_a_pipe():
    done = run(0, subprocess.PIPE)
    assert (done.stdout, done.stderr) == (b"", b"")
