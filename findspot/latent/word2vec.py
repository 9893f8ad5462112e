"""Word2vec over groups, such as exhibitions, in which every member is as near as any other."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from gensim.models import Word2Vec

from findspot.record.graph import Floats, Ints

METHODS = ("skip-gram", "cbow")
DIM, PASSES, SENTENCE = 64, 40, 5
# Most members are seen once or twice, and gensim's own rate leaves them nearly where they started.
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
    # One worker, as threads would make the result depend on their timing.
    model = Word2Vec(
        vector_size=DIM,
        alpha=RATE,
        sg=method == "skip-gram",
        window=SENTENCE,
        shrink_windows=False,
        negative=NEGATIVES,
        ns_exponent=NOISE_EXPONENT,
        min_count=1,
        sample=0,
        workers=1,
        seed=seed,
    )
    words = [str(member) for member in members]
    model.build_vocab_from_freq(dict(zip(words, counts.tolist(), strict=True)))
    passes = max(PASSES, MIN_READ // int(counts.sum()))
    total = passes * sum(map(_hands, ordered))
    model.train(_sentences(ordered, passes, seed), total_examples=total, epochs=1)
    rows = [model.wv.key_to_index[word] for word in words]
    log_noise = NOISE_EXPONENT * np.log(counts, dtype=np.float32)
    return CooccurrenceModel(members, model.wv.vectors[rows], model.syn1neg[rows], log_noise)


def _sentences(groups: list[list[int]], passes: int, seed: int) -> Iterator[list[str]]:
    """Yield the groups as sentences: each pass deals each out afresh, in hands of one window.

    That samples the combinations of its members, at a cost in proportion to the group's size.
    """
    random = Random(seed)
    for _ in range(passes):
        sentences = []
        for group in groups:
            dealt, hands = [*map(str, random.sample(group, len(group)))], _hands(group)
            sentences += [dealt[hand::hands] for hand in range(hands)]
        random.shuffle(sentences)
        yield from sentences


def _hands(group: list[int]) -> int:
    return -(-len(group) // SENTENCE)
