"""What a case holds, from Neo4j's counts and indexes and never from the whole record."""

from collections.abc import Sequence
from typing import TypedDict

from findspot.case.case import Case
from findspot.case.citations import Citations, CitedFact
from findspot.fiction.files import RECORD_FILE
from findspot.prediction.names import BASELINE
from findspot.record.documents import PROVENANCE, TEXT
from findspot.record.keys import entity_id
from findspot.record.scope import Scope


class Overview(TypedDict):
    """The size and state of a case."""

    claims: int
    sources: int
    derived: int
    """How many of the sources are what was read or corrected in the text of another."""
    revision: str
    """A hash that changes whenever the entities or the facts do."""
    fictional: bool
    """Whether the case holds the demo's invented data."""
    trained: bool
    stale: bool
    """Whether the case has changed since its models were trained."""


class LastTraining(TypedDict):
    """What the last training made."""

    best: str
    """The model that is used unless another is named."""
    baseline: str
    models: dict[str, str]
    """What each model can express, by its name. The best comes first."""
    scope: Scope


def overview(case: Case) -> Overview:
    """Return how large the case is, and whether its models are up to date.

    Returns:
        The numbers of claims and sources, and the state of the models.

    Example:
        >>> findspot.overview(case)["claims"]
    """
    with case.reading() as reader:
        sources, revision = reader.sources(), case.revision(reader)
    return Overview(
        claims=sum(sources.values()),
        sources=len(sources),
        derived=sum(source.origin is not None for source in sources),
        revision=revision,
        fictional=any(source.title == RECORD_FILE for source in sources),
        trained=(trained := is_trained(case)),
        stale=trained and case.models.last().revision != revision,
    )


def is_trained(case: Case) -> bool:
    return case.models.has_models


def trained_models(case: Case) -> LastTraining:
    last = case.models.last()
    models = {last.best: ""} | last.descriptions
    return LastTraining(best=last.best, baseline=BASELINE, models=models, scope=case.models.scope())


def has_prose(case: Case) -> bool:
    """Return whether any entity has a document's `text` or a `provenance` statement."""
    with case.reading() as reader:
        return bool(reader.database.read("with_properties", names=[TEXT, PROVENANCE]))


def best_attested(case: Case, top: int) -> list[dict[str, str]]:
    """Return the `key` and `name` of the entities about which most is claimed."""
    with case.reading() as reader:
        return reader.database.read("best_attested", top=top)


def first_neighbours(case: Case, keys: Sequence[str]) -> dict[str, list[str]]:
    """Return the names of a few neighbours of each entity, by which namesakes can be told apart."""
    if not keys:
        return {}
    with case.reading() as reader:
        rows = reader.database.read("first_neighbours", ids=[*map(entity_id, keys)])
    return {row["key"]: sorted({*row["names"]}) for row in rows}


def facts_between(case: Case, one: str, other: str) -> list[CitedFact]:
    """Return the facts and the denied links between the entities with these keys."""
    with case.reading() as reader:
        names = {key: own.name for key, own in reader.entities([one, other]).items()}
        claims = [c for c in reader.claims_among([*names]) if {*c.claim.keys} == {one, other}]
        return Citations(claims, reader.rules.vocabulary).all(names)
