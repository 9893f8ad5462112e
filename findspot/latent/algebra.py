"""Moving through a space, each geometry by its own arithmetic."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from findspot.errors import FindspotError
from findspot.kge.vectors import Vectors
from findspot.record.graph import Floats

# Dividing by a coordinate near 0 would magnify noise, so this share of their mean square is added.
DAMPING = 1.0


class Operation(NamedTuple):
    added: bool
    number: int
    is_relation: bool


def translated(a: Floats, b: Floats, c: Floats) -> Floats:
    return a - b + c


def scaled(a: Floats, b: Floats, c: Floats) -> Floats:
    """For real and complex coordinates alike."""
    squares = abs(b) ** 2
    result: Floats = c * a * b.conj() / (squares + DAMPING * squares.mean() + 1e-12)
    return result


def turned(a: Floats, b: Floats, c: Floats) -> Floats:
    result: Floats = c * np.exp(1j * (np.angle(a) - np.angle(b)))
    return result


Analogy = Callable[[Floats, Floats, Floats], Floats]


def _in_complex_numbers(analogy: Analogy) -> Analogy:
    def on_halves(*vectors: Floats) -> Floats:
        result = analogy(*(np.array([1, 1j]) @ vector.reshape(2, -1) for vector in vectors))
        return np.concatenate([result.real, result.imag])

    return on_halves


ANALOGIES: dict[str, Analogy] = {
    "graphsage": translated,
    "transe": translated,
    "distmult": scaled,
    "de-simple": scaled,
    "complex": _in_complex_numbers(scaled),
    "tcomplex": _in_complex_numbers(scaled),
    "tntcomplex": _in_complex_numbers(scaled),
    "rotate": _in_complex_numbers(turned),
}
"""A - B + C: the step that a predicate of the model would take from B to A, taken from C."""


def evaluate(vectors: Vectors, analogy: Analogy, steps: Sequence[Operation]) -> Floats:
    """From left to right. A lone `+ C` goes halfway to C."""
    entities: Floats = vectors.entities.numpy()
    first, *rest = steps
    if first.is_relation:
        raise FindspotError("An expression starts with an entity, not with a predicate.")
    point: Floats = entities[first.number]
    while rest:
        step = rest.pop(0)
        if step.is_relation:
            relation = step.number if step.added else vectors.links.inverse[step.number]
            point = vectors.expected_from(point, np.array([relation]))[0].numpy()
        elif step.added:
            point = (point + entities[step.number]) / 2
        elif rest and rest[0].added and not rest[0].is_relation:
            point = analogy(point, entities[step.number], entities[rest.pop(0).number])
        else:
            name = vectors.links.graph.names[step.number]
            raise FindspotError(f"After “- {name}”, add an entity in its place: A - B + C.")
    return point
