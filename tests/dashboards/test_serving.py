"""The dashboard as a Python program starts it."""

import json
import os
import signal
import subprocess
import sys

import psutil

from findspot.cypher.server.local import free_port
from tests.dashboards.browsing import answers
from tests.support import COMMAND

HEADLESS = {"STREAMLIT_SERVER_HEADLESS": "true"}
PROGRAM = """
import signal, sys, findspot
signal.signal(signal.SIGINT, signal.default_int_handler)
announce = lambda url: print(url, flush=True)
findspot.dashboard(findspot.Case(sys.argv[1]), port=int(sys.argv[2]), ready=announce)
print("The program goes on.")
"""


def test_an_interrupt_ends_the_dashboard_and_not_the_program(case):
    command = [sys.executable, "-c", PROGRAM, case.folder, str(free_port())]
    with psutil.Popen(
        command, stdout=subprocess.PIPE, env=os.environ | HEADLESS, text=True
    ) as program:
        try:
            url = program.stdout.readline().strip()
            assert answers(url)
        finally:
            program.send_signal(signal.SIGINT)
        assert program.stdout.read().endswith("The program goes on.\n")
    assert not answers(url)


def test_the_command_prints_the_address_once_it_can_be_opened(case):
    command = [*COMMAND, "dashboard", "--json", "--port", str(free_port()), "--case", case.folder]
    with psutil.Popen(command, stdout=subprocess.PIPE, env=os.environ | HEADLESS) as server:
        try:
            assert answers(json.loads(server.stdout.readline())["url"])
        finally:
            server.terminate()
