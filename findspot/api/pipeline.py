"""The main job in one call: load, extract, train and rewire."""

from collections.abc import Sequence
from typing import Any, TypedDict

from findspot.api.extraction import Extracted, provenance_readings
from findspot.api.extraction import extract as extract_claims
from findspot.api.lead_rows import LeadRow
from findspot.api.leads import leads
from findspot.api.loading import Loadable, load
from findspot.api.review_queue import QueueSizes, UnreviewedClaim, queue_sizes, unreviewed
from findspot.api.rewiring import Rewired, rewire
from findspot.api.sources import sources
from findspot.api.training import has_links_to_learn, train
from findspot.api.watching import watch_list
from findspot.case.case import Case
from findspot.case.files import File
from findspot.case.sources import Loaded, store_with
from findspot.errors import Conflict
from findspot.fiction.files import MAPPING, RECORD_FILE, WATCHED, write_story, write_trade
from findspot.prediction.names import BASELINE, COMBINED
from findspot.record.scope import Scope
from findspot.util.cluster import with_cluster
from findspot.util.notices import cuts_held_back, each_once
from findspot.util.results import Results, Strings

BEST_LEADS, BEST_CLAIMS, DEMO_LEADS = 10, 10, 20


class Job(TypedDict):
    """What `load`, `extract`, `train` and `rewire` returned, the leads, and what waits."""

    load: Loaded
    extract: Extracted | None
    """None if no documents were read."""
    train: dict[str, Any] | None
    """None, as `rewire` is, if the case has documents and as yet no facts to learn from."""
    rewire: Rewired | None
    leads: Results[LeadRow]
    """The best ten. They are guesses."""
    waiting: QueueSizes
    unreviewed: Results[UnreviewedClaim]
    """The first ten claims in the queue. They are no facts."""


class DemoJob(Job):
    """The job on the fictional case, and how many links of its trade were `withheld`."""

    fictional: bool
    withheld: int
    recovered: dict[str, int]
    """How many of each model's top 20 leads are links that were withheld before loading."""


@each_once()
@with_cluster
def run(
    case: Case,
    *files: "Loadable | Sequence[Loadable]",
    mapping: File | None = None,
    date_order: str | None = None,
    century: int | None = None,
    text_column: str | None = None,
    format: str | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
    online: bool = False,
    name: Strings = (),
    extract: bool = True,
    scope: Scope | None = None,
    model: str | None = None,
    seed: int = 0,
    device: str | None = None,
    cluster: str | None = None,
) -> Job:
    """Do the whole job: load files, read their prose and provenance, train, and write leads.

    Claims from prose wait for a review, and models learn only from facts. So on prose alone, the
    job ends at the queue.

    Args:
        files: The files, folders or DataFrames to load.
        mapping: A file that says what a table's columns mean, as for `load`.
        date_order: The order of day, month and year in dates, as for `load`.
        century: The century of two-digit years, as for `load`.
        text_column: The column that holds prose, as for `load`.
        format: The files' format, where the suffix would mislead.
        delimiter: The character between a table's cells.
        encoding: The files' character encoding.
        skip_bad: Whether to go on without the files that cannot be read.
        online: Whether to download the pictures that a table gives by their web addresses,
            and to allow a cluster on other machines.
        name: What to call each DataFrame as a source, as for `load`.
        extract: Whether to read the names and relations in documents, as `extract` does.
        scope: Limits on what the models learn from, from `limit_to`.
        model: One model to train beside the baselines. By default, all that suit the graph.
        seed: The same seed and the same record give the same models.
        device: Where torch trains, `"cpu"` or `"cuda"`. By default, on a GPU if there is one.
        cluster: The address of a Dask scheduler, whose workers then do the slow parts.

    Returns:
        The results of `load`, `extract`, `train` and `rewire` under those names, the best ten
        `leads`, and the first ten `unreviewed` claims.

    Example:
        >>> findspot.run(case, "sales.csv")["leads"]
    """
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
        online=online,
        name=name,
    )
    has_documents = bool(case.record().documents)
    extracted = report = rewired = None
    if has_documents and extract:
        extracted = extract_claims(case)
    else:
        with case.writing() as writer:
            readings, _ = provenance_readings(case, case.record(writer.reader))
            store_with(case, writer, readings)
    if not has_documents or has_links_to_learn(case, scope):
        report = train(case, scope=scope, model=model, seed=seed, device=device)
        rewired = rewire(case)
    with cuts_held_back():
        return Job(
            load=loaded,
            extract=extracted,
            train=report,
            rewire=rewired,
            leads=leads(case, top=BEST_LEADS) if report else Results(),
            waiting=queue_sizes(case),
            unreviewed=unreviewed(case, top=BEST_CLAIMS),
        )


@each_once()
def demo(case: Case, *, extract: bool = True, seed: int = 0) -> DemoJob:
    """Do the whole job on a fictional case, to show what Findspot does.

    The case asks where a museum's Heron Krater came from. It has a catalogue, a stock book, a court
    file, articles and pictures, amid a generated trade. A tenth of that trade's dated links is
    withheld, so the leads can be checked. `run_demo` is another name for this call.

    Args:
        extract: Whether to read the names and relations in the articles, as `extract` does. Its
            two models are a download of 800 MB. Without them, there are no claims to review.
        seed: Each seed invents another trade around the same story.

    Returns:
        What `run` returns, and how many withheld links the top 20 leads `recovered`.

    Raises:
        Conflict: The case has sources of its own.

    Example:
        >>> findspot.demo(findspot.Case("demo-case"))["recovered"]
    """
    case.create()
    loaded = sources(case)
    if loaded and not any(source["title"] == RECORD_FILE for source in loaded):
        raise Conflict(
            f"The case in {case.folder} has sources of its own, and fiction must not mix with "
            "them. Give the demo a new folder."
        )
    record, withheld = write_trade(case.folder, seed)
    story = write_story(case.folder)
    watch_list(case, add=WATCHED)
    job = run(case, record, story, mapping=story / MAPPING, extract=extract, seed=seed)
    with cuts_held_back():
        recovered = {
            model: sum(
                (lead["subject"], lead["predicate"], lead["object"]) in withheld
                for lead in leads(case, top=DEMO_LEADS, model=model)
            )
            for model in (COMBINED, BASELINE)
        }
    return DemoJob(**job, fictional=True, withheld=len(withheld), recovered=recovered)


run_demo = demo
