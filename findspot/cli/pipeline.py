"""Commands for the whole job, which ends in the dashboard."""

from pathlib import Path
from typing import Annotated

from typer import Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Shared, Task, command
from findspot.cli.dashboard import Port
from findspot.cli.leads import show_leads
from findspot.cli.loading import Files, LoadOptions, show_loaded
from findspot.cli.scopes import Scope
from findspot.cli.shifts import show_notable_shifts
from findspot.cli.terminal import answer, say
from findspot.cli.training import Scores, show_scores
from findspot.presentation.wording import trust
from findspot.util.words import count

Dashboard = Annotated[bool, Option(help="Serve the dashboard at the end.")]


def _open_demo(case: o.Folder = Path("demo-case")) -> "findspot.Case":
    return o.open_case(case)


@command(Task.START)
def demo(
    case: Annotated["findspot.Case", Shared(_open_demo)],
    seed: o.Seed = 0,
    scores: Scores = False,
    dashboard: Dashboard = True,
    port: Port = None,
) -> None:
    """Try it all on a fictional antiquities trade. It does what `run` does."""
    job = findspot.demo(case, seed=seed)
    recovery = (
        f"This trade is fictional. {job['withheld']} of its links were withheld before loading: "
        f"the top 20 leads recover {job['recovered']['combined']}, "
        f"and popularity's top 20 recover {job['recovered']['popularity']}."
    )
    answer(job, lambda _: _show(job, scores, recovery), "leads")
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
    scores: Scores = False,
    dashboard: Dashboard = True,
    port: Port = None,
) -> None:
    """Load files, train, rewire, and serve the dashboard."""
    job = findspot.run(case, *files, scope=scope, model=model, seed=seed, device=device, **options)
    answer(job, lambda _: _show(job, scores), "leads")
    if dashboard:
        findspot.dashboard(case, port=port, replace_process=True)


def _show(job: "findspot.Job", with_scores: bool, *remarks: str) -> None:
    """Print the answer last, where the terminal stops scrolling."""
    report, rewired = job["train"], job["rewire"]
    show_loaded(job["load"])
    say(f"Wrote {count(rewired['added'], 'PREDICTED edge')} from {rewired['model']}.")
    if with_scores:
        show_scores(report)
    show_leads(job["leads"])
    show_notable_shifts(rewired["shifts"])
    say("\n".join(["", *remarks, *report["notes"]]))
    say(trust(report, rewired["model"]), "bold")
