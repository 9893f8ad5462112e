"""Records as the properties that Neo4j and backups hold, and back."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from sys import intern
from typing import Any

from findspot.cypher import names
from findspot.record.claim import Claim, Excerpt, Stance, Value
from findspot.record.decision import Decision
from findspot.record.entity import Entity
from findspot.record.fact import Fact, Triple
from findspot.record.keys import Mention, entity_id, plain
from findspot.record.mail import ADDRESS
from findspot.record.merges import Merges
from findspot.record.numbers import numbers_of
from findspot.record.prediction import Prediction, Run
from findspot.record.source import LoadOptions, Origin, Source
from findspot.record.when import Day, When, day_of

Row = dict[str, Any]

# Neo4j's text index refuses a value of over 32 kB.
MAX_INDEXED = 30_000
OPTIONAL = (
    "value",
    "attributed_to",
    "certainty",
    "event",
    "quote",
    "citation",
    "weight",
    "chain",
    "first_source",
    "confidence",
)


def claim_row(claim: Claim) -> Row:
    """Return the properties of a claim's node."""
    row: Row = {
        "subject_key": claim.subject.key,
        "subject": claim.subject.name,
        "predicate": claim.predicate,
        "stance": claim.stance.value,
        "locator": claim.locator,
        "method": claim.method,
    }
    if claim.object:
        row["object_key"], row["object"] = claim.object
    if claim.excerpt:
        row["document"], row["start_offset"], row["end_offset"] = claim.excerpt
    if claim.needs_review:
        row["needs_review"] = True
    if claim.undirected:
        row["undirected"] = True
    if claim.when:
        text, earliest, latest = claim.when
        row.update(when=text, earliest=iso(earliest), latest=iso(latest))
    for name in OPTIONAL:
        if (value := getattr(claim, name)) is not None:
            row[name] = value
    return row


def claim_from(row: Row) -> Claim:
    """Return the claim in a node's properties.

    Claims share the names and dates that they repeat, which are most of a record's memory.
    """
    get = row.get
    dated = get("when") is not None
    return Claim(
        subject=_mention(row["subject_key"], row["subject"]),
        predicate=intern(row["predicate"]),
        object=_mention(row["object_key"], row["object"]) if "object_key" in row else None,
        stance=Stance(row["stance"]),
        when=_when(row["when"], get("earliest"), get("latest")) if dated else None,
        locator=row["locator"],
        method=intern(row["method"]),
        undirected=get("undirected", False),
        excerpt=_excerpt(row) if "document" in row else None,
        needs_review=get("needs_review", False),
        unread=False,
        **{name: get(name) for name in OPTIONAL},
    )


def source_row(source: Source) -> Row:
    given = {name: value for name, value in source.options._asdict().items() if value is not None}
    origin, origin_title, extraction = source.origin or (None, None, None)
    return source._asdict() | {
        "origin": origin,
        "origin_title": origin_title,
        "extraction": extraction,
        "options": json.dumps(given) if given else None,
        "is_export": source.is_export or None,
        "withdrawn": source.withdrawn or None,
        "supersedes": source.supersedes or None,
    }


def source_from(row: Row) -> Source:
    get = row.get
    origin = get("origin"), get("origin_title") or "", get("extraction") or ""
    return Source(
        id=row["id"],
        title=row["title"],
        sha256=row["sha256"],
        paths=tuple(row["paths"]),
        origin=Origin(row["origin"], *origin[1:]) if origin[0] else None,
        options=LoadOptions(**json.loads(get("options") or "{}")),
        is_export=bool(get("is_export")),
        withdrawn=tuple(get("withdrawn") or ()),
        supersedes=tuple(get("supersedes") or ()),
    )


def decision_row(decision: Decision) -> Row:
    """Return a decision's properties. A claim in it is JSON."""
    row = {
        name: json.dumps(claim_row(value)) if isinstance(value, Claim) else value
        for name, value in decision._asdict().items()
    }
    return {name: value for name, value in row.items() if value not in (None, ())}


def decision_from(row: Row) -> Decision:
    held = ((name, row[name]) for name in Decision._fields if name in row)
    fields: Row = {name: tuple(value) if isinstance(value, list) else value for name, value in held}
    for name in fields.keys() & {"correction", "proof"}:
        fields[name] = claim_from(json.loads(fields[name]))
    return Decision(**fields)


def run_row(run: Run, predictions: Iterable[Prediction]) -> Row:
    """Return a run's properties. It keeps all that it predicted, so that an edge can come back."""
    made = [[*each.triple, each.score, each.hit_rate] for each in predictions]
    return run._asdict() | {"predicted": len(made), "predictions": json.dumps(made)}


