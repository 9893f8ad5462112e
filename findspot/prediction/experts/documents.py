"""Experts that read where two names stand in the case's documents."""

from functools import cached_property

import numpy as np
from scipy import sparse

from findspot.kge.triples import QueryBatch, count_pairs, matches
from findspot.prediction.experts.expert import Expert, Features, log1p_scaled
from findspot.prediction.experts.spreading import row_normalised, scaled
from findspot.prediction.mentions import mentions_in
from findspot.record.corpus import NO_PREDICATE
from findspot.record.graph import Flags, Floats, Graph, Ints

MOST_WORDS_BETWEEN = 12


class DocumentExpert(Expert):
    """An expert that needs documents which name the graph's entities."""

    @classmethod
    def suits(cls, graph: Graph) -> bool:
        return bool(len(graph.corpus.mentions))


class NearnessExpert(DocumentExpert):
    """Looks for two names that stand near each other in your documents.

    It cannot tell what the text says of the two, or whether it says anything.
    """

    name = "nearness"

    def features(self, queries: QueryBatch) -> Features:
        def shared(tables: tuple[sparse.csr_array, sparse.csr_array]) -> Floats:
            found: Floats = (tables[0][queries.heads] @ tables[1]).toarray()
            return found

        sentences, near, rare, unexplained, documents, topics, homes, at_home = self._tables
        around = row_normalised(self.links.adjacency[queries.heads])
        nearness, times = shared(rare), near[1].sum(axis=0)[None]
        return {
            "score": log1p_scaled(nearness, 0.003),
            "nearest": log1p_scaled(nearness / (rare[0].sum(axis=0) @ rare[1] + 0.05), 0.003),
            "one sentence": log1p_scaled(shared(sentences), 0.2),
            "near": log1p_scaled(shared(near), 0.05),
            "near, with no link there": log1p_scaled(shared(unexplained), 0.02),
            "one document": log1p_scaled(shared(documents), 0.02),
            "the head's document": log1p_scaled(shared((topics[0], documents[1])), 0.003),
            "the tail's document": log1p_scaled(shared((documents[0], topics[1])), 0.003),
            "one home": log1p_scaled(shared(homes), 0.02),
            "near at home": log1p_scaled(shared(at_home), 0.01),
            "near its neighbours": log1p_scaled((around @ rare[0] @ rare[1]).toarray(), 0.003),
            "times named": log1p_scaled(times, 0.5),
            "named for each link": log1p_scaled(times / (1 + self.links.degrees), 0.5),
            "named with no link there": unexplained[1].sum(axis=0)[None] / (times + 0.3),
        }

    @cached_property
    def _tables(self) -> list[tuple[sparse.csr_array, sparse.csr_array]]:
        """Pairs of matrices whose product is entities by entities."""
        mentions = mentions_in(self.links.graph)
        named, echoed, spread = mentions.named, mentions.echoed, mentions.spread
        rare = _by_column(echoed, (1 + echoed.sum(axis=0)) ** -0.5)
        # A name beside one that it is already linked to needs no other link to explain it.
        explained = echoed.sign() * (spread @ echoed @ self.links.adjacency)
        explained.data = explained.data / (explained.data + 0.3)
        loose = (echoed - echoed * explained).tocsr()
        counts = (mentions.documents @ echoed).tocsr()
        held = counts.minimum(1)
        held, topics = _by_column(held, (1 + held.sum(axis=0)) ** -0.5), row_normalised(counts)
        # "Maya vase" is in many documents, but means this vase where its neighbours are too.
        homes = counts.minimum(1) * 0.1 + counts.minimum(1) * (held @ self.links.adjacency)
        homes = _by_column(homes, 1 / (homes.max(axis=0).toarray().ravel() + 1e-9)).power(2)
        at_home = echoed * (mentions.documents.T @ homes)
        near = [(spread @ own, own) for own in (echoed, rare, loose)]
        pairs = [(named, named), *near, (held, held), (topics, topics), (homes, homes)]
        return [(a.T.tocsr(), b.tocsr()) for a, b in [*pairs, (spread @ at_home, at_home)]]


