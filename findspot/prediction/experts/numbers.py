"""KBlrn's numerical expert: a bell curve over the difference between the two ends' attributes."""

import numpy as np

from findspot.kge.triples import QueryBatch, Triples
from findspot.prediction.experts.expert import Arrays, Expert, Features, TrainingConfig
from findspot.record.graph import Floats, Graph, Ints

MIN_PAIRS = 5
ATTRIBUTES_PER_END = 6
CURVES_PER_RELATION = 4
MIN_GAIN = 0.05
# Each curve has this floor, so that one wrong number cannot rule a tail out.
OUTLIERS = 0.1


class NumbersExpert(Expert):
    """Learns the usual difference between the two ends' years, prices or coordinates.

    It can rule out the wrong century or continent, but cannot single out an entity.
    """

    name = "numbers"

    @classmethod
    def suits(cls, graph: Graph) -> bool:
        return bool(np.isfinite(graph.numbers).any())

    def learn(self, config: TrainingConfig, held_out: Triples | None) -> Arrays:
        random = np.random.default_rng(config.seed)
        curves = [
            (relation, *curve)
            for relation, pairs in enumerate(self.links.by_relation)
            for curve in _best_curves(self.links.graph.numbers, pairs, random)
        ]
        return {"curves": np.array(curves, dtype=np.float64).reshape(-1, 6)}

    def features(self, queries: QueryBatch) -> Features:
        numbers, curves = self.links.graph.numbers, self.learnt["curves"]
        score = np.zeros((len(queries), self.links.size), dtype=np.float32)
        asked = curves[np.isin(curves[:, 0], queries.relations)]
        for relation, of_head, of_tail, centre, width, usual in asked:
            heads, tails = numbers[queries.heads, int(of_head)], numbers[:, int(of_tail)]
            rows = np.flatnonzero((queries.relations == relation) & np.isfinite(heads))
            columns = np.flatnonzero(np.isfinite(tails))
            bell = _bell(heads[rows, None] - tails[columns], centre, width)
            score[np.ix_(rows, columns)] += _log_odds(bell, usual)
        return {"score": score}


def _best_curves(
    numbers: Floats, pairs: Ints, random: np.random.Generator
) -> list[tuple[float, ...]]:
    """Return the pairs of attributes whose difference best tells real links from shuffled ones."""
    heads, tails = numbers[pairs[:, 0]], numbers[pairs[:, 1]]
    found = []
    for of_head in _commonest(heads):
        for of_tail in _commonest(tails):
            both = np.isfinite(heads[:, of_head] - tails[:, of_tail])
            if both.sum() < MIN_PAIRS:
                continue
            left, right = heads[both, of_head], tails[both, of_tail]
            real = left - right
            shuffled = random.choice(left, 2000) - random.choice(right, 2000)
            centre = float(np.median(real))
            width = max(np.quantile(abs(real - centre), 0.68), 1e-3 * shuffled.std(), 1e-9)
            usual = float(_bell(shuffled, centre, width).mean()) + 1e-3
            gain = _log_odds(_bell(real, centre, width), usual).mean()
            gain -= _log_odds(_bell(shuffled, centre, width), usual).mean()
            if gain > MIN_GAIN + 2 / len(real) ** 0.5:
                found.append((gain * len(real), of_head, of_tail, centre, width, usual))
    return [curve[1:] for curve in sorted(found, reverse=True)[:CURVES_PER_RELATION]]


def _commonest(numbers: Floats) -> Ints:
    return np.argsort(-np.isfinite(numbers).sum(axis=0), kind="stable")[:ATTRIBUTES_PER_END]


def _bell(differences: Floats, centre: float, width: float) -> Floats:
    bell: Floats = np.exp(-0.5 * np.minimum(abs(differences - centre) / width, 8) ** 2)
    return bell


def _log_odds(bell: Floats, usual: float) -> Floats:
    """Return log odds against the curve's height for unrelated pairs, so an unknown scores 0."""
    odds: Floats = np.log(OUTLIERS + (1 - OUTLIERS) * bell / usual)
    return odds
