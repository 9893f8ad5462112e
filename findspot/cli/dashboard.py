"""The command that serves the dashboard."""

from typing import Annotated

from typer import Option

from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer, say
from findspot.dashboards.serve import LOOPBACK, address, free_port, serve
from findspot.util.notices import notify

Port = Annotated[
    int | None, Option(min=1, max=65535, help="The dashboard's port: 8501, or the next free one.")
]


@command(Task.START)
def dashboard(
    case: o.Case,
    port: Port = None,
    host: Annotated[
        str, Option(help="The address to listen on. Beyond this machine, nothing is encrypted.")
    ] = LOOPBACK,
) -> None:
    """Serve the dashboard until Ctrl-C. Only the address that it prints will open it."""
    if not case.exists:
        notify(f"There was no case in {case.folder}, so this starts an empty one.")
    case.create()
    case.connect()
    port = free_port(host, port)
    answer({"url": address(case.folder, host, port)}, lambda served: say(served["url"]))
    serve(case.folder, port, host)
