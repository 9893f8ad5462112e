"""Moving through a space, each geometry by its own arithmetic."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from findspot.errors import BadArgument
from findspot.kge.triples import Triples
from findspot.kge.vectors import Vectors
from findspot.record.graph import Flags, Floats


class Operation(NamedTuple):
    """An entity or a predicate, by its number, to add or to take away."""

    added: bool
    number: int
    is_relation: bool


def evaluate(vectors: Vectors, steps: Sequence[Operation]) -> Floats:
    """Return the point that the steps lead to, from left to right. A lone `+ C` goes halfway."""
    entities: Floats = vectors.entities.numpy()
    first, *rest = steps
    if first.is_relation:
        raise BadArgument("An expression starts with an entity, not with a predicate.")
    point: Floats = entities[first.number]
    while rest:
        step = rest.pop(0)
        if step.is_relation:
            relation = step.number if step.added else vectors.links.inverse[step.number]
            point = vectors.expected_from(point, np.array([relation]))[0].numpy()
        elif step.added:
            point = (point + entities[step.number]) / 2
        elif rest and rest[0].added and not rest[0].is_relation:
            others = entities[[step.number, rest.pop(0).number]]
            point = vectors.geometry.analogy(point, *others)
        else:
            name = vectors.links.graph.names[step.number]
            raise BadArgument(f"After “- {name}”, add an entity in its place: A - B + C.")
    return point


def of_its_kind(links: Triples, steps: Sequence[Operation]) -> Flags:
    """Return which entities are of a kind that the steps could lead to.

    Nearness cannot tell: a site often lies closer to its own finds than to other sites.
    """
    graph, (first, *rest) = links.graph, steps
    kinds = np.array(graph.types)
    kinds = np.where(kinds == "", graph.kinds or "", kinds)
    anything = np.ones(links.size, dtype=bool)

    def like(entity: int) -> Flags:
        return kinds == kinds[entity] if kinds[entity] else anything

    alike = like(first.number)
    while rest:
        step = rest.pop(0)
        if step.is_relation:
            part = links.inverse[step.number] if step.added else step.number
            alike = links.roles[:, [part]].toarray().ravel() > 0
        elif step.added:
            alike = alike | like(step.number)
        else:
            # In A - B + C, B cancels the one whose kind it shares.
            other = like(rest.pop(0).number)
            alike = alike if other[step.number] else other if alike[step.number] else anything
    return alike
