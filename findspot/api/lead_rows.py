"""A lead as users get it: in names, with the claims and passages that point to it."""

from collections.abc import Iterator, Sequence
from typing import NotRequired, TypedDict

from findspot.case.citations import Citations, CitedFact, NamedTriple, Numbered, keyed
from findspot.case.pictures.showing import PictureRow, picture_row
from findspot.case.predictor import LeadPredictor
from findspot.prediction.lead import Group, Lead, Rule
from findspot.prediction.ranking import tidying
from findspot.record.claim import Stance
from findspot.record.documents import Document, is_catalogued
from findspot.record.texts import place_of
from findspot.record.views import FOLLOWED_BY, WROTE_TO, viewed
from findspot.util.notices import held_back
from findspot.util.results import Results

GIVEAWAYS = {
    tidying.NAMES: "The names “{}” and “{}” give it away.",
    tidying.REPEAT: "“{}” may be “{}”, or a part or the whole of it, which a source links already.",
    tidying.COLLECTION: "“{}” may belong to “{}”, which has this link already.",
}


class RuleRow(TypedDict):
    """A pattern that was counted in the graph."""

    rule: str
    support: int
    """How many known facts it predicts."""
    confidence: float
    """The share of its predictions that are known facts."""


class Lookalike(PictureRow):
    """The picture of an entity that has a lead's link, and looks like the end that lacks it."""

    entity: str
    key: str


class EvidenceRow(TypedDict):
    """The reasons for a lead."""

    rules: list[RuleRow]
    paths: list[list[CitedFact]]
    """Chains of recorded facts that connect the two ends, the most specific first."""
    related: list[CitedFact]
    """Facts about one end that a rule rests on. They do not connect the two."""
    pictures: list[Lookalike]
    shares: dict[str, float]
    """Each expert's part in the score. They add up to 1."""


class Duplicate(TypedDict):
    """Two names that, if they are one entity, make a lead a known fact or a loop."""

    left: str
    right: str
    probability: float


class LeadPassage(TypedDict):
    """A passage that names both ends of a lead."""

    source: str
    locator: str
    quote: str
    place: str
    """What `read` opens, and `confirm` quotes."""


class LeadRow(NamedTriple):
    """A link that the graph lacks, and that a model thinks likely. It is a guess."""

    subject_key: str
    object_key: str
    subject_number: NotRequired[str]
    object_number: NotRequired[str]
    """The accession or stock number of an end that is a row of a catalogue."""
    predicted: bool
    model: str
    score: float
    """It orders one model's leads, and is not the chance that the lead is true."""
    hit_rate: float | None
    """How often leads this strong were right in the back-test. None if untested, or `stated`."""
    group: str
    """`hypotheses`; `stated` if a passage may say it; or `tidying` if it is probably no news."""
    passages: list[LeadPassage]
    was_read: bool
    """Whether a machine read this very link in the first passage."""
    evidence: EvidenceRow
    giveaway: str | None
    """Why it is probably no news."""
    duplicate: Duplicate | None
    notes: list[str]


def lead_rows(predictor: LeadPredictor, found: Sequence[Lead], model: str) -> Results[LeadRow]:
    paths = [path for lead in found for path in (*lead.evidence.paths, lead.evidence.related)]
    citations = citations_of(predictor, [step for path in paths for step in path])
    texts = predictor.documents({x.document for own in found for x in own.evidence.passages})
    return Results(_row(lead, model, citations, texts, predictor) for lead in found)


def rule_row(rule: Rule) -> RuleRow:
    return RuleRow(rule=rule.text, support=rule.support, confidence=rule.confidence)


