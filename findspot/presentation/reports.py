"""One HTML file to hand over: on an entity, a connection or the leads."""

import platform
from collections.abc import Sequence
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple, TypedDict

import findspot
from findspot.api.entities import show
from findspot.api.neighbourhoods import Explorer, Filters, diagram_of
from findspot.api.paths import Connection, connection
from findspot.case.case import Case
from findspot.case.files import File
from findspot.case.outputs import check_not_a_source, writing_output
from findspot.case.pictures.showing import inline
from findspot.errors import BadArgument
from findspot.prediction.names import BASELINE
from findspot.presentation import dossiers
from findspot.presentation.chain_bar import bar
from findspot.presentation.diagrams import svg
from findspot.presentation.templating import TEMPLATES
from findspot.presentation.wording import MRR
from findspot.record.diagram import PREDICTED, Diagram, Edge, Node
from findspot.record.scope import Scope
from findspot.util.notices import each_once
from findspot.util.results import Strings, listed
from findspot.util.words import count, numbered

LEADS_DRAWN, PICTURE_SIZE = 5, 512


class Reported(TypedDict):
    """The report that was written: its file, and the title at its head."""

    file: str
    title: str


class HtmlReport(NamedTuple):
    title: str
    html: str


class Footnotes(dict[str, int]):
    """Each note with its number, in the order in which they were first cited."""

    def numbers(self, notes: Sequence[str]) -> list[int]:
        return [self.setdefault(note, len(self) + 1) for note in notes]


def report(
    case: Case,
    file: File,
    *names: Strings,
    top: int | None = None,
    scope: Scope | None = None,
    avoid: Strings = (),
    in_time_order: bool = False,
    overwrite: bool = False,
) -> Reported:
    """Write one self-contained web page, with a figure, footnotes and the methods.

    Args:
        file: Where to write it. The name ends in `.html`.
        *names: One name for that entity's dossier, two for how they are connected, or none for
            the leads.
        top: How many paths (3 if not given) or leads (20).
        scope: For two names, the period, sources or stances to keep to. `limit_to` makes one.
        avoid: For two names, entities that the paths may not pass through.
        in_time_order: For two names, only paths of dated steps, none earlier than the last.
        overwrite: Replace the file even if Findspot did not write it, or it has been edited.

    Returns:
        The file and the report's title.

    Raises:
        BadArgument: The file is not `.html`, or the options do not go with the number of names.
        Conflict: The file is one of the case's sources, or holds someone's own work.

    Example:
        >>> findspot.report(case, "varro.html", "Giulio Varro")
    """
    path, named = Path(file), [name for own in names for name in listed(own)]
    if path.suffix.lower() not in (".html", ".htm") or len(named) > 2:
        raise BadArgument("A report is a file that ends in .html, on at most two names.")
    if len(named) < 2 and (avoid or in_time_order or (scope and scope != Scope())):
        raise BadArgument("Only a report on the paths between two names can be limited.")
    check_not_a_source(case, path)
    with each_once():
        if not named:
            written = leads_report(case, findspot.leads(case, top=top or 20))
        elif named[1:]:
            found = connection(case, named[0], named[1], top or 3, scope, avoid, in_time_order)
            written = paths_report(case, found)
        else:
            written = entity_report(case, named[0])
    with writing_output(path, overwrite) as draft:
        draft.write_text(written.html, "utf-8")
    return Reported(file=str(path), title=written.title)


def entity_report(case: Case, name: str) -> HtmlReport:
    dossier = show(case, name)
    diagram = Explorer(case, Filters()).diagram({dossier["key"]: 1})
    parts = {"dossier": dossier, "dossiers": dossiers, "bar": bar(dossier["chain"])}
    title = numbered(dossier["name"], dossier["number"])
    return _rendered(case, "entity.html", title, diagram, **parts)


def paths_report(case: Case, found: Connection) -> HtmlReport:
    wording = "How {} is connected to {}" if found.paths else "No path from {} to {}"
    title = wording.format(found.start.name, found.end.name)
    return _rendered(case, "paths.html", title, paths_diagram(case, found), found=found)


def paths_diagram(case: Case, found: Connection) -> Diagram:
    facts = [fact for path in found.paths for step in path for fact in step]
    return diagram_of(case, facts, [found.start.key, found.end.key])


def leads_report(case: Case, leads: Sequence["findspot.LeadRow"]) -> HtmlReport:
    drawn = leads[:LEADS_DRAWN]
    facts = [fact for lead in drawn for path in lead["evidence"]["paths"][:1] for fact in path]
    diagram = diagram_of(case, facts, ())
    for lead in drawn:
        subject, target = lead["subject_key"], lead["object_key"]
        diagram.nodes.setdefault(subject, Node(subject, lead["subject"]))
        diagram.nodes.setdefault(target, Node(target, lead["object"]))
        diagram.edges.append(Edge(subject, lead["predicate"], target, PREDICTED))
    title = "Leads: hypotheses to check"
    return _rendered(case, "leads.html", title, diagram, leads=leads, drawn=len(drawn))


def _rendered(case: Case, template: str, title: str, diagram: Diagram, **own: object) -> HtmlReport:
    sources = findspot.sources(case)
    with case.reading() as reader:
        revision, claims = case.revision(reader), sum(source["claims"] for source in sources)
        neo4j = reader.database.read("server_version")[0]["version"]
        merged = len(reader.rules.merges.heads)
    versions = ", ".join(f"{name} {version(name)}" for name in ("torch", "lightgbm"))
    methods = (
        f"Made with Findspot {version('findspot')}, on Python {platform.python_version()}, "
        f"Neo4j {neo4j}, {versions}. The case holds {count(claims, 'claim')} from "
        f"{count(len(sources), 'source')}, and judgements merge {count(merged, 'name')}. "
        f"Its data hash, over the sources, the vocabulary and the decisions, is {revision}. "
        f"{_training(case, revision)}"
    )
    frame = {"today": date.today(), "methods": methods, "sources": sources, "svg": svg}
    frame["inline"] = lambda row: inline(findspot.picture(case, row["sha256"], size=PICTURE_SIZE))
    page = TEMPLATES.get_template(template)
    html = page.render(frame | own, title=title, diagram=diagram, footnotes=Footnotes())
    return HtmlReport(title, html)


def _training(case: Case, revision: str) -> str:
    if not case.models.has_models:
        return "No model has been trained, so there is no seed and no back-test."
    training = case.models.last()
    stale = "" if training.revision == revision else ", before the case last changed"
    opening, report = f"The models were trained with seed {training.seed}{stale}.", training.report
    if not report["tested"]:
        return " ".join([opening, "There was no back-test.", *report["notes"]])
    ours, baseline = (report["models"][name]["mrr"] for name in (training.best, BASELINE))
    return (
        f"{opening} In the back-test on {count(report['tested'], 'hidden fact')}, {training.best} "
        f"had an MRR of {ours:.3f}, and popularity {baseline:.3f}. {MRR} "
        + " ".join(report["notes"])
    )
