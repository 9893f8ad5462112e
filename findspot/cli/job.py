"""Commands for the whole job, and the dashboard that it ends in."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from findspot.cli import options as o
from findspot.cli import views
from findspot.cli.terminal import answer, say
from findspot.dashboards.serve import LOOPBACK, free_port, serve
from findspot.notices import notify

if TYPE_CHECKING:
    from findspot.workflows.job import DemoJob, Job

app = Typer()

DEMO_CASE = Path("demo-case")
Dashboard = Annotated[bool, Option(help="Serve the dashboard at the end.")]
Port = Annotated[
    int | None, Option(min=1, max=65535, help="The dashboard's port: 8501, or the next free one.")
]


@app.command()
def run(
    files: o.Files,
    mapping: o.Mapping = None,
    date_order: o.Order = None,
    model: o.OnlyModel = None,
    after: o.After = None,
    before: o.Before = None,
    view: o.ViewName = o.PEOPLE,
    domain: o.Domains = None,
    max_recipients: o.MaxRecipients = None,
    seed: o.Seed = 0,
    device: o.Device = "cpu",
    dashboard: Dashboard = True,
    port: Port = None,
    case: o.CaseFolder = o.CASE,
    as_json: o.AsJson = False,
) -> None:
    """Load files, train, rewire, and serve the dashboard."""
    from findspot.workflows.job import run

    job = run(
        o.opened(case),
        *files,
        mapping=mapping,
        date_order=date_order,
        scope=o.scope(after, before, None, None, view, domain, max_recipients),
        model=model,
        seed=seed,
        device=device,
    )
    answer(job, _show_job, as_json)
    if dashboard:
        serve(case, port)


@app.command()
def demo(
    seed: o.Seed = 0,
    dashboard: Dashboard = True,
    port: Port = None,
    case: o.CaseFolder = DEMO_CASE,
    as_json: o.AsJson = False,
) -> None:
    """Do what `run` does, on a fictional antiquities trade."""
    from findspot.workflows.job import run_demo

    answer(run_demo(o.opened(case), seed=seed), _show_demo, as_json)
    if dashboard:
        serve(case, port)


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


def _show_job(job: "Job") -> None:
    views.loaded(job["load"])
    views.scores(job["train"])
    views.rewired(job["rewire"])


def _show_demo(job: "DemoJob") -> None:
    _show_job(job)
    say(
        f"\nThis trade is fictional. {job['withheld']} of its links were withheld before loading: "
        f"the top 20 leads recover {job['recovered']['combined']}, "
        f"and popularity's top 20 recover {job['recovered']['popularity']}."
    )
