"""What the models learn from besides the facts: kinds, like names, documents and the vocabulary."""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from findspot import loaders
from findspot.case.cache import RecordCache
from findspot.case.picture_store import PictureStore
from findspot.case.pictures.gallery import descriptions_of
from findspot.errors import BadFile
from findspot.extraction.corpus import corpus_of
from findspot.extraction.kinds import with_kinds
from findspot.identity.variants import variants_in
from findspot.prediction.giveaways import with_shared_origins
from findspot.record.claim import TYPE, Claim, Stance
from findspot.record.documents import documents_in, is_of_a_document
from findspot.record.fact import Triple
from findspot.record.graph import Graph
from findspot.record.keys import predicate_key
from findspot.record.scope import Scope, View
from findspot.record.source import Cited, Source
from findspot.record.vocabulary import Vocabulary
from findspot.util.progress import step

LINES_OF_A_SENTENCE = 5
# A fact that is stated in more places than this belongs to none of them.
MOST_PLACES = 3
LINE = re.compile(r"\d+$")


def for_training(
    record: RecordCache,
    scope: Scope,
    told_apart: Collection[frozenset[str]],
    *,
    with_corpus: bool = True,
) -> Graph:
    """Return the graph that a case's models learn from, with all that bears on its leads."""
    view = record.view(scope.or_stances([Stance.ASSERTED]))
    if scope.view is View.MESSAGES or not len(view.graph.without_placeholders().triples):
        return view.graph
    graph = _with_origins(view.graph, view.inside, record.rules.vocabulary)
    guessed = {
        claim.subject.key: str(claim.value)
        for claim, _ in record.claims
        if claim.predicate == TYPE and is_of_a_document(claim)
    }
    graph = with_kinds(graph, guessed)
    graph = replace(
        graph,
        variants=variants_in(graph, told_apart),
        predicted=tuple(map(record.rules.vocabulary.predicts, graph.predicates)),
    )
    if not (with_corpus and record.documents):
        return graph
    documents = [
        own
        for own in record.documents.values()
        if not scope.sources or scope.is_of((own.source, None))
    ]
    read = [record.rules.applied(own).claim for own in record.stated if own.claim.needs_review]
    with step("Finding the names in the documents"):
        return replace(graph, corpus=corpus_of(graph, documents, read))


def with_pictures(graph: Graph, store: PictureStore, claims: Iterable[Cited]) -> Graph:
    """Return the graph with the vectors of the pictures that these claims give its entities."""
    if not (pictures := store.held(claims)):
        return graph
    entities = {key: number for number, key in enumerate(graph.keys)}
    pictures = [own for own in pictures if own.key in entities]
    described = descriptions_of(store, [own.sha256 for own in pictures])
    pictured = np.array([entities[own.key] for own in pictures], dtype=np.int64)
    return replace(
        graph, pictured=pictured, picture_vectors=np.array([x.vector for x in described])
    )


def with_documents(graph: Graph, path: Path) -> Graph:
    """Return a benchmark's graph with the documents in a file or a folder."""
    claims = (Cited(claim, own.source()) for own in loaders.read([path]) for claim in own.claims)
    if not (documents := documents_in(claims)):
        raise BadFile(f"{path} has no documents. It needs prose, or a table with a `text` column.")
    graph = with_kinds(graph)
    return replace(graph, corpus=corpus_of(graph, documents))


def _with_origins(graph: Graph, claims: Sequence[Cited], vocabulary: Vocabulary) -> Graph:
    """Make events of the claims that give each other away, by where and when they are stated."""
    entities = {key: number for number, key in enumerate(graph.keys)}
    predicates = {predicate_key(name): number for number, name in enumerate(graph.predicates)}
    numbers: dict[Hashable, int] = {}
    rows, places = [], Counter[tuple[int, int, int]]()
    for claim, source in claims:
        fact = Triple.claimed(claim, vocabulary)
        if fact and not claim.event and claim.stance is not Stance.DENIED:
            subject, predicate, target = fact
            row = entities[subject], predicates[predicate_key(predicate)], entities[target]
            places[row] += 1
            rows += [(numbers.setdefault(x, len(numbers)), *row) for x in _origins(claim, source)]
    common = [row for row, count in places.items() if count > MOST_PLACES]
    origins = np.array(rows, dtype=np.int64).reshape(-1, 4)
    return with_shared_origins(graph, origins, np.array(common, dtype=np.int64).reshape(-1, 3))


def _origins(claim: Claim, source: Source) -> Iterator[Hashable]:
    """Yield what a claim may share with others of its sentence: words, a day, or nearby lines."""
    if claim.quote:
        yield claim.quote
    if claim.when and claim.when.earliest and claim.when.earliest == claim.when.latest:
        yield claim.when.earliest
    yield source.id, claim.locator
    if line := LINE.search(claim.locator):
        for first in range(LINES_OF_A_SENTENCE):
            yield source.id, claim.locator[: line.start()], int(line[0]) - first
