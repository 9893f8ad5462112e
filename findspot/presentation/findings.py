"""Each kind of finding as a part of a report."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

import findspot
from findspot.api import redacted
from findspot.api.entities import Dossier
from findspot.api.neighbourhoods import Explorer, diagram_of, facts_during
from findspot.api.paths import Connection, connection
from findspot.api.provenance import ORDER_OF_WORK
from findspot.api.views import read_view
from findspot.case.case import Case
from findspot.case.chains import AccountRow, ChainLink, quoted
from findspot.case.citations import CitedFact
from findspot.case.outline import Finding
from findspot.case.redaction.redactor import Redactor
from findspot.extraction.provenance.audit import NAZI_YEARS
from findspot.presentation import chains, dossiers, pictures, wording
from findspot.presentation import leads as lead_words
from findspot.presentation.blocks import (
    Block,
    ChainBar,
    Figure,
    Heading,
    Item,
    Items,
    Paragraph,
    Photograph,
    Photographs,
)
from findspot.presentation.chain_bar import bar
from findspot.presentation.diagrams import contents
from findspot.presentation.remarks import remarks_of
from findspot.record.diagram import PREDICTED, Diagram, Edge, Node
from findspot.util.notices import cuts_held_back, held_back
from findspot.util.words import count, in_words, numbered, year_text

T = TypeVar("T")

LEADS_DRAWN, NEIGHBOURS_DRAWN, PICTURE_SIZE = 5, 12, 512
SOURCED = "Every line is in a source."


class Section(NamedTuple):
    """One finding: what it asks, what a reader must know of it, and its answer."""

    title: str
    question: str
    caution: str
    blocks: list[Block]


class Findings:
    """Writes the findings of one case, through its redactor if there is one."""

    def __init__(self, case: Case, redactor: Redactor | None = None) -> None:
        self.case, self.redactor = case, redactor

    def section(self, own: Finding) -> Section:
        """Ask a finding's question again, and return the answer."""
        case = self.case
        match own.kind, own.keys:
            case "dossier", [key]:
                return self.dossier(findspot.show(case, key))
            case "connection", [start, end]:
                asked = own.top or 1, own.scope, own.avoid, own.in_time_order
                with held_back():
                    found = connection(case, start, end, *asked)
                return self.connection(found)
            case "lead", [subject, target]:
                ends: dict[str, Any] = {"subject": subject, "object": target}
                with cuts_held_back():
                    leads = findspot.leads(
                        case, top=1, predicate=own.predicate, include_linked=True, **ends
                    )
                return self.lead(own, leads)
            case "leads", _:
                return self.leads(findspot.leads(case, top=own.top or 1))
            case "audit", [key]:
                return self.audit(findspot.provenance(case, key, periods=own.periods))
            case "view", _:
                return self.view(own.title)
            case "totals" | "centrality", _:
                return self.figures(own)
        return Section(self.title(own), "", "", [])

    def title(self, own: Finding) -> str:
        """Return a finding's title without asking its question."""
        if not (redactor := self.redactor):
            return own.title
        names = [*map(redactor.name, own.keys)] or [*map(redactor.own_words, own.names)]
        predicate = redactor.term(own.predicate or "")
        return own.model_copy(update={"names": names, "predicate": predicate}).title

    def dossier(self, found: Dossier) -> Section:
        figure = self._neighbours(found)
        own = self._redacted(redacted.dossier, found)
        title, sections = numbered(own["name"], own["number"]), dossiers.sections(own)
        facts, claims = own["facts"], [c for fact in own["facts"] for c in fact["claims"]]
        sources = count(len({claim["source"] for claim in claims}), "source")
        said = f"The case has {count(len(facts), 'fact')} about {title}"
        blocks: list[Block] = [Paragraph(f"{said}, from {sources}." if facts else f"{said}.")]
        if own["aliases"]:
            blocks.append(Paragraph(f"Also written: {'; '.join(own['aliases'])}."))
        blocks += self._photographs(own["pictures"], map(pictures.titled, own["pictures"]))
        blocks += _chain(own["chain"], own["accounts"], own["statement"])
        blocks += [Heading(dossiers.FACTS, 2), *figure] if facts else []
        for predicate, group in groupby(facts, lambda fact: fact["predicate"]):
            blocks += Heading(in_words(predicate), 3), _listed(group)
        drawn = dossiers.PICTURES, dossiers.CHAIN, dossiers.ACCOUNTS, dossiers.STATEMENT
        for heading, lines in sections.items():
            if heading not in drawn:
                items = [Item(words, (*note,)) for words, note in lines]
                blocks += Heading(heading, 2), Items(items)
        question = f"What do the sources say about {title}?"
        return Section(title, question, wording.AS_THE_SOURCES_SAY, blocks)

    def connection(self, found: Connection) -> Section:
        figure = self._figure(paths_diagram(self.case, found), SOURCED)
        reason, notices = found.reason or "", map(wording.without_advice, found.notices)
        found = found._replace(reason=wording.without_advice(reason), notices=[*notices])
        own = self._redacted(redacted.connection, found)
        start, end = own.start.name, own.end.name
        steps = count(min(map(len, own.paths), default=0), "step")
        blocks: list[Block] = [Paragraph(own.reason or f"The shortest path found has {steps}.")]
        if own.limits:
            beyond = "Without these limits, there may be other and shorter paths."
            blocks.append(Paragraph(f"The question was limited: {'; '.join(own.limits)}. {beyond}"))
        blocks += [*(Paragraph(notice, "quiet") for notice in own.notices), *figure]
        for number, path in enumerate(own.paths, start=1):
            facts = (fact for step in path for fact in step)
            blocks += Heading(wording.path_heading(number, path), 2), _listed(facts)
        title = ("How {} is connected to {}" if own.paths else "No path from {} to {}").format
        limits = f" ({'; '.join(own.limits)})" * bool(own.limits)
        question = f"How is {start} connected to {end}{limits}?"
        return Section(title(start, end), question, wording.PATHS, blocks)

    def leads(self, found: Sequence["findspot.LeadRow"]) -> Section:
        best = f"These are only the best {len(found):,}, of all that the model ranks."
        blocks = [Paragraph(best), *self._leads(found)]
        question = "Which links are probably missing from the record?"
        return Section("Leads: hypotheses to check", question, lead_words.caution(found), blocks)

    def lead(self, own: Finding, found: Sequence["findspot.LeadRow"]) -> Section:
        gone = "This is no longer a lead: it has been recorded or rejected, or the models bar it."
        blocks = [*self._leads(found)] if found else [Paragraph(gone)]
        question = f"What points to this {(title := self.title(own))[:1].lower()}{title[1:]}"
        return Section(title, question, lead_words.caution(found), [*blocks])

    def audit(self, found: "findspot.Provenance") -> Section:
        own = self._redacted(redacted.provenance, found)
        name, questions = numbered(own["object"], own["number"]), own["questions"]
        periods = " and ".join("–".join(map(year_text, period)) for period in own["periods"])
        said = f"The audit has {count(len(questions), 'question')} on it"
        said += f", of priority {own['priority']}: {questions[0]['urgency']}." if questions else "."
        blocks: list[Block] = [Paragraph(said + f" Gaps matter in {periods}." * bool(periods))]
        cited = (quoted(row["clause"], row["source"], row["locator"]) for row in questions)
        items = [Item(row["question"], (note,)) for row, note in zip(questions, cited, strict=True)]
        blocks += [Items(items)] if items else []
        for row in (row for row in questions[:1] if row["researched"]):
            blocks.append(Paragraph(f"It is marked as researched. {row['note'] or ''}".strip()))
        blocks += _chain(own["chain"], own["accounts"], own["statement"], own["periods"])
        question = f"What in the provenance of {name} needs research?"
        return Section(f"Questions on the provenance of {name}", question, ORDER_OF_WORK, blocks)

    def figures(self, own: Finding) -> Section:
        """Return totals, or a ranking of brokers."""
        # Its libraries take longer to import than a dossier takes to write.
        from findspot.presentation import statistics

        answer = statistics.totals if own.kind == "totals" else statistics.centrality
        caution, blocks = answer(self.case, own, self.redactor)
        limits = statistics.limits(self.case, own, self.redactor)
        question = statistics.QUESTIONS[own.kind] + f" ({limits})" * bool(limits) + "?"
        blocks[1:1] = [Paragraph(f"The question was limited: {limits}.")] * bool(limits)
        return Section(self.title(own), question, caution, blocks)

    def view(self, name: str) -> Section:
        with held_back() as heard:
            diagram = findspot.saved_view(self.case, name)
        title = self.redactor.own_words(name) if self.redactor else name
        keys = {id: node.key for id, node in diagram.nodes.items()}
        drawn = {(edge.predicate, frozenset(map(keys.get, edge.ends))) for edge in diagram.edges}
        names = {node.key: node.name for node in diagram.nodes.values() if node.key}
        facts = Explorer(self.case, read_view(self.case, name).filters).facts_among(names)
        facts = [
            self._redacted(redacted.fact, own)
            for own in (facts_during(facts, diagram.period) if diagram.period else facts)
            if (own["predicate"], frozenset((own["subject_key"], own["object_key"]))) in drawn
        ]
        blocks = self._figure(diagram, f"{title}: {contents(diagram)}") or [
            Paragraph("This view has no links.")
        ]
        blocks += remarks_of(heard, self.redactor)
        if facts:
            blocks += Heading("Its facts", 2), _listed(sorted(facts, key=wording.statement))
        return Section(title, f"What does the view “{title}” show?", "", blocks)

    def _redacted(self, redact: Callable[[Redactor, T], T], found: T) -> T:
        return redact(self.redactor, found) if self.redactor else found

    def _figure(self, diagram: Diagram, caption: str) -> list[Block]:
        return [Figure(self._redacted(redacted.diagram, diagram), caption)] if diagram.edges else []

    def _neighbours(self, own: Dossier) -> list[Block]:
        """Return a figure of so few neighbours that each name and predicate can be read."""

        def other(fact: CitedFact) -> str:
            return fact["object_key"] if fact["subject_key"] == own["key"] else fact["subject_key"]

        claims = Counter(other(fact) for fact in own["facts"] for _ in fact["claims"])
        del claims[own["key"]]
        drawn = dict(claims.most_common(NEIGHBOURS_DRAWN))
        facts = [fact for fact in own["facts"] if other(fact) in drawn]
        diagram = replace(diagram_of(self.case, facts, [own["key"]]), origin=None)
        caption = f"Its {count(len(drawn), 'neighbour')}. {SOURCED}"
        if rest := len(claims) - len(drawn):
            caption = f"The {len(drawn)} best attested of its {len(claims):,} neighbours. {SOURCED}"
            caption += f" The facts below have the other {rest:,} too."
        return self._figure(diagram, caption)

    def _leads(self, found: Sequence["findspot.LeadRow"]) -> Iterator[Block]:
        drawn = found[:LEADS_DRAWN]
        facts = [fact for lead in drawn for path in lead["evidence"]["paths"][:1] for fact in path]
        diagram = diagram_of(self.case, facts, ())
        for lead in drawn:
            subject, target = lead["subject_key"], lead["object_key"]
            diagram.nodes.setdefault(subject, Node(subject, lead["subject"]))
            diagram.nodes.setdefault(target, Node(target, lead["object"]))
            diagram.edges.append(Edge(subject, lead["predicate"], target, PREDICTED))
        guesses = f"The first {len(drawn)} guesses" if found[1:] else "The guess"
        yield from self._figure(diagram, f"{guesses}, dashed, among recorded facts.")
        yield Paragraph(lead_words.HIT_RATE, "quiet")
        for number, lead in enumerate(found, start=1):
            yield from self._lead(self._redacted(redacted.lead, lead), number * bool(found[1:]))

    def _lead(self, own: "findspot.LeadRow", number: int) -> Iterator[Block]:
        yield Paragraph(lead_words.question(own, number), "hypothesis")
        rated = f"Hit rate: {lead_words.rate(own)}. Model: {own['model']}."
        yield Paragraph(" ".join([rated, *lead_words.remarks(own)]), "quiet")
        yield Paragraph(lead_words.why(own))
        for x in own["passages"]:
            yield Paragraph(quoted(x["quote"], x["source"], x["locator"]), "quiet")
        if alike := own["evidence"]["pictures"]:
            yield Paragraph(lead_words.LOOKALIKES, "quiet")
            yield from self._photographs(alike, (row["entity"] for row in alike))
        for path in own["evidence"]["paths"]:
            yield Paragraph("Recorded facts that connect them:", "quiet")
            yield _listed(path)

    def _photographs(
        self, rows: Sequence["findspot.PictureRow"], captions: Iterable[str]
    ) -> list[Block]:
        found = [
            Photograph(
                findspot.picture(self.case, row["sha256"], size=PICTURE_SIZE),
                Item(caption, (pictures.cited(row),)),
            )
            for row, caption in zip(rows, captions, strict=True)
        ]
        return [Photographs(found)] if found else []


