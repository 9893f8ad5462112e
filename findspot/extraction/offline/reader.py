"""The cascade: a grammar proposes, a model of entailment checks, and a regression decides."""

from collections.abc import Callable, Container, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from findspot.extraction.offline.candidate import Candidate
from findspot.extraction.offline.confidence import (
    Example,
    confidence,
    features_of,
    pattern_of,
    taught,
)
from findspot.extraction.offline.entailment import entailment
from findspot.extraction.offline.words import is_english
from findspot.record.claim import ACCEPTED, BY_MODEL, OFFLINE_READER, Claim, Stance
from findspot.record.documents import Document

LEAST_CONFIDENCE = 0.4


class CaseKnowledge(NamedTuple):
    """What a case can teach the reader."""

    reviews: Mapping[str, str] = {}
    """By the claims' ids, those that a person gave."""
    as_recorded: Callable[[Claim], Claim | None] = lambda _: None
    """Gives a claim in the words of the fact that it repeats, if there is one."""
    linked: Container[frozenset[str]] = ()
    """The pairs of keys that some fact joins."""


def read(
    found: Sequence[Candidate], model: str, memo_file: Path | None, case: CaseKnowledge
) -> list[tuple[Document, Claim]]:
    """Return the candidates that are likely enough as claims, each with its confidence."""
    found = [own for own in found if _could_pass(own)]
    answers = entailments(found, model, memo_file)
    facts = [case.as_recorded(claim_of(own)) for own in found]
    claims = [fact or claim_of(own) for own, fact in zip(found, facts, strict=True)]
    features = [
        features_of(own, entailed, is_linked=frozenset(claim.keys) in case.linked)
        for own, claim, entailed in zip(found, claims, answers, strict=True)
    ]
    examples = []
    for own, claim, fact, all_features in zip(found, claims, facts, features, strict=True):
        if review := case.reviews.get(claim.id_in("")):
            examples.append(Example(all_features, review == ACCEPTED))
        elif fact and claim.stance is not Stance.DENIED:
            # Facts give no wrong examples, so they may teach only which words state them.
            examples.append(Example(pattern_of(own), True))
    weights = taught(examples)
    english = {own for own in {x.document for x in found} if is_english(own.text)}
    best: dict[object, tuple[Document, Claim]] = {}
    # Of one sentence's readings of a pair by one predicate, in either direction, the surest stays.
    for level, number in sorted((confidence(own, weights), n) for n, own in enumerate(features)):
        claim = claims[number]._replace(confidence=round(level, 3))
        if level >= LEAST_CONFIDENCE:
            document = found[number].document
            # With no grammar to read the verb, a sale is also taken for a gift and a loan.
            predicate = found[number].predicate.name if document in english else None
            best[claim.excerpt, predicate, frozenset(claim.keys)] = document, claim
    return [*best.values()]


def entailments(found: Sequence[Candidate], model: str, memo_file: Path | None) -> list[float]:
    """Return how far each candidate's sentence entails the best of its wordings."""
    pairs = [(own.premise, hypothesis) for own in found for hypothesis in own.hypotheses()]
    answers = iter(entailment(pairs, model, memo_file))
    return [max(islice(answers, len(own.predicate.wordings))) for own in found]


def claim_of(candidate: Candidate) -> Claim:
    document, (start, end) = candidate.document, candidate.sentence
    claim = Claim(
        candidate.subject.entity,
        candidate.predicate.name,
        candidate.object.entity,
        **candidate.standing._asdict(),
        event=document.event_at(start),
        quote=document.text[start:end],
        method=BY_MODEL + OFFLINE_READER,
        undirected=candidate.predicate.symmetric,
        needs_review=True,
    )
    return document.cite(claim, start, end)


def _could_pass(candidate: Candidate) -> bool:
    """Return whether the model of entailment could save it. It is the slow step."""
    best = float(candidate.standing.stance is not Stance.DENIED)
    return confidence(features_of(candidate, best, is_linked=False)) >= LEAST_CONFIDENCE
