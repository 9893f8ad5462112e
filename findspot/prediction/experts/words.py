"""The words of names and descriptions, which a sentence vector blurs."""

import re
from functools import cached_property

import numpy as np
from scipy import sparse

from findspot.kge.triples import QueryBatch, count_pairs
from findspot.prediction.experts.expert import Expert, Features, log1p_scaled
from findspot.prediction.experts.spreading import answers_of_peers, scaled
from findspot.record.keys import fold

STEM = 5


class WordsExpert(Expert):
    """Looks for rare words in common, and for one entity's name in the other's text.

    It cannot tell a relative from a namesake, or from a second spelling.
    """

    name = "words"

    def features(self, queries: QueryBatch) -> Features:
        names, texts, by_name, by_text, shares_of_name, in_text = self._words
        heads = queries.heads
        shared = (texts[heads] @ by_text).toarray()
        of_namesakes = answers_of_peers(self.links, queries, shared, 3)
        return {
            "score": log1p_scaled(shared, 0.03),
            "names": (names[heads] @ by_name).toarray(),
            "tail is named": (texts[heads].sign() @ shares_of_name).toarray(),
            "head is named": (names[heads].power(2) @ in_text).toarray(),
            "tails of namesakes": log1p_scaled(of_namesakes, 0.01),
        }

    @cached_property
    def _words(self) -> tuple[sparse.csr_array, ...]:
        """TF-IDF vectors of the names and of the whole texts, then four tables by stem."""
        texts = [_stems(text) for text in self.links.graph.texts[: self.links.size]]
        names = [_stems(name) for name in self.links.graph.names]
        column = {stem: n for n, stem in enumerate(sorted(set().union(*texts, *names)))}

        def matrix(bags: list[set[str]]) -> sparse.csr_array:
            rows = np.repeat(np.arange(len(bags)), [len(bag) for bag in bags])
            columns = np.array([column[stem] for bag in bags for stem in bag], dtype=np.int64)
            return count_pairs(rows, columns, (len(bags), len(column)))

        counted = matrix(names), matrix(texts)
        rarity = np.log1p(len(texts) / (1 + counted[1].sum(axis=0)))
        weighted = [(part * rarity).tocsr() for part in counted]
        unit = [scaled(part, 1 / np.sqrt(part.power(2).sum(axis=1) + 1e-9)) for part in weighted]
        by_name, by_text = (part.T.tocsr() for part in unit)
        return *unit, by_name, by_text, by_name.power(2), by_text.sign()


def _stems(text: str) -> set[str]:
    return {word[:STEM] for word in re.findall(r"[^\W_]+", fold(text))}
