"""Guesses that were written back to the graph. They are never claims."""

from typing import NamedTuple

from findspot.record.fact import Triple


class Prediction(NamedTuple):
    """One PREDICTED edge."""

    triple: Triple
    score: float
    hit_rate: float | None
    model: str
    run: str


class Run(NamedTuple):
    """One rewiring, and how it was made."""

    name: str
    at: str
    model: str
    view: str
    scope: str
    """In JSON: the part of the case that the model learnt from."""
    cosine: float | None = None
    replaces: bool = False
    """Whether shifts count its edges in place of the facts."""
