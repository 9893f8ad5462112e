"""From a case's prose to claims. They form sources of their own, which go with their origins."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from pathlib import Path
from typing import TypedDict

from findspot import loaders
from findspot.case.cache import RecordCache
from findspot.case.case import Case
from findspot.case.chains import has_statements, parsed_statements
from findspot.case.files import CACHE, PREDICATES, File, text_of, write_new_case
from findspot.case.sources import Loaded, store_with
from findspot.errors import FindspotError
from findspot.extraction.known import KnownEntities
from findspot.extraction.mentions import mentions
from findspot.extraction.provenance.claims import extracted
from findspot.extraction.provenance.holding import Chain
from findspot.extraction.recogniser import MODEL
from findspot.extraction.relations.prompt import predicates_from
from findspot.extraction.relations.reading import LanguageModel, relations
from findspot.record.claim import Claim
from findspot.record.documents import MENTIONED_IN, Document, is_of_a_document
from findspot.record.fact import Triple
from findspot.record.keys import predicate_key
from findspot.record.rules import Rules
from findspot.record.source import Reading, Rejected, Source
from findspot.util.forwarding import guarded
from findspot.util.remote import Remote

NAMES, PROVENANCE, RELATIONS = STEPS = ("names", "provenance", "relations")


class Extracted(Loaded):
    documents: int
    statements: int
    mentions: int
    unparsed: int
    """Clauses of provenance statements that name no holder that could be read."""
    unreviewed: int


def extract(
    case: Case,
    *,
    only: Collection[str] = (),
    ner_model: str = MODEL,
    model: str | None = None,
    endpoint: str | None = None,
    online: bool = False,
    timeout: float = 300,
) -> Extracted:
    """Find names in documents, parse provenance statements and, with a `model`, read relations."""
    steps = {*only} or {NAMES, PROVENANCE, *[RELATIONS] * bool(model or endpoint)}
    if steps - {*STEPS}:
        raise FindspotError(f"The steps of extraction are {', '.join(STEPS)}.")
    record, readings = case.record(), []
    reader = language_model(case, model, endpoint, online, timeout) if RELATIONS in steps else None
    documents = [*record.documents.values()]
    statements = parsed_statements(record) if PROVENANCE in steps else []
    if not (documents or has_statements(record)):
        raise FindspotError(
            "The case has no documents and no provenance statements. `findspot.load` adds them."
        )
    if PROVENANCE in steps:
        readings += provenance_readings(record)
    if documents and NAMES in steps:
        found = mentions(
            documents, known_in(record), ner_model, case.folder / CACHE / "names.sqlite"
        )
        readings += _by_source(
            NAMES, [(d, c) for d, own in zip(documents, found, strict=True) for c in own]
        )
    if documents and reader:
        read = _by_source(reader.name, [*relations(documents, reader, known_in(record))])
        readings += [_with_earlier(reading, record) for reading in read]
    with case.writing() as writer:
        stored = store_with(case, writer, readings)
    return Extracted(
        **stored,
        documents=len(documents),
        statements=len(statements),
        mentions=sum(c.predicate == MENTIONED_IN for each in readings for c in each.claims),
        unparsed=sum(len(chain.unparsed) for _, chain in statements),
        unreviewed=len(case.record().unreviewed),
    )


def provenance_readings(record: RecordCache) -> list[Reading]:
    statements: dict[Source, list[tuple[Claim, Chain]]] = defaultdict(list)
    for (statement, source), chain in parsed_statements(record):
        statements[source].append((statement, chain))
    return [Reading.extracted(s, PROVENANCE, extracted(own)) for s, own in statements.items()]


def language_model(
    case: Case, model: str | None, endpoint: str | None, online: bool, timeout: float
) -> LanguageModel:
    if not (model and endpoint):
        raise FindspotError(
            "Relations need a `model=…` and its `endpoint=…`, such as http://localhost:11434/v1."
        )
    write_new_case(case.folder)
    key = os.environ.get("FINDSPOT_API_KEY")
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    remote = Remote(case.folder / CACHE / "relations.sqlite", timeout=timeout, headers=headers)
    remote = guarded(remote, endpoint, model, online)
    return LanguageModel(
        model, endpoint, remote, predicates_from(text_of(case.folder / PREDICATES))
    )


def known_in(record: RecordCache) -> KnownEntities:
    """Not what an earlier pass found: the same names are found again, so passes cannot drift."""
    own = [cited for cited in record.unmerged_claims if not is_of_a_document(cited.claim)]
    return KnownEntities(record.entities_of(own), record.rules.merges)


def _by_source(how: str, found: Sequence[tuple[Document, Claim | Rejected]]) -> Iterator[Reading]:
    readings: dict[Source, Reading] = {}
    for document, outcome in found:
        own = readings.setdefault(document.source, Reading.extracted(document.source, how, []))
        if isinstance(outcome, Claim):
            own.claims.append(outcome)
        else:
            own.rejected.append(outcome)
    return iter(readings.values())


def _with_earlier(reading: Reading, record: RecordCache) -> Reading:
    """A model's earlier claims stay as they are, so that their reviews do."""

    def gist(claim: Claim) -> tuple[object, ...]:
        target = claim.object and claim.object.name
        return (
            claim.excerpt and claim.excerpt[:2],
            claim.subject.name,
            claim.predicate,
            target,
            claim.stance,
        )

    earlier = [claim for claim, source in record.stated if source.sha256 == reading.sha256]
    distinct = {gist(claim): claim for claim in (*reading.claims, *earlier)}
    reading.claims = sorted(distinct.values(), key=lambda claim: claim.fingerprint(""))
    return reading


