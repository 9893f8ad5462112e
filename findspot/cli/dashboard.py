"""The command that serves the dashboard."""

from typing import Annotated

from typer import Option, Typer

from findspot.cli import options as o
from findspot.cli.terminal import answer, say
from findspot.dashboards.serve import LOOPBACK, address, free_port, serve
from findspot.util.notices import notify

app = Typer()

Port = Annotated[
    int | None, Option(min=1, max=65535, help="The dashboard's port: 8501, or the next free one.")
]


@app.command()
def dashboard(
    port: Port = None,
    host: Annotated[
        str, Option(help="The address to listen on. Beyond this machine, nothing is encrypted.")
    ] = LOOPBACK,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Serve the dashboard until Ctrl-C. Only the address that it prints will open it."""
    opened = o.opened(case)
    if not opened.exists:
        notify(f"There was no case in {opened.folder}, so this starts an empty one.")
    opened.create()
    opened.connect()
    port = free_port(host, port)
    url = address(opened.folder, host, port)
    answer({"url": url}, lambda served: say(served["url"]), as_json)
    serve(case, port, host)
