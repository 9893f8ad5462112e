"""Commands for the whole job, which ends in the dashboard."""

from pathlib import Path
from typing import Annotated

from typer import Option

import findspot
from findspot.cli import options as o
from findspot.cli.commands import Shared, Task, command
from findspot.cli.dashboard import Port
from findspot.cli.extraction import show_extracted
from findspot.cli.leads import show_leads
from findspot.cli.loading import Files, LoadOptions, show_loaded, show_rejected
from findspot.cli.reviews import show_waiting
from findspot.cli.scopes import Scope
from findspot.cli.shifts import show_notable_shifts
from findspot.cli.terminal import answer, say
from findspot.cli.training import Scores, show_conclusion, show_scores
from findspot.presentation.reviews import what_waits
from findspot.presentation.wording import trust
from findspot.util.words import count

TO_REVIEW = "Review them with `findspot screen`, or on the page Claims from text."

Dashboard = Annotated[bool, Option(help="Serve the dashboard at the end.")]
Extract = Annotated[bool, Option(help="Read the names and relations in documents.")]


def _open_demo(case: o.Folder = Path("demo-case")) -> "findspot.Case":
    return o.open_case(case)


@command(Task.START)
def demo(
    case: Annotated["findspot.Case", Shared(_open_demo)],
    extract: Extract = True,
    seed: o.Seed = 0,
    scores: Scores = False,
    dashboard: Dashboard = True,
    port: Port = None,
) -> None:
    """Try it all on a fictional case. It does what `run` does."""
    job = findspot.demo(case, extract=extract, seed=seed)
    recovery = (
        "This case is fictional. It asks where the Aldermere Museum's Heron Krater came from, and "
        "the tutorial follows that question.\n"
        f"{job['withheld']} links of the trade around it were withheld before loading: "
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
    extract: Extract = True,
    model: o.OnlyModel = None,
    seed: o.Seed = 0,
    device: o.Device = None,
    scores: Scores = False,
    dashboard: Dashboard = True,
    port: Port = None,
) -> None:
    """Load files, read their prose, train, rewire, and serve the dashboard."""
    job = findspot.run(
        case, *files, extract=extract, scope=scope, model=model, seed=seed, device=device, **options
    )
    answer(job, lambda _: _show(job, scores), "leads" if job["train"] else "unreviewed")
    if dashboard:
        findspot.dashboard(case, port=port, replace_process=True)


def _show(job: "findspot.Job", with_scores: bool, *remarks: str) -> None:
    """Print the answer last, where the terminal stops scrolling."""
    report, rewired = job["train"], job["rewire"]
    if job["extract"]:
        # A document's own two claims would seem to be all that was found in it.
        again = ", in place of their earlier versions" * bool(job["load"]["replaced"])
        say(
            f"Loaded the files{again}."
            if job["load"]["claims"]
            else "The files were loaded before."
        )
        show_rejected(job["load"])
        show_extracted(job["extract"] | {"unreviewed": 0})
    else:
        show_loaded(job["load"])
    if not (report and rewired):
        _show_queue(job)
        return
    say(f"Wrote {count(rewired['added'], 'PREDICTED edge')} from {rewired['model']}.")
    if with_scores:
        show_scores(report)
    show_leads(job["leads"])
    show_notable_shifts(rewired["shifts"])
    if job["unreviewed"]:
        remarks += (f"{what_waits(job['waiting'])} The models have not learnt these. {TO_REVIEW}",)
    say("\n".join(["", *remarks, *report["notes"]]))
    show_conclusion(report, rewired["model"])
    say(trust(report, rewired["model"]), "bold")


def _show_queue(job: "findspot.Job") -> None:
    if job["unreviewed"]:
        show_waiting(job["unreviewed"])
    say("\nThere are no leads yet, as the models learn only from facts.")
    say(what_waits(job["waiting"]), "bold")
    if job["unreviewed"]:
        say(f"{TO_REVIEW} That page also draws them, and Cypher has them as UNREVIEWED edges.")
    elif job["extract"]:
        say("Other relations can be listed in the case's predicates.toml, for `findspot extract`.")
    else:
        say("`findspot extract` reads the documents.")
