"""Experts that read where two names stand in the case's documents."""

from functools import cached_property

import numpy as np
from scipy import sparse

from findspot.kge.triples import QueryBatch, count_pairs, matches
from findspot.prediction.experts.expert import Expert, Features, log1p_scaled
from findspot.prediction.experts.spreading import (
    answers_of_peers,
    known_tails,
    row_normalised,
    scaled,
)
from findspot.prediction.mentions import damped, links_between, mentions_in, stating
from findspot.record.corpus import NO_PREDICATE
from findspot.record.graph import Flags, Floats, Graph, Ints

MOST_WORDS_BETWEEN = 12

Factors = tuple[sparse.csr_array, sparse.csr_array]
"""Two matrices whose product is entities by entities."""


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
        def shared(tables: Factors) -> Floats:
            found: Floats = (tables[0][queries.heads] @ tables[1]).toarray()
            return found

        sentences, near, rare, unexplained, documents, topics, homes, at_home = self._tables
        introduced, facts = self._introduced, self._facts_by_document
        around = row_normalised(self.links.adjacency[queries.heads])
        nearness, times = shared(rare), near[1].sum(axis=0)[None]
        return {
            "score": log1p_scaled(nearness, 0.003),
            "nearest": log1p_scaled(nearness / (rare[0].sum(axis=0) @ rare[1] + 0.05), 0.003),
            "one sentence": log1p_scaled(shared(sentences), 0.2),
            "near": log1p_scaled(shared(near), 0.05),
            "near, with no link there": log1p_scaled(shared(unexplained), 0.02),
            "near the tail's first mention": log1p_scaled(shared((rare[0], introduced[1])), 0.003),
            "near the head's first mention": log1p_scaled(shared((introduced[0], rare[1])), 0.003),
            "facts in one document": log1p_scaled(shared(facts), 0.01),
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
    def _tables(self) -> list[Factors]:
        mentions = mentions_in(self.links.graph)
        named, echoed, spread = mentions.named, mentions.echoed, mentions.spread
        # A name beside one that it is already linked to needs no other link to explain it.
        loose, around = echoed.tocoo(copy=True), (spread @ echoed).tocoo()
        own, other = matches(around.row, loose.row)
        linked = np.unique(links_between(self.links, loose.col[own], around.col[other])[1])
        loose.data *= 0.3 / (np.bincount(own[linked], around.data[other[linked]], loose.nnz) + 0.3)
        counts = (mentions.documents @ echoed).tocsr()
        held, topics = damped(counts.minimum(1)), row_normalised(counts)
        # "Maya vase" is in many documents, but means this vase where its neighbours are too.
        homes = counts.minimum(1) * 0.1 + counts.minimum(1) * (held @ self.links.adjacency)
        homes = (homes / (homes.max(axis=0).toarray().ravel() + 1e-9)).tocsr().power(2)
        at_home = echoed * (mentions.documents.T @ homes)
        near = [(spread @ own, own) for own in (echoed, mentions.rare, loose.tocsr())]
        pairs = [(named, named), *near, (held, held), (topics, topics), (homes, homes)]
        return [(a.T.tocsr(), b.tocsr()) for a, b in [*pairs, (spread @ at_home, at_home)]]

    @cached_property
    def _introduced(self) -> Factors:
        mentions = mentions_in(self.links.graph)
        first = damped(mentions.first)
        return (mentions.spread @ first).T.tocsr(), first

    @cached_property
    def _facts_by_document(self) -> Factors:
        """The share of each entity's facts that each document seems to state."""
        links, documents = self.links, mentions_in(self.links.graph).documents
        counts = _grouped(stating(links), links.edges[:, 0], links.size) @ documents.T
        shares = scaled(counts.tocsr(), 1 / (counts.sum(axis=1) + 0.3))
        return shares, shares.T.tocsr()


class WordingExpert(DocumentExpert):
    """Learns from your facts which words between two names mean which link.

    It also weighs the rest of the passage, the others in a list such as "A, B and C", and what the
    offline reader made of the sentence. It says little of two names that no sentence has together.
    """

    name = "wording"

    def features(self, queries: QueryBatch) -> Features:
        links, mentions = self.links, mentions_in(self.links.graph)
        pairs, shape = mentions.pairs, (len(queries), links.size)
        rows, places = matches(pairs.heads, queries.heads)
        wording, weights = self._classifier

        def best(values: Floats) -> Floats:
            found = np.zeros(shape, dtype=np.float32)
            np.maximum.at(found, (rows, pairs.tails[places]), values)
            return found

        asked, own = np.unique(queries.relations, return_inverse=True)
        odds = (wording[places] @ weights[asked].T).toarray()[np.arange(len(rows)), own[rows]]
        closeness = np.exp(-pairs.gaps[places] / 6)
        same, other = self._read(queries)
        cued = self._cued(queries)
        beside = (known_tails(links, queries) @ mentions.listed).toarray()
        peers = mentions.listed[queries.heads].toarray()
        return {
            "score": best(np.logaddexp(0, odds + 2 * closeness)) + same,
            "close": best(closeness),
            "listed": best(pairs.is_list[places].astype(np.float32)),
            "listed with a known tail": beside**0.5,
            "tails of those listed with it": answers_of_peers(links, queries, peers) ** 0.5,
            "in such words": log1p_scaled(cued[0], 0.003),
            "near such words": log1p_scaled(cued[1], 0.003),
            "read so": same,
            "read otherwise": other,
        }

    def _cued(self, queries: QueryBatch) -> list[Floats]:
        """Return how often each tail is with the head, and near it, in words like the predicate's.

        Each sentence is weighed by naive Bayes, against those that seem to state its known facts.
        """
        mentions, (counts, usual) = mentions_in(self.links.graph), self._sentence_words
        asked, rows = np.unique(queries.relations % counts.shape[0], return_inverse=True)
        own = counts[asked].toarray()
        weights = np.log((own + 2) / (own.sum(axis=1, keepdims=True) * usual + 2))
        odds = np.exp(np.clip(mentions.words @ weights.T / 2, -2, 3))
        found = []
        for table in self._places:
            places = table[queries.heads].tocoo()
            places.data = (places.data * odds[places.col, rows[places.row]]).astype(np.float32)
            found.append((places @ mentions.rare).toarray())
        return found

    @cached_property
    def _places(self) -> list[sparse.csr_array]:
        """Entities by sentences: where each is named, and how near."""
        mentions = mentions_in(self.links.graph)
        return [own.T.tocsr() for own in (mentions.rare, mentions.spread @ mentions.rare)]

    @cached_property
    def _sentence_words(self) -> tuple[sparse.csr_array, Floats]:
        """Predicates by the words of the sentences that state them, and each word's usual share."""
        links, count = self.links, len(self.links.graph.predicates)
        stated = _grouped(stating(links), links.edges[:, 1] % count, count)
        words = mentions_in(links.graph).words
        usual = (stated.sum(axis=0) + 0.1) @ words
        return stated @ words, usual / usual.sum()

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
        edges, rows = links_between(links, pairs.heads, pairs.tails)
        # A fact whose ends are often named together is stated by few of those sentences.
        shares = 1 / np.bincount(edges)[edges]
        stated = sparse.csr_array(
            (shares, (links.edges[edges, 1], rows)), (links.relations, len(pairs.heads))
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


def _grouped(matrix: sparse.csr_array, groups: Ints, count: int) -> sparse.csr_array:
    """Return the sums of the rows in each group."""
    return count_pairs(groups, np.arange(len(groups)), (count, len(groups))) @ matrix
