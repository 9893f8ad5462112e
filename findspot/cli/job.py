"""Commands for the whole job, and the dashboard that it ends in."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from findspot.cli import options as o
from findspot.cli import views
from findspot.cli.dashboard import Port
from findspot.cli.terminal import answer, say
from findspot.dashboards.serve import serve

if TYPE_CHECKING:
    from findspot.api.pipeline import DemoJob, Job

app = Typer()

DEMO_CASE = Path("demo-case")
Dashboard = Annotated[bool, Option(help="Serve the dashboard at the end.")]


@app.command()
def run(
    files: o.Files,
    mapping: o.Mapping = None,
    date_order: o.Order = None,
    century: o.Century = None,
    text_column: o.TextColumn = None,
    format: o.Format = None,
    delimiter: o.Delimiter = None,
    encoding: o.Encoding = None,
    skip_bad: o.SkipBad = False,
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
    from findspot.api.pipeline import run

    job = run(
        o.opened(case),
        *files,
        mapping=mapping,
        date_order=date_order,
        century=century,
        text_column=text_column,
        format=format,
        delimiter=delimiter,
        encoding=encoding,
        skip_bad=skip_bad,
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
    from findspot.api.pipeline import run_demo

    answer(run_demo(o.opened(case), seed=seed), _show_demo, as_json)
    if dashboard:
        serve(case, port)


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
