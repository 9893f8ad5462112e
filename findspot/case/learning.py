"""What the models learn from besides the facts: kinds, like names, documents and the vocabulary."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from findspot import loaders
from findspot.case.cache import RecordCache
from findspot.errors import BadFile
from findspot.extraction.corpus import corpus_of
from findspot.extraction.kinds import with_kinds
from findspot.identity.variants import variants_in
from findspot.record.claim import TYPE
from findspot.record.documents import documents_in, is_of_a_document
from findspot.record.graph import Graph
from findspot.record.scope import Scope
from findspot.record.source import Cited
from findspot.util.progress import step


def for_training(
    graph: Graph, record: RecordCache, scope: Scope | None, told_apart: Collection[frozenset[str]]
) -> Graph:
    """Return a case's graph with all that bears on its leads. Without a scope, it has no corpus."""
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
    if not (scope and record.documents):
        return graph
    documents = [
        own
        for own in record.documents.values()
        if not scope.sources or scope.is_of((own.source, None))
    ]
    read = [record.rules.applied(own).claim for own in record.stated if own.claim.needs_review]
    with step("Finding the names in the documents"):
        return replace(graph, corpus=corpus_of(graph, documents, read))


def with_documents(graph: Graph, path: Path) -> Graph:
    """Return a benchmark's graph with the documents in a file or a folder."""
    claims = (Cited(claim, own.source()) for own in loaders.read([path]) for claim in own.claims)
    if not (documents := documents_in(claims)):
        raise BadFile(f"{path} has no documents. It needs prose, or a table with a `text` column.")
    return replace(graph, corpus=corpus_of(with_kinds(graph), documents))