class WordingExpert(DocumentExpert):
    """Learns from your facts which words between two names mean which link.

    It also weighs what the offline reader made of the sentence. It says nothing of two names that
    no sentence has together.
    """

    name = "wording"

    def features(self, queries: QueryBatch) -> Features:
        pairs, shape = mentions_in(self.links.graph).pairs, (len(queries), self.links.size)
        rows, places = matches(pairs.heads, queries.heads)
        wording, weights = self._classifier

        def best(values: Floats) -> Floats:
            found = np.zeros(shape, dtype=np.float32)
            np.maximum.at(found, (rows, pairs.tails[places]), values)
            return found

        odds = (wording[places] * weights[queries.relations[rows]]).sum(axis=1)
        closeness = np.exp(-pairs.gaps[places] / 6)
        same, other = self._read(queries)
        return {
            "score": best(np.logaddexp(0, odds + 2 * closeness)) + same,
            "close": best(closeness),
            "listed": best(pairs.is_list[places].astype(np.float32)),
            "read so": same,
            "read otherwise": other,
        }

    def _read(self, queries: QueryBatch) -> tuple[Floats, Floats]:
        """Return where the reader found each query's link, and where it found any."""
        edges, shape = self._readings, (len(queries), self.links.size)
        rows, places = matches(edges[:, 0], queries.heads)
        is_same = edges[places, 1] == queries.relations[rows]
        same, other = (
            count_pairs(rows[own], edges[places[own], 2], shape).sign().toarray()
            for own in (is_same, ~is_same)
        )
        return same, other

    @cached_property
    def _readings(self) -> Ints:
        """The links that the reader found and did not deny, both ways round, in order."""
        readings = self.links.graph.corpus.readings
        stated = readings[readings[:, 4] == 0, :3]
        turned = self.links.turned(stated)
        turned[stated[:, 1] == NO_PREDICATE, 1] = NO_PREDICATE
        return np.unique(np.r_[stated, turned], axis=0)

    @cached_property
    def _classifier(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        """Each pair's words, and each relation's weights for them, by naive Bayes."""
        links, pairs = self.links, mentions_in(self.links.graph).pairs
        wording = _wording(links.graph.corpus.words, pairs.between, pairs.is_forward)
        edges = links.edges[np.lexsort(links.edges[:, [2, 0]].T)]
        rows, places = matches(_paired(edges[:, 0], edges[:, 2]), _paired(pairs.heads, pairs.tails))
        # A fact whose ends are often named together is stated by few of those sentences.
        shares = 1 / np.bincount(places)[places]
        stated = sparse.csr_array(
            (shares, (edges[places, 1], rows)), (links.relations, len(pairs.heads))
        )
        counts = (stated @ wording.sign()).tocoo()
        usual = wording.sign().mean(axis=0) if wording.shape[0] else np.empty(0)
        expected = stated.sum(axis=1)[counts.row] * usual[counts.col]
        counts.data = np.log((counts.data + 1) / (expected + 1))
        return wording, counts.tocsr()


def _wording(words: Ints, between: Ints, is_forward: Flags) -> sparse.csr_array:
    """Return pairs by features: the words next to either name, by which of the two comes first."""
    starts, ends = between.T
    lengths = np.clip(ends - starts, 0, MOST_WORDS_BETWEEN)
    rows = np.repeat(np.arange(len(starts)), lengths)
    steps = np.arange(len(rows)) - (np.cumsum(lengths) - lengths)[rows]
    places = np.where(steps % 2, ends[rows] - 1 - steps // 2, starts[rows] + steps // 2)
    # The feature after the words says only that the two stand together, in this order.
    size = words.max(initial=0) + 2
    rows, columns = np.r_[rows, : len(starts)], np.r_[words[places], [size - 1] * len(starts)]
    found = count_pairs(rows, 2 * columns.astype(int) + is_forward[rows], (len(starts), 2 * size))
    return scaled(found.sign(), (1 + lengths) ** -0.5)


def _paired(heads: Ints, tails: Ints) -> Ints:
    return heads << 32 | tails


def _by_column(matrix: sparse.csr_array, factors: Floats) -> sparse.csr_array:
    return (matrix * factors.astype(np.float32)).tocsr()
