"""Commands for the whole job, which ends in the dashboard."""

from pathlib import Path
from typing import Annotated

from typer import Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Shared, Task, command
from findspot.cli.dashboard import Port
from findspot.cli.loading import Files, LoadOptions, show_loaded
from findspot.cli.rewiring import show_rewired
from findspot.cli.scopes import Scope
from findspot.cli.terminal import answer, say
from findspot.cli.training import show_scores

Dashboard = Annotated[bool, Option(help="Serve the dashboard at the end.")]


def _open_demo(case: o.Folder = Path("demo-case")) -> "findspot.Case":
    return o.open_case(case)


@command(Task.START)
def demo(
    case: Annotated["findspot.Case", Shared(_open_demo)],
    seed: o.Seed = 0,
    dashboard: Dashboard = True,
    port: Port = None,
) -> None:
    """Try it all on a fictional antiquities trade. It does what `run` does."""
    answer(findspot.run_demo(case, seed=seed), _show_demo)
    if dashboard:
        findspot.dashboard(case, port=port, replace_process=True)


@command(Task.START)
def run(
    case: o.Case,
    files: Files,
    scope: Scope,
    options: LoadOptions,
    model: o.OnlyModel = None,
    seed: o.Seed = 0,
    device: o.Device = "cpu",
    dashboard: Dashboard = True,
    port: Port = None,
) -> None:
    """Load files, train, rewire, and serve the dashboard."""
    job = findspot.run(case, *files, scope=scope, model=model, seed=seed, device=device, **options)
    answer(job, _show_job)
    if dashboard:
        findspot.dashboard(case, port=port, replace_process=True)


def _show_job(job: "findspot.Job") -> None:
    show_loaded(job["load"])
    show_scores(job["train"])
    show_rewired(job["rewire"])


def _show_demo(job: "findspot.DemoJob") -> None:
    _show_job(job)
    say(
        f"\nThis trade is fictional. {job['withheld']} of its links were withheld before loading: "
        f"the top 20 leads recover {job['recovered']['combined']}, "
        f"and popularity's top 20 recover {job['recovered']['popularity']}."
    )
