"""The relational expert: mined rules, applied to each query."""

from functools import cached_property

import numpy as np
from numba import njit

from findspot.kge.triples import CsrGraph, QueryBatch, Triples, matches
from findspot.prediction.experts.expert import (
    Arrays,
    Expert,
    Features,
    TrainingConfig,
    log1p_scaled,
)
from findspot.prediction.names import RULES
from findspot.prediction.rules.mining import confidence, mine_constants, mine_paths
from findspot.prediction.rules.paths import follow
from findspot.record.graph import Floats, Ints


class RulesExpert(Expert):
    """Applies readable patterns that were counted in your graph.

    One might be: if X works for A and A owns Y, then perhaps X holds Y. It is precise where a
    pattern applies and silent elsewhere.
    """

    name = RULES

    def learn(self, config: TrainingConfig, held_out: Triples | None) -> Arrays:
        links = self.links
        return {"paths": mine_paths(links, config.seed), "constants": mine_constants(links)}

    def features(self, queries: QueryBatch) -> Features:
        rules = self.learnt["paths"]
        by_paths = np.zeros((4, len(queries), self.links.size), dtype=np.float32)
        rows, places = matches(rules[:, 0], queries.relations)
        trust = confidence(rules[places, 1], rules[places, 2])
        _apply(self.links.csr, queries.heads, rows, rules[places, 3:], trust, by_paths)
        best, second, short, total = by_paths
        best_constant, all_constants = self._by_constants(queries)
        # The best rule decides, as in AnyBURL, and the others break ties.
        score = np.maximum(best, best_constant) + 0.02 * log1p_scaled(total + all_constants, 1)
        return {
            "score": log1p_scaled(score, 0.002),
            "best path": log1p_scaled(best, 0.005),
            "second path": log1p_scaled(second, 0.005),
            "best short path": log1p_scaled(short, 0.005),
            "all paths": log1p_scaled(total, 0.01),
            "best constant": log1p_scaled(best_constant, 0.03),
            "all constants": log1p_scaled(all_constants, 0.1),
        }

    def _by_constants(self, queries: QueryBatch) -> Floats:
        links, rules = self.links, self.learnt["constants"]
        rows, edges = matches(links.edges[:, 0], queries.heads)
        asked = links.codes(np.c_[queries.relations[rows], links.edges[edges, 1:]])
        fired, places = matches(self._constant_codes, asked)
        trust = confidence(rules[places, 4], rules[places, 5]).astype(np.float32)
        result = np.zeros((2, len(queries) * links.size), dtype=np.float32)
        cells = rows[fired] * links.size + rules[places, 3]
        np.maximum.at(result[0], cells, trust)
        np.add.at(result[1], cells, trust)
        return result.reshape(2, len(queries), links.size)

    @cached_property
    def _constant_codes(self) -> Ints:
        return self.links.codes(self.learnt["constants"][:, :3].astype(np.int64))


@njit(cache=True, nogil=True)
def _apply(
    graph: CsrGraph, heads: Ints, rows: Ints, bodies: Ints, trust: Floats, out: Floats
) -> None:
    """Fill `out` with what the rules predict. They come best first, as do each tail's two."""
    counts = np.zeros(len(graph.starts), np.float32)
    reached = np.empty(len(graph.starts), np.int64)
    for rule in range(len(rows)):
        row = rows[rule]
        found, _ = follow(graph, heads[row], bodies[rule], counts, reached)
        for place in range(found):
            tail = reached[place]
            if out[0, row, tail] == 0:
                out[0, row, tail] = trust[rule]
            elif out[1, row, tail] == 0:
                out[1, row, tail] = trust[rule]
            if bodies[rule, 2] < 0 and out[2, row, tail] == 0:
                out[2, row, tail] = trust[rule]
            out[3, row, tail] += trust[rule] * np.sqrt(counts[tail])
            counts[tail] = 0
