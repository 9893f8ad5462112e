"""Hypothetical entities, made by a model's own arithmetic. They are never stored."""

from contextlib import suppress
from typing import TypedDict

import numpy as np

from findspot.api.latent.spaces import LikelyLink, space_of
from findspot.case.case import Case
from findspot.case.lookup import find_entity
from findspot.case.names import entity_named, predicate_named
from findspot.cypher.reader import Reader
from findspot.errors import Ambiguous, BadArgument, NotFound
from findspot.latent.algebra import Operation, evaluate, of_its_kind
from findspot.latent.expressions import FORM as FORM
from findspot.latent.expressions import ExpressionTerm, parse
from findspot.latent.space import Space
from findspot.record.accusations import Bars, why_barred
from findspot.util.notices import checked_top, cut
from findspot.util.results import Results

AROUND = 12


class Near(TypedDict):
    """A real entity. Two random entities are a `distance` of about 1 apart."""

    entity: str
    key: str
    distance: float


class Hypothesis(TypedDict):
    """An entity that does not exist: the real ones nearest to it, and its likely links."""

    expression: str
    model: str
    hypothetical: bool
    neighbours: Results[Near]
    links: Results[LikelyLink]


def what_if(case: Case, expression: str, *, model: str | None = None, top: int = 10) -> Hypothesis:
    """Imagine an entity by a model's own arithmetic, and return what it would be like.

    Nothing is stored, and nothing in the result is a fact.

    Args:
        expression: Such as `Rome - Italy + Peru` or `Ada Lane + sold_to`, with spaces around
            each sign. Put a name that holds such a sign in double quotes.
        model: The model whose space to use. By default, the best in the back-test.
        top: How many neighbours and links to return.

    Returns:
        The real entities nearest to it, and the links that it would most likely have.

    Raises:
        NoModels: No trained model has vectors.
        NotFound: There is no such entity, predicate or model.
        BadArgument: A predicate would accuse someone, or the vocabulary bars it.

    Example:
        >>> findspot.what_if(case, "Rome - Italy + Peru")["neighbours"]
    """
    terms = parse(expression)
    fitted = space_of(case, model)
    with case.reading() as reader:
        space, vocabulary = fitted.space, reader.rules.vocabulary
        steps = [_step(term, space, reader) for term in terms]
    graph, bars = space.links.graph, Bars(space.links.graph, vocabulary)
    # The entities nearest to `Ada + robbed` would be guesses at whom she robbed.
    for step in steps:
        if step.is_relation and bars.predicates[step.number]:
            name = graph.predicates[step.number]
            raise BadArgument(why_barred(name, vocabulary.predicts(name)))
    named = np.array([space.place_of(step.number) for step in steps if not step.is_relation])
    point = evaluate(fitted.expert.vectors, steps)
    places, distances = space.nearest(point, checked_top(top) + 1, without=named)
    nearest = [*zip(space.entities[places], distances, strict=True)]
    unlike = np.flatnonzero(~of_its_kind(space.links, steps)[space.entities])
    # In a small case, no entity of its kind may be left but those that were named.
    choices = np.union1d(named, unlike), unlike, places[:0]
    without = next(own for own in choices if len(own) < len(space.entities))
    around, _ = space.nearest(point, AROUND, without)
    links = fitted.likely_links(point, around, top + 1, vocabulary)
    return Hypothesis(
        expression=expression,
        model=space.model,
        hypothetical=True,
        neighbours=Results(
            Near(entity=graph.names[entity], key=graph.keys[entity], distance=float(distance))
            for entity, distance in cut(nearest, top, "nearest entities", whole=False)
        ),
        links=cut(links, top, "likely links", whole=False),
    )


def _step(term: ExpressionTerm, space: Space, reader: Reader) -> Operation:
    graph, vocabulary = space.links.graph, reader.rules.vocabulary
    added, name, is_predicate = term

    def entity() -> Operation:
        try:
            return Operation(added, entity_named(graph, name, space.entities), is_relation=False)
        except NotFound:
            find_entity(reader, name)
            raise NotFound(f"The models have not learnt “{name}”. Train again.") from None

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
        raise Ambiguous(
            f'“{name}” is both an entity and a predicate. Write "{name}" for the entity, '
            f"or [{name}] for the predicate."
        )
    return found
