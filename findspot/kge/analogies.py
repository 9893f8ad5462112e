"""A - B + C: the step that a predicate would take from B to A, taken from C."""

from collections.abc import Callable

import numpy as np

from findspot.record.graph import Floats

# Dividing by a coordinate near 0 would magnify noise, so this share of their mean square is added.
DAMPING = 1.0
Analogy = Callable[[Floats, Floats, Floats], Floats]


def translated(a: Floats, b: Floats, c: Floats) -> Floats:
    """Apply to C the offset from B to A."""
    return a - b + c


def scaled(a: Floats, b: Floats, c: Floats) -> Floats:
    """Apply to C the ratio of A to B, in real or complex coordinates."""
    squares = abs(b) ** 2
    result: Floats = c * a * b.conj() / (squares + DAMPING * squares.mean() + 1e-12)
    return result


def turned(a: Floats, b: Floats, c: Floats) -> Floats:
    """Apply to C the rotation from B to A."""
    result: Floats = c * np.exp(1j * (np.angle(a) - np.angle(b)))
    return result


def in_complex_numbers(analogy: Analogy) -> Analogy:
    """Return the analogy for vectors that hold real parts and then imaginary parts."""

    def on_halves(*vectors: Floats) -> Floats:
        result = analogy(*(np.array([1, 1j]) @ vector.reshape(2, -1) for vector in vectors))
        return np.concatenate([result.real, result.imag])

    return on_halves