class Figures(TypedDict):
    precision: float
    recall: float
    f1: float


class Scored(TypedDict):
    model: str
    gold: int
    found: int
    dropped: int
    """Statements that the text did not bear out, and broken replies."""
    pairs: Figures
    """The two ends, whatever the predicate and the direction."""
    triples: Figures
    with_stance: Figures


def score_extraction(
    case: Case, gold: File, *, model: str, endpoint: str, online: bool = False, timeout: float = 300
) -> Scored:
    """Compare a model's reading of the case's documents with a file of triples. Stores nothing."""
    true = [claim for reading in loaders.read([Path(gold)]) for claim in reading.claims]
    record = case.record()
    if not record.documents or not any(claim.object for claim in true):
        raise FindspotError("Scoring needs documents in the case, and triples in the file.")
    reader, known = language_model(case, model, endpoint, online, timeout), known_in(record)
    outcomes = [outcome for _, outcome in relations([*record.documents.values()], reader, known)]
    claims = [outcome for outcome in outcomes if isinstance(outcome, Claim)]
    ours, theirs = (_quads(part, known, record.rules) for part in (claims, true))
    return Scored(
        model=model,
        gold=len(theirs),
        found=len(ours),
        dropped=len(outcomes) - len(claims),
        pairs=_figures(*({frozenset(quad[:3:2]) for quad in part} for part in (ours, theirs))),
        triples=_figures(*({quad[:3] for quad in part} for part in (ours, theirs))),
        with_stance=_figures({*ours}, {*theirs}),
    )


def _quads(claims: Iterable[Claim], known: KnownEntities, rules: Rules) -> set[tuple[str, ...]]:
    quads: set[tuple[str, ...]] = set()
    for claim in claims:
        if claim.object:
            one, other = (
                rules.merges.head((known.exactly(end.name) or end).key).replace(":the ", ":", 1)
                for end in (claim.subject, claim.object)
            )
            subject, predicate, target = Triple.of(one, claim.predicate, other, rules.vocabulary)
            quads.add((subject, predicate_key(predicate), target, claim.stance))
    return quads


def _figures(found: Set[object], true: Set[object]) -> Figures:
    hits = len(found & true)
    return Figures(
        precision=hits / (len(found) or 1),
        recall=hits / len(true),
        f1=2 * hits / (len(found) + len(true)),
    )
