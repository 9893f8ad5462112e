"""Horn rules, mined as in AMIE+.

Confidence is AMIE's PCA confidence, with a few imagined misses added: a prediction counts against
a rule only if its head has some known tail under the relation.
"""

import numpy as np
from numba import njit

from findspot.kge.triples import CsrGraph, Triples, count_pairs
from findspot.prediction.rules.paths import LONGEST, connect, follow, span
from findspot.record.graph import Floats, Ints

IMAGINED_MISSES = 5
MIN_SUPPORT = 2
MIN_CONFIDENCE = 0.002
SAMPLED_FACTS = 600
PATHS_PER_FACT = 100
PROPOSALS_PER_LENGTH = 120
RULES_PER_RELATION = 120
SPARSE_DEGREE = 8
# A body is tried on random heads until it has read this many edges.
MEASURE_LIMIT = 200_000
LONG_RULE_WORK_PER_HEAD = 3000
CONSTANTS_PER_FACT = 10
MIN_CONSTANT_CONFIDENCE = 0.03


def confidence(support: Ints, predictions: Ints) -> Floats:
    """Return the smoothed share of a rule's predictions that are known facts."""
    return support / (predictions + IMAGINED_MISSES)


def mine_paths(links: Triples, seed: int) -> Ints:
    """Mine closed rules, as rows of (relation, support, predictions, *body), best first."""
    random, rows = np.random.default_rng(seed), links.csr
    longest = LONGEST if len(links.edges) < SPARSE_DEGREE * links.size else LONGEST - 1
    found = []
    for relation, pairs in enumerate(links.by_relation):
        sample = random.permutation(pairs)[:SAMPLED_FACTS]
        bodies = np.concatenate([_proposed(rows, sample, n + 1) for n in range(longest)])
        bodies = bodies[(bodies[:, 0] != relation) | (bodies[:, 1] >= 0)]
        heads = random.permutation(np.unique(pairs[:, 0]))
        support, predictions, work = _measured(rows, relation, heads, bodies).T
        trust = confidence(support, predictions)
        pays = (bodies[:, 2] < 0) | (work < LONG_RULE_WORK_PER_HEAD)
        kept = np.flatnonzero((support >= MIN_SUPPORT) & (trust >= MIN_CONFIDENCE) & pays)
        kept = kept[np.argsort(-trust[kept], kind="stable")[:RULES_PER_RELATION]]
        table = np.column_stack([np.full(len(bodies), relation), support, predictions, bodies])
        found.append(table[kept])
    return np.concatenate(found)


def mine_constants(links: Triples) -> Ints:
    """Mine rules of the form: what has tail c under one relation has tail d under another.

    Rows are (relation, body relation, c, d, support, predictions), in order.
    """
    heads = links.edges[:, 0]
    codes, items, counts = links.items()
    shared = counts[items] >= MIN_SUPPORT
    having = count_pairs(heads[shared], items[shared], (links.size, len(codes)))
    found = []
    for relation, pairs in enumerate(links.by_relation):
        players, places = np.unique(pairs[:, 0], return_inverse=True)
        bodies = having[players]
        both = (count_pairs(pairs[:, 1], places, (links.size, len(players))) @ bodies).tocoo()
        support, predictions = both.data, bodies.sum(axis=0)[both.col]
        trust = confidence(support, predictions)
        kept = np.flatnonzero(
            (support >= MIN_SUPPORT)
            & (trust >= MIN_CONSTANT_CONFIDENCE)
            & (codes[both.col] != relation * links.size + both.row)
        )
        kept = kept[np.argsort(-trust[kept], kind="stable")[: CONSTANTS_PER_FACT * len(pairs)]]
        kept = kept[np.argsort(both.col[kept], kind="stable")]
        body = np.divmod(codes[both.col[kept]], links.size)
        counted = support[kept], predictions[kept]
        columns = np.full(len(kept), relation), *body, both.row[kept], *counted
        found.append(np.column_stack(columns).astype(np.int32))
    return np.concatenate(found)


def _proposed(rows: CsrGraph, pairs: Ints, length: int) -> Ints:
    """Return the bodies of this length that join the most pairs."""
    paths = connect(rows, pairs, length, PATHS_PER_FACT)
    bodies = np.ascontiguousarray(paths[:, 1 : 1 + LONGEST])
    codes = (bodies + 1) @ (len(rows.inverse) + 1) ** np.arange(LONGEST)
    _, first, kinds = np.unique(codes, return_index=True, return_inverse=True)
    joined = np.bincount(np.unique(kinds * len(pairs) + paths[:, 0]) // max(len(pairs), 1))
    best = np.argsort(-joined, kind="stable")[:PROPOSALS_PER_LENGTH]
    return bodies[first[best[joined[best] >= MIN_SUPPORT]]]


@njit(cache=True, nogil=True)
def _measured(rows: CsrGraph, relation: int, heads: Ints, bodies: Ints) -> Ints:
    """Return each body's true predictions, all its predictions, and the edges read per head."""
    result = np.zeros((len(bodies), 3), np.int64)
    counts = np.zeros(len(rows.starts), np.float32)
    reached = np.empty(len(rows.starts), np.int64)
    for number in range(len(bodies)):
        work, tried = 0, 0
        while tried < len(heads) and work < MEASURE_LIMIT:
            found, read = follow(rows, heads[tried], bodies[number], counts, reached)
            if found:
                start, stop = span(rows, heads[tried], relation)
                for edge in range(start, stop):
                    result[number, 0] += counts[rows.tails[edge]] > 0
                for place in range(found):
                    counts[reached[place]] = 0
                result[number, 1] += found
            work, tried = work + read, tried + 1
        result[number, 2] = work // max(tried, 1)
    return result
