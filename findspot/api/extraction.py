"""From a case's prose to claims. They form sources of their own, which go with their origins."""

import os
from collections import Counter
from collections.abc import Iterable, Set
from pathlib import Path
from typing import TypedDict

from findspot import loaders
from findspot.case.cache import RecordCache
from findspot.case.case import Case
from findspot.case.files import CACHE, File
from findspot.case.prose import Prose, predicates_of
from findspot.case.remembered import remembering
from findspot.case.sources import Loaded, store_with
from findspot.case.statements import has_statements, parsed_statements, unread_clauses
from findspot.errors import BadArgument, NotFound
from findspot.extraction.known import KnownEntities
from findspot.extraction.offline.predicates import usual_triple
from findspot.extraction.provenance.claims import extracted
from findspot.extraction.provenance.holding import Chain
from findspot.extraction.relations.reading import LanguageModel, Unfinished, relations
from findspot.record.claim import OFFLINE_READER, Claim
from findspot.record.documents import MENTIONED_IN, Document
from findspot.record.fact import Triple
from findspot.record.keys import predicate_key
from findspot.record.rules import Rules
from findspot.record.source import Reading, Rejected
from findspot.util.choices import one_of
from findspot.util.cluster import with_cluster
from findspot.util.forwarding import guarded
from findspot.util.remote import Remote
from findspot.util.results import Strings, listed

NAMES, PROVENANCE, RELATIONS = STEPS = ("names", "provenance", "relations")


class Extracted(Loaded):
    """What `extract` stored, and how many documents and provenance statements it read."""

    documents: int
    statements: int
    mentions: int
    unparsed: int
    """Clauses of provenance statements that name no holder that could be read."""
    unreviewed: int
    """Claims by models that now wait for a review."""
    new: int
    """Those of the `claims` that the case lacked. The others were only stored again."""
    gone: int
    """Those of the `replaced` that were not read again."""
    total: int
    """All the claims that the case now has, of any kind."""


class Figures(TypedDict):
    """The shares of found statements that are right, and of right ones that were found."""

    precision: float
    recall: float
    f1: float


class Scored(TypedDict):
    """How well a model's reading agrees with a file of right answers."""

    model: str
    gold: int
    """The statements in the file of right answers."""
    found: int
    dropped: int
    """Statements that the text did not bear out, and broken replies."""
    pairs: Figures
    """The two ends, whatever the predicate and the direction."""
    triples: Figures
    with_stance: Figures


@with_cluster
def extract(
    case: Case,
    *,
    only: Strings = (),
    ner_model: str | None = None,
    model: str | None = None,
    endpoint: str | None = None,
    online: bool = False,
    timeout: float = 300,
    cluster: str | None = None,
) -> Extracted:
    """Turn the case's prose into claims: names, chains of holders and relations.

    A relation is no fact until `review` accepts it.

    Args:
        only: The steps to take, of `names`, `provenance` and `relations`. The default is all.
        ner_model: The model that finds names: a name on Hugging Face, or a folder. The default is
            the case's.
        model: A language model to read the relations, by the name that its server uses. With none,
            the offline reader does, on this computer.
        endpoint: The server's OpenAI-compatible address, such as `http://localhost:11434/v1`.
        online: Whether the documents may be sent to a server or a cluster on another machine.
        timeout: For how many seconds the server may be silent. A slow reply may take longer.
        cluster: The address of a Dask scheduler, whose workers then do the slow parts.

    Returns:
        The numbers of what was read and stored, and the model's statements that were dropped.

    Raises:
        NotFound: The case has no documents and no provenance statements.
        FindspotError: The language model's server kept failing. What it had read is stored.

    Example:
        >>> findspot.extract(case, only="provenance")["claims"]
    """
    steps = {one_of(STEPS, step, "step of extraction") for step in listed(only)}
    steps = steps or {*STEPS}
    record, readings, chains = case.record(), list[Reading](), list[tuple[Claim, Chain]]()
    is_served = RELATIONS in steps and (model or endpoint)
    server = language_model(case, model, endpoint, online, timeout) if is_served else None
    prose, failure = Prose(case, record, ner_model), None
    if not (prose.documents or has_statements(record)):
        raise NotFound(
            "The case has no documents and no provenance statements. `findspot.load` adds them."
        )
    if PROVENANCE in steps:
        readings, chains = provenance_readings(case, record)
    if prose.documents and NAMES in steps:
        readings += _by_source(NAMES, prose.documents, prose.mentions())
    if prose.documents and RELATIONS in steps:
        read: list[tuple[Document, Claim | Rejected]] = []
        try:
            read += relations(prose.documents, server, prose.known) if server else prose.relations()
        except Unfinished as error:
            failure = error  # It is raised once all that was read is stored.
        own = _by_source(server.name if server else OFFLINE_READER, prose.documents, read)
        readings += [_with_earlier(reading, record, prose.known) for reading in own]
    before = _read_into(record, readings)
    with case.writing() as writer:
        stored = store_with(case, writer, readings)
        unreviewed = writer.reader.reviewable_ids() - writer.reader.rules.reviews.keys()
        unparsed = unread_clauses(writer.reader, chains)
        total = sum(writer.reader.sources().values())
    if failure:
        raise failure
    new, gone = stored["claims"], 0
    if stored["replaced"]:
        after = _read_into(case.record(), readings)
        new, gone = (after - before).total(), (before - after).total()
    return Extracted(
        **stored,
        documents=len(prose.documents),
        statements=len(chains),
        mentions=sum(c.predicate == MENTIONED_IN for each in readings for c in each.claims),
        unparsed=unparsed,
        unreviewed=len(unreviewed),
        new=new,
        gone=gone,
        total=total,
    )


