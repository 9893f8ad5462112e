"""Word2vec over groups, such as exhibitions, in which every member is as near as any other.

It is written out here, as gensim has no build for the newest Pythons.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit

from findspot.record.graph import Floats, Ints

METHODS = ("skip-gram", "cbow")
DIM, PASSES, SENTENCE = 64, 40, 5
# Most members are seen once or twice, and the usual rate leaves them nearly where they started.
RATE = 0.1
NEGATIVES, NOISE_EXPONENT = 5, 0.75
# A small record gets more passes, until about this many members have been read.
MIN_READ = 100_000


class CooccurrenceModel(NamedTuple):
    """Word2vec's input and output vectors for the members of groups."""

    members: Ints
    """In order."""
    points: Floats
    contexts: Floats
    log_noise: Floats

    def scores(self, places: Ints) -> Floats:
        """Return the log odds of each member being in a group with each of these."""
        scores: Floats = self.points[places] @ self.contexts.T + self.log_noise
        return scores


def fit_word2vec(groups: Sequence[Ints], method: str, seed: int) -> CooccurrenceModel:
    """Fit word2vec on groups. Neither their order nor their members' changes the result."""
    ordered = sorted(np.unique(group).tolist() for group in groups)
    members, counts = np.unique(np.concatenate(ordered), return_counts=True)
    places = np.searchsorted(members, np.concatenate(ordered))
    sizes = np.array([*map(len, ordered)])
    random, passes = np.random.default_rng(seed), max(PASSES, MIN_READ // len(places))
    points = (2 * random.random((len(members), DIM), np.float32) - 1) / DIM
    contexts, log_noise = np.zeros_like(points), NOISE_EXPONENT * np.log(counts, dtype=np.float32)
    noise = np.cumsum(np.exp(log_noise, dtype=np.float64))
    is_cbow = method == "cbow"
    for done in range(passes):
        rates = RATE * (1 - done / passes), RATE * (1 - (done + 1) / passes)
        _pass(_sentences(places, sizes, random), points, contexts, noise, rates, is_cbow, random)
    return CooccurrenceModel(members, points, contexts, log_noise)


def _sentences(places: Ints, sizes: Ints, random: np.random.Generator) -> Ints:
    """Deal each group out afresh, in hands of one window. A short hand is padded with -1.

    That samples the combinations of its members, at a cost in proportion to the group's size.
    """
    group, hands = np.arange(len(sizes)).repeat(sizes), -(-sizes // SENTENCE)
    dealt = places[np.lexsort((random.random(len(places)), group))]
    column, hand = np.divmod(np.arange(len(places)) - (sizes.cumsum() - sizes)[group], hands[group])
    sentences = np.full((hands.sum(), SENTENCE), -1)
    sentences[(hands.cumsum() - hands)[group] + hand, column] = dealt
    return random.permutation(sentences)


@njit(cache=True, nogil=True, fastmath=True)
def _pass(
    sentences: Ints,
    points: Floats,
    contexts: Floats,
    noise: Floats,
    rates: tuple[float, float],
    is_cbow: bool,
    random: np.random.Generator,
) -> None:
    """Predict each member of each sentence from the others: from their mean, or from each."""
    # A guide table finds each draw in a step or two. Loops, unlike slices, allocate nothing.
    guide = np.searchsorted(noise, np.arange(len(noise)) * (noise[-1] / len(noise)))
    point, change = np.empty(DIM, np.float32), np.empty(DIM, np.float32)
    targets = np.empty(NEGATIVES + 1, np.int64)
    for number, padded in enumerate(sentences):
        rate = rates[0] + (rates[1] - rates[0]) * number / len(sentences)
        sentence = padded[padded >= 0]
        for member in sentence:
            others = sentence[sentence != member]
            together = max(len(others), 1) if is_cbow else 1
            for start in range(0, len(others), together):
                targets[0], point[:] = member, 0
                for draw in range(1, len(targets)):
                    lot = random.random()
                    targets[draw] = guide[int(lot * len(guide))]
                    while noise[targets[draw]] < lot * noise[-1]:
                        targets[draw] += 1
                for given in range(start, start + together):
                    for at in range(DIM):
                        point[at] += points[others[given], at] / np.float32(together)
                _step(point, targets, contexts, rate, change)
                for given in range(start, start + together):
                    for at in range(DIM):
                        points[others[given], at] += change[at]


@njit(cache=True, nogil=True, fastmath=True, inline="always")
def _step(point: Floats, targets: Ints, contexts: Floats, rate: float, change: Floats) -> None:
    """Move the first target's context towards a point, and the rest away. Note the point's move."""
    change[:] = 0
    for draw, target in enumerate(targets):
        if not draw or target != targets[0]:
            odds = np.float32(0)
            for at in range(DIM):
                odds += point[at] * contexts[target, at]
            slope = np.float32(rate * ((draw == 0) - 1 / (1 + np.exp(-odds))))
            for at in range(DIM):
                change[at] += slope * contexts[target, at]
                contexts[target, at] += slope * point[at]