def citations_of(predictor: LeadPredictor, facts: Sequence[Numbered]) -> Citations:
    graph, vocabulary = predictor.graph, predictor.rules.vocabulary
    triples = {keyed(graph, fact, vocabulary) for fact in facts}
    claims = predictor.reader.claims_of({id for t in triples for id in (t.id, *t.counterparts)})
    if pairs := [(a, b) for a, predicate, b in triples if predicate in (WROTE_TO, FOLLOWED_BY)]:
        # Counts of what this small part of the mail leaves out would mislead.
        with held_back():
            claims += viewed(predictor.reader.mail_between(pairs), predictor.scope)
    return Citations(claims, vocabulary)


def _duplicate(lead: Lead, predictor: LeadPredictor) -> Duplicate | None:
    if not (found := predictor.duplicate(lead.triple)):
        return None
    left, right = (predictor.graph.names[end] for end in (found.entity, found.duplicate))
    return Duplicate(left=left, right=right, probability=found.probability)


def _giveaway(lead: Lead, duplicate: Duplicate | None, predictor: LeadPredictor) -> str | None:
    if duplicate:
        return f"“{duplicate['left']}” and “{duplicate['right']}” may be duplicates."
    if lead.group is not Group.TIDYING:
        return None
    cause, *ends = predictor.trained.giveaway(lead.triple)
    return GIVEAWAYS[cause].format(*(predictor.graph.names[end] for end in ends))


def _lookalikes(lead: Lead, predictor: LeadPredictor) -> Iterator[Lookalike]:
    graph, members = predictor.graph, predictor.rules.merges.members
    for entity in lead.evidence.lookalikes:
        key = graph.keys[entity]
        for own in predictor.pictures.held(predictor.reader.pictures(members(key)))[:1]:
            yield Lookalike(entity=graph.names[entity], key=key, **picture_row(own))


def _row(
    lead: Lead,
    model: str,
    citations: Citations,
    texts: dict[str, Document],
    predictor: LeadPredictor,
) -> LeadRow:
    graph, evidence, (subject, _, target) = predictor.graph, lead.evidence, lead.triple
    paths = [[citations.cite(graph, step) for step in path] for path in evidence.paths]
    related = [citations.cite(graph, fact) for fact in evidence.related]
    passages = [
        LeadPassage(
            source=text.source.title,
            locator=text.locator_of(own.start, own.end),
            quote=text.words(own.start, own.end),
            place=place_of(own),
        )
        for own in evidence.passages
        if (text := texts.get(own.document))
    ]
    quotes = [[*filter(str.isalnum, own["quote"])] for own in passages]
    duplicate = _duplicate(lead, predictor)
    row = LeadRow(
        subject=graph.names[subject],
        predicate=graph.predicates[lead.triple[1]],
        object=graph.names[target],
        subject_key=graph.keys[subject],
        object_key=graph.keys[target],
        predicted=True,
        model=model,
        score=lead.score,
        hit_rate=lead.hit_rate,
        group=lead.group.name.lower(),
        # An article often repeats a sentence in its summary.
        passages=[own for n, own in enumerate(passages) if quotes[n] not in quotes[:n]],
        was_read=bool(passages) and predictor.trained.is_read(lead.triple),
        evidence=EvidenceRow(
            rules=[*map(rule_row, evidence.rules)],
            # A path whose source has since been withdrawn is evidence no longer.
            paths=[path for path in paths if all(s["stance"] != Stance.DENIED for s in path)],
            related=[fact for fact in related if fact["stance"] != Stance.DENIED],
            pictures=[*_lookalikes(lead, predictor)],
            shares=evidence.attributions,
        ),
        giveaway=_giveaway(lead, duplicate, predictor),
        duplicate=duplicate,
        notes=predictor.notes.get(predictor.rules.triple(*predictor.triple(lead.triple)).id, []),
    )
    ends = filter(is_catalogued, (graph.keys[subject], graph.keys[target]))
    for key, own in (predictor.reader.entities(keys) if (keys := [*ends]) else {}).items():
        if own.number and key == row["subject_key"]:
            row["subject_number"] = own.number
        elif own.number:
            row["object_number"] = own.number
    return row
