"""Leads with their evidence, doubts about known facts, and the rules behind both."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypedDict

import numpy as np

from findspot.case.case import Case
from findspot.case.citations import Citations, CitedFact, NamedTriple, Numbered, keyed, named
from findspot.case.names import entity_named, predicate_named
from findspot.case.predictor import LeadPredictor
from findspot.case.scopes import bounds, say_left_out
from findspot.cypher.database import Database
from findspot.cypher.names import VECTOR_PROPERTIES
from findspot.cypher.vectors import gds_ranker
from findspot.errors import FindspotError, NotFound
from findspot.identity.explaining import explanation
from findspot.prediction.lead import Lead, LeadFilter
from findspot.record.claim import Stance
from findspot.record.graph import Floats, Graph
from findspot.record.views import FOLLOWED_BY, WROTE_TO, viewed
from findspot.record.vocabulary import Vocabulary
from findspot.util.notices import cut, cuts_held_back, held_back, notify

if TYPE_CHECKING:
    from findspot.kge.triples import QueryBatch
    from findspot.prediction.ensemble.scoring import Scorer


class RuleRow(TypedDict):
    rule: str
    support: int
    confidence: float


class EvidenceRow(TypedDict):
    rules: list[RuleRow]
    paths: list[list[CitedFact]]
    shares: dict[str, float]


class Duplicate(TypedDict):
    left: str
    right: str
    probability: float


class LeadRow(NamedTriple):
    subject_key: str
    object_key: str
    predicted: bool
    model: str
    score: float
    hit_rate: float | None
    evidence: EvidenceRow
    duplicate: Duplicate | None
    """Two names that, if they are one entity, make the lead a known fact or a loop."""
    notes: list[str]


class DoubtRow(CitedFact):
    score: float


class Choices(TypedDict):
    models: list[str]
    predicates: list[str]


def find_leads(
    case: Case,
    *,
    top: int = 20,
    model: str | None = None,
    subject: str | None = None,
    predicate: str | None = None,
    object: str | None = None,
    include_linked: bool = False,
    at: str | None = None,
    engine: str = "python",
) -> list[LeadRow]:
    """Links that are probably missing, best first. None of them is a fact."""
    model = model or case.models.last().best
    prepare_engine(case, engine, model)
    with case.reading() as reader:
        predictor = LeadPredictor(case, reader)
        vocabulary = predictor.rules.vocabulary
        say_left_out(predictor.graph, "Leads")
        try:
            question = _question(predictor.graph, vocabulary, subject, predicate, object)
        except NotFound:
            if not predictor.is_stale:
                raise
            _question(predictor.current, vocabulary, subject, predicate, object)
            notify("That name came after the last training, so the models have no leads for it.")
            return []
        question = question._replace(
            subject=predictor.merged(question.subject),
            object=predictor.merged(question.object),
            include_linked=include_linked,
            at=bounds(at)[0] if at else None,
        )
        with scorer_for(engine, reader.database, predictor.graph, model) as scorer:
            found = predictor.leads(top + 1 if top > 0 else top, model, question, scorer)
        found = cut(found, top, "leads", whole=False)
        steps = [step for lead in found for path in lead.evidence.paths for step in path]
        citations = _citations(predictor, steps)
        return [_row(lead, model, citations, predictor) for lead in found]


def leads_about(case: Case, key: str, top: int = 10) -> list[LeadRow]:
    """The best at either end of which an entity stands. None, if the models do not know it."""
    try:
        with cuts_held_back():
            found = find_leads(case, top=top + 1, subject=key)
            found += find_leads(case, top=top + 1, object=key)
    except NotFound:
        notify("No fact links it to anything, so the models have no leads for it.")
        return []
    return cut(sorted(found, key=lambda lead: -lead["score"]), top, "leads", whole=False)


def doubts(case: Case, *, top: int = 20) -> list[DoubtRow]:
    """Recorded facts that the models found least plausible while they were hidden."""
    with case.reading() as reader:
        predictor = LeadPredictor(case, reader)
        found = cut(predictor.trained.doubts(top + 1), top, "doubts", whole=False)
        triples = [(doubt.subject, doubt.predicate, doubt.object) for doubt in found]
        citations = _citations(predictor, triples)
    rows = [
        DoubtRow(**citations.cite(predictor.graph, triple), score=doubt.score)
        for triple, doubt in zip(triples, found, strict=True)
    ]
    return [row for row in rows if row["stance"] != Stance.DENIED]


def rules(case: Case, *, top: int = 50) -> list[RuleRow]:
    """The mined rules, most confident first."""
    with case.reading() as reader:
        found = cut(LeadPredictor(case, reader).trained.rules(), top, "rules")
    return [RuleRow(rule=r.text, support=r.support, confidence=r.confidence) for r in found]


def choices(case: Case) -> Choices:
    """What leads can be asked about."""
    with case.reading() as reader:
        trained = LeadPredictor(case, reader).trained
    return Choices(models=list(trained.models), predicates=list(trained.graph.predicates))


def _question(
    graph: Graph,
    vocabulary: Vocabulary,
    subject: str | None,
    predicate: str | None,
    target: str | None,
) -> LeadFilter:
    ends = [entity_named(graph, name) if name else None for name in (subject, target)]
    for end in ends:
        if end is not None and graph.placeholder[end]:
            notify(f"“{graph.names[end]}” names no one in particular, so it has no leads.")
    if not predicate:
        return LeadFilter(ends[0], None, ends[1])
    if vocabulary.sense(predicate).inverted:
        ends.reverse()
    return LeadFilter(ends[0], predicate_named(graph, predicate, vocabulary), ends[1])


def _citations(predictor: LeadPredictor, facts: Sequence[Numbered]) -> Citations:
    graph, vocabulary = predictor.graph, predictor.rules.vocabulary
    triples = {keyed(graph, fact, vocabulary) for fact in facts}
    claims = predictor.reader.claims_of({id for t in triples for id in (t.id, *t.counterparts)})
    if pairs := [(a, b) for a, predicate, b in triples if predicate in (WROTE_TO, FOLLOWED_BY)]:
        # Counts of what this small part of the mail leaves out would mislead.
        with held_back():
            claims += viewed(predictor.reader.mail_between(pairs), predictor.scope)
    return Citations(claims, vocabulary)


def _duplicate(lead: Lead, predictor: LeadPredictor) -> Duplicate | None:
    triple, names = (lead.subject, lead.predicate, lead.object), predictor.graph.names
    if not (found := explanation(predictor.graph, triple, predictor.told_apart)):
        return None
    return Duplicate(
        left=names[found.entity], right=names[found.duplicate], probability=found.probability
    )


def _row(lead: Lead, model: str, citations: Citations, predictor: LeadPredictor) -> LeadRow:
    graph, evidence = predictor.graph, lead.evidence
    paths = [[citations.cite(graph, step) for step in path] for path in evidence.paths]
    return LeadRow(
        **named(graph, (lead.subject, lead.predicate, lead.object)),
        subject_key=graph.keys[lead.subject],
        object_key=graph.keys[lead.object],
        predicted=True,
        model=model,
        score=lead.score,
        hit_rate=lead.hit_rate,
        evidence=EvidenceRow(
            rules=[
                RuleRow(rule=rule.text, support=rule.support, confidence=rule.confidence)
                for rule in evidence.rules
            ],
            # A path whose source has since been withdrawn is evidence no longer.
            paths=[path for path in paths if all(s["stance"] != Stance.DENIED for s in path)],
            shares=dict(evidence.attributions),
        ),
        duplicate=_duplicate(lead, predictor),
        notes=predictor.notes.get(predictor.triple(lead).id, []),
    )


ENGINES = ("python", "gds")
UNSCORED = -1e9


def prepare_engine(case: Case, engine: str, model: str) -> None:
    if engine not in ENGINES:
        raise FindspotError(f"There is no engine called “{engine}”. Choose python or gds.")
    if engine == "gds":
        if model not in VECTOR_PROPERTIES:
            raise FindspotError(f"GDS can score only transe and distmult, not “{model}”.")
        if model not in case.models.last().report["models"]:
            raise FindspotError(f"The last training left out {model}. Train again with it.")
        with case.writing() as writer:
            case.models.publish(writer.database)


@contextmanager
def scorer_for(
    engine: str, database: Database, graph: Graph, model: str
) -> Iterator["Scorer | None"]:
    """None where the models score for themselves."""
    if engine != "gds":
        yield None
        return
    place = {key: index for index, key in enumerate(graph.keys)}

    def score(queries: "QueryBatch") -> Floats:
        scores = np.full((len(queries), len(place)), UNSCORED, dtype=np.float32)
        for relation in np.unique(queries.relations).tolist():
            asked = np.flatnonzero(queries.relations == relation)
            rows = {graph.keys[queries.heads[row]]: row for row in asked}
            inverted, predicate = divmod(relation, len(graph.predicates))
            found = rank([*rows], graph.predicates[predicate], bool(inverted), len(place))
            for head, tail, value in found:
                # TransE's log odds are minus half the square of its distance.
                scores[rows[head], place[tail]] = -(value**2) / 2 if model == "transe" else value
        return scores

    with gds_ranker(database, model, graph.keys) as rank:
        yield score