def _read_into(record: RecordCache, readings: Iterable[Reading]) -> Counter[object]:
    """Return what the sources of these readings say, and where."""
    hashes = {reading.sha256 for reading in readings}
    return Counter((c.wording, c.excerpt) for c, source in record.stated if source.sha256 in hashes)


def provenance_readings(
    case: Case, record: RecordCache
) -> tuple[list[Reading], list[tuple[Claim, Chain]]]:
    """Return the claims of each source's statements, as a source of their own, and their chains."""
    with remembering(case) as kept:
        found = parsed_statements(record, kept.parse).items()
    readings = [Reading.extracted(source, PROVENANCE, extracted(own)) for source, own in found]
    return readings, [pair for _, own in found for pair in own]


def language_model(
    case: Case, model: str | None, endpoint: str | None, online: bool, timeout: float
) -> LanguageModel:
    """Return a client of the model. It refuses another machine's unless `online` allows it."""
    if not (model and endpoint):
        raise BadArgument(
            "A language model needs a `model=…` and its `endpoint=…`, such as http://localhost:11434/v1."
        )
    key = os.environ.get("FINDSPOT_API_KEY")
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    remote = Remote(case.folder / CACHE / "relations.sqlite", timeout=timeout, headers=headers)
    remote = guarded(remote, endpoint, model, online)
    predicates = {own.name: own.meaning for own in predicates_of(case)}
    return LanguageModel(model, endpoint, remote, predicates)


def _by_source(
    how: str, documents: Iterable[Document], found: Iterable[tuple[Document, Claim | Rejected]]
) -> Iterable[Reading]:
    """Return a reading for each source. An empty one takes away what an earlier pass found."""
    readings = {own.source: Reading.extracted(own.source, how, []) for own in documents}
    for document, outcome in found:
        if isinstance(outcome, Claim):
            readings[document.source].claims.append(outcome)
        else:
            readings[document.source].rejected.append(outcome)
    return readings.values()


def _with_earlier(reading: Reading, record: RecordCache, known: KnownEntities) -> Reading:
    """Return the claims with the model's earlier ones, unchanged so that their reviews hold.

    The offline reader reads everything each time, so only its reviewed claims need to stay.
    """

    def gist(claim: Claim) -> tuple[object, ...]:
        place = claim.excerpt and (claim.excerpt.document, claim.excerpt.start)
        return place, claim.stance, *usual_triple(*claim.wording[:3])

    stated = (claim for claim, source in record.stated if source.sha256 == reading.sha256)
    earlier = [own for own in stated if not own.confidence or own.id_in("") in record.rules.reviews]
    # A name may now be linked to an entity that is spelt otherwise. It is the same reading.
    read = {*map(gist, reading.claims)}
    unmatched = [own for own in earlier if own.confidence and gist(own) not in read]
    settled = {*map(gist, known.respelt(unmatched))}
    fresh = (claim for claim in reading.claims if gist(claim) not in settled)
    distinct = {gist(claim): claim for claim in (*fresh, *earlier)}
    reading.claims = sorted(distinct.values(), key=lambda claim: claim.fingerprint(""))
    return reading


def score_extraction(
    case: Case,
    gold: File,
    *,
    model: str | None = None,
    endpoint: str | None = None,
    online: bool = False,
    timeout: float = 300,
) -> Scored:
    """Compare a model's reading of the case's documents with your own. Nothing is stored.

    Args:
        gold: A file of the triples that the documents state.
        model: A language model, by the name that its server uses. With none, the offline reader.
        endpoint: The server's OpenAI-compatible address.
        online: Whether the documents may be sent to a server on another machine.
        timeout: For how many seconds the server may be silent. A slow reply may take longer.

    Returns:
        Precision, recall and F1, for pairs, for whole triples, and for triples with their stance.

    Example:
        >>> findspot.score_extraction(
        ...     case, "gold.csv", model="qwen3:8b", endpoint="http://localhost:11434/v1"
        ... )["triples"]
    """
    true = [claim for reading in loaders.read([Path(gold)]) for claim in reading.claims]
    record = case.record()
    if not record.documents or not any(claim.object for claim in true):
        raise BadArgument("Scoring needs documents in the case, and triples in the file.")
    prose = Prose(case, record)
    server = language_model(case, model, endpoint, online, timeout) if model or endpoint else None
    read = relations(prose.documents, server, prose.known) if server else prose.relations()
    outcomes = [outcome for _, outcome in read]
    claims = [outcome for outcome in outcomes if isinstance(outcome, Claim)]
    ours, theirs = (_quads(part, prose.known, record.rules) for part in (claims, true))
    return Scored(
        model=model or OFFLINE_READER,
        gold=len(theirs),
        found=len(ours),
        dropped=len(outcomes) - len(claims),
        pairs=_figures(*({frozenset((a, b)) for a, _, b, _ in part} for part in (ours, theirs))),
        triples=_figures(*({(a, verb, b) for a, verb, b, _ in part} for part in (ours, theirs))),
        with_stance=_figures(ours, theirs),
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
