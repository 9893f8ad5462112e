"""One HTML file to hand over: on an entity, a connection or the leads."""

import platform
from collections.abc import Sequence
from datetime import date
from importlib.metadata import version
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from findspot.api.entities import show, timeline
from findspot.api.neighbourhoods import Explorer, Filters, diagram_of
from findspot.api.paths import Connection, connection
from findspot.case.case import Case
from findspot.case.citations import CitedFact, citation
from findspot.case.files import File
from findspot.case.outputs import writing_output
from findspot.errors import FindspotError
from findspot.presentation import wording as words
from findspot.presentation.page import Line, Report
from findspot.presentation.wording import MRR
from findspot.record.diagram import PREDICTED, Edge, Node
from findspot.record.scope import Scope
from findspot.util.notices import Cut, held_back, notify
from findspot.util.words import count

if TYPE_CHECKING:
    from findspot.api.leads import LeadRow

LEADS_DRAWN = 5


class Reported(TypedDict):
    file: str
    title: str


def report(
    case: Case,
    file: File,
    *names: str,
    top: int | None = None,
    scope: Scope | None = None,
    avoid: Sequence[str] = (),
    in_time_order: bool = False,
    overwrite: bool = False,
) -> Reported:
    """Write on one named entity, on how two are connected, or with no name on the `top` leads."""
    path = Path(file)
    if path.suffix.lower() not in (".html", ".htm") or len(names) > 2:
        raise FindspotError("A report is a file that ends in .html, on at most two names.")
    if len(names) < 2 and (avoid or (scope and scope != Scope())):
        raise FindspotError("Only a report on the paths between two names can be limited.")
    if any(case.place(path) in source.paths for source in case.record().sources):
        raise FindspotError(f"{path} is one of this case's sources. Choose another name.")
    with held_back() as notes:
        if not names:
            from findspot.api.leads import find_leads

            written = leads_report(case, find_leads(case, top=top or 20))
        elif names[1:]:
            found = connection(case, names[0], names[1], top or 3, scope, avoid, in_time_order)
            written = paths_report(case, found)
        else:
            written = entity_report(case, names[0])
    for note in dict.fromkeys(notes):
        notify(note)
    with writing_output(path, overwrite) as draft:
        draft.write_text(finished(case, written), "utf-8")
    return Reported(file=str(path), title=written.title)


def finished(case: Case, written: Report) -> str:
    written.heading("Methods")
    written.paragraph(methods(case))
    written.lines(
        (f"{source.title}, SHA-256 {source.sha256}" if source.paths else source.title, ())
        for source in case.record().sources
    )
    return written.html(files(__package__).joinpath("templates/report.css").read_text("utf-8"))


def entity_report(case: Case, name: str) -> Report:
    dossier = show(case, name)
    written = _begun(dossier["name"], words.AS_THE_SOURCES_SAY)
    if dossier["aliases"]:
        written.paragraph(f"Also written: {'; '.join(dossier['aliases'])}.")
    diagram = Explorer(case, Filters()).diagram({dossier["key"]: 1})
    hidden = sum(node.hidden for node in diagram.nodes.values())
    rest = f" The facts below have the {hidden:,} others." * bool(hidden)
    written.figure(diagram, f"Its best attested neighbours. Every line is in a source.{rest}")
    sections: dict[str, list[Line]] = {
        "Described as": [(words.valued(c), [citation(c)]) for c in dossier["values"]],
        "Chain of holders": [
            (words.chain_link(link), link["evidence"]) for link in dossier["chain"]
        ],
        "Contradictions": [
            (words.claimed(claim), [citation(claim)])
            for claims in dossier["contradictions"]
            for claim in claims
        ],
        "Timeline": [
            (f"{claim['when']}: {words.claimed(claim)}", [citation(claim)])
            for *_, claim in timeline(dossier)
        ],
        "Denied": [*map(_line, dossier["denied"])],
        "Mentions": [
            (f"“{m['quote']}”", [citation(m | {"quote": None})]) for m in dossier["mentions"]
        ],
    }
    if dossier["facts"]:
        written.heading("Facts")
    for predicate, facts in groupby(dossier["facts"], lambda fact: fact["predicate"]):
        written.heading(predicate, level=3)
        written.lines(map(_line, facts))
    for heading, lines in sections.items():
        if lines:
            written.heading(heading)
            written.lines(lines)
    return written


def paths_report(case: Case, found: Connection) -> Report:
    start, end = found.start, found.end
    title = "How {} is connected to {}" if found.paths else "No path from {} to {}"
    written = _begun(title.format(start.name, end.name), words.PATHS)
    if found.limits:
        written.paragraph(
            f"The question was limited: {'; '.join(found.limits)}. "
            "Without these limits, there may be other and shorter paths."
        )
    if found.reason:
        written.paragraph(found.reason)
    for notice in found.notices:
        written.paragraph(notice.summary if isinstance(notice, Cut) else notice, "quiet")
    facts = [fact for path in found.paths for step in path for fact in step]
    diagram = diagram_of(case.record(), facts, [start.key, end.key])
    written.figure(diagram, "Every line is in a source.")
    for number, path in enumerate(found.paths, start=1):
        written.heading(f"Path {number}, in {count(len(path), 'step')}")
        written.lines(_line(fact) for step in path for fact in step)
    return written


def leads_report(case: Case, leads: Sequence["LeadRow"]) -> Report:
    written = _begun("Leads: hypotheses to check", words.HYPOTHESES)
    written.paragraph(f"These are only the best {len(leads):,}, of all that the model ranks.")
    drawn = leads[:LEADS_DRAWN]
    facts = [fact for lead in drawn for path in lead["evidence"]["paths"][:1] for fact in path]
    diagram = diagram_of(case.record(), facts, ())
    for lead in drawn:
        for key, name in (
            (lead["subject_key"], lead["subject"]),
            (lead["object_key"], lead["object"]),
        ):
            diagram.nodes.setdefault(key, Node(key, name))
        diagram.edges.append(
            Edge(lead["subject_key"], lead["predicate"], lead["object_key"], PREDICTED)
        )
    written.figure(diagram, f"The first {len(drawn)} hypotheses, dashed, among recorded facts.")
    written.paragraph(words.HIT_RATE, "quiet")
    for number, lead in enumerate(leads, start=1):
        written.paragraph(f"Hypothesis {number}: {words.statement(lead)}?", "hypothesis")
        remarks = filter(None, (words.duplicate_note(lead), *lead["notes"]))
        rate = f"Hit rate: {words.share(lead['hit_rate'])}. Model: {lead['model']}."
        written.paragraph(" ".join([rate, *remarks]), "quiet")
        for path in lead["evidence"]["paths"]:
            written.paragraph("Recorded facts that connect them:", "quiet")
            written.lines(map(_line, path), numbered=True)
    return written


def _begun(title: str, caution: str) -> Report:
    written = Report(title)
    written.paragraph(f"{date.today():%Y-%m-%d}. {caution}", "quiet")
    return written


def _line(fact: CitedFact) -> Line:
    return words.stated(fact), words.citations(fact, len(fact["claims"]))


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
    if not case.models.has_models:
        return "No model has been trained, so there is no seed and no back-test."
    training = case.models.last()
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
