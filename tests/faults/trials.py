"""Commands that are cut off part of the way, and what the case holds when it is next opened."""

import json
import multiprocessing
import os
import re
import shutil
import sys
import time
import zipfile
from contextlib import suppress

import psutil

import findspot
from findspot import cli
from findspot.api import backups
from findspot.case.models import ModelStore
from findspot.cypher.database import Database
from findspot.cypher.writer import Writer
from tests.support import dump, run_cypher

TRIALS = ("load", "merge", "train", "rewire", "backup")
VICTIMS = ("command", "server")
# Writing is the briefest part of a command and the riskiest, so it gets the other moments.
BEFORE_WRITING = 0.25
FIRST_WRITES = {
    **dict.fromkeys(("load", "judge"), (Database, "write_together")),
    "train": (ModelStore, "put"),
    "rewire": (Writer, "change"),
    "backup": (backups, "write_backup"),
}
CLOCKS_AND_IDS = re.compile(r"\d{4}-\d\d-\d\dT[\d:.+]+|\b[0-9a-f]{32}\b")

# Each command is forked from a process that has done the slow imports.
processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload(
    [__name__, "findspot.prediction.training", "findspot.api.pipeline"]
)


def _command(arguments, environment, log, is_writing):
    """The real command line, which only signals its first write."""
    owner, name = FIRST_WRITES[arguments[0]]
    write = getattr(owner, name)
    setattr(owner, name, lambda *given, **named: (is_writing.send(True), write(*given, **named))[1])
    os.environ.clear()
    os.environ.update(environment)
    with log.open("w") as output:
        for stream in 1, 2:
            os.dup2(output.fileno(), stream)
    sys.argv[1:] = map(str, arguments)
    cli.main()


class Bench:
    """A case with sources, models, a run and a backup, and a command that would change each."""

    def __init__(self, case):
        self.case, self.known = case, {}
        case.create()
        self.ledger, self.backup = case.folder / "ledger.csv", case.folder / "case.findspot"
        # A source notes the versions that it replaced, so start as each later trial will.
        self._write_ledger(1500)
        findspot.load(case, self.ledger)
        self._undo("load")
        findspot.backup(case, case.folder / "first.findspot")
        self._undo("backup")
        self._undo("train")
        self._undo("rewire")

    def kill(self, name, victim, moment):
        return self.interrupt(name, self._kill_server if victim == "server" else _kill, moment)

    def interrupt(self, name, strike, moment):
        """`before`, `after` or `between`. A `moment` runs from 0 to 1."""
        if name not in self.known:
            before, times, after = self._state(), self._run(name), self._state()
            assert before != after
            self.known[name] = {before: "before", after: "after"}, times
            self._undo(name)
        states, (preparing, writing) = self.known[name]
        early = moment < BEFORE_WRITING
        late_share = (moment - BEFORE_WRITING) / (1 - BEFORE_WRITING)
        delay = preparing * moment / BEFORE_WRITING if early else writing * late_share
        # A command that finished first was not interrupted.
        while self._run(name, strike, early, delay):
            self._undo(name)
            delay *= 0.7
        outcome = states.get(self._state(), "between")
        if outcome != "before":
            self._undo(name)
        return outcome

    def _run(self, name, strike=None, early=False, delay=0):
        """The seconds before and after its first write, if it was not struck."""
        log, (heard, told) = self.case.folder / "log", processes.Pipe(duplex=False)
        arguments = [*self._arguments(name), "--case", self.case.folder]
        command = processes.Process(target=_command, args=[arguments, dict(os.environ), log, told])
        command.start()
        started = time.monotonic()
        assert early or heard.poll(120), log.read_text()
        wrote = time.monotonic()
        command.join(delay if strike else None)
        if was_struck := command.is_alive():
            strike(command)
        command.join()
        said = log.read_text() if log.exists() else ""
        assert "Traceback" not in said, said
        assert was_struck or command.exitcode == 0, said
        return None if was_struck else (wrote - started, time.monotonic() - wrote)

    def _arguments(self, name):
        if name == "load":
            self._write_ledger(1500)
        return {
            "load": ["load", self.ledger],
            "merge": ["judge", "Dealer 1", "Dealer 2", "same"],
            "train": ["train", "--model", "transe", "--seed", "1"],
            "rewire": ["rewire", "--top", "40"],
            "backup": ["backup", self.backup],
        }[name]

    def _undo(self, name):
        if name == "load":
            self._write_ledger(300)
            findspot.load(self.case, self.ledger)
        elif name == "merge":
            run_cypher(self.case.connect(), "MATCH (d:Decision) DELETE d")
            findspot.sources(self.case)
        elif name == "train":
            findspot.train(self.case, model="transe")
        elif name == "rewire":
            findspot.rewire(self.case, top=5)
        elif name == "backup":
            shutil.copy(self.case.folder / "first.findspot", self.backup)

    def _write_ledger(self, rows):
        lines = (
            f"Dealer {n % 23},sold_to,Buyer {n // 3},{1900 + rows % 97}\n" for n in range(rows)
        )
        self.ledger.write_text("".join(lines))

    def _state(self):
        with findspot.Case(self.case.folder) as reopened:
            findspot.sources(reopened)
            training = reopened.models.last()
            weights = reopened.models.load(training).vectors("transe")[0].tobytes()
            store = "\n".join(sorted(CLOCKS_AND_IDS.sub("", x) for x in dump(reopened.connect())))
        with zipfile.ZipFile(self.backup) as archive:
            saved = tuple(
                CLOCKS_AND_IDS.sub("", archive.read(n).decode()) for n in archive.namelist()
            )
        return store, training.seed, weights, saved

    def _kill_server(self, _):
        with suppress(psutil.NoSuchProcess):
            psutil.Process(
                json.loads((self.case.server.home / "server.json").read_text())["pid"]
            ).kill()


def _kill(command):
    command.kill()
