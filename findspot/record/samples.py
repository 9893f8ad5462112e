"""Random samples of a model's claims, and what their reviews say of the claims not drawn."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from statistics import NormalDist
from typing import NamedTuple

from findspot.record.decision import SAMPLED, Decision

ALL_PREDICATES = "(all)"


class Stratum(NamedTuple):
    """Claims of one predicate that have all had the same chance of being drawn.

    Claims that were read after a sample had no chance in it, so they form strata of their own.
    """

    sample: int
    """The sequence of the first sample that could have drawn them."""
    predicate: str
    drawn: list[str]
    rest: list[str]


def population_details(by_predicate: Mapping[str, Sequence[str]]) -> str:
    """Return a sample's `details`, from the ids of all that it could have drawn."""
    return json.dumps({predicate: " ".join(ids) for predicate, ids in by_predicate.items()})


def drawn_ids(decisions: Iterable[Decision]) -> list[str]:
    """Return the ids of the claims in these samples, in the order in which they were drawn."""
    return [id for each in decisions if each.kind == SAMPLED for id in each.about]


def pooled(decisions: Sequence[Decision]) -> list[Stratum]:
    """Return strata of all predicates together.

    A sample of one predicate gave the others no chance, so its claims count as not drawn.
    """
    mixed = [d for d in decisions if d.kind == SAMPLED and len(d.detail) > 1]
    found: dict[int, Stratum] = {}
    for sample, _, drawn, rest in strata(mixed):
        whole = found.setdefault(sample, Stratum(sample, ALL_PREDICATES, [], []))
        whole.drawn.extend(drawn)
        whole.rest.extend(rest)
    return [*found.values()]


def strata(decisions: Sequence[Decision]) -> list[Stratum]:
    """Return the strata of the samples among these decisions, the oldest first."""
    first: dict[str, tuple[int, str]] = {}
    for sample in (each for each in decisions if each.kind == SAMPLED):
        for predicate, ids in sample.detail.items():
            first = dict.fromkeys(ids.split(), (sample.sequence, predicate)) | first
    members, drawn = defaultdict(list), {*drawn_ids(decisions)}
    for id, key in first.items():
        members[key].append(id)
    return [
        Stratum(*key, [id for id in ids if id in drawn], [id for id in ids if id not in drawn])
        for key, ids in sorted(members.items())
    ]


def least_sample(level: float) -> int:
    """Return the fewest claims, all right, whose interval lies above a level that is under 1."""
    return ceil(NormalDist().inv_cdf(0.975) ** 2 * level / (1 - level))