def prediction_from(row: Row) -> Prediction:
    return Prediction(Triple(row.pop("subject"), row.pop("predicate"), row.pop("object")), **row)


def predictions_from(row: Row) -> list[Prediction]:
    return [
        Prediction(Triple(*triple), score, hit_rate, row["model"], row["name"])
        for *triple, score, hit_rate in json.loads(row["predictions"])
    ]


def entity_row(entity: Entity, merges: Merges) -> Row:
    """Return the properties and the labels of an entity's node."""
    attributes: dict[str, list[Value]] = defaultdict(list)
    for attribute, values in entity.attributes.items():
        attributes[names.property_name(attribute)].extend(values)
    properties = {name: _property(values) for name, values in attributes.items()} | {
        "id": entity.id,
        "key": entity.key,
        "name": entity.name,
        "aliases": list(entity.aliases),
        "merged_keys": sorted(merges.members(entity.key)) if entity.key in merges.heads else None,
        "type": entity.types[0] if entity.types else None,
        "description": entity.description or None,
        "placeholder": entity.placeholder,
        "by_findspot": True,
    }
    return {"properties": properties, "labels": [names.label(kind) for kind in entity.types]}


def lookup_properties(entity: Entity, keys: Collection[str], claims: int, mentions: int) -> Row:
    """Return what lets an entity be found and listed without reading its claims."""
    addresses = sorted(key.partition(":")[2] for key in keys if key.startswith(f"{ADDRESS}:"))
    names = "\n".join(["", *map(plain, (entity.name, *entity.aliases, *addresses)), ""])
    is_long, numbers = len(names) > MAX_INDEXED, numbers_of(keys, entity.attributes)
    return {
        "findspot_names": "………" if is_long else names,
        "findspot_long_names": names if is_long else None,
        "findspot_numbers": numbers or None,
        "findspot_plain_numbers": "\n".join(["", *map(plain, numbers), ""]) if numbers else None,
        "findspot_types": entity.types if entity.types[1:] else None,
        "findspot_claims": claims,
        "findspot_mentions": mentions or None,
    }


def fact_row(fact: Fact, nodes: Mapping[str, str]) -> Row:
    """Return the type, the ends and the properties of a fact's edge."""
    subject, predicate, target = fact.triple
    row: Row = {
        "subject": nodes[subject],
        "object": nodes[target],
        "type": "UNREVIEWED" if fact.unreviewed else names.relationship_type(predicate),
        "id": fact.id,
        "predicate": predicate,
        "stance": fact.stance.value,
        "claims": fact.claims,
    }
    if fact.weight is not None:
        row["weight"] = fact.weight
    if fact.undirected:
        row["undirected"] = True
    if fact.unread:
        row["unread"] = True
    if fact.denials:
        row["denials"] = fact.denials
    if fact.denied_as:
        row["denied_as"] = [*fact.denied_as]
    if fact.earliest or fact.latest:
        row.update(earliest=iso(fact.earliest), latest=iso(fact.latest))
    return row


def fact_from(row: Row) -> Fact:
    return Fact(
        id=row["id"],
        triple=Triple(row["subject"], row["predicate"], row["object"]),
        stance=Stance(row["stance"]),
        claims=row["claims"],
        denials=row["denials"] or 0,
        earliest=day_of(row["earliest"]),
        latest=day_of(row["latest"]),
        unreviewed=row["unreviewed"],
        weight=row["weight"],
        undirected=bool(row["undirected"]),
        denied_as=tuple(row["denied_as"] or ()),
        unread=bool(row["unread"]),
    )


def prediction_row(prediction: Prediction) -> Row:
    (subject, predicate, target), score, hit_rate, model, run = prediction
    properties = {"score": score, "hit_rate": hit_rate, "model": model, "run": run}
    ends = {"subject": entity_id(subject), "object": entity_id(target)}
    return ends | {"properties": {"predicate": predicate, **properties}}


def iso(day: Day | None) -> str | None:
    # Days travel as text, because the driver cannot carry a date before year 1.
    return day.iso if day else None


def _excerpt(row: Row) -> Excerpt:
    return Excerpt(intern(row["document"]), row["start_offset"], row["end_offset"])


def _mention(key: str, name: str) -> Mention:
    return Mention(intern(key), intern(name))


@lru_cache(maxsize=2**16)
def _when(text: str, earliest: str | None, latest: str | None) -> When:
    return When(text, day_of(earliest), day_of(latest))


def _property(values: list[Value]) -> Value | list[Value]:
    if len(values) == 1:
        return values[0]
    # A list property holds values of one type.
    return values if len(set(map(type, values))) == 1 else [str(value) for value in values]
