"""A graph's corpus as matrices, and the pairs of names that share a sentence."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from findspot.kge.triples import Triples, count_pairs, matches
from findspot.record.corpus import JOINING, Corpus
from findspot.record.graph import Flags, Floats, Graph, Ints
from findspot.util.caching import cached_on_owner

# How many sentences apart two names may stand and be near, and how fast nearness fades.
REACH, FADING = 6, 0.55
# A fact is not looked for where its tail is named more faintly than this.
FAINTEST = 0.02
# A sentence with this much of a name is taken to name its bearer.
LEAST_ECHO = 0.5


class Pairs(NamedTuple):
    """Each two mentions in one sentence, both ways round, in order of the head."""

    heads: Ints
    tails: Ints
    sentences: Ints
    between: Ints
    """Rows of (start, end) among the corpus's words."""
    is_forward: Flags
    """Whether the head comes first."""
    is_list: Flags

    @property
    def gaps(self) -> Ints:
        return self.between[:, 1] - self.between[:, 0]


class Mentions:
    """Where the documents name each entity."""

    def __init__(self, corpus: Corpus, size: int) -> None:
        # A copy, so that the corpus can hold this without a cycle.
        self.corpus, self._shape = replace(corpus), (len(corpus.sentences), size)

    @cached_property
    def named(self) -> sparse.csr_array:
        """Sentences by entities: 1 where the one names the other."""
        sentences, entities, _, _ = self.corpus.mentions.T
        return count_pairs(sentences, entities, self._shape).sign()

    @cached_property
    def echoed(self) -> sparse.csr_array:
        """The same, with less than 1 where a sentence has only some of a name's words."""
        sentences, entities, shares = self.corpus.echoes.T
        cells = sentences.astype(np.int64), entities.astype(np.int64)
        partly = sparse.csr_array((0.8 * shares.astype(np.float32) ** 3, cells), self._shape)
        return self.named.maximum(partly)

    @cached_property
    def rare(self) -> sparse.csr_array:
        """The same, with less for an entity that is named often."""
        return damped(self.echoed)

    @cached_property
    def first(self) -> sparse.csr_array:
        """Sentences by entities: 1 where a document first names the entity, and says who it is."""
        sentences, entities = (self.echoed >= LEAST_ECHO).nonzero()
        cells = np.c_[self.corpus.sentences[sentences, 0], entities]
        first = np.unique(cells, axis=0, return_index=True)[1]
        return count_pairs(sentences[first], entities[first], self._shape)

    @cached_property
    def words(self) -> sparse.csr_array:
        """Sentences by words: 1 where the one has the other."""
        words, lengths = self.corpus.words, self.corpus.lengths
        shape = len(lengths), words.max(initial=0) + 1
        return count_pairs(np.arange(len(lengths)).repeat(lengths), words, shape).sign()

    @cached_property
    def documents(self) -> sparse.csr_array:
        """Documents by sentences: 1 where the one holds the other."""
        owners = self.corpus.sentences[:, 0]
        return count_pairs(
            owners, np.arange(len(owners)), (len(self.corpus.documents), len(owners))
        )

    @cached_property
    def spread(self) -> sparse.csr_array:
        """Sentences by sentences: how near each is to each, within a document."""
        documents = self.corpus.sentences[:, 0]
        size, steps = len(documents), np.arange(-REACH, REACH + 1)
        rows = np.repeat(np.arange(size), len(steps))
        columns = rows + np.tile(steps, size)
        kept = (columns >= 0) & (columns < size)
        kept &= documents[rows] == documents[columns.clip(0, size - 1)]
        nearness = FADING ** np.abs(rows - columns)[kept].astype(np.float32)
        return sparse.csr_array((nearness, (rows[kept], columns[kept])), (size, size))

    @cached_property
    def pairs(self) -> Pairs:
        sentences, entities, starts, ends = self.corpus.mentions.T
        one, other = matches(sentences, sentences)
        order = np.argsort(entities[one], kind="stable")
        one, other = one[order], other[order]
        between = np.c_[np.minimum(ends[one], ends[other]), np.maximum(starts[one], starts[other])]
        kept = (entities[one] != entities[other]) & (between[:, 0] <= between[:, 1])
        one, other, lists = one[kept], other[kept], self._lists()
        is_list = lists[one] == lists[other]
        is_forward = starts[one] < starts[other]
        return Pairs(
            entities[one], entities[other], sentences[one], between[kept], is_forward, is_list
        )

    @cached_property
    def listed(self) -> sparse.csr_array:
        """Entities by entities: 1 where a sentence lists both, as in "A, B and C"."""
        pairs, size = self.pairs, self._shape[1]
        heads, tails = pairs.heads[pairs.is_list], pairs.tails[pairs.is_list]
        return count_pairs(heads, tails, (size, size)).sign()

    def _lists(self) -> Ints:
        """Return a number for each mention, which it shares with the others in "A, B and C"."""
        words, order = self.corpus.words, np.argsort(self.corpus.mentions[:, 2], kind="stable")
        sentences, _, starts, ends = self.corpus.mentions[order].T
        others, joins = (np.r_[0, np.cumsum(x)] for x in (words >= len(JOINING), words < 2))
        is_apart = (others[starts[1:]] > others[ends[:-1]]) | (np.diff(sentences) != 0)
        runs = np.r_[0, np.cumsum(is_apart)][: len(order)]
        is_list = np.isin(runs, runs[1:][~is_apart & (joins[starts[1:]] > joins[ends[:-1]])])
        is_list |= np.bincount(runs, np.diff(starts, prepend=-1) > 0)[runs] > 2
        # The list "A, B and the vicar" ends in one whom the graph lacks.
        is_last = np.diff(runs, append=-1) != 0
        goes_on = np.isin(runs, runs[is_last & (np.r_[words, len(JOINING)][ends] < 2)])
        is_list |= goes_on & (np.bincount(runs)[runs] > 1)
        numbers: Ints = np.where(is_list, runs, -1 - order)[np.argsort(order)]
        return numbers


