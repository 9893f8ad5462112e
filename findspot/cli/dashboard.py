"""The command that serves the dashboard."""

from typing import Annotated

from typer import Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Task, command
from findspot.cli.terminal import answer

Port = Annotated[
    int | None, Option(min=1, max=65535, help="The dashboard's port: 8501, or the next free one.")
]


@command(Task.START, csv=False)
def dashboard(
    case: o.Case,
    port: Port = None,
    host: Annotated[
        str, Option(help="The address to listen on. Beyond this machine, nothing is encrypted.")
    ] = "127.0.0.1",
) -> None:
    """Serve the dashboard until Ctrl-C. Only the address that it prints will open it."""
    findspot.dashboard(
        case,
        port=port,
        host=host,
        ready=lambda url: answer({"url": url}, url),
        replace_process=True,
    )
