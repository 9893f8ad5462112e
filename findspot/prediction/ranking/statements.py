"""What the documents may say of a link, and the passages that say it."""

from functools import cached_property

import numpy as np
from scipy import sparse

from findspot.kge.triples import Triples, among, matches
from findspot.prediction.mentions import LEAST_ECHO, mentions_in
from findspot.record.claim import Excerpt
from findspot.record.corpus import NO_PREDICATE
from findspot.record.graph import Flags, Ints

PASSAGES_SHOWN = 3
# A passage runs from one name to the other, if no more sentences than this lie between them.
MOST_APART = 2


class Statements:
    """Finds where a graph's documents speak of two of its entities."""

    def __init__(self, links: Triples) -> None:
        self.links, self.corpus = links, links.graph.corpus
        self._mentions = mentions_in(links.graph)

    def are_read(self, triples: Ints, *, denied: bool = False) -> Flags:
        """Return which links a machine has read in some sentence, as stated or as denied."""
        readings = self.corpus.readings
        own = readings[(readings[:, 4] == denied) & (readings[:, 1] != NO_PREDICATE), :3]
        return np.isin(self.links.codes(triples), self.links.codes(self.links.both_ways(own)))

    @cached_property
    def read(self) -> Ints:
        """The links that a machine has read as stated, both ways round, in order."""
        readings = self.corpus.readings
        own = readings[(readings[:, 4] == 0) & (readings[:, 1] != NO_PREDICATE), :3]
        return np.unique(self.links.both_ways(own), axis=0)

    def are_read_otherwise(self, triples: Ints) -> Flags:
        """Return which links were not read, though another between the same two was."""
        pairs, asked = (x[:, 0] * self.links.size + x[:, 2] for x in (self.read, triples))
        return np.isin(asked, pairs) & ~self.are_read(triples)

    def are_unrecorded(self, triples: Ints) -> Flags:
        """Return which links were read, and are on record in none of the graph's wordings."""
        return among(self.links.codes(triples), self._unrecorded)

    def may_be_stated(self, triples: Ints, is_linked: Flags) -> Flags:
        """Return which links a sentence may state, since it names both ends and not in a list.

        A dealing such as a sale also needs one of its own verbs there. A known link explains why
        two are named together, so another between them needs a word of its predicate.
        """
        codes, sentences = self._together
        rows, places = matches(codes, triples[:, 0] * self.links.size + triples[:, 2])
        predicates = triples[rows, 1]
        has_cue = among(sentences[places] * self.links.relations + predicates, self._with_cues)
        is_dealing = np.isin(predicates, self.corpus.dealings)
        found = np.zeros(len(triples), dtype=bool)
        found[rows[np.where(is_linked[rows], has_cue & ~is_dealing, has_cue | ~is_dealing)]] = True
        return found

    def passages(self, triple: Ints) -> tuple[Excerpt, ...]:
        """Return where the two ends stand closest, and first where a machine read their link."""
        if not self.corpus.documents:
            return ()
        (subject, _, target), readings = triple, self.corpus.readings
        is_of_both = (np.sort(readings[:, [0, 2]]) == sorted((subject, target))).all(axis=1)
        read, wanted = readings[is_of_both], self.links.codes(self.links.both_ways(triple[None]))
        is_same = np.isin(self.links.codes(read[:, :3]), wanted) & (read[:, 1] != NO_PREDICATE)
        documents, ends = self.corpus.sentences[:, 0], self._named[[subject, target]]
        one, other = np.split(ends.indices, ends.indptr[1:2])

        def with_names(at: int) -> tuple[int, int]:
            """Go back to where a pronoun's bearer was named."""
            near = (x[(x <= at) & (x >= at - MOST_APART)] for x in (one, other))
            named = (x[documents[x] == documents[at]] for x in near)
            return min([at, *(int(x[-1]) for x in named if len(x))]), at

        costs = {with_names(at): -1.0 for at in read[:, 3].tolist()}
        costs |= {with_names(at): -2.0 for at in read[is_same & (read[:, 4] == 0), 3].tolist()}
        sureness = np.split(ends.data, ends.indptr[1:2])
        for step in range(-MOST_APART, MOST_APART + 1):
            rows, places = matches(other, one + step)
            for first, last, sure in zip(
                one[rows], other[places], sureness[0][rows] * sureness[1][places], strict=True
            ):
                if documents[first] == documents[last]:
                    span = int(min(first, last)), int(max(first, last))
                    costs.setdefault(span, abs(step) + 1 - float(sure))
        chosen: list[tuple[int, int]] = []
        for first, last in sorted(costs, key=lambda span: (costs[span], span)):
            if len(chosen) < PASSAGES_SHOWN and all(last < a or first > b for a, b in chosen):
                chosen.append((first, last))
        return tuple(self._excerpt(*span) for span in chosen)

    def denial(self, triple: Ints) -> Excerpt | None:
        """Return the first sentence in which a machine read that a link does not hold."""
        readings, wanted = self.corpus.readings, self.links.both_ways(triple[None])
        own = readings[(readings[:, 4] > 0) & (readings[:, 1] != NO_PREDICATE)]
        sentences = own[np.isin(self.links.codes(own[:, :3]), self.links.codes(wanted)), 3]
        return self._excerpt(sentences.min(), sentences.min()) if len(sentences) else None

    def _excerpt(self, first: int, last: int) -> Excerpt:
        (document, start, _), (_, _, end) = self.corpus.sentences[[first, last]].tolist()
        return Excerpt(self.corpus.documents[document], start, end)

    @cached_property
    def _named(self) -> sparse.csr_array:
        """Entities by sentences."""
        named = (self._mentions.echoed * (self._mentions.echoed >= LEAST_ECHO)).T.tocsr()
        named.sort_indices()
        return named

    @cached_property
    def _together(self) -> tuple[Ints, Ints]:
        """The codes of the pairs that a sentence may link, in order, and those sentences."""
        pairs, readings, size = self._mentions.pairs, self.corpus.readings, self.links.size
        read = np.r_[readings[:, [0, 2, 3, 4]], readings[:, [2, 0, 3, 4]]]
        # In "A sold to B, while C sold to D", nothing is said of A and D.
        sentences, entities, starts, _ = self.corpus.mentions.T
        codes = sentences * size + entities
        # The same words may name two entities, of which the reader took one.
        busy = codes[np.isin(starts, starts[np.isin(codes, read[:, 2] * size + read[:, 0])])]
        busy = np.r_[busy, read[:, 2] * size + read[:, 0]]
        are_busy = np.isin(pairs.sentences * size + [pairs.heads, pairs.tails], busy).all(axis=0)
        # A "not" before the second name may undo whatever the sentence seems to say of the two.
        openings = (np.cumsum(self.corpus.lengths) - self.corpus.lengths)[pairs.sentences]
        before, within = self.corpus.negations.searchsorted([openings, pairs.between[:, 1]])
        is_plain = ~pairs.is_list & ~are_busy & (before == within)
        named = np.c_[pairs.heads, pairs.tails, pairs.sentences][is_plain]
        rows = np.r_[named, read[:, :3]]
        codes, denials = (x[:, 0] * size + x[:, 1] for x in (rows, read[read[:, 3] > 0]))
        count = len(self.corpus.sentences)
        found = np.setdiff1d(codes * count + rows[:, 2], denials * count + read[read[:, 3] > 0, 2])
        return np.divmod(found, max(count, 1))

    @cached_property
    def _unrecorded(self) -> Ints:
        links, readings = self.links, self.corpus.readings
        readings = readings[(readings[:, 4] == 0) & (readings[:, 1] != NO_PREDICATE)]
        known = links.codes(links.both_ways(np.r_[links.graph.triples, links.graph.excluded]))
        # A reading has a row for each predicate that means it.
        places = np.c_[np.sort(readings[:, [0, 2]]), readings[:, 3]]
        said = np.unique(places, axis=0, return_inverse=True)[1]
        is_known = np.isin(said, said[np.isin(links.codes(readings[:, :3]), known)])
        return np.unique(links.codes(links.both_ways(readings[~is_known, :3])))

    @cached_property
    def _with_cues(self) -> Ints:
        """A code for each sentence and predicate, where the one has a word of the other's."""
        sentences, predicates = self.corpus.cues.T
        return np.unique(sentences * self.links.relations + predicates)
