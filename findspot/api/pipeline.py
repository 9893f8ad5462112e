"""The main job in one call: load, train and rewire."""

from typing import Any, TypedDict

from findspot.api.extraction import provenance_readings
from findspot.api.leads import find_leads
from findspot.api.loading import load
from findspot.api.rewiring import Rewired, rewire
from findspot.api.sources import sources
from findspot.api.training import train
from findspot.case.case import Case
from findspot.case.files import File
from findspot.case.sources import Loaded, store_with
from findspot.errors import FindspotError
from findspot.fiction.files import RECORD_FILE, write_demo
from findspot.record.scope import Scope
from findspot.util.notices import cuts_held_back

DEMO_LEADS = 20


class Job(TypedDict):
    load: Loaded
    train: dict[str, Any]
    rewire: Rewired


class DemoJob(Job):
    fictional: bool
    withheld: int
    recovered: dict[str, int]
    """How many of each model's top 20 leads are links that were withheld before loading."""


def run(
    case: Case,
    *files: File,
    mapping: File | None = None,
    date_order: str | None = None,
    century: int | None = None,
    text_column: str | None = None,
    format: str | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
    scope: Scope | None = None,
    model: str | None = None,
    seed: int = 0,
    device: str = "cpu",
) -> Job:
    """Load the files, parse any provenance, train, and write the best leads back."""
    loaded = load(
        case,
        *files,
        mapping=mapping,
        date_order=date_order,
        century=century,
        text_column=text_column,
        format=format,
        delimiter=delimiter,
        encoding=encoding,
        skip_bad=skip_bad,
    )
    with case.writing() as writer:
        store_with(case, writer, provenance_readings(case.record(writer.reader)))
    return Job(
        load=loaded,
        train=train(case, scope=scope, model=model, seed=seed, device=device),
        rewire=rewire(case),
    )


def run_demo(case: Case, *, seed: int = 0) -> DemoJob:
    """Run the main job on a fictional trade, and see which withheld links the leads recover."""
    case.create()
    loaded = sources(case)
    if loaded and not any(source["title"] == RECORD_FILE for source in loaded):
        raise FindspotError(
            f"The case in {case.folder} has sources of its own, and fiction must not mix with "
            "them. Give the demo a new folder."
        )
    record, withheld = write_demo(case.folder, seed)
    job = run(case, record, seed=seed)
    with cuts_held_back():
        recovered = {
            model: sum(
                (lead["subject"], lead["predicate"], lead["object"]) in withheld
                for lead in find_leads(case, top=DEMO_LEADS, model=model)
            )
            for model in ("combined", "popularity")
        }
    return DemoJob(**job, fictional=True, withheld=len(withheld), recovered=recovered)
