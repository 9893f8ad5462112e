"""A - B + C: the step that a predicate would take from B to A, taken from C."""

from collections.abc import Callable

import numpy as np

from findspot.record.graph import Floats

# Dividing by a coordinate near 0 would magnify noise, so this share of their mean square is added.
DAMPING = 1.0
Analogy = Callable[[Floats, Floats, Floats], Floats]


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


def in_complex_numbers(analogy: Analogy) -> Analogy:
    def on_halves(*vectors: Floats) -> Floats:
        result = analogy(*(np.array([1, 1j]) @ vector.reshape(2, -1) for vector in vectors))
        return np.concatenate([result.real, result.imag])

    return on_halves
