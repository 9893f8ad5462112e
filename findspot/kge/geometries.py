"""Interaction functions: where a head and a relation expect their tail.

A tail's score is its dot product with that point, or its nearness to it, so scoring many tails is
one matrix product. A complex vector has its real parts first, then its imaginary parts.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from findspot.record.graph import Floats

# Dividing by a coordinate near 0 would magnify noise, so this share of their mean square is added.
DAMPING = 1.0
Analogy = Callable[[Floats, Floats, Floats], Floats]
"""A - B + C: the step that a predicate would take from B to A, taken from C."""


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


class Time(NamedTuple):
    """The period of each query, as the temporal geometries read it."""

    vector: Tensor
    """What was learnt about each query's period."""
    position: Tensor
    """How far along the timeline the period lies, from 0 to 1."""

    @classmethod
    def of(cls, table: Tensor, periods: Tensor) -> "Time":
        return cls(table.index_select(0, periods), periods / len(table))


class Geometry(NamedTuple):
    """An embedding model: its interaction function, and how its vectors start and compare."""

    interaction: Callable[[Tensor, Tensor, Time], Tensor]
    """Maps heads and relations to where the tails should be. Users read its docstring."""
    analogy: Analogy = translated
    by_distance: bool = False
    temporal: bool = False
    relation_vectors: int = 1
    spread: float = 1
    """The deviation of a relation's values when they start at random."""
    neutral: tuple[float, ...] = (0,)
    """The value in each equal part of a relation that leaves its head where it is."""


def multiply(left: Tensor, right: Tensor) -> Tensor:
    """Return the elementwise product of complex vectors."""
    (a, b), (c, d) = left.chunk(2, dim=1), right.chunk(2, dim=1)
    return torch.cat([a * c - b * d, a * d + b * c], dim=1)


def transe(head: Tensor, relation: Tensor, _: Time) -> Tensor:
    """Treats a predicate as a step of fixed length and direction.

    It can express chains and opposites. It cannot express a mutual tie, and it crowds together all
    the things that one entity links to.
    """
    return head + relation


def distmult(head: Tensor, relation: Tensor, _: Time) -> Tensor:
    """Matches the traits of the two ends, weighted by the predicate.

    It can express mutual ties and one-to-many links. It is poor at direction: who sold to whom.
    """
    return head * relation


def complex_(head: Tensor, relation: Tensor, _: Time) -> Tensor:
    """DistMult with complex numbers, which gives it direction.

    It can express mutual ties, one-way ties and opposites. It cannot express that two steps make a
    third.
    """
    return multiply(head, relation)


def rotate(head: Tensor, relation: Tensor, _: Time) -> Tensor:
    """Treats a predicate as a rotation.

    It can express mutual ties, one-way ties, opposites and chains. It cannot tell a chain from the
    same steps in another order.
    """
    angle = torch.pi * relation.chunk(2, dim=1)[0]
    return multiply(head, torch.cat([angle.cos(), angle.sin()], dim=1))


def tcomplex(head: Tensor, relation: Tensor, time: Time) -> Tensor:
    """ComplEx in which each period changes every predicate.

    It can express links that hold only at some times. It has to learn a lasting link again for each
    period.
    """
    return multiply(head, multiply(relation, _around_one(time.vector)))


def tntcomplex(head: Tensor, relation: Tensor, time: Time) -> Tensor:
    """TComplEx with a lasting part beside the changing one.

    It can express both kinds of link. It cannot foresee a period that it has not seen.
    """
    lasting, changing = relation.chunk(2, dim=1)
    return multiply(head, lasting + multiply(changing, _around_one(time.vector)))


def de_simple(head: Tensor, relation: Tensor, time: Time) -> Tensor:
    """Lets part of each entity rise and fall with time, so it can express a career.

    Its predicates cannot change, and it is poor at sudden events.
    """
    # Half of an entity's vector is fixed, and half holds the sine and cosine weights of waves.
    # All entities share the waves' frequencies, which keeps the score a matrix product.
    waves = head.shape[1] // 4
    frequencies = torch.logspace(0, 2.5, waves // 2, device=head.device).repeat(2)
    angle = time.position[:, None] * frequencies
    fixed, sines, cosines = torch.split(head, [2 * waves, waves, waves], dim=1)
    moving = sines * angle.sin() + cosines * angle.cos()
    # SimplE matches the half that an entity has as a head with the half that one has as a tail.
    fixed = fixed.roll(waves, dims=1) * relation[:, : 2 * waves]
    moving = moving.roll(waves // 2, dims=1) * relation[:, 2 * waves : 3 * waves]
    return torch.cat([fixed, moving * angle.sin(), moving * angle.cos()], dim=1)


def _around_one(vector: Tensor) -> Tensor:
    """Return 1 + vector, so that a period with nothing learnt leaves a relation as it is."""
    real, imaginary = vector.chunk(2, dim=1)
    return torch.cat([1 + real, imaginary], dim=1)


_SCALED = in_complex_numbers(scaled)
GEOMETRIES = {
    "transe": Geometry(transe, by_distance=True, spread=0.1),
    "distmult": Geometry(distmult, scaled, neutral=(1,)),
    "complex": Geometry(complex_, _SCALED, neutral=(1, 0)),
    "rotate": Geometry(rotate, in_complex_numbers(turned), by_distance=True, spread=0.5),
    "tcomplex": Geometry(tcomplex, _SCALED, temporal=True, neutral=(1, 0)),
    "tntcomplex": Geometry(
        tntcomplex, _SCALED, temporal=True, relation_vectors=2, neutral=(1, 0, 0, 0)
    ),
    "de-simple": Geometry(de_simple, scaled, temporal=True, neutral=(1,)),
}
