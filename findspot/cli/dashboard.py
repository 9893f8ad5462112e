"""The command that serves the dashboard."""

from typing import Annotated

from typer import Option, Typer

from findspot.cli import options as o
from findspot.cli.terminal import answer, say
from findspot.dashboards.serve import LOOPBACK, free_port, serve
from findspot.notices import notify

app = Typer()

Port = Annotated[
    int | None, Option(min=1, max=65535, help="The dashboard's port: 8501, or the next free one.")
]


@app.command()
def dashboard(
    port: Port = None,
    host: Annotated[
        str, Option(help="The address to listen on. Anyone who can reach it can read the case.")
    ] = LOOPBACK,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Serve the dashboard until Ctrl-C."""
    opened = o.opened(case)
    if not opened.exists:
        notify(f"There was no case in {opened.folder}, so this starts an empty one.")
    opened.create()
    opened.connect()
    port = free_port(host, port)
    answer({"url": f"http://{host}:{port}"}, lambda served: say(served["url"]), as_json)
    serve(case, port, host)
