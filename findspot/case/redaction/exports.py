"""An export, redacted before any format sees it. Each record is built anew, field by field."""

from collections.abc import Collection, Sequence
from functools import cache

from findspot.case.redaction.redactor import Redactor
from findspot.exporters.worklist import WorkItem
from findspot.record.claim import Claim
from findspot.record.decision import TYPED
from findspot.record.fact import Fact, Triple
from findspot.record.overrides import Overrides
from findspot.record.prediction import Prediction
from findspot.record.source import Cited, Source
from findspot.record.when import When


def redacted_claims(redactor: Redactor, cited: Sequence[Cited]) -> list[Cited]:
    """Return the claims that are left, in an order that shows nothing of the hidden names."""

    @cache
    def source(own: Source) -> Source:
        return Source(redactor.id(own.id), redactor.source(own.title), redactor.id(own.sha256, 64))

    found = [Cited(new, source(own)) for claim, own in cited if (new := _claim(redactor, claim))]
    return sorted(found, key=_order)


def redacted_fact(redactor: Redactor, fact: Fact) -> Fact:
    """Return a fact that was derived from redacted claims, with its predicate cleaned too."""
    return fact._replace(
        triple=fact.triple._replace(predicate=redactor.term(fact.triple.predicate))
    )


def redacted_prediction(redactor: Redactor, own: Prediction) -> Prediction:
    subject, target = (redactor.mention(key).key for key in own.ends)
    triple = Triple(subject, redactor.term(own.triple.predicate), target)
    return Prediction(triple, own.score, own.hit_rate, own.model, redactor.id(own.run, 8))


def redacted_types(redactor: Redactor, set_by_hand: Overrides, keys: Collection[str]) -> Overrides:
    """Return the types that were set by hand. The names are in the redacted claims already."""
    return {
        (kind, redactor.mention(key).key): redactor.term(words)
        for (kind, key), words in set_by_hand.items()
        if kind == TYPED and key in keys
    }


def redacted_worklist(redactor: Redactor, items: Sequence[WorkItem]) -> list[WorkItem]:
    """Return the audit's worklist. Within a priority, its order too must show no name."""
    found = (_work_item(redactor, own) for own in items)
    return sorted(found, key=lambda own: (own.priority, own.number or "", own.title))


def _work_item(redactor: Redactor, own: WorkItem) -> WorkItem:
    clauses = filter(None, map(redactor.quote, own.clause.splitlines()))
    return WorkItem(
        priority=own.priority,
        number=redactor.number(own.key, own.number),
        title=redactor.name(own.key),
        reasons="\n".join(map(redactor.sentence, own.reasons.splitlines())),
        clause="\n".join(clauses),
        file_and_row="\n".join(map(redactor.place, own.file_and_row.splitlines())),
        researched=own.researched and own.researched.partition(" ")[0],
        note=redactor.note(own.note),
        urgency=own.urgency,
        key=redactor.mention(own.key).key,
    )


def _claim(redactor: Redactor, claim: Claim) -> Claim | None:
    value, key = claim.value, claim.subject.key
    if value is not None:
        value = redactor.value(key, claim.predicate, value, is_of_event=bool(claim.event))
        if value is None:
            return None
    return Claim(
        subject=redactor.mention(key),
        predicate=redactor.term(claim.predicate),
        object=claim.object and redactor.mention(claim.object.key),
        value=value,
        stance=claim.stance,
        attributed_to=redactor.speaker(claim.attributed_to),
        certainty=redactor.certainty(claim.certainty),
        when=claim.when and _when(redactor, claim.when),
        event=claim.event and redactor.id(claim.event),
        quote=redactor.quote(claim.quote, claim.method),
        citation=redactor.work(claim.citation),
        locator=redactor.locator(claim.locator),
        method=redactor.term(claim.method),
        weight=claim.weight,
        undirected=claim.undirected,
        chain=claim.chain and redactor.id(claim.chain),
        first_source=claim.first_source and redactor.id(claim.first_source, 64),
        needs_review=claim.needs_review,
        review=claim.review,
        unread=claim.unread,
    )


def _when(redactor: Redactor, when: When) -> When:
    earliest, latest = (day.iso if day else None for day in (when.earliest, when.latest))
    return when._replace(text=redactor.date(when.text, earliest, latest))


def _order(cited: Cited) -> tuple[object, ...]:
    claim, source = cited
    return source.title, len(claim.locator), claim.locator, claim.wording
