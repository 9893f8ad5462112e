"""A back-test's figures, each beside the baseline's."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from findspot.record.graph import Floats, Ints

DEGREES = {"0": (0, 0), "1": (1, 1), "2-4": (2, 4), "5-19": (5, 19), "20+": (20, np.inf)}
EARLIER = "These figures are from an earlier training. The statements have since grown by"
Figures = dict[str, Any]


@dataclass(frozen=True)
class BacktestReport:
    """Each model's figures on the hidden facts, with notes on how far to trust them."""

    models: dict[str, Figures]
    tested: int
    """The number of hidden facts behind the headline figures."""
    notes: list[str] = field(default_factory=list)
    untested_predicates: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    def after(self, added: int, predicates: Iterable[str]) -> "BacktestReport":
        """Return the same figures for a graph that has since got more statements and predicates."""
        notes = [note for note in self.notes if not note.startswith(EARLIER)]
        if added:
            notes.append(f"{EARLIER} {added}. Train with `fresh=True` to test again.")
        untested = sorted({*self.untested_predicates, *predicates})
        return BacktestReport(deepcopy(self.models), self.tested, notes, untested)


def untested_figures() -> Figures:
    """Return a model's figures with None for each."""
    nothing = np.empty(0)
    return {
        **rank_figures(nothing),
        "mrr_interval": None,
        "beats_popularity": None,
        "precision@100": None,
        "unlinked": {**rank_figures(nothing), "precision@100": None},
        "stated": {**rank_figures(nothing), "precision@100": None},
        "unstated": rank_figures(nothing),
        "expected@20": None,
        "by_degree": {band: rank_figures(nothing) for band in DEGREES},
    }


def rank_figures(ranks: Floats) -> Figures:
    """Return the MRR and Hits@k of these ranks."""
    values = {"mrr": 1 / ranks, **{f"hits@{k}": ranks <= k for k in (1, 3, 10)}}
    means = {name: float(found.mean()) if len(ranks) else None for name, found in values.items()}
    return {**means, "queries": len(ranks)}


def by_degree(ranks: Floats, degrees: Ints) -> Figures:
    """Return the figures for each band of degrees."""
    return {
        band: rank_figures(ranks[(degrees >= low) & (degrees <= high)])
        for band, (low, high) in DEGREES.items()
    }


def interval(values: Floats, facts: Ints) -> tuple[float, float]:
    """Return the mean's 95% interval, clustered by fact, whose two queries are dependent."""
    spread = np.bincount(facts, values - values.mean())
    count = len(np.unique(facts))
    error = np.sqrt((spread**2).sum() * count / max(count - 1, 1)) / len(values)
    return float(values.mean() - 1.96 * error), float(values.mean() + 1.96 * error)
