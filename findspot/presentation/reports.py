"""A report to hand over, as a web page or for Word: its question, limits, findings and methods."""

import platform
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from importlib.metadata import version
from itertools import count as counting
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

import findspot
from findspot.api import redacted
from findspot.api.outlines import finding_of
from findspot.api.paths import Connection
from findspot.api.views import read_view
from findspot.case.case import Case
from findspot.case.files import File
from findspot.case.outline import Finding, Outline
from findspot.case.outputs import check_not_a_source, check_output, writing_output
from findspot.case.pictures.showing import inline
from findspot.case.redaction.cleaning import SOMEONE
from findspot.case.redaction.redactor import Redactor, redactor_for
from findspot.errors import BadArgument, NoModels, NotFound
from findspot.prediction.names import BASELINE
from findspot.presentation.blocks import (
    Block,
    Chart,
    Figure,
    Footnotes,
    Heading,
    Item,
    Items,
    Paragraph,
    Report,
)
from findspot.presentation.diagrams import svg
from findspot.presentation.findings import Findings, Section
from findspot.presentation.findings import paths_diagram as paths_diagram
from findspot.presentation.templating import TEMPLATES
from findspot.presentation.wording import AS_THE_SOURCES_SAY, MRR, titled
from findspot.record.scope import Scope
from findspot.util.notices import each_once, notify
from findspot.util.results import Strings
from findspot.util.words import count, first_of

NOT_ALL = "It rests only on the sources that are listed under Methods. What they omit is not here."
OWN_WORDS = "Text that is set off from the rest is the author's own, and has no footnotes."
FICTION = "This case is fiction: the demo's names and events are all invented."
GONE = "This part could not be written, as the case no longer has what it is about."
MOST_UNCHECKED = 30


class Reported(TypedDict):
    """The report that was written: its file, and the title at its head."""

    file: str
    title: str


class HtmlReport(NamedTuple):
    title: str
    html: str


def report(
    case: Case,
    file: File,
    *names: Strings,
    picked: bool = False,
    top: int | None = None,
    scope: Scope | None = None,
    avoid: Strings = (),
    in_time_order: bool = False,
    redact: bool = False,
    hide: Strings = (),
    overwrite: bool = False,
) -> Reported:
    """Write a report with its question, limits, figures, footnotes and methods.

    Args:
        file: Where to write it: `.html` for a self-contained web page, or `.docx` for Word.
        *names: One name for that entity's dossier, two for how they are connected, or none for
            the leads.
        picked: Write the findings that `add_to_report` picked, as `outline` lists them.
        top: How many paths (3 if not given) or leads (20).
        scope: For two names, the period, sources or stances to keep to. `limit_to` makes one.
        avoid: For two names, entities that the paths may not pass through.
        in_time_order: For two names, only paths of dated steps, none earlier than the last.
        redact: Give pseudonyms to all who may be living, and leave out what cannot be cleaned.
            `redactions` shows who they are.
        hide: More names to hide in this report. Giving any turns `redact` on.
        overwrite: Replace the file even if Findspot did not write it, or it has been edited.

    Returns:
        The file and the report's title.

    Raises:
        BadArgument: The file is of neither format, or the options do not go with the names.
        Conflict: The file is one of the case's sources, or holds someone's own work.

    Example:
        >>> findspot.report(case, "varro.html", "Giulio Varro")
    """
    path = Path(file)
    if not (write := FORMATS.get(path.suffix.lower())):
        raise BadArgument(f"A report is a file that ends in .html or .docx, unlike {path.name}.")
    asked: dict[str, Any] = {"top": top, "avoid": avoid, "in_time_order": in_time_order}
    if picked and (any(names) or any(asked.values()) or (scope and scope != Scope())):
        raise BadArgument("With `picked=True`, each finding has its own names and limits.")
    with each_once():
        only = None if picked else finding_of(case, *names, scope=scope, **asked)
        check_not_a_source(case, path)
        check_output(path, overwrite)
        findings = Findings(case, redactor_for(case, path, redact, hide))
        written = _single(findings, findings.section(only)) if only else _picked(findings)
    with writing_output(path, overwrite) as draft:
        draft.write_bytes(write(written))
    if redactor := findings.redactor:
        notify(redactor.summary())
        if words := first_of([*redactor.unsure], MOST_UNCHECKED):
            notify(
                f"In your own text these become {SOMEONE}, as it is not clear who is meant: "
                f"{words}. A name in full gets its pseudonym."
            )
        if words := first_of([*redactor.unchecked], MOST_UNCHECKED):
            notify(f"Your own text keeps these words. If one is a name, hide it: {words}.")
    return Reported(file=str(path), title=written.title)


def entity_report(case: Case, name: str) -> HtmlReport:
    return _page(case, Findings(case).dossier(findspot.show(case, name)))


def paths_report(case: Case, found: Connection) -> HtmlReport:
    return _page(case, Findings(case).connection(found))


def leads_report(case: Case, leads: Sequence["findspot.LeadRow"]) -> HtmlReport:
    return _page(case, Findings(case).leads(leads))


def _html(written: Report) -> str:
    page = TEMPLATES.get_template("report.html")
    return page.render(report=written, footnotes=Footnotes(), svg=svg, inline=inline)


def _docx(written: Report) -> bytes:
    # Its library is slow to import.
    from findspot.presentation.word_file import word_file

    return word_file(written)


FORMATS: dict[str, Callable[[Report], bytes]] = {
    **dict.fromkeys((".html", ".htm"), lambda written: _html(written).encode()),
    ".docx": _docx,
}


