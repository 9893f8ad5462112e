"""Hypothetical entities, made by a model's own arithmetic. They are never stored."""

from contextlib import suppress
from typing import TypedDict

import numpy as np

from findspot.api.latent.spaces import LikelyLink, space_of
from findspot.case.case import Case
from findspot.case.names import entity_named, predicate_named
from findspot.errors import FindspotError, NotFound
from findspot.latent.algebra import ANALOGIES, Operation, evaluate
from findspot.latent.expressions import ExpressionTerm, parse
from findspot.latent.space import Space
from findspot.record.vocabulary import Vocabulary
from findspot.util.notices import cut

AROUND = 12


class Near(TypedDict):
    entity: str
    key: str
    distance: float


class Hypothesis(TypedDict):
    expression: str
    model: str
    hypothetical: bool
    neighbours: list[Near]
    links: list[LikelyLink]


def what_if(case: Case, expression: str, *, model: str | None = None, top: int = 10) -> Hypothesis:
    """The real entities nearest to `A - B + C` or `A + predicate`, and its likely links."""
    terms = parse(expression)
    fitted = space_of(case, model)
    with case.reading() as reader:
        space, vocabulary = fitted.space, reader.rules.vocabulary
    steps = [_step(term, space, vocabulary) for term in terms]
    named = np.array([space.place_of(step.number) for step in steps if not step.is_relation])
    point = evaluate(fitted.vectors, ANALOGIES[space.model], steps)
    places, distances = space.nearest(point, top + 1, without=named)
    nearest = [*zip(space.entities[places], distances, strict=True)]
    around, _ = space.nearest(point, AROUND, without=named if len(places) else places)
    graph = space.links.graph
    return Hypothesis(
        expression=expression,
        model=space.model,
        hypothetical=True,
        neighbours=[
            Near(entity=graph.names[entity], key=graph.keys[entity], distance=float(distance))
            for entity, distance in cut(nearest, top, "nearest entities", whole=False)
        ],
        links=cut(fitted.likely_links(point, around, top + 1), top, "likely links", whole=False),
    )


def _step(term: ExpressionTerm, space: Space, vocabulary: Vocabulary) -> Operation:
    graph, (added, name, is_predicate) = space.links.graph, term

    def entity() -> Operation:
        return Operation(added, entity_named(graph, name, among=space.entities), is_relation=False)

    def predicate() -> Operation:
        forward = added != vocabulary.sense(name).inverted
        return Operation(forward, predicate_named(graph, name, vocabulary), is_relation=True)

    if is_predicate is not None:
        return predicate() if is_predicate else entity()
    try:
        found = predicate()
    except NotFound as no_predicate:
        try:
            return entity()
        except NotFound as no_entity:
            raise NotFound(f"{no_entity} {no_predicate}") from None
    with suppress(NotFound):
        entity()
        raise FindspotError(
            f'“{name}” is both an entity and a predicate. Write "{name}" for the entity, '
            f"or [{name}] for the predicate."
        )
    return found
