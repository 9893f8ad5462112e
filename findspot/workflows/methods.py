"""How a case's results came about, in a paragraph that lets someone repeat them."""

import platform
from importlib.metadata import version

from findspot.workflows.case import Case
from findspot.workflows.wording import MRR, count


def methods(case: Case) -> str:
    with case.reading() as reader:
        sources, revision = reader.sources(), case.revision(reader)
        neo4j = reader.database.read("server_version")[0]["version"]
        merged = len(reader.rules.merges.heads)
    versions = ", ".join(f"{name} {version(name)}" for name in ("torch", "lightgbm"))
    sentences = [
        f"Made with Findspot {version('findspot')}, on Python {platform.python_version()}, "
        f"Neo4j {neo4j}, {versions}.",
        f"The case holds {count(sum(sources.values()), 'claim')} from "
        f"{count(len(sources), 'source')}, and judgements merge {count(merged, 'name')}.",
        f"Its data hash, over the sources, the vocabulary and the decisions, is {revision}.",
    ]
    return " ".join([*sentences, _training(case, revision)])


def _training(case: Case, revision: str) -> str:
    if not case.shelf.has_models:
        return "No model has been trained, so there is no seed and no back-test."
    training = case.shelf.last()
    seed = "an unrecorded seed" if training.seed is None else f"seed {training.seed}"
    stale = "" if training.revision == revision else ", before the case last changed"
    opening, report = f"The models were trained with {seed}{stale}.", training.report
    if not report["tested"]:
        return " ".join([opening, "There was no back-test.", *report["notes"]])
    ours, baseline = (report["models"][name]["mrr"] for name in (training.best, "popularity"))
    return (
        f"{opening} In the back-test on {count(report['tested'], 'hidden fact')}, {training.best} "
        f"had an MRR of {ours:.3f}, and popularity {baseline:.3f}. {MRR} "
        + " ".join(report["notes"])
    )
