"""What a graph's documents say of its entities, as far as the offline reader can tell."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from findspot.extraction.known import KnownEntities
from findspot.extraction.mentions import LinkedName
from findspot.extraction.offline.candidates import candidates
from findspot.extraction.offline.predicates import usual_triple, with_verbs
from findspot.extraction.offline.reader import claim_of
from findspot.extraction.offline.words import is_english
from findspot.record.claim import DISMISSED, Claim, Stance
from findspot.record.corpus import NO_PREDICATE, Corpus
from findspot.record.documents import Document
from findspot.record.graph import Graph, Ints
from findspot.record.merges import Merges


def by_grammar(
    documents: Iterable[tuple[Document, Sequence[LinkedName]]], predicates: Iterable[str]
) -> Iterator[Claim]:
    """Yield what the verbs of some documents say of the names in them. No model checks it."""
    known, asked = KnownEntities({}, Merges()), with_verbs(predicates)
    for document, names in documents:
        if names[1:] and is_english(document.text):
            yield from map(claim_of, candidates(document, names, asked, known))


def readings_of(graph: Graph, corpus: Corpus, claims: Iterable[Claim]) -> Ints:
    """Return the claims that join two of the graph's entities, as a corpus holds them."""
    entities = {key: number for number, key in enumerate(graph.keys)}
    documents = {id: number for number, id in enumerate(corpus.documents)}
    starts = corpus.sentences[:, 0] << 32 | corpus.sentences[:, 1]
    wordings = [usual_triple("a", predicate, "b") for predicate in graph.predicates]
    rows = set()
    for claim in claims:
        id, start, _ = claim.excerpt or ("", 0, 0)
        is_open = claim.object and claim.review != DISMISSED and id in documents
        if is_open and all(key in entities for key in claim.keys):
            sentence = int(starts.searchsorted(documents[id] << 32 | start, "right")) - 1
            read = sentence, claim.stance is Stance.DENIED
            subject, target = (entities[key] for key in claim.keys)
            first, usual, _ = usual_triple("a", claim.predicate, "b")
            same = [(n, own[0] == first) for n, own in enumerate(wordings) if own[1] == usual]
            for predicate, is_forward in same or [(NO_PREDICATE, True)]:
                one, other = (subject, target) if is_forward else (target, subject)
                rows.add((one, predicate, other, *read))
    return np.array(sorted(rows), dtype=np.int64).reshape(-1, 5)
