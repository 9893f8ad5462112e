"""Commands that start, stop and find the case's Neo4j server."""

from typer import Typer

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, app, command
from findspot.cli.terminal import answer, say

db = Typer(help="Start, stop and find the case's Neo4j server.", no_args_is_help=True)
app.add_typer(db, name="db", rich_help_panel=Task.CASE)


@command(Task.CASE, db, csv=False)
def start(case: o.Case) -> None:
    """Start the server. Other commands do so when they need it."""
    answer(findspot.db_start(case), _show)


@command(Task.CASE, db, csv=False)
def stop(case: o.Case) -> None:
    """Stop the server. It also stops by itself when idle."""
    answer(findspot.db_stop(case), _show)


@command(Task.CASE, db, csv=False)
def status(case: o.Case) -> None:
    """Say whether the server runs, and how to connect your own tools to it."""
    answer(findspot.db_status(case), _show)


def _show(status: "findspot.ServerStatus") -> None:
    if not status["running"]:
        say("Neo4j is not running. `findspot db start` starts it, and says how to connect.")
        return
    say("Neo4j is running." if status["managed"] else "NEO4J_URI selects your own server.")
    say(f"  Address   {status['uri']}")
    say(f"  Database  {status['database'] or 'the default'}")
    say(f"  User      {status['username']}")
    say(f"  Password  in {status['password_file'] or 'NEO4J_PASSWORD'}")
