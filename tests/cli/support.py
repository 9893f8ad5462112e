"""The commands and the public calls, for tests that check all of them."""

import inspect

import typer
from typer.testing import CliRunner

import findspot
from findspot.cli import app


def _commands(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from _commands(command, f"{name} ")
        else:
            yield prefix + name, command


COMMANDS = dict(_commands(typer.main.get_command(app)))


def flags_of(command):
    names = (name for part in command.params for name in part.opts + part.secondary_opts)
    return {name for name in names if name.startswith("--")}


def public_calls():
    named = {name: getattr(findspot, name) for name in findspot.__all__}
    return {name: call for name, call in named.items() if inspect.isfunction(call)}


def printed(case, *arguments):
    """Return a command's stdout. It runs in this process, which has done the imports already."""
    done = CliRunner().invoke(app, [*map(str, arguments), "--case", str(case.folder)])
    assert done.exit_code == 0, (arguments, done.output, done.exception)
    return done.stdout
