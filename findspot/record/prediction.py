from typing import NamedTuple

from findspot.record.fact import Triple


class Prediction(NamedTuple):
    """A guess that a rewiring run wrote back as a PREDICTED edge. It is never a claim."""

    triple: Triple
    score: float
    hit_rate: float | None
    model: str
    run: str