def paths_diagram(case: Case, found: Connection) -> Diagram:
    facts = [fact for path in found.paths for step in path for fact in step]
    return diagram_of(case, facts, [found.start.key, found.end.key])


def _listed(facts: Iterable[CitedFact]) -> Items:
    return Items([Item(wording.stated(fact), (*wording.citations(fact),)) for fact in facts])


def _chain(
    chain: Sequence[ChainLink],
    accounts: Sequence[AccountRow],
    statement: str | None,
    periods: Sequence[tuple[int, int]] = (NAZI_YEARS,),
) -> Iterator[Block]:
    def listed(links: Sequence[ChainLink]) -> Items:
        return Items([Item(chains.line(link), (*link["evidence"],)) for link in links])

    if not chain:
        return
    yield Heading(dossiers.CHAIN, 2)
    yield Paragraph(f"Earliest first. {wording.GAPS}", "quiet")
    if drawn := bar(chain, periods):
        yield ChainBar(drawn)
    yield listed(chain)
    if accounts:
        yield Heading(dossiers.ACCOUNTS, 2)
    for account in accounts:
        yield from (Heading(chains.account_title(account), 3), listed(account["chain"]))
    if statement:
        yield from (Heading(dossiers.STATEMENT, 2), Paragraph(statement, "statement"))
