"""A language model against a person's own triples."""

from collections.abc import Iterable, Set
from pathlib import Path
from typing import TypedDict

from findspot import loaders
from findspot.errors import FindspotError
from findspot.extraction.known import Known
from findspot.extraction.relations.reading import relations
from findspot.record.claim import Claim
from findspot.record.fact import Triple
from findspot.record.keys import predicate_key
from findspot.record.rules import Rules
from findspot.workflows.case import Case
from findspot.workflows.casebook import open_casebook
from findspot.workflows.extracting import known_in, language_model
from findspot.workflows.folders import File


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
    book = open_casebook(case)
    if not book.documents or not any(claim.object for claim in true):
        raise FindspotError("Scoring needs documents in the case, and triples in the file.")
    reader, known = language_model(case, model, endpoint, online, timeout), known_in(book)
    outcomes = [outcome for _, outcome in relations([*book.documents.values()], reader, known)]
    claims = [outcome for outcome in outcomes if isinstance(outcome, Claim)]
    ours, theirs = (_quads(part, known, book.rules) for part in (claims, true))
    return Scored(
        model=model,
        gold=len(theirs),
        found=len(ours),
        dropped=len(outcomes) - len(claims),
        pairs=_figures(*({frozenset(quad[:3:2]) for quad in part} for part in (ours, theirs))),
        triples=_figures(*({quad[:3] for quad in part} for part in (ours, theirs))),
        with_stance=_figures({*ours}, {*theirs}),
    )


def _quads(claims: Iterable[Claim], known: Known, rules: Rules) -> set[tuple[str, ...]]:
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