def _page(case: Case, section: Section) -> HtmlReport:
    return HtmlReport(section.title, _html(_single(Findings(case), section)))


def _single(findings: Findings, section: Section) -> Report:
    body = [Heading("Findings"), *section.blocks]
    return _whole(findings, section.title, [section.question], [section.caution], body)


def _picked(findings: Findings) -> Report:
    """Return the report that the case's outline describes."""
    held = Outline.read(findings.case)
    if not held.findings:
        raise NotFound(
            "Nothing is picked for the report. `findspot.add_to_report` picks a finding."
        )
    own_words = redactor.own_words if (redactor := findings.redactor) else str
    if redactor:
        redactor.name_words.update(held.name_words)
        redactor.remember(name for own in held.findings for name in _about(findings.case, own))
    sections, body = [_section(findings, own) for own in held.findings], list[Block]()
    for own, section in zip(held.findings, sections, strict=True):
        # A text with no heading goes on from the part before it.
        body += [Heading(section.title or "Remarks")] if section.title or not body else []
        body += [Paragraph(own_words(own.text), "own")] if own.text else []
        body += section.blocks
    questions = [own_words(held.question)] if held.question else [x.question for x in sections]
    limits = [*own_words(held.limits).splitlines(), *(section.caution for section in sections)]
    limits += [OWN_WORDS] * any(own.text for own in held.findings)
    title = own_words(held.title) or "Report"
    if redactor and not redactor.name_words <= {*held.name_words}:
        with Outline.changing(findings.case) as now:
            now.name_words = sorted(redactor.name_words)
    return _whole(findings, title, questions, limits, body)


def _about(case: Case, own: Finding) -> list[str]:
    """Return the names of the entities that a finding was about when it was picked."""
    if own.kind == "view":
        with suppress(NotFound):
            view = read_view(case, own.title)
            return [key.partition(":")[2] for key in (*view.opened, *view.pinned)]
    return own.names if own.keys else []


def _section(findings: Findings, own: Finding) -> Section:
    """Return a finding's answer. One that has none must not stop the rest, nor vanish unsaid."""
    try:
        return findings.section(own)
    except (NotFound, NoModels, BadArgument) as error:
        notify(f"“{own.title}” could not be written. {error}")
        return Section(findings.title(own), "", "", [Paragraph(GONE)])


def _whole(
    findings: Findings, title: str, questions: list[str], limits: list[str], body: list[Block]
) -> Report:
    redaction = findings.redactor.summary() if findings.redactor else ""
    fiction = FICTION * findspot.overview(findings.case)["fictional"]
    stated = fiction, *limits, AS_THE_SOURCES_SAY, NOT_ALL, redaction
    cautions = dict.fromkeys(filter(str.strip, stated))
    asked: list[Block] = [Paragraph(question) for question in questions if question]
    asked[:0] = [Heading("Questions" if asked[1:] else "Question")] if asked else []
    front: list[Block] = [
        Paragraph(f"{date.today()}" + ". Redacted copy." * bool(redaction), "quiet"),
        *asked,
        Heading("Limits"),
        Items([*map(Item, cautions)]),
    ]
    numbers = counting(1)
    figured = [
        x._replace(caption=f"Figure {next(numbers)}. {x.caption}")
        if isinstance(x, Figure | Chart)
        else x
        for x in body
    ]
    return Report(title, [*front, *figured, *_methods(findings.case, findings.redactor)])


def _methods(case: Case, redactor: Redactor | None) -> Iterator[Block]:
    sources = [*findspot.sources(case)]
    with case.reading() as reader:
        revision, claims = case.revision(reader), sum(source["claims"] for source in sources)
        neo4j = reader.database.read("server_version")[0]["version"]
        merged = len(reader.rules.merges.heads)
    training, notes = _training(case, revision)
    if redactor:
        # Anyone with a guess at the files could check it against their hashes.
        sources, revision = redacted.sources(redactor, sources), redactor.id(revision)
        notes = [*map(redactor.cleaner.replaced, notes)]
    yield Heading("Methods")
    yield Paragraph(
        f"Made with Findspot {version('findspot')}, on Python {platform.python_version()}, "
        f"Neo4j {neo4j}, torch {version('torch')}. The case holds {count(claims, 'claim')} from "
        f"{count(len(sources), 'source')}, and judgements merge {count(merged, 'name')}. "
        f"Its data hash, over the sources, the vocabulary and the decisions, is {revision}. "
        + " ".join([training, *notes])
    )
    hashes = (f", SHA-256 {source['sha256']}" * bool(source["paths"]) for source in sources)
    yield Items([Item(titled(own) + hash) for own, hash in zip(sources, hashes, strict=True)])


def _training(case: Case, revision: str) -> tuple[str, list[str]]:
    """Return how the models were trained and tested, and the back-test's own notes."""
    if not case.models.has_models:
        return "No model has been trained, so there is no seed and no back-test.", []
    training = case.models.last()
    stale = "" if training.revision == revision else ", before the case last changed"
    opening, report = f"The models were trained with seed {training.seed}{stale}.", training.report
    if not report["tested"]:
        return f"{opening} There was no back-test.", report["notes"]
    ours, baseline = (report["models"][name]["mrr"] for name in (training.best, BASELINE))
    return (
        f"{opening} In the back-test on {count(report['tested'], 'hidden fact')}, {training.best} "
        f"had an MRR of {ours:.3f}, and popularity {baseline:.3f}. {MRR}"
    ), report["notes"]
