"""What a graph's documents say of its entities, as far as the offline reader can tell."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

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
from findspot.record.keys import predicate_key
from findspot.record.merges import Merges

# What stands between two names in "Lenz was never based in Basel", around the predicate's words.
IS_NOT = re.compile(
    r"(?:is|was|are|were|has|have|had)(?: not| never|n['’]t)(?: ever)?(?: been)?"
    r"(?: an?| the)? (.+?)(?: the)?"
)
IS = re.compile(r"^(?:(?:is|was) )?(?:(?:an?|the) )?")
FOR_A_TIME = re.compile(
    r"(?i)(?:\bnot|n['’]t|\bnever)\b[^,;]*\b(?:again|after|before|since|until|any ?more)\b"
)


def by_grammar(
    documents: Iterable[tuple[Document, Sequence[LinkedName]]], predicates: Sequence[str]
) -> Iterator[Claim]:
    """Yield what the verbs of some documents say of the names in them. No model checks it."""
    known, asked = KnownEntities({}, Merges()), with_verbs(predicates)
    by_words = {IS.sub("", predicate_key(own)): own for own in predicates}
    for document, names in documents:
        if names[1:] and is_english(document.text):
            yield from map(claim_of, candidates(document, names, asked, known))
            yield from _denied_states(document, names, by_words)


def _denied_states(
    document: Document, names: Sequence[LinkedName], predicates: Mapping[str, str]
) -> Iterator[Claim]:
    """Yield the denials in a predicate's own words, which need no verb that the grammar knows."""
    for one, other in pairwise(names):
        between = IS_NOT.fullmatch(document.words(one.end, other.start))
        if between and (predicate := predicates.get(between[1])):
            rest = document.text[other.end : other.end + 80].partition(".")[0]
            quote = document.text[one.start : other.end] + rest
            claim = Claim(one.entity, predicate, other.entity, stance=Stance.DENIED, quote=quote)
            yield document.cite(claim, one.start, other.end)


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
        # That Lenz did not sell after 1995 leaves open whether he ever did.
        is_partial = claim.stance is Stance.DENIED and FOR_A_TIME.search(claim.quote or "")
        if is_open and not is_partial and all(key in entities for key in claim.keys):
            sentence = int(starts.searchsorted(documents[id] << 32 | start, "right")) - 1
            read = sentence, claim.stance is Stance.DENIED
            subject, target = (entities[key] for key in claim.keys)
            first, usual, _ = usual_triple("a", claim.predicate, "b")
            same = [(n, own[0] == first) for n, own in enumerate(wordings) if own[1] == usual]
            for predicate, is_forward in same or [(NO_PREDICATE, True)]:
                one, other = (subject, target) if is_forward else (target, subject)
                rows.add((one, predicate, other, *read))
    return np.array(sorted(rows), dtype=np.int64).reshape(-1, 5)