def mentions_in(graph: Graph) -> Mentions:
    """Return a graph's mentions, which all its folds share."""
    return _kept(graph.corpus, len(graph.keys))


@cached_on_owner()
def stating(links: Triples) -> sparse.csr_array:
    """Return edges by sentences: the chance that the sentence is where the fact is stated.

    That is one which names the head, in or close to one that names the tail.
    """
    mentions = mentions_in(links.graph)
    heads, tails = mentions.echoed.tocoo(), mentions.spread.power(2) @ mentions.echoed
    tails = (tails * (tails > FAINTEST)).tocoo()
    one, other = matches(tails.row, heads.row)
    edges, places = links_between(links, heads.col[one], tails.col[other])
    one, other = one[places], other[places]
    chances = (heads.data[one] * tails.data[other]) ** 2
    # A fact whose ends are never close is stated nowhere.
    chances /= np.bincount(edges, chances)[edges] + 0.1
    return sparse.csr_array((chances, (edges, heads.row[one])), (len(links.edges), heads.shape[0]))


def links_between(links: Triples, heads: Ints, tails: Ints) -> tuple[Ints, Ints]:
    """Return each edge that joins one of these pairs, and the place of that pair."""
    joined = links.edges[:, 0] * links.size + links.edges[:, 2]
    order = np.argsort(joined, kind="stable")
    places, found = matches(joined[order], heads.astype(np.int64) * links.size + tails)
    return order[found], places


def damped(counts: sparse.csr_array) -> sparse.csr_array:
    """Return the counts, each over the square root of its column's sum."""
    return (counts * ((1 + counts.sum(axis=0)) ** -0.5).astype(np.float32)).tocsr()


def passage_vectors(graph: Graph, dim: int) -> Floats | None:
    """Return a random projection of the passages that name each entity, if there are any.

    Two entities get like vectors where they are named in the same passages.
    """
    if not len(graph.corpus.mentions):
        return None
    mentions = mentions_in(graph)
    shape = len(graph.corpus.sentences), dim
    passages = mentions.spread @ np.random.default_rng(0).standard_normal(shape, np.float32)
    sums = mentions.echoed.T @ passages
    # One that is only faintly echoed keeps a short vector.
    vectors: Floats = sums / (np.linalg.norm(sums, axis=1, keepdims=True) + 0.3 * dim**0.5)
    return vectors


@cached_on_owner()
def _kept(corpus: Corpus, size: int) -> Mentions:
    return Mentions(corpus, size)
