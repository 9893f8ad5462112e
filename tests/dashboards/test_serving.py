"""The dashboard as a Python program starts it."""

import os
import signal
import subprocess
import sys

import psutil

from findspot.cypher.server.local import free_port
from tests.dashboards.browsing import answers
from tests.support import wait_until

PROGRAM = """
import signal, sys, findspot
signal.signal(signal.SIGINT, signal.default_int_handler)
announce = lambda url: print(url, flush=True)
findspot.dashboard(findspot.Case(sys.argv[1]), port=int(sys.argv[2]), ready=announce)
print("The program goes on.")
"""


def test_an_interrupt_ends_the_dashboard_and_not_the_program(case):
    command = [sys.executable, "-c", PROGRAM, case.folder, str(free_port())]
    headless = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}
    with psutil.Popen(command, stdout=subprocess.PIPE, env=headless, text=True) as program:
        try:
            url = program.stdout.readline().strip()
            wait_until(lambda: answers(url))
        finally:
            program.send_signal(signal.SIGINT)
        assert program.stdout.read().endswith("The program goes on.\n")
    assert not answers(url)
