"""The `db` commands."""

from typing import TYPE_CHECKING

from typer import Typer

from findspot.cli import options as o
from findspot.cli.terminal import answer, say

if TYPE_CHECKING:
    from findspot.api.db import ServerStatus

app = Typer(help="Start, stop and find the case's Neo4j server.", no_args_is_help=True)


@app.command()
def start(case: o.CaseFolder = o.CASE, as_json: o.AsJson = False) -> None:
    """Start the server. Other commands do so when they need it."""
    from findspot.api.db import db_start

    answer(db_start(o.opened(case)), _show, as_json)


@app.command()
def stop(case: o.CaseFolder = o.CASE, as_json: o.AsJson = False) -> None:
    """Stop the server. It also stops by itself when idle."""
    from findspot.api.db import db_stop

    answer(db_stop(o.opened(case)), _show, as_json)


@app.command()
def status(case: o.CaseFolder = o.CASE, as_json: o.AsJson = False) -> None:
    """Say whether the server runs, and how to connect your own tools to it."""
    from findspot.api.db import db_status

    answer(db_status(o.opened(case)), _show, as_json)


def _show(status: "ServerStatus") -> None:
    if not status["running"]:
        say("Neo4j is not running. `findspot db start` starts it, and says how to connect.")
        return
    say("Neo4j is running." if status["managed"] else "NEO4J_URI selects your own server.")
    say(f"  Address   {status['uri']}")
    say(f"  Database  {status['database'] or 'the default'}")
    say(f"  User      {status['username']}")
    say(f"  Password  in {status['password_file'] or 'NEO4J_PASSWORD'}")
