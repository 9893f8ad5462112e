"""A case's whole record, from which all else in it follows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from findspot.record.claim import Claim
from findspot.record.decision import Decision
from findspot.record.prediction import Prediction, Run
from findspot.record.source import Cited, Source


class Contents(NamedTuple):
    """The claims by source, the decisions, and the predictions by run."""

    claims: dict[Source, list[Claim]]
    history: list[Decision]
    runs: dict[Run, list[Prediction]]

    @classmethod
    def of(
        cls,
        stated: Iterable[Cited],
        history: Iterable[Decision],
        runs: Iterable[Run],
        predictions: Sequence[Prediction],
    ) -> "Contents":
        made = {run: [each for each in predictions if each.run == run.name] for run in runs}
        return cls(by_source(stated), [*history], made)


def by_source(stated: Iterable[Cited]) -> dict[Source, list[Claim]]:
    """Group claims by their sources."""
    claims = defaultdict(list)
    for claim, source in stated:
        claims[source].append(claim)
    return dict(claims)


def cited_in(claims: Mapping[Source, Iterable[Claim]]) -> list[Cited]:
    return [Cited(claim, source) for source, own in claims.items() for claim in own]
